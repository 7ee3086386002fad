import { bisectRight } from 'd3-array';
import type { CollectiveName } from '../../../collectives/collective.ts';
import { FIRST_RANK, NOTHING, type Request, type Span } from '../../../engine/index.ts';
import type { CollectiveCall } from '../../mpi/operations.ts';
import { SEVERAL_RANKS } from '../../program-log.ts';
import { recycle, takeBytes } from '../process/index.ts';
import { checkOverlaps } from './buffers.ts';
import type { Combine, Reduction } from './data/operations.ts';
import { packAll, packedBytes, unpackAll, type Region } from './data/region.ts';
import { describeSignature, signaturesMatch, type Unit } from './data/signatures.ts';
import { eachHeld, inputSpan } from './data/staging.ts';
import { WORK, type Rank } from './rank.ts';
import { EMPTY_STATUS, OpenTransfer } from './transfer.ts';
import { Step, type Comm, type Meeting, type Status, type Steps } from './objects.ts';

/** One rank's collective call, with its arguments checked. */
export interface Collective {
  collective: CollectiveName;
  comm: Comm;
  root?: number | undefined;
  unit: Unit;
  sent: Region[];
  received: Region[];
  /** In place: where in the one buffer the input and the output lie, in bytes of packed data. */
  inPlace?: { inputAt?: number; outputAt?: number; outputBytes?: number } | undefined;
  /** The blocks that the counts of the call describe. */
  counted?: Region[] | undefined;
  reduction?: (Omit<Reduction, 'on'> & { combine: Combine }) | undefined;
  /** Each block has a type of its own, so signatures are compared block by block. */
  hasManyTypes?: boolean;
}

type Buffers = Pick<CollectiveCall, 'input' | 'output'>;

const inUnits = (regions: Region[], unit: Unit): number[] =>
  regions.map(({ sentBytes }) => sentBytes / unit.bytes);

function checkBlockTypes(rank: Rank, { comm, received }: Collective, { blocks }: Meeting): void {
  received.forEach(({ type, sentBytes }, member) => {
    const sent = blocks[member]?.[comm.rank];
    if (sent && !signaturesMatch(sent.type, type, sent.sentBytes))
      rank.report(
        'type-mismatch',
        `receives ${describeSignature(type, sentBytes)}, but rank ${comm.members[member]} sends it ${describeSignature(sent.type, sent.sentBytes)}. The types must match`,
      );
  });
}

function deliver(rank: Rank, call: Collective, output: Span, { contributions }: Meeting): void {
  const { machine, logger } = rank.session;
  const { expressions } = machine.trace;
  const data = takeBytes(output.bytes);
  const starts: number[] = [];
  const origins: number[] = [];
  eachHeld(machine.memory, rank.index, output, (node, offset, bytes, at) => {
    data.set(contributions.evaluate(expressions, node, offset, bytes, call.reduction?.combine), at);
    if (!logger) return;
    starts.push(at);
    origins.push(expressions.isLeaf(node) ? node - FIRST_RANK : SEVERAL_RANKS);
  });
  unpackAll(rank.memory, call.received, rank.received(data));
  recycle(data);
  rank.touch(call.received, (at) => origins[bisectRight(starts, at) - 1]);
}

/** The engine's input and output for a call that sends so many bytes. Their place is added to `taken`. */
function stage(rank: Rank, { inPlace, received }: Collective, bytes: number, taken: Span[]): Buffers {
  const outputBytes = inPlace?.outputBytes ?? packedBytes(received);
  const place = rank.places.take(Math.max(outputBytes, inPlace ? bytes : 0));
  taken.push(place);
  if (!inPlace) return { input: ownData(bytes), output: place };
  const { inputAt = 0, outputAt = 0 } = inPlace;
  const output = place.byteSlice(outputAt, outputBytes);
  return { input: place.byteSlice(inputAt, bytes), output };
}

const ownData = (bytes: number): Span => (bytes > 0 ? inputSpan(0, bytes) : NOTHING);

function* afterCopy(rank: Rank, into: Span, { operation, conclude }: Step): Steps {
  yield { site: rank.siteText, kind: 'copy', data: ownData(into.bytes), into };
  const reply = yield operation;
  conclude?.(reply as Request);
}

/** Runs a call on the engine. With a pointer to a request, it only starts it. */
export function performCollective(rank: Rank, call: Collective, requestPointer?: number): Steps | Step {
  const { collective, comm, root, unit, sent, received, inPlace, counted, reduction, hasManyTypes } = call;
  const { session, mirror } = rank;
  const isNonblocking = requestPointer !== undefined;
  if (isNonblocking) rank.requirePointer(requestPointer, 'request');
  checkOverlaps(
    rank,
    inPlace && received.length > 0 ? [] : sent,
    received,
    'Use MPI_IN_PLACE, or separate buffers',
  );
  const sentBytes = packedBytes(sent);
  session.hold(sentBytes);
  if (reduction) rank.spend(WORK.reducedByte * sentBytes);
  const copy = sentBytes > 0 ? { data: packAll(rank.memory, sent), users: 1 } : undefined;
  rank.touch(sent);
  const meeting = session.meet(comm);
  if (copy) meeting.contributions.add(rank.index, copy);
  if (hasManyTypes) meeting.blocks[comm.rank] = sent;

  const taken: Span[] = [];
  const { input, output } = mirror
    ? { input: mirror.source(sent), output: mirror.target(received) }
    : stage(rank, call, sentBytes, taken);
  const buffer = output.bytes > 0 ? output : input;
  const operation: CollectiveCall = {
    site: rank.siteText,
    kind: 'collective',
    communicator: comm.id,
    collective,
    isNonblocking,
    root,
    input: collective === 'bcast' ? buffer : input,
    output: collective === 'bcast' ? buffer : output,
    counts: counted && inUnits(counted, unit),
    receiveCounts: collective === 'alltoallv' ? inUnits(received, unit) : undefined,
    typed: {
      datatype: unit.name,
      elementBytes: unit.bytes,
      op: reduction?.name ?? '',
      commutative: reduction?.isCommutative ?? true,
    },
    scratch: mirror ? undefined : rank.places.scratch(taken),
  };
  const conclude = (): Status => {
    if (hasManyTypes) checkBlockTypes(rank, call, meeting);
    if (mirror) mirror.deliver(received, output, output.bytes, reduction?.combine);
    else if (packedBytes(received) > 0) deliver(rank, call, output, meeting);
    // Last first, so that the next such call gets the same places.
    for (let span = taken.pop(); span; span = taken.pop()) rank.places.giveBack(span);
    session.leave(comm, meeting);
    return EMPTY_STATUS;
  };
  const step = new Step(
    operation,
    isNonblocking
      ? (request) => {
          const transfer = new OpenTransfer(rank, 'collective', conclude).claimWritten(received);
          if (copy && (!inPlace || received.length === 0)) transfer.claimRead(sent, copy);
          transfer.request = request;
          rank.putRequest(requestPointer, transfer);
        }
      : conclude,
  );
  return inPlace && !mirror ? afterCopy(rank, input, step) : step;
}
