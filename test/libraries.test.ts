import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COLLECTIVES } from '../src/collectives/index.ts';
import { catalogue, parseScenario } from '../src/index.ts';
import { LIBRARIES } from '../src/libraries/all.ts';
import { buildPlan } from '../src/scenario/scenario.ts';
import { anyScenario, runFirst, SEED } from './support/scenarios.ts';
import { leastSize } from '../src/simulation/refusal.ts';

const names = catalogue
  .filter(({ kind }) => kind !== 'textbook')
  .map((entry) => [entry.collective, entry.id, entry]);

async function expectCorrectOrExplained(scenario) {
  const { result, selection } = await runFirst(scenario);
  const context = JSON.stringify(scenario);
  const faults = [
    ...result.problems.filter(({ kind }) => kind !== 'precondition'),
    ...result.warnings.filter(({ kind }) => kind === 'sendrecv-overlap'),
  ];
  expect(faults, context).toEqual([]);
  if (result.verdict === 'refused') return;
  const foreseen = leastSize(buildPlan(parseScenario(scenario)), selection).messages;
  expect(foreseen, context).toBeLessThanOrEqual(result.messages);
}

test.each(names)('%s %s is correct, or refuses with a reason', async (collective, _id, entry) => {
  // A selector's larger bands are out of reach of small counts.
  const scale =
    entry.kind === 'selector' && COLLECTIVES[collective].sized !== 'matrix'
      ? fc.constantFrom(1, 40, 1500)
      : fc.constant(1);
  const scaled = fc.tuple(anyScenario(entry), scale).map(([scenario, factor]) => {
    const times = (values) => values?.map((value) => value * factor);
    if (factor === 1) return scenario;
    return {
      ...scenario,
      count: scenario.count && scenario.count * factor,
      counts: times(scenario.counts),
      displacements: times(scenario.displacements),
    };
  });
  await fc.assert(fc.asyncProperty(scaled, expectCorrectOrExplained), { seed: SEED, numRuns: 30 });
});

const targets = (rules = []) => rules.flatMap((rule) => [rule.use, ...targets(rule.rules)]).filter(Boolean);

test('every rule leads to an algorithm of its own collective', () => {
  const dangling = LIBRARIES.flatMap(({ prefix, entries }) =>
    entries.flatMap(({ collective, name, rules }) =>
      targets(rules)
        .filter((use) =>
          use.id
            ? !use.collectives.includes(collective)
            : !entries.some((other) => other.collective === collective && other.name === use),
        )
        .map((use) => `${collective} ${prefix}:${name} -> ${use.id ?? use}`),
    ),
  );
  expect(dangling).toEqual([]);
});

test('no id is in the catalogue twice', () => {
  const ids = catalogue.map(({ collective, id }) => `${collective} ${id}`);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test('roots of one class take the same time where all links are alike', async () => {
  const { entries } = LIBRARIES.find(({ prefix }) => prefix === 'openmpi');
  const classed = entries.filter(({ rootClass }) => rootClass);
  expect(classed.length).toBeGreaterThan(0);
  for (const { collective, name, parameters, rootClass } of classed) {
    const calls = anyScenario({ collective, id: `openmpi:${name}`, parameters });
    for (const call of fc.sample(calls, { seed: SEED, numRuns: 4 })) {
      const times = new Map();
      for (let root = 0; root < call.ranks; root++) {
        const scenario = { ...call, root, network: { alpha: 2e-8, beta: 1e-9, gamma: 4e-10 } };
        const { seconds } = (await runFirst(scenario)).result;
        const kind = rootClass(root, call.ranks);
        if (!times.has(kind)) times.set(kind, seconds);
        expect(seconds, JSON.stringify(scenario)).toBe(times.get(kind));
      }
    }
  }
});
