import { expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { simulate } from '../../src/index.ts';
import { buildPlan } from '../../src/scenario/scenario.ts';
import { foreseenHops } from '../../src/simulation/foreseen-hops.ts';
import { rehearser } from '../../src/simulation/rehearsal.ts';
import { checkScenario, selectAny } from '../../src/simulation/simulate.ts';
import { flowOn, upTo } from '../support/scenarios.ts';

async function prepare(written) {
  const scenario = await checkScenario(written);
  const plan = buildPlan(scenario);
  return [plan, await selectAny(scenario, plan, scenario.algorithms[0])];
}

async function rehearsed(scenario) {
  const rehearse = rehearser(...(await prepare(scenario)));
  return upTo(scenario.ranks).map((rank) => {
    const peers = [];
    rehearse(rank, (to) => peers.push(to) > 0);
    return peers.toSorted();
  });
}

test.each([
  ['alltoall', 'bruck'],
  ['allreduce', 'hierarchical'],
  ['allreduce', 'nccl:ring'],
])('a rank of %s %s sends alone what it sends in a run', async (collective, id) => {
  const scenario = { collective, algorithms: [id], ranks: 12, ranksPerNode: 4, count: 1000 };
  const [{ sends }] = (await simulate(scenario, { sends: true })).runs;
  expect(await rehearsed(scenario)).toEqual(sends.map((own) => own.map(([to]) => to).toSorted()));
});

test('a rank is followed only until the others decide what it does', async () => {
  const algorithms = [{ id: 'openmpi:linear_sync', maxRequests: 2 }];
  expect((await rehearsed({ collective: 'alltoall', algorithms, ranks: 8 }))[0]).toHaveLength(2);
});

test('routes are refused before the run exactly if they would be after it', async () => {
  const network = flowOn({ kind: 'torus', dims: [9] });
  const scenario = { collective: 'alltoall', algorithms: ['pairwise'], ranks: 9, network };
  const all = 9 * 2 * (1 + 2 + 3 + 4);
  for (const [hops, isRefused] of [
    [all, false],
    [all - 1, true],
  ]) {
    const limits = { ...LIMITS, hops };
    const [late] = (await simulate(scenario, { limits })).runs;
    const early = foreseenHops(...(await prepare(scenario)), network, limits);
    expect([early !== undefined, late.verdict === 'refused']).toEqual([isRefused, isRefused]);
  }
});
