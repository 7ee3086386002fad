import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COLLECTIVES } from '../../src/collectives/index.ts';
import { Meter } from '../../src/engine/index.ts';
import { catalogue, LIMITS, parseScenario } from '../../src/index.ts';
import { buildPlan } from '../../src/scenario/scenario.ts';
import { leastSize } from '../../src/simulation/refusal.ts';
import { runChoice } from '../../src/simulation/simulate.ts';
import { anyScenario, SEED } from '../support/scenarios.ts';

let peaks = {};
const { add } = Meter.prototype;
beforeAll(() => {
  Meter.prototype.add = function (amount) {
    add.call(this, amount);
    peaks[this.resource] = Math.max(peaks[this.resource] ?? 0, this.used);
  };
});
afterAll(() => void (Meter.prototype.add = add));

/** What a run declares and what it takes, unless it is refused. */
async function measure(written, isDrawn) {
  const scenario = parseScenario(written);
  peaks = { pending: 0, recordedWrites: 0 };
  const { result, selection } = await runChoice(
    scenario,
    scenario.algorithms[0],
    {},
    isDrawn ? {} : undefined,
  );
  if (result.verdict === 'refused') return undefined;
  const plan = buildPlan(scenario);
  // The blocks of an alltoall count even where they are empty.
  const ranges = Math.max(peaks.ranges, plan.meaning.resultRanges ?? 0);
  return {
    declared: leastSize(plan, selection, isDrawn),
    taken: { ...peaks, ranges, messages: result.messages },
  };
}

/** Release 5 borrows most of its names from release 4, with their programs. */
const entries = catalogue
  .filter(({ id, collective }) => !/^openmpi5:(?!han|libnbc|sparbit)/.test(id) || collective === 'alltoallv')
  .map((entry) => [entry.collective, entry.id, entry]);

test.each(entries)('%s %s declares no more than it takes', async (_collective, _id, entry) => {
  const property = fc.asyncProperty(anyScenario(entry), async (scenario) => {
    const { declared = {}, taken } = (await measure(scenario, true)) ?? {};
    for (const [name, least] of Object.entries(declared))
      expect(least, name).toBeLessThanOrEqual(taken[name]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 4 });
});

/** Runs that use less than this for each rank stay within every limit on the most ranks. */
const HARMLESS = 28;
const NAMES = ['messages', 'pending', 'ranges'];
/** Their ranges depend on the grid, and only about half of them are declared. */
const LOOSE = /^(allgather|reduce_scatter|reduce_scatter_block) torus$/;

test.each(entries)('%s %s declares nearly all of the limit that it reaches first', async (collective, id) => {
  const whole = COLLECTIVES[collective].sized === 'vector';
  const cases = [
    { ranks: 64, ranksPerNode: 2, count: whole ? 64 : 4, names: NAMES },
    // Eager segments may pile up, which only the run shows. It does so at its start.
    { ranks: 12, ranksPerNode: 4, count: whole ? 2 ** 19 : 2 ** 15, names: ['messages'] },
  ];
  for (const { names, ...size } of cases) {
    const { declared, taken } = (await measure({ collective, algorithms: [id], ...size }, false)) ?? {};
    const large = names.filter((name) => taken?.[name] > HARMLESS * size.ranks);
    // A scenario is refused unless there is room for twice its result, which in an alltoall has a range for each block.
    if (declared && collective.startsWith('alltoall'))
      declared.ranges = Math.max(declared.ranges, 2 * size.ranks ** 2);
    const share = (use) => Math.max(0, ...large.map((name) => use[name] / LIMITS[name]));
    const least = LOOSE.test(`${collective} ${id}`) ? 0.4 : 0.75;
    expect(share(declared), JSON.stringify({ size, declared, taken })).toBeGreaterThanOrEqual(
      least * share(taken),
    );
  }
});
