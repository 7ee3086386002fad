import { bisectRight } from 'd3-array';
import type { CollectiveName } from '../../../collectives/collective.ts';
import { FIRST_RANK, NOTHING, type Request, type Span } from '../../../engine/index.ts';
import { SEVERAL_RANKS } from '../../program-log.ts';
import { checkOverlaps } from './buffers.ts';
import type { Combine, Reduction } from './data/operations.ts';
import { packAll, packedBytes, unpackAll, type Region } from './data/region.ts';
import { describeSignature, signaturesMatch, type Unit } from './data/signatures.ts';
import { eachHeld, inputSpan } from './data/staging.ts';
import { WORK, type Rank } from './rank.ts';
import { EMPTY_STATUS, OpenTransfer } from './transfer.ts';
import type { Comm, Meeting, Status, Steps } from './objects.ts';

/** One rank's collective call, with its arguments checked. */
export interface Collective {
  collective: CollectiveName;
  comm: Comm;
  root?: number;
  unit: Unit;
  sent: Region[];
  received: Region[];
  /** In place: where in the one buffer the input and the output lie, in bytes of packed data. */
  inPlace?: { inputAt?: number; outputAt?: number; outputBytes?: number } | undefined;
  /** The blocks that the counts of the call describe. */
  counted?: Region[] | undefined;
  reduction?: Reduction & { combine: Combine };
  /** Each block has a type of its own, so signatures are compared block by block. */
  hasManyTypes?: boolean;
}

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
  const { memory, trace } = rank.session.machine;
  const data = new Uint8Array(output.bytes);
  const [starts, origins]: number[][] = [[], []];
  eachHeld(memory, rank.index, output, (node, offset, bytes, at) => {
    data.set(contributions.evaluate(trace.expressions, node, offset, bytes, call.reduction?.combine), at);
    starts.push(at);
    origins.push(trace.expressions.isLeaf(node) ? node - FIRST_RANK : SEVERAL_RANKS);
  });
  unpackAll(rank.memory, call.received, rank.received(data));
  rank.touch(call.received, (at) => origins[bisectRight(starts, at) - 1]);
}

/** The engine's input and output for a call that sends so many bytes. Their place is added to `taken`. */
function* stage(rank: Rank, { inPlace, received }: Collective, bytes: number, taken: Span[]): Steps<Span[]> {
  const { inputAt = 0, outputAt = 0, outputBytes = packedBytes(received) } = inPlace ?? {};
  const place = rank.places.take(Math.max(outputBytes, inPlace ? bytes : 0));
  taken.push(place);
  const output = place.byteSlice(outputAt, outputBytes);
  const own = bytes > 0 ? inputSpan(0, bytes) : NOTHING;
  const input = inPlace ? place.byteSlice(inputAt, bytes) : own;
  if (inPlace) yield { site: rank.siteText, kind: 'copy', data: own, into: input };
  return [input, output];
}

/** Runs a call on the engine. With a pointer to a request, it only starts it. */
export function* performCollective(rank: Rank, call: Collective, requestPointer?: number): Steps {
  const { collective, comm, root, unit, sent, received, inPlace, counted, reduction } = call;
  const isNonblocking = requestPointer !== undefined;
  if (isNonblocking) rank.requirePointer(requestPointer, 'request');
  checkOverlaps(
    rank,
    inPlace && received.length > 0 ? [] : sent,
    received,
    'Use MPI_IN_PLACE, or separate buffers',
  );
  const site = rank.siteText;
  rank.session.hold(packedBytes(sent));
  if (reduction) rank.spend(WORK.reducedByte * packedBytes(sent));
  const data = packAll(rank.memory, sent);
  rank.touch(sent);
  const [meeting, leave] = rank.session.meet(comm);
  meeting.contributions.inputs.set(rank.index, data);
  if (call.hasManyTypes) meeting.blocks[comm.rank] = sent;

  const { mirror } = rank;
  const taken: Span[] = [];
  const [input, output] = mirror
    ? [mirror.source(sent), mirror.target(received)]
    : yield* stage(rank, call, data.length, taken);

  const buffer = output.bytes > 0 ? output : input;
  const inUnits = (regions: Region[]): number[] => regions.map(({ sentBytes }) => sentBytes / unit.bytes);
  const request = yield {
    site,
    kind: 'collective',
    communicator: comm.id,
    collective,
    isNonblocking,
    root,
    input: collective === 'bcast' ? buffer : input,
    output: collective === 'bcast' ? buffer : output,
    counts: counted && inUnits(counted),
    receiveCounts: collective === 'alltoallv' ? inUnits(received) : undefined,
    typed: {
      datatype: unit.name,
      elementBytes: unit.bytes,
      op: reduction?.name ?? '',
      commutative: reduction?.isCommutative ?? true,
    },
    scratch: mirror ? undefined : rank.places.scratch(taken),
  };
  const conclude = (): Status => {
    if (call.hasManyTypes) checkBlockTypes(rank, call, meeting);
    if (mirror) mirror.deliver(received, output, output.bytes, reduction?.combine);
    else if (packedBytes(received) > 0) deliver(rank, call, output, meeting);
    for (const span of taken) rank.places.giveBack(span);
    leave();
    return EMPTY_STATUS;
  };
  if (!isNonblocking) return void conclude();
  const transfer = new OpenTransfer(rank, 'collective', request as Request, conclude).claim(received);
  if (!inPlace || received.length === 0) transfer.claim(sent, data);
  rank.put(requestPointer, rank.requests.add({ transfer }));
}
