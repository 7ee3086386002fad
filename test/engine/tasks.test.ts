import { expect, test } from 'vitest';
import { verifySynchrony } from '../../src/collectives/synchrony.ts';
import {
  apart,
  copy,
  NOTHING,
  recv,
  reduce,
  send,
  sendrecv,
  ssend,
  wait,
  waitAll,
  waitAny,
} from '../../src/engine/api.ts';
import { start, startOn } from '../../src/engine/composition.ts';
import { criticalPath } from '../../src/network/critical-path.ts';
import { loadTimer } from '../../src/network/network.ts';
import { doing, idle, runProgram, runRanks } from '../support/engine.ts';
import { upTo } from '../support/scenarios.ts';

const timeTrace = await loadTimer({ model: 'alpha-beta' });

const part = (...operations) => doing(() => operations)();
const setting = (gamma = 0) => ({
  ranksPerNode: 1,
  network: { model: 'alpha-beta', alpha: 1, beta: 0, gamma },
});

test('a task goes on while its rank waits for something else', () => {
  const run = runRanks([
    function* ({ input, output }) {
      const relay = yield start(part(recv(1, output), send(2, output)));
      yield recv(2, NOTHING);
      yield wait(relay);
      yield send(1, input);
    },
    doing(({ input, output }) => [ssend(0, input), recv(0, output)]),
    doing(({ output }) => [recv(0, output), send(0, NOTHING)]),
  ]);
  expect([run.status, run.kinds, run.held(2)]).toEqual(['ended', [], '1[0,8)']);
  expect(run.schedule).toEqual(['1>0', '0>2', '2>0', '0>1']);
  const timing = timeTrace(run.trace, setting());
  expect([...timing.taskEnd]).toEqual([3, 4, 2, 1]);
  expect(criticalPath(run.trace, timing, setting())).toMatchObject({ messages: 4, split: { latency: 4 } });
});

test('tasks that run apart keep their messages apart, and share their rank’s ports', () => {
  const run = runProgram(2, function* ({ rank, input, output }) {
    const swap = (half) => sendrecv(1 - rank, input.slice(half, 4), 1 - rank, output.slice(half, 4));
    const late = yield start(apart(part(sendrecv(1 - rank, NOTHING, 1 - rank, NOTHING), swap(0))));
    yield waitAll([late, yield start(apart(part(swap(4))))]);
  });
  expect([run.kinds, run.held(0), run.trace.steps]).toEqual([[], '1[0,8)', 3]);
});

test('channels take long turns on more than 64 ranks, which changes neither the steps nor the times', () => {
  const runRings = (ranks, begin) =>
    runProgram(ranks, function* ({ rank, size }) {
      const hop = (tag) => sendrecv((rank + 1) % size, NOTHING, (rank + size - 1) % size, NOTHING, tag);
      const ring = (index) => begin(index, part(...upTo(64).map(() => hop(index))));
      yield waitAll([yield ring(0), yield ring(1)]);
    }).trace;
  const onChannel = (index, work) => startOn({ index }, work);
  const turns = (trace) =>
    upTo(trace.steps)
      .map((step) => trace.channel(step * trace.ranks).index)
      .join('');
  expect(turns(runRings(64, onChannel))).toBe('01'.repeat(64));
  const [trace, plain] = [runRings(65, onChannel), runRings(65, (_, work) => start(work))];
  expect(turns(trace)).toBe(('0'.repeat(32) + '1'.repeat(32)).repeat(2));
  expect(timeTrace(trace, setting()).taskEnd).toEqual(timeTrace(plain, setting()).taskEnd);
});

test('the time and the critical path pass through the end of a task', () => {
  const { trace } = runRanks([
    function* ({ input, output, scratch }) {
      const sum = scratch('sum', input);
      const summing = yield start(part(recv(1, sum), reduce(input, sum)));
      yield reduce(input.slice(0, 2), input.slice(2, 2), output.slice(0, 2));
      yield wait(summing);
      yield ssend(1, sum);
    },
    doing(({ input, output }) => [send(0, input), recv(0, output)]),
  ]);
  const timing = timeTrace(trace, setting(1));
  expect(timing.seconds).toBe(10);
  expect(criticalPath(trace, timing, setting(1)).split).toEqual({
    latency: 2,
    bandwidth: 0,
    reduction: 8,
    waiting: 0,
    computing: 0,
  });
});

test('waitAny gives back the task that ends first', () => {
  let first;
  runRanks([
    function* () {
      const requests = [yield start(part(recv(1, NOTHING, 1))), yield start(part(recv(1, NOTHING, 0)))];
      first = requests.indexOf(yield waitAny(requests));
      yield waitAll(requests);
    },
    doing(() => [ssend(0, NOTHING, 0), ssend(0, NOTHING, 1)]),
  ]);
  expect(first).toBe(1);
});

test('a deadlock is followed into the tasks that ranks wait for', () => {
  const { problems } = runProgram(3, function* ({ rank }) {
    yield wait(yield start(part(recv((rank + 1) % 3, NOTHING))));
  });
  expect(problems[0]).toMatchObject({ kind: 'deadlock', cycle: [0, 1, 2] });
});

test.each([
  [
    'buffer-in-flight',
    function* ({ input, output }) {
      const request = yield start(part(), [], [output]);
      yield copy(input, output);
      yield wait(request);
    },
  ],
  ['request-never-waited', doing(() => [start(part())])],
])('a task’s request is held to %s like any other', (kind, program) => {
  expect(runRanks([program, idle]).kinds).toEqual([kind]);
});

test('sends in tasks can need buffering, and a task beside them can end that need', () => {
  const swap = (receivesBeside) =>
    runProgram(2, function* ({ rank, input, output }) {
      const [sending, receiving] = [send(1 - rank, input), recv(1 - rank, output)];
      const request = yield start(receivesBeside ? part(sending) : part(sending, receiving));
      if (receivesBeside) yield receiving;
      yield wait(request);
    }).kinds;
  expect([swap(false), swap(true)]).toEqual([['needs-buffering'], []]);
});

test('a rank hears what its task hears only by waiting for it', () => {
  const barrier = (waits) =>
    runProgram(2, function* ({ rank }) {
      const request = yield start(part(sendrecv(1 - rank, NOTHING, 1 - rank, NOTHING)));
      if (waits) yield wait(request);
    }).trace;
  expect([true, false].map((waits) => verifySynchrony(barrier(waits)).length)).toEqual([0, 1]);
});
