import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Contributions } from '../../src/collectives/contributions.ts';
import { mergeFullSums } from '../../src/collectives/full-sums.ts';
import { Expressions, FIRST_RANK } from '../../src/engine/index.ts';
import { SEED, upTo } from '../support/scenarios.ts';

/** In each round, every rank adds what a partner held. Many of the sums count a rank twice, or miss one. */
const rounds = fc.array(
  fc.record({
    by: fc.integer({ min: 1, max: 15 }),
    partner: fc.constantFrom('ahead', 'xor', 'swing'),
    age: fc.nat(1),
  }),
  { minLength: 2, maxLength: 5 },
);
const PARTNERS = {
  ahead: (rank, by) => rank + by,
  xor: (rank, by) => rank ^ by,
  swing: (rank, by) => (rank % 2 === 0 ? rank + by : rank + 48 - by),
};

test('sums that share a shape are judged as a count of their inputs would judge them', () => {
  let merged = 0;
  const property = fc.property(fc.constantFrom(3, 4, 6, 8, 12), rounds, (ranks, steps) => {
    const expressions = new Expressions(ranks);
    const [contributions, merge] = [new Contributions(expressions), mergeFullSums(expressions)];
    const held = [upTo(ranks).map((rank) => FIRST_RANK + rank)];
    for (const { by, partner, age } of steps) {
      const theirs = held.at(-1 - age) ?? held[0];
      held.push(
        held
          .at(-1)
          .map((node, rank) => expressions.combine(node, theirs[PARTNERS[partner](rank, by) % ranks], 0)),
      );
    }
    let firstFull;
    for (const node of held.flat()) {
      const inputs = expressions
        .terms(node, 64)
        .map(({ leaf }) => leaf - FIRST_RANK)
        .toSorted((a, b) => a - b);
      const isFirst = (count) => inputs.join() === upTo(count).join();
      for (const count of [ranks, ranks - 1, ranks >> 1])
        expect(contributions.isFirst(node, count, false)).toBe(isFirst(count));
      expect(merge(node)).toBe(isFirst(ranks) ? (firstFull ??= node) : node);
      if (merge(node) !== node) merged++;
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 600 });
  expect(merged).toBeGreaterThan(100);
});
