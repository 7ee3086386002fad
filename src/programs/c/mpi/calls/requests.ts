import { hasEnded, type Request } from '../../../../engine/index.ts';
import { UNDEFINED } from '../constants.ts';
import type { Rank } from '../rank.ts';
import { EMPTY_STATUS, readStatus, writeStatus } from '../transfer.ts';
import { blocking, query, type Calls, type MpiCall } from './call.ts';
import { Step, type Status, type Steps, type Transfer, type UserRequest } from '../objects.ts';

/** A request that is under way, in the array that a call was given. */
interface Active {
  index: number;
  pointer: number;
  owner: UserRequest;
  transfer: Transfer;
}

function readActive(rank: Rank, count: number, array: number): Active[] {
  const active: Active[] = [];
  rank.requireList(array, count, 'request');
  for (let index = 0; index < count; index++) {
    const pointer = array + 4 * index;
    const handle = rank.memory.readInt(pointer);
    const owner = handle === rank.requests.none ? undefined : rank.requests.find(handle);
    if (owner?.transfer) active.push({ index, pointer, owner, transfer: owner.transfer });
  }
  return active;
}

const isOver = ({ transfer: { request } }: Active): boolean => !request || hasEnded(request);

function close(rank: Rank, { pointer, owner, transfer }: Active): Status {
  owner.transfer = undefined;
  if (!owner.restart) {
    rank.requests.remove(rank.memory.readInt(pointer));
    rank.put(pointer, rank.requests.none);
  }
  return transfer.finish();
}

function* waitForOne(rank: Rank, active: readonly Active[]): Steps<Active> {
  const done = active.find(({ transfer }) => !transfer.request);
  if (done) return done;
  const requests = active.map(({ transfer }) => transfer.request as Request);
  return active[requests.indexOf((yield { site: rank.siteText, kind: 'waitAny', requests }) as Request)];
}

/** Whether a poll finds what it looks for, once the other ranks have had a turn. One that is in vain waits instead. */
function* poll(rank: Rank, isReady: () => boolean): Steps<boolean> {
  if (!isReady() && !rank.session.pollsInVain()) {
    yield { site: rank.siteText, kind: 'pause' };
    if (!isReady()) return false;
  }
  yield* rank.passTime();
  return true;
}

function closeAll(rank: Rank, active: Active[], count: number, statuses: number): void {
  for (let index = 0, next = 0; index < count; index++) {
    const isActive = next < active.length && active[next].index === index;
    writeStatus(rank, statuses, isActive ? close(rank, active[next++]) : EMPTY_STATUS, index);
  }
}

function endAll(rank: Rank, active: Active[], count: number, statuses: number): Step | void {
  const requests: Request[] = [];
  for (const { transfer } of active) if (transfer.request) requests.push(transfer.request);
  if (requests.length === 0) return closeAll(rank, active, count, statuses);
  return new Step({ site: rank.siteText, kind: 'waitAll', requests }, () =>
    closeAll(rank, active, count, statuses),
  );
}

function* endAny(rank: Rank, active: Active[], index: number, status: number): Steps {
  const ended = active.length > 0 ? yield* waitForOne(rank, active) : undefined;
  rank.put(index, ended?.index ?? UNDEFINED);
  writeStatus(rank, status, ended ? close(rank, ended) : EMPTY_STATUS);
}

/** MPI may give back just one, and which one is a choice that other orders try. */
function* endSome(rank: Rank, active: Active[], count: number, indices: number, statuses: number): Steps {
  rank.put(count, active.length > 0 ? 1 : UNDEFINED);
  if (active.length > 0) yield* endAny(rank, active, indices, statuses);
}

function* testAll(rank: Rank, count: number, array: number, flag: number, statuses: number): Steps {
  const active = readActive(rank, count, array);
  rank.put(flag, 0);
  if (!(yield* poll(rank, () => active.every(isOver)))) return;
  rank.put(flag, 1);
  const step = endAll(rank, active, count, statuses);
  if (!step) return;
  const reply = yield step.operation;
  step.conclude?.(reply as Request);
}

/** The requests that a test may give back, or undefined if none has ended. */
function* testSome(rank: Rank, active: Active[]): Steps<Active[] | undefined> {
  if (!(yield* poll(rank, () => active.length === 0 || active.some(isOver)))) return undefined;
  return active.some(isOver) ? active.filter(isOver) : active;
}

function* startAll(rank: Rank, count: number, array: number): Steps {
  for (const handle of rank.ints(array, count, 'request')) {
    const owner = rank.requests.find(handle);
    if (!owner.restart || owner.transfer)
      throw rank.misuse(
        'bad-request',
        `a request that ${owner.restart ? 'is still under way' : 'is not persistent'}`,
      );
    owner.transfer = yield* owner.restart();
  }
}

const polling = (parameters: string, perform: MpiCall['perform']): MpiCall =>
  blocking(parameters, perform, { isPoll: true });

export const REQUESTS: Calls = {
  Wait: blocking('Request *, Status *', (rank, request, status) =>
    endAll(rank, readActive(rank, 1, request), 1, status),
  ),
  Waitall: blocking('int, Request *, Status *', (rank, count, array, statuses) =>
    endAll(rank, readActive(rank, count, array), count, statuses),
  ),
  Waitany: blocking('int, Request *, int *, Status *', (rank, count, array, index, status) =>
    endAny(rank, readActive(rank, count, array), index, status),
  ),
  Waitsome: blocking(
    'int, Request *, int *, int *, Status *',
    (rank, count, array, ended, indices, statuses) =>
      endSome(rank, readActive(rank, count, array), ended, indices, statuses),
  ),
  Test: polling('Request *, int *, Status *', (rank, request, flag, status) =>
    testAll(rank, 1, request, flag, status),
  ),
  Testall: polling('int, Request *, int *, Status *', testAll),
  Testany: polling(
    'int, Request *, int *, int *, Status *',
    function* (rank, count, array, index, flag, status) {
      const ready = yield* testSome(rank, readActive(rank, count, array));
      rank.put(flag, Number(ready !== undefined));
      if (ready) yield* endAny(rank, ready, index, status);
      else rank.put(index, UNDEFINED);
    },
  ),
  Testsome: polling(
    'int, Request *, int *, int *, Status *',
    function* (rank, count, array, ended, indices, statuses) {
      const ready = yield* testSome(rank, readActive(rank, count, array));
      if (ready) yield* endSome(rank, ready, ended, indices, statuses);
      else rank.put(ended, 0);
    },
  ),
  Request_get_status: polling('Request, int *, Status *', function* (rank, handle, flag, status) {
    const transfer = handle === rank.requests.none ? undefined : rank.requests.find(handle).transfer;
    const request = transfer?.request;
    const isDone = yield* poll(rank, () => !request || hasEnded(request));
    rank.put(flag, Number(isDone));
    if (!isDone) return;
    if (request) yield { site: rank.siteText, kind: 'waitAll', requests: [request] };
    const found = transfer?.finish() ?? EMPTY_STATUS;
    transfer?.settle(found);
    writeStatus(rank, status, found);
  }),
  Start: blocking('Request *', (rank, request) => startAll(rank, 1, request)),
  Startall: blocking('int, Request *', startAll),
  Request_free: blocking('Request *', function* (rank, pointer) {
    const [handle] = rank.ints(pointer, 1, 'request');
    const { transfer } = rank.requests.find(handle);
    if (transfer?.kind === 'collective')
      throw rank.misuse('bad-request', 'the request of a collective. Wait for it instead');
    rank.requests.remove(handle);
    rank.put(pointer, rank.requests.none);
    transfer?.disown();
    if (transfer?.request && transfer.kind === 'receive') rank.orphans.push(transfer);
    else if (transfer?.request) yield { site: rank.siteText, kind: 'free', request: transfer.request };
  }),
  Cancel: blocking('Request *', function* (rank, pointer) {
    const { transfer } = rank.requests.find(rank.ints(pointer, 1, 'request')[0]);
    if (!transfer?.request) return;
    if (transfer.kind !== 'receive') throw rank.unsupported(`MPI_Cancel on a ${transfer.kind}`);
    const { bytes } = (yield { site: rank.siteText, kind: 'cancel', request: transfer.request }) as Request;
    if (bytes > 0) transfer.settle({ ...EMPTY_STATUS, isCancelled: true });
  }),
  Test_cancelled: query('const Status *, int *', (rank, status) => readStatus(rank, status, '_cancelled')),
  Get_count: query('const Status *, Datatype, int *', (rank, status, type) => {
    const [bytes, { sentBytes }] = [readStatus(rank, status, '_bytes'), rank.types.find(type)];
    if (bytes === 0) return 0;
    return bytes % sentBytes === 0 ? bytes / sentBytes : UNDEFINED;
  }),
  Get_elements: query('const Status *, Datatype, int *', (rank, status, handle) => {
    const { runs, sentBytes } = rank.types.find(handle);
    const bytes = readStatus(rank, status, '_bytes');
    let rest = bytes % sentBytes;
    return runs.reduce((elements, { basic, count }) => {
      const inRest = Math.min(count, Math.floor(rest / basic.sentBytes));
      rest = inRest < count ? 0 : rest - count * basic.sentBytes;
      return elements + count * Math.floor(bytes / sentBytes) + inRest;
    }, 0);
  }),
};
