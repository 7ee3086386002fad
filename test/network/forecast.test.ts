import { expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { simulate } from '../../src/index.ts';
import { flowOn, upTo } from '../support/scenarios.ts';

const RANKS = 49;
const SWITCH = flowOn({ kind: 'switch' });
const TORUS = flowOn({ kind: 'torus', dims: [7, 7] });

const unequal = (from, to) => 1000 + ((from * 7919 + to * to * 104_729 + from * to * 31) % 9973);
const equal = () => 20_000;
const oneOddRank = (from, to) => (from === 0 ? unequal(from, to) : equal());

async function run(algorithm, count, network, limits, ranks = RANKS) {
  const counts = upTo(ranks).map((from) => upTo(ranks).map((to) => count(from, to)));
  const scenario = { version: 2, collective: 'alltoallv', algorithms: [algorithm], counts, network };
  return (await simulate(scenario, { limits: { ...LIMITS, ...limits } })).runs[0];
}

/** The least power of two that the run's sharing stays within. */
async function work(...call) {
  let linkShares = 2 ** 14;
  while ((await run(...call, { linkShares })).verdict === 'refused') linkShares *= 2;
  return linkShares;
}

test.each([
  ['all at once', 'linear', SWITCH],
  ['step by step', 'pairwise', TORUS],
])('too much sharing %s is refused in the first eighth of the run', async (_, algorithm, network) => {
  const whole = await work(algorithm, unequal, network);
  const limits = { linkShares: whole / 8, linkSharesAhead: whole / 8 };
  expect((await run(algorithm, unequal, network, limits)).problems).toMatchObject([
    { kind: 'limit', message: expect.stringMatching(/competing transfers.*fewer ranks.*alpha-beta/) },
  ]);
});

test.each([
  ['a costly start', 'linear', equal, TORUS],
  ['a few odd transfers that end first', 'linear', oneOddRank, SWITCH],
  ['unequal transfers', 'linear', unequal, TORUS],
  ['many steps', 'pairwise', unequal, TORUS],
])('a run with %s is not refused if it needs half the limit', async (_, ...call) => {
  const linkSharesAhead = 2 * (await work(...call));
  expect((await run(...call, { linkSharesAhead })).verdict).toBe('correct');
});

test.each([
  ['unequal sizes', 'linear', unequal, SWITCH, { linkShares: 2e5, linkSharesAhead: 2e5 }, /About (\d+)/],
  ['all pairs on a grid', 'linear', equal, TORUS, { linkSharesAhead: 5e4 }, /at most (\d+) ranks\./],
  ['long routes', 'pairwise', equal, TORUS, { hops: 4000 }, /About (\d+)/],
])(
  'a refusal for %s names a number of ranks that runs',
  async (_, algorithm, count, network, limits, advice) => {
    const { problems } = await run(algorithm, count, network, limits);
    const ranks = Number(advice.exec(problems[0].message)[1]);
    expect(ranks).toBeGreaterThan(RANKS / 3);
    expect((await run(algorithm, count, network, limits, ranks)).verdict).toBe('correct');
  },
);

test.each([
  ['small blocks', () => 1],
  ['blocks for neighbours only', (from, to) => (Math.abs(from - to) === 1 ? 20_000 : 0)],
])('a grid does not refuse %s, which hardly compete', async (_, count) => {
  expect((await run('linear', count, TORUS, { linkSharesAhead: 5e4 })).verdict).toBe('correct');
});

test('a run that shows its cost late goes on, if it can end', async () => {
  const whole = await work('pairwise', unequal, TORUS);
  expect((await run('pairwise', unequal, TORUS, { linkSharesAhead: whole / 64 })).verdict).toBe('correct');
});

test('an even exchange that its grid allows is stopped by nothing but the hard limit', async () => {
  const limits = { linkShares: 3e6, linkSharesAhead: 3e6 };
  const { problems } = await run('linear', equal, flowOn({ kind: 'torus', dims: [50] }), limits);
  expect(problems[0].message).toMatch(/^This run makes the flow model share out/);
});
