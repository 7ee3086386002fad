import { expect, test } from 'vitest';
import { compute, NOTHING, recv, ssend } from '../../src/engine/index.ts';
import { goalSchedule } from '../../src/formats/goal.ts';
import { traceEventLines } from '../../src/formats/trace-events.ts';
import { loadTimer } from '../../src/network/network.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { doing, runRanks } from '../support/engine.ts';

const timeTrace = await loadTimer({ model: 'alpha-beta' });

const scenario = parseScenario({ collective: 'barrier', algorithms: ['linear'], ranks: 2 });
const { trace } = runRanks([
  doing(() => [compute(5e-6), ssend(1, NOTHING)]),
  doing(() => [recv(0, NOTHING)]),
]);

test('a GOAL schedule computes before it sends', () => {
  expect([...goalSchedule(scenario, trace)][1]).toContain(
    'l1: calc 5000\nl2: send 1b to 1 tag 0\nl2 requires l1',
  );
});

test('a trace has a slice for a computation', () => {
  const recording = { trace, timing: timeTrace(trace, scenario) };
  const { traceEvents } = JSON.parse([...traceEventLines(scenario, [{ title: '', recording }])].join(''));
  expect(traceEvents.filter(({ cat }) => cat === 'compute')).toMatchObject([{ ts: 0, dur: 5 }]);
});
