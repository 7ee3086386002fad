import { ANY, lineNote, type Request, type Site, type Span } from '../../../../engine/index.ts';
import type { MpiOperation } from '../../../mpi/operations.ts';
import { counted } from '../../../../text/phrases.ts';
import { Buffer, checkOverlaps } from '../buffers.ts';
import { ANY_SOURCE, ANY_TAG, LARGEST_TAG, PROC_NULL } from '../constants.ts';
import type { Region } from '../data/region.ts';
import { describeSignature, signaturesMatch } from '../data/signatures.ts';
import { findOffset, inputSpan } from '../data/staging.ts';
import { release } from '../outbox.ts';
import type { Rank } from '../rank.ts';
import { EMPTY_STATUS, writeStatus, OpenTransfer } from '../transfer.ts';
import { blocking, direct, type Calls } from './call.ts';
import { Step, type Comm, type Message, type Status, type Steps, type Transfer } from '../objects.ts';

const FROM_NOBODY: Status = { ...EMPTY_STATUS, source: PROC_NULL };
const NO_REGIONS: readonly Region[] = [];
const SEND = 'in, int, Datatype, int, int, Comm';
const RECEIVE = 'out, int, Datatype, int, int, Comm';

/** A send or a receive whose arguments are checked. */
interface End {
  comm: Comm;
  peer: number;
  tag: number;
  /** A list, as the checks take it. */
  regions: readonly [Region];
}

type Mode = 'standard' | 'synchronous' | 'buffered';

function checkEnvelope(rank: Rank, isReceive: boolean, peer: number, tag: number, { size }: Comm): void {
  if (peer !== PROC_NULL && !(isReceive && peer === ANY_SOURCE))
    rank.requireRank(peer, size, isReceive ? 'source' : 'destination');
  if (tag < 0 && !(isReceive && tag === ANY_TAG))
    throw rank.misuse(
      'bad-tag',
      `${tag === ANY_TAG ? 'MPI_ANY_TAG' : tag} as its tag, which must be from 0 to ${LARGEST_TAG}`,
    );
}

/** From `first` on, the arguments are the buffer, its count and its type, the peer and the tag. */
function readEnd(rank: Rank, isReceive: boolean, args: number[], first = 0, handle = args[5]): End {
  const comm = rank.intracomm(handle);
  const count = args[first + 1];
  const peer = args[first + 3];
  const tag = args[first + 4];
  checkEnvelope(rank, isReceive, peer, tag, comm);
  const buffer = new Buffer(rank, args[first], args[first + 2], isReceive);
  // Nothing is touched, so a halo at the edge may point anywhere.
  return { comm, peer, tag, regions: [buffer.region(peer === PROC_NULL ? Math.min(count, 0) : count)] };
}

function copyOut(rank: Rank, { regions }: End): Message {
  const region = regions[0];
  rank.session.hold(region.sentBytes);
  return { data: region.pack(rank.memory), users: 1, type: region.type, site: rank.callSite.site };
}

/** Gives the engine's name for a message. */
function stage(rank: Rank, { regions }: End, message: Message): Span {
  if (rank.mirror) return rank.mirror.source(regions);
  const start = rank.outbox.add(message);
  rank.touch(regions);
  return inputSpan(start, message.data.length);
}

function makeRoom({ mirror, places }: Rank, { regions }: End): Span {
  return mirror?.target(regions) ?? places.take(regions[0].sentBytes);
}

function deliver(rank: Rank, { regions, comm }: End, place: Span, receipt: Request, site?: Site): Status {
  const { bytes, source } = receipt;
  const { mirror, session } = rank;
  if (mirror) {
    mirror.deliver(regions, place, bytes);
    return receipt;
  }
  if (bytes > 0) {
    const region = regions[0];
    const sender = session.ranks[comm.members[source]];
    const message = sender.outbox.take(findOffset(session.machine.memory, rank.index, place));
    const { data, type, site: sentAt } = message;
    session.hold(-bytes);
    if (!signaturesMatch(type, region.type, bytes))
      rank.report(
        'type-mismatch',
        `receives ${describeSignature(region.type, region.sentBytes)}, but rank ${sender.index}${lineNote(sentAt)} sends ${describeSignature(type, bytes)}. The types must match`,
        site,
      );
    region.unpack(rank.memory, rank.received(data));
    release(message);
    rank.touch(regions, sender.index, bytes);
  }
  rank.places.giveBack(place);
  return receipt;
}

const orAny = (value: number): number | typeof ANY => (value < 0 ? ANY : value);

function sending(
  rank: Rank,
  kind: 'send' | 'ssend' | 'isend' | 'issend',
  end: End,
  message: Message,
): MpiOperation {
  const { comm, peer: to, tag } = end;
  return { site: rank.siteText, kind, communicator: comm.id, to, data: stage(rank, end, message), tag };
}

function receiving(rank: Rank, kind: 'recv' | 'irecv', { comm, peer, tag }: End, into: Span): MpiOperation {
  return { site: rank.siteText, kind, communicator: comm.id, from: orAny(peer), into, tag: orAny(tag) };
}

/** A transfer, and the operation that gives it its request. */
interface Start {
  transfer: OpenTransfer;
  operation: MpiOperation | undefined;
}

function startSend(rank: Rank, end: End, mode: Mode): Start {
  const transfer = new OpenTransfer(rank, 'send');
  if (end.peer === PROC_NULL) return { transfer, operation: undefined };
  const { sentBytes } = end.regions[0];
  if (mode === 'buffered' && sentBytes > rank.attached.bytes)
    throw rank.misuse(
      'no-buffer-space',
      `${counted(sentBytes, 'byte')}, but ${counted(rank.attached.bytes, 'byte')} are attached. Give MPI_Buffer_attach more`,
    );
  const message = copyOut(rank, end);
  const operation = sending(rank, mode === 'synchronous' ? 'issend' : 'isend', end, message);
  if (mode !== 'buffered') transfer.claimRead(end.regions, message);
  return { transfer, operation };
}

function startReceive(rank: Rank, end: End): Start {
  if (end.peer === PROC_NULL)
    return { transfer: new OpenTransfer(rank, 'receive', () => FROM_NOBODY), operation: undefined };
  const { site } = rank.callSite;
  const into = makeRoom(rank, end);
  const transfer = new OpenTransfer(rank, 'receive', (request) => deliver(rank, end, into, request, site));
  return { transfer: transfer.claimWritten(end.regions), operation: receiving(rank, 'irecv', end, into) };
}

/** A buffered send leaves nothing to wait for. */
function* post(rank: Rank, { transfer, operation }: Start, mode?: Mode): Steps<Transfer> {
  if (!operation) return transfer;
  const request = (yield operation) as Request;
  if (mode === 'buffered') yield { site: rank.siteText, kind: 'free', request };
  else transfer.request = request;
  return transfer;
}

function* sendAndReceive(rank: Rank, sent: End, received: End, status: number): Steps {
  const send = yield* post(rank, startSend(rank, sent, 'standard'));
  const receive = yield* post(rank, startReceive(rank, received));
  const requests = [send.request, receive.request].filter((request) => request !== undefined);
  yield { site: rank.siteText, kind: 'waitAll', requests };
  send.disown();
  receive.disown();
  writeStatus(rank, status, receive.finish());
}

function sendrecv(rank: Rank, sent: End, received: End, status: number): Steps | Step {
  if (sent.tag !== received.tag || sent.peer === PROC_NULL || received.peer === PROC_NULL)
    return sendAndReceive(rank, sent, received, status);
  const data = stage(rank, sent, copyOut(rank, sent));
  const into = makeRoom(rank, received);
  const { comm, peer: to, tag } = sent;
  return new Step(
    {
      site: rank.siteText,
      kind: 'sendrecv',
      // Overlaps are found here, by address.
      replaces: true,
      communicator: comm.id,
      to,
      data,
      from: orAny(received.peer),
      into,
      tag,
    },
    (receipt) => writeStatus(rank, status, deliver(rank, received, into, receipt)),
  );
}

function* probe(rank: Rank, [peer, tag, handle]: number[], isBlocking: boolean): Steps<Status | undefined> {
  const comm = rank.intracomm(handle);
  checkEnvelope(rank, true, peer, tag, comm);
  if (peer === PROC_NULL) return FROM_NOBODY;
  const found = (yield {
    site: rank.siteText,
    kind: 'probe',
    communicator: comm.id,
    envelope: [orAny(peer), orAny(tag)],
    isBlocking,
  }) as Request;
  return found.source < 0 ? undefined : found;
}

/** Without a mode, it is a receive. */
function start(rank: Rank, end: End, mode?: Mode): Start {
  checkOverlaps(rank, mode ? end.regions : NO_REGIONS, mode ? NO_REGIONS : end.regions);
  return mode ? startSend(rank, end, mode) : startReceive(rank, end);
}

function* postAsRequest(rank: Rank, started: Start, mode: Mode | undefined, pointer: number): Steps {
  rank.putRequest(pointer, yield* post(rank, started, mode));
}

/** The nonblocking and the persistent form of a call. */
function startingCalls(names: [now: string, later: string], parameters: string, mode?: Mode): Calls {
  return {
    [names[0]]: blocking(`${parameters}, Request *`, (rank, ...args) => {
      const end = readEnd(rank, !mode, args);
      const pointer = rank.requirePointer(args[6], 'request');
      const started = start(rank, end, mode);
      const { transfer, operation } = started;
      if (!operation || mode === 'buffered') return postAsRequest(rank, started, mode, pointer);
      return new Step(operation, (request) => {
        transfer.request = request;
        rank.putRequest(pointer, transfer);
      });
    }),
    [names[1]]: direct(`${parameters}, Request *`, (rank, ...args) => {
      const end = readEnd(rank, !mode, args);
      const pointer = rank.requirePointer(args[6], 'request');
      rank.putRequest(pointer, undefined, () => post(rank, start(rank, end, mode), mode));
    }),
  };
}

function* sendBuffered(rank: Rank, end: End): Steps {
  yield* post(rank, startSend(rank, end, 'buffered'), 'buffered');
}

function sendCalls(name: string, mode: Mode): Calls {
  return {
    [name]: blocking(SEND, (rank, ...args) => {
      const end = readEnd(rank, false, args);
      if (end.peer === PROC_NULL) return undefined;
      if (rank.latestClaim) checkOverlaps(rank, end.regions, NO_REGIONS);
      if (mode === 'buffered') return sendBuffered(rank, end);
      return new Step(sending(rank, mode === 'synchronous' ? 'ssend' : 'send', end, copyOut(rank, end)));
    }),
    ...startingCalls([`I${name.toLowerCase()}`, `${name}_init`], SEND, mode),
  };
}

export const POINT_TO_POINT: Calls = {
  ...sendCalls('Send', 'standard'),
  ...sendCalls('Rsend', 'standard'),
  ...sendCalls('Ssend', 'synchronous'),
  ...sendCalls('Bsend', 'buffered'),
  ...startingCalls(['Irecv', 'Recv_init'], RECEIVE),
  Recv: blocking(`${RECEIVE}, Status *`, (rank, ...args) => {
    const end = readEnd(rank, true, args);
    const status = args[6];
    if (end.peer === PROC_NULL) return writeStatus(rank, status, FROM_NOBODY);
    checkOverlaps(rank, NO_REGIONS, end.regions);
    const into = makeRoom(rank, end);
    return new Step(receiving(rank, 'recv', end, into), (receipt) =>
      writeStatus(rank, status, deliver(rank, end, into, receipt)),
    );
  }),
  Sendrecv: blocking(`in, int, Datatype, int, int, ${RECEIVE}, Status *`, (rank, ...args) => {
    const sent = readEnd(rank, false, args, 0, args[10]);
    const received = readEnd(rank, true, args, 5, args[10]);
    checkOverlaps(rank, sent.regions, received.regions, 'Use MPI_Sendrecv_replace, or another buffer');
    return sendrecv(rank, sent, received, args[11]);
  }),
  Sendrecv_replace: blocking(
    'out, int, Datatype, int, int, int, int, Comm, Status *',
    (rank, address, count, type, to, sendTag, from, tag, comm, status) => {
      const received = readEnd(rank, true, [address, count, type, from, tag, comm]);
      checkOverlaps(rank, NO_REGIONS, received.regions);
      return sendrecv(
        rank,
        readEnd(rank, false, [address, count, type, to, sendTag, comm]),
        received,
        status,
      );
    },
  ),
  Probe: blocking('int, int, Comm, Status *', function* (rank, source, tag, comm, status) {
    writeStatus(rank, status, (yield* probe(rank, [source, tag, comm], true)) ?? EMPTY_STATUS);
  }),
  Iprobe: blocking(
    'int, int, Comm, int *, Status *',
    function* (rank, source, tag, comm, flag, status) {
      const found = yield* probe(rank, [source, tag, comm], rank.session.pollsInVain());
      rank.put(flag, Number(found !== undefined));
      if (!found) return;
      yield* rank.passTime();
      writeStatus(rank, status, found);
    },
    { isPoll: true },
  ),
  Buffer_attach: direct('void *, int', (rank, address, bytes) => {
    if (rank.attached.address)
      throw rank.misuse('bad-argument', 'a second buffer. Call MPI_Buffer_detach first');
    rank.attached = {
      address: rank.requirePointer(address, 'buffer'),
      bytes: rank.requireCount(bytes, 'size'),
    };
  }),
  Buffer_detach: direct('void *, int *', (rank, address, bytes) => {
    rank.put(address, rank.attached.address);
    rank.put(bytes, rank.attached.bytes);
    rank.attached = { address: 0, bytes: 0 };
  }),
};
