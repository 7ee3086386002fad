import type { Request } from '../../../../engine/index.ts';
import { checkOverlaps } from '../buffers.ts';
import { PROC_NULL } from '../constants.ts';
import type { Region } from '../data/region.ts';
import {
  checkEnvelope,
  copyOut,
  deliver,
  FROM_NOBODY,
  makeRoom,
  orAny,
  post,
  readEnd,
  receiving,
  sending,
  stage,
  startReceive,
  startSend,
  type End,
  type Mode,
  type Start,
} from '../messages.ts';
import { Step, type Status, type Steps } from '../objects.ts';
import type { Rank } from '../rank.ts';
import { EMPTY_STATUS, writeStatus } from '../transfer.ts';
import { blocking, direct, type Calls } from './call.ts';

const NO_REGIONS: readonly Region[] = [];
const SEND = 'in, int, Datatype, int, int, Comm';
const RECEIVE = 'out, int, Datatype, int, int, Comm';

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
