import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OFFER_CELLS, Offers, RECEIVER, SENDER, TRANSFER } from '../../src/engine/scheduler/offers.ts';
import { SEED, upTo } from '../support/scenarios.ts';

test.each([3, 5000, 10_000_000])('offers with ordinals up to %i sort, each time they are made', (max) => {
  const offers = new Offers();
  const offer = fc.record({
    ordinal: fc.integer({ min: 0, max }),
    sender: fc.integer({ min: 0, max: 65_535 }),
  });
  fc.assert(
    fc.property(fc.array(offer, { maxLength: 400, size: 'max' }), (made) => {
      offers.clear();
      made.forEach(({ ordinal, sender }, transfer) => offers.add(transfer, sender, transfer + 1, ordinal));
      offers.sort();
      const rows = upTo(offers.end / OFFER_CELLS).map((row) =>
        [TRANSFER, SENDER, RECEIVER].map((cell) => offers.cells[row * OFFER_CELLS + cell]),
      );
      expect(rows).toEqual(
        upTo(made.length)
          .toSorted((a, b) => made[a].ordinal - made[b].ordinal || made[a].sender - made[b].sender)
          .map((transfer) => [transfer, made[transfer].sender, transfer + 1]),
      );
    }),
    { seed: SEED, numRuns: 30 },
  );
});
