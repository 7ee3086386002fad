import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COLLECTIVE_NAMES } from '../src/collectives/collective.ts';
import { EventKind } from '../src/engine/trace/trace.ts';
import { boundsOf, catalogue, parseScenario } from '../src/index.ts';
import { leastSeconds } from '../src/simulation/metrics.ts';
import { runChoice } from '../src/simulation/simulate.ts';
import { anyScenario, SEED } from './support/scenarios.ts';

function mostReduced(trace) {
  const { events, ranks } = trace;
  const reduced = Array(ranks).fill(0);
  for (let event = 0; event < events.length; event++)
    if (trace.kind(event) === EventKind.reduce) reduced[trace.rank(event)] += trace.bytes(event);
  return Math.max(...reduced);
}

async function expectWithinBounds(given) {
  const scenario = parseScenario(given);
  const { result, trace } = await runChoice(scenario, scenario.algorithms[0], { metrics: true });
  if (result.verdict === 'refused') return;
  const { steps, sentBytes, receivedBytes } = result.metrics;
  const bounds = boundsOf(scenario);
  expect(result.seconds * (1 + 1e-9)).toBeGreaterThanOrEqual(leastSeconds(scenario) ?? 0);
  expect(steps).toBeGreaterThanOrEqual(bounds.steps);
  expect(Math.max(sentBytes, receivedBytes) + 1e-9).toBeGreaterThanOrEqual(bounds.sentBytes);
  expect(mostReduced(trace) + 1e-9).toBeGreaterThanOrEqual(bounds.reducedBytes);
}

/** Empties all blocks but those of about one rank in `keep`, or all of them where that is 0. */
function thinned(scenario, keep) {
  const thin = (count, at) => (keep > 0 && at % keep === 0 ? count : 0);
  return {
    ...scenario,
    count: scenario.count && thin(scenario.count, 0),
    counts: scenario.counts?.map((own, a) =>
      own.map ? own.map((count, b) => thin(count, a + b)) : thin(own, a),
    ),
  };
}

test.each(COLLECTIVE_NAMES)('no %s beats its lower bounds', async (collective) => {
  for (const entry of catalogue.filter((other) => other.collective === collective))
    for (const keep of [0, 1, 3, 7])
      await fc.assert(
        fc.asyncProperty(anyScenario(entry), (scenario) => expectWithinBounds(thinned(scenario, keep))),
        { seed: SEED + keep, numRuns: 3 },
      );
});

test.each([
  [{ collective: 'gatherv', counts: [0, 5, 0, 0, 0, 1, 0], root: 4 }, 2],
  [{ collective: 'scatterv', counts: [0, 0, 0, 0, 9, 0, 0], root: 4 }, 0],
  [{ collective: 'allgatherv', counts: [0, 5, 0, 0, 0, 0, 0] }, 3],
  [{ collective: 'allreduce', ranks: 7, count: 0 }, 0],
  [{ collective: 'alltoall', ranks: 7, count: 1 }, 3],
  [{ collective: 'barrier', ranks: 7 }, 3],
])('%j needs %i steps', async (fields, steps) => {
  const scenario = { algorithms: ['openmpi:auto'], eagerBytes: 0, ...fields };
  expect(boundsOf(parseScenario(scenario)).steps).toBe(steps);
  await expectWithinBounds(scenario);
});

test('the bound on time holds where the terms overlap, as their sum does not', async () => {
  const scenario = parseScenario({
    collective: 'reduce',
    algorithms: [{ id: 'pipeline', segmentBytes: 8192 }],
    ranks: 2,
    count: 2 ** 17,
    network: { alpha: 1e-7, beta: 1e-9, gamma: 1e-9 },
  });
  const { seconds } = (await runChoice(scenario, scenario.algorithms[0])).result;
  expect(seconds).toBeLessThan(boundsOf(scenario).seconds);
  expect(leastSeconds(scenario)).toBeCloseTo(1e-7 + 2 ** 20 * 1e-9, 12);
  expect(seconds).toBeGreaterThan(leastSeconds(scenario));
});
