import { ANY, lineNote, type Request, type Site, type Span } from '../../../engine/index.ts';
import { counted } from '../../../text/phrases.ts';
import type { MpiOperation } from '../../mpi/operations.ts';
import { release } from '../process/index.ts';
import { Buffer } from './buffers.ts';
import { ANY_SOURCE, ANY_TAG, LARGEST_TAG, PROC_NULL } from './constants.ts';
import type { Region } from './data/region.ts';
import { describeSignature, signaturesMatch } from './data/signatures.ts';
import { findOffset, inputSpan } from './data/staging.ts';
import type { Comm, Message, Status, Steps, Transfer } from './objects.ts';
import type { Rank } from './rank.ts';
import { EMPTY_STATUS, OpenTransfer } from './transfer.ts';

/* The two ends of a message, from a call's arguments to the bytes that arrive. */

export const FROM_NOBODY: Status = { ...EMPTY_STATUS, source: PROC_NULL };

/** A send or a receive whose arguments are checked. */
export interface End {
  comm: Comm;
  peer: number;
  tag: number;
  /** A list, as the checks take it. */
  regions: readonly [Region];
}

export type Mode = 'standard' | 'synchronous' | 'buffered';

export function checkEnvelope(
  rank: Rank,
  isReceive: boolean,
  peer: number,
  tag: number,
  { size }: Comm,
): void {
  if (peer !== PROC_NULL && !(isReceive && peer === ANY_SOURCE))
    rank.requireRank(peer, size, isReceive ? 'source' : 'destination');
  if (tag < 0 && !(isReceive && tag === ANY_TAG))
    throw rank.misuse(
      'bad-tag',
      `${tag === ANY_TAG ? 'MPI_ANY_TAG' : tag} as its tag, which must be from 0 to ${LARGEST_TAG}`,
    );
}

/** From `first` on, the arguments are the buffer, its count and its type, the peer and the tag. */
export function readEnd(rank: Rank, isReceive: boolean, args: number[], first = 0, handle = args[5]): End {
  const comm = rank.intracomm(handle);
  const count = args[first + 1];
  const peer = args[first + 3];
  const tag = args[first + 4];
  checkEnvelope(rank, isReceive, peer, tag, comm);
  const buffer = new Buffer(rank, args[first], args[first + 2], isReceive);
  // Nothing is touched, so a halo at the edge may point anywhere.
  return { comm, peer, tag, regions: [buffer.region(peer === PROC_NULL ? Math.min(count, 0) : count)] };
}

export function copyOut(rank: Rank, { regions }: End): Message {
  const region = regions[0];
  rank.session.hold(region.sentBytes);
  return { data: region.pack(rank.memory), users: 1, type: region.type, site: rank.callSite.site };
}

/** Gives the engine's name for a message. */
export function stage(rank: Rank, { regions }: End, message: Message): Span {
  if (rank.mirror) return rank.mirror.source(regions);
  const start = rank.outbox.add(message);
  rank.touch(regions);
  return inputSpan(start, message.data.length);
}

export function makeRoom({ mirror, places }: Rank, { regions }: End): Span {
  return mirror?.target(regions) ?? places.take(regions[0].sentBytes);
}

export function deliver(
  rank: Rank,
  { regions, comm }: End,
  place: Span,
  receipt: Request,
  site?: Site,
): Status {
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

export const orAny = (value: number): number | typeof ANY => (value < 0 ? ANY : value);

export function sending(
  rank: Rank,
  kind: 'send' | 'ssend' | 'isend' | 'issend',
  end: End,
  message: Message,
): MpiOperation {
  const { comm, peer: to, tag } = end;
  return { site: rank.siteText, kind, communicator: comm.id, to, data: stage(rank, end, message), tag };
}

export function receiving(
  rank: Rank,
  kind: 'recv' | 'irecv',
  { comm, peer, tag }: End,
  into: Span,
): MpiOperation {
  return { site: rank.siteText, kind, communicator: comm.id, from: orAny(peer), into, tag: orAny(tag) };
}

/** A transfer, and the operation that gives it its request. */
export interface Start {
  transfer: OpenTransfer;
  operation: MpiOperation | undefined;
}

export function startSend(rank: Rank, end: End, mode: Mode): Start {
  const transfer = new OpenTransfer(rank, 'send');
  if (end.peer === PROC_NULL) return { transfer, operation: undefined };
  const { sentBytes } = end.regions[0];
  if (mode === 'buffered' && sentBytes > rank.attached.bytes)
    throw rank.misuse(
      'no-buffer-space',
      `${counted(sentBytes, 'byte')}, but ${counted(rank.attached.bytes, 'byte')} are attached. Give MPI_Buffer_attach more`,
    );
  const message = copyOut(rank, end);
  if (mode !== 'buffered') transfer.claimRead(end.regions, message);
  return { transfer, operation: sending(rank, mode === 'synchronous' ? 'issend' : 'isend', end, message) };
}

export function startReceive(rank: Rank, end: End): Start {
  if (end.peer === PROC_NULL)
    return { transfer: new OpenTransfer(rank, 'receive', () => FROM_NOBODY), operation: undefined };
  const { site } = rank.callSite;
  const into = makeRoom(rank, end);
  const transfer = new OpenTransfer(rank, 'receive', (request) => deliver(rank, end, into, request, site));
  return { transfer: transfer.claimWritten(end.regions), operation: receiving(rank, 'irecv', end, into) };
}

/** A buffered send leaves nothing to wait for. */
export function* post(rank: Rank, { transfer, operation }: Start, mode?: Mode): Steps<Transfer> {
  if (!operation) return transfer;
  const request = (yield operation) as Request;
  if (mode === 'buffered') yield { site: rank.siteText, kind: 'free', request };
  else transfer.request = request;
  return transfer;
}
