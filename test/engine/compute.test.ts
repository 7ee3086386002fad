import { expect, test } from 'vitest';
import { compute, irecv, NOTHING, recv, ssend, wait } from '../../src/engine/index.ts';
import { criticalPath } from '../../src/network/critical-path.ts';
import { loadTimer } from '../../src/network/network.ts';
import { doing, runRanks } from '../support/engine.ts';

const timeTrace = await loadTimer({ model: 'alpha-beta' });

const setting = { ranksPerNode: 1, network: { model: 'alpha-beta', alpha: 3, beta: 0, gamma: 0 } };
const sender = doing(() => [ssend(0, NOTHING)]);

function split(receiver) {
  const { trace } = runRanks([receiver, sender]);
  const { latency, computing } = criticalPath(trace, timeTrace(trace, setting), setting).split;
  return { latency, computing };
}

const overlapping = (seconds) =>
  function* () {
    const request = yield irecv(1, NOTHING);
    yield compute(seconds);
    yield wait(request);
  };

test('computing holds up what follows it', () => {
  expect(split(doing(() => [compute(2), recv(1, NOTHING)]))).toEqual({ latency: 3, computing: 2 });
});

test('a message goes on while its rank computes', () => {
  expect(split(overlapping(2))).toEqual({ latency: 3, computing: 0 });
  expect(split(overlapping(5))).toEqual({ latency: 0, computing: 5 });
});

test.each([-1, NaN, Infinity])('computing for %s seconds is refused', (seconds) => {
  expect(runRanks([doing(() => [compute(seconds)])]).problems[0].message).toContain(
    'from 0 to 86400 seconds',
  );
});
