import { ANY, lineNote, type Request, type Site, type Span } from '../../../../engine/index.ts';
import { counted } from '../../../../text/phrases.ts';
import { Buffer, checkOverlaps } from '../buffers.ts';
import { ANY_SOURCE, ANY_TAG, LARGEST_TAG, PROC_NULL } from '../constants.ts';
import type { Region } from '../data/region.ts';
import { describeSignature, signaturesMatch } from '../data/signatures.ts';
import { findOffset, inputSpan } from '../data/staging.ts';
import type { Rank } from '../rank.ts';
import { EMPTY_STATUS, writeStatus, OpenTransfer } from '../transfer.ts';
import { blocking, direct, type Calls } from './call.ts';
import type { Comm, Status, Steps, Transfer } from '../objects.ts';

const FROM_NOBODY: Status = { ...EMPTY_STATUS, source: PROC_NULL };
const SEND = 'in, int, Datatype, int, int, Comm';
const RECEIVE = 'out, int, Datatype, int, int, Comm';

/** A send or a receive whose arguments are checked. */
interface End {
  comm: Comm;
  peer: number;
  tag: number;
  region: Region;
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
  return { comm, peer, tag, region: buffer.region(peer === PROC_NULL ? Math.min(count, 0) : count) };
}

/** Copies the data out, and gives the engine's name for it. */
function stage(rank: Rank, region: Region): [span: Span, data: Uint8Array] {
  rank.session.hold(region.sentBytes);
  const data = region.pack(rank.memory);
  if (rank.mirror) return [rank.mirror.source([region]), data];
  const start = rank.outbox.add({ data, type: region.type, site: rank.callSite.site });
  rank.touch([region]);
  return [inputSpan(start, data.length), data];
}

function makeRoom({ mirror, places }: Rank, region: Region): Span {
  return mirror?.target([region]) ?? places.take(region.sentBytes);
}

function deliver(rank: Rank, { region, comm }: End, place: Span, receipt: Request, site?: Site): Status {
  const { bytes, source } = receipt;
  const { mirror, session } = rank;
  if (mirror) {
    mirror.deliver([region], place, bytes);
    return receipt;
  }
  if (bytes > 0) {
    const sender = session.ranks[comm.members[source]];
    const {
      data,
      type,
      site: sentAt,
    } = sender.outbox.take(findOffset(session.machine.memory, rank.index, place));
    session.hold(-bytes);
    if (!signaturesMatch(type, region.type, bytes))
      rank.report(
        'type-mismatch',
        `receives ${describeSignature(region.type, region.sentBytes)}, but rank ${sender.index}${lineNote(sentAt)} sends ${describeSignature(type, bytes)}. The types must match`,
        site,
      );
    region.unpack(rank.memory, rank.received(data));
    rank.touch([region], sender.index, bytes);
  }
  rank.places.giveBack(place);
  return receipt;
}

function* startSend(rank: Rank, { region, comm, peer, tag }: End, mode: Mode): Steps<Transfer> {
  if (peer === PROC_NULL) return new OpenTransfer(rank, 'send', undefined, () => EMPTY_STATUS);
  if (mode === 'buffered' && region.sentBytes > rank.attached.bytes)
    throw rank.misuse(
      'no-buffer-space',
      `${counted(region.sentBytes, 'byte')}, but ${counted(rank.attached.bytes, 'byte')} are attached. Give MPI_Buffer_attach more`,
    );
  const [data, bytes] = stage(rank, region);
  const kind = mode === 'synchronous' ? 'issend' : 'isend';
  const request = (yield {
    site: rank.siteText,
    kind,
    communicator: comm.id,
    to: peer,
    data,
    tag,
  }) as Request;
  if (mode !== 'buffered')
    return new OpenTransfer(rank, 'send', request, () => EMPTY_STATUS).claim([region], bytes);
  yield { site: rank.siteText, kind: 'free', request };
  return new OpenTransfer(rank, 'send', undefined, () => EMPTY_STATUS);
}

const orAny = (value: number): number | typeof ANY => (value < 0 ? ANY : value);

function* startReceive(rank: Rank, end: End): Steps<Transfer> {
  const { region, comm, peer, tag } = end;
  if (peer === PROC_NULL) return new OpenTransfer(rank, 'receive', undefined, () => FROM_NOBODY);
  const { site, text: siteText } = rank.callSite;
  const into = makeRoom(rank, region);
  const request = (yield {
    site: siteText,
    kind: 'irecv',
    communicator: comm.id,
    from: orAny(peer),
    into,
    tag: orAny(tag),
  }) as Request;
  return new OpenTransfer(rank, 'receive', request, () => deliver(rank, end, into, request, site)).claim([
    region,
  ]);
}

function* sendrecv(rank: Rank, sent: End, received: End, status: number): Steps {
  const site = rank.siteText;
  if (sent.tag === received.tag && sent.peer !== PROC_NULL && received.peer !== PROC_NULL) {
    const [data] = stage(rank, sent.region);
    const into = makeRoom(rank, received.region);
    const { comm, peer: to, tag } = sent;
    const receipt = yield {
      site,
      kind: 'sendrecv',
      // Overlaps are found here, by address.
      replaces: true,
      communicator: comm.id,
      to,
      data,
      from: orAny(received.peer),
      into,
      tag,
    };
    return writeStatus(rank, status, deliver(rank, received, into, receipt as Request));
  }
  const transfers = [yield* startSend(rank, sent, 'standard'), yield* startReceive(rank, received)];
  yield { site, kind: 'waitAll', requests: transfers.flatMap(({ request }) => request ?? []) };
  for (const transfer of transfers) transfer.disown();
  writeStatus(rank, status, transfers[1].finish());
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

/** The nonblocking and the persistent form of a call. */
function startingCalls(names: [now: string, later: string], parameters: string, mode?: Mode): Calls {
  const prepare = (rank: Rank, args: number[]): (() => Steps<Transfer>) => {
    const end = readEnd(rank, !mode, args);
    rank.requirePointer(args[6], 'request');
    return () => {
      checkOverlaps(rank, mode ? [end.region] : [], mode ? [] : [end.region]);
      return mode ? startSend(rank, end, mode) : startReceive(rank, end);
    };
  };
  return {
    [names[0]]: blocking(`${parameters}, Request *`, function* (rank, ...args) {
      rank.put(args[6], rank.requests.add({ transfer: yield* prepare(rank, args)() }));
    }),
    [names[1]]: direct(`${parameters}, Request *`, (rank, ...args) =>
      rank.put(args[6], rank.requests.add({ restart: prepare(rank, args) })),
    ),
  };
}

function sendCalls(name: string, mode: Mode): Calls {
  return {
    [name]: blocking(SEND, function* (rank, ...args) {
      const end = readEnd(rank, false, args);
      const { region, comm, peer, tag } = end;
      if (peer === PROC_NULL) return;
      if (rank.latestClaim) checkOverlaps(rank, [region], []);
      if (mode === 'buffered') return void (yield* startSend(rank, end, mode)).finish();
      const kind = mode === 'synchronous' ? 'ssend' : 'send';
      yield { site: rank.siteText, kind, communicator: comm.id, to: peer, data: stage(rank, region)[0], tag };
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
  Recv: blocking(`${RECEIVE}, Status *`, function* (rank, ...args) {
    const end = readEnd(rank, true, args);
    const { region, comm, peer, tag } = end;
    if (peer === PROC_NULL) return writeStatus(rank, args[6], FROM_NOBODY);
    checkOverlaps(rank, [], [region]);
    const into = makeRoom(rank, region);
    const receipt = yield {
      site: rank.siteText,
      kind: 'recv',
      communicator: comm.id,
      from: orAny(peer),
      into,
      tag: orAny(tag),
    };
    writeStatus(rank, args[6], deliver(rank, end, into, receipt as Request));
  }),
  Sendrecv: blocking(`in, int, Datatype, int, int, ${RECEIVE}, Status *`, (rank, ...args) => {
    const sent = readEnd(rank, false, args, 0, args[10]);
    const received = readEnd(rank, true, args, 5, args[10]);
    checkOverlaps(rank, [sent.region], [received.region], 'Use MPI_Sendrecv_replace, or another buffer');
    return sendrecv(rank, sent, received, args[11]);
  }),
  Sendrecv_replace: blocking(
    'out, int, Datatype, int, int, int, int, Comm, Status *',
    (rank, address, count, type, to, sendTag, from, tag, comm, status) => {
      const received = readEnd(rank, true, [address, count, type, from, tag, comm]);
      checkOverlaps(rank, [], [received.region]);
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
