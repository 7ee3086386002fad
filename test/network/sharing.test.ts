import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Meter } from '../../src/engine/budget.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { simulate } from '../../src/index.ts';
import { loadAt, LoadLog } from '../../src/network/loads.ts';
import { Drains } from '../../src/network/models/flow/drains.ts';
import { Links } from '../../src/network/models/flow/links.ts';
import { joinTwins } from '../../src/network/models/flow/twins.ts';
import { Watch } from '../../src/network/models/flow/watch.ts';
import { flowOn, SEED, upTo } from '../support/scenarios.ts';

/** Max-min rates by the definition, from nothing each time. */
function fairRates(links, active) {
  const rates = new Map();
  while (rates.size < active.length) {
    const levels = links.map(({ bandwidth }, link) => {
      const on = active.filter(({ route }) => route.includes(link));
      const weight = on.reduce((sum, one) => sum + (rates.has(one) ? 0 : one.weight), 0);
      return weight > 0
        ? on.reduce((spare, one) => spare - (rates.get(one) ?? 0), bandwidth) / weight
        : Infinity;
    });
    const level = Math.min(...levels);
    for (const one of active)
      if (!rates.has(one) && one.route.includes(levels.indexOf(level))) rates.set(one, level * one.weight);
  }
  return rates;
}

/** When each transfer ends, and the loads of the links halfway between any two changes. */
function plainRun(links, transfers) {
  const states = transfers.map((transfer) => ({ ...transfer }));
  const moments = [];
  for (let now = 0; states.some(({ end }) => end === undefined);) {
    const active = states.filter(({ start, end }) => start <= now && end === undefined);
    const rates = fairRates(links, active);
    const next = Math.min(
      ...states.map(({ start }) => start).filter((start) => start > now),
      ...active.map((one) => now + one.bytes / rates.get(one)),
    );
    const loads = links.map(({ bandwidth }, link) => {
      const on = active.filter(({ route }) => route.includes(link));
      return { share: on.reduce((sum, one) => sum + rates.get(one), 0) / bandwidth, transfers: on.length };
    });
    if (next - now > 1e-6) moments.push({ seconds: (now + next) / 2, loads });
    for (const one of active) {
      if (now + one.bytes / rates.get(one) < next + 1e-10) one.end = next;
      one.bytes -= rates.get(one) * (next - now);
    }
    now = next;
  }
  return { ends: states.map(({ end }) => end), moments };
}

function fastRun(links, transfers) {
  const bandwidths = Float64Array.from(links, ({ bandwidth }) => bandwidth);
  const log = new LoadLog(links.length);
  const paths = transfers.map(({ route, weight }) => ({
    route,
    weight,
    bandwidth: Math.min(...route.map((link) => bandwidths[link])),
  }));
  const watch = new Watch(log, bandwidths, joinTwins(paths, bandwidths));
  const drains = new Drains();
  const work = new Meter('linkShares', { ...LIMITS, linkShares: 1e6 });
  const draining = new Links(bandwidths, drains, work, watch);
  const ends = [];
  for (let now = 0, before = -1; now < Infinity;) {
    for (const drain of draining.ended.slice(0, draining.end(now))) {
      ends[drains.columns.message[drain]] = now;
      drains.drop(drain);
    }
    transfers.forEach(({ start, bytes }, message) => {
      if (start === now && now > before) draining.add(drains.add(message, paths[message], bytes), now);
    });
    draining.settle(now);
    before = now;
    now = Math.min(draining.nextEnd(), ...transfers.map(({ start }) => start).filter((start) => start > now));
  }
  return { ends, loads: log.finish() };
}

const ANY_BYTES = fc.integer({ min: 1, max: 40 });

test.each([
  ['unequal links', { links: 6, bandwidths: [10, 10, 25, 3], starts: 12, most: 30, runs: 300 }],
  ['links that are often idle', { links: 12, bandwidths: [10, 25], starts: 40, most: 30, runs: 100 }],
  ['links that carry the same', { links: 5, bandwidths: [10, 25, 3], starts: 2, most: 4, runs: 200 }],
  ['crowded links', { links: 10, bandwidths: [10, 11], starts: 3, most: 120, runs: 25 }],
  ['ties', { links: 8, bandwidths: [10], starts: 1, most: 60, runs: 100, bytes: fc.constantFrom(6, 12) }],
  ['links without a limit', { links: 6, bandwidths: [10, 3, 1e30], starts: 12, most: 30, runs: 100 }],
])('times and loads equal those of setting all rates afresh, with %s', (_, shape) => {
  const link = fc.record({ bandwidth: fc.constantFrom(...shape.bandwidths) });
  const transfer = fc.record({
    start: fc.nat(shape.starts),
    route: fc.shuffledSubarray(upTo(shape.links), { minLength: 1, maxLength: 4 }),
    bytes: shape.bytes ?? ANY_BYTES,
    weight: fc.constantFrom(1, 1 / 2, 1 / 3),
  });
  const property = fc.property(
    fc.array(link, { minLength: shape.links, maxLength: shape.links }),
    fc.array(transfer, { maxLength: shape.most, size: 'max' }),
    (links, transfers) => {
      const plain = plainRun(links, transfers);
      const { ends, loads } = fastRun(links, transfers);
      expect(ends).toEqual(plain.ends.map((end) => expect.closeTo(end, 7)));
      const wrongLoads = plain.moments.flatMap(({ seconds, loads: expected }) =>
        expected.filter(({ share, transfers: count }, index) => {
          const found = loadAt(loads, index, seconds);
          return found.transfers !== count || !(Math.abs(found.share - share) < 1e-6);
        }),
      );
      expect(wrongLoads).toEqual([]);
    },
  );
  fc.assert(property, { seed: SEED, numRuns: shape.runs });
});

test('rounding does not go round for ever among links that tie', async () => {
  const network = flowOn({ kind: 'torus', dims: [64] });
  const scenario = {
    version: 2,
    collective: 'alltoall',
    algorithms: ['pairwise'],
    ranks: 64,
    count: 3000,
    network,
  };
  const { runs } = await simulate(scenario, { limits: { ...LIMITS, linkShares: 1e7 } });
  expect(runs).toMatchObject([{ verdict: 'correct', seconds: expect.closeTo(0.025616384, 12) }]);
});
