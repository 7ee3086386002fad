import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formulaSizes, unmetAssumptions } from '../src/algorithms/cost.ts';
import { ALGORITHMS } from '../src/algorithms/registry.ts';
import { COLLECTIVES } from '../src/collectives/index.ts';
import { PHASE_SEPARATOR } from '../src/engine/trace/trace.ts';
import { parseScenario } from '../src/scenario/parse.ts';
import { buildPlan } from '../src/scenario/scenario.ts';
import { anyScenario, awkwardSizes, runFirst, SEED, upTo } from './support/scenarios.ts';

const RANK_COUNTS = upTo(33).map((index) => index + 1);
const cases = ALGORITHMS.flatMap((algorithm) =>
  algorithm.collectives.map((collective) => [collective, algorithm.id, algorithm]),
);

describe.each(cases)('%s %s', (collective, id, algorithm) => {
  const { rooted, reduces, allowsInPlace } = COLLECTIVES[collective];
  const parameters = algorithm.parameters ?? {};
  const applies = ({ ranks, ranksPerNode = 1 }) =>
    (algorithm.requires ?? []).every(({ holds }) => holds(ranks, ranksPerNode));

  /** Three or four segments, however long the vector. */
  const choiceFor = ({ count = 3 }) =>
    'segmentBytes' in parameters ? { id, segmentBytes: 8 * Math.ceil(count / 3) } : id;

  async function expectSound(scenario) {
    const { result, selection } = await runFirst(scenario);
    const context = JSON.stringify(scenario);
    const faults = [...result.problems, ...result.warnings].map(({ kind, message }) =>
      kind === 'precondition' ? kind : message,
    );
    expect([result.verdict, ...faults], context).toEqual(
      applies(scenario) ? ['correct'] : ['refused', 'precondition'],
    );
    if (!applies(scenario)) return;
    const foreseen = algorithm.messages(
      formulaSizes(buildPlan(parseScenario(scenario)), selection.parameters),
    );
    expect(foreseen, context).toBeLessThanOrEqual(result.messages);
  }

  test('is correct on 1 to 33 ranks, with awkward counts, roots and in place', async () => {
    for (const ranks of RANK_COUNTS)
      for (const [index, size] of awkwardSizes(collective, ranks).entries()) {
        const roots = rooted ? [0, ranks - 1, Math.floor(ranks / 3)] : [0];
        for (const [turn, root] of roots.entries()) {
          const inPlace = allowsInPlace && (ranks + index + turn) % 2 === 0;
          await expectSound({
            collective,
            algorithms: [choiceFor(size)],
            ranks,
            root,
            inPlace,
            ranksPerNode: 1 + ((ranks + index) % 4),
            ...size,
          });
        }
      }
  });

  test('is correct on random scenarios', async () => {
    await fc.assert(fc.asyncProperty(anyScenario({ collective, id, parameters }), expectSound), {
      seed: SEED,
      numRuns: 40,
    });
  });

  test.each(reduces ? [id] : [])(
    'keeps rank order unless it says that it needs a commutative operation',
    async () => {
      const faults = new Set();
      for (const ranks of RANK_COUNTS.filter((size) => applies({ ranks: size, ranksPerNode: 2 }))) {
        const scenario = {
          collective,
          algorithms: [id],
          ranks,
          ranksPerNode: 2,
          root: Math.floor(ranks / 2),
          count: ranks + 1,
          inPlace: ranks % 3 === 0,
          op: 'noncommutative',
        };
        for (const { kind } of (await runFirst(scenario)).result.problems) faults.add(kind);
      }
      expect([...faults]).toEqual(algorithm.needsCommutative ? ['operand-order'] : []);
    },
  );

  test.each(algorithm.cost ? [id] : [])('takes the time that its formula gives', async () => {
    let compared = 0;
    for (const ranks of [...RANK_COUNTS.slice(0, 17), 27, 32])
      for (const [gamma, variant] of [
        [0, { segmentBytes: 16, radix: 3, fanout: 2 }],
        [3e-10, { segmentBytes: 0 }],
        [0, {}],
      ]) {
        const choice = {
          id,
          ...Object.fromEntries(Object.entries(variant).filter(([name]) => name in parameters)),
        };
        const network = { alpha: 2e-6, beta: 1e-9, gamma };
        const count = ranks * (ranks % 4 === 0 ? 12_000 : 6);
        if (choice.segmentBytes) choice.segmentBytes = (8 * count) / 3;
        const scenario = {
          collective,
          algorithms: [choice],
          ranks,
          ranksPerNode: ranks % 4 === 0 ? 4 : 1,
          root: ranks >> 1,
          count,
          network,
        };
        if (!applies(scenario)) continue;
        const { result, selection } = await runFirst(scenario);
        const plan = buildPlan(parseScenario(scenario));
        if (unmetAssumptions(algorithm.cost, plan, selection.parameters, gamma).length > 0) continue;
        const [a, b, g] = algorithm.cost.terms(formulaSizes(plan, selection.parameters));
        expect(result.seconds * 1e6, JSON.stringify(scenario)).toBeCloseTo(
          (a * network.alpha + b * network.beta + g * gamma) * 1e6,
          6,
        );
        compared++;
      }
    expect(compared).toBeGreaterThan(3);
  });

  test('has a source line and an explained phase for every message', async () => {
    for (const ranks of [6, 8].filter((size) => applies({ ranks: size, ranksPerNode: 2 }))) {
      const { trace } = await runFirst({ collective, algorithms: [id], ranks, ranksPerNode: 2, count: 16 });
      for (const send of trace.messages.columns.send.subarray(0, trace.messages.length)) {
        expect(trace.names[trace.site(send)]).toMatch(/^algorithms\/.+\.ts(:\d+){4}$/);
        const names = trace.names[trace.phase(send)]
          .split(PHASE_SEPARATOR)
          .map((name) => name.replace(/ \d+$/, ''));
        expect(
          names.some((name) => name in algorithm.phases),
          `a sentence for "${names.join()}"`,
        ).toBe(true);
      }
    }
  });
});
