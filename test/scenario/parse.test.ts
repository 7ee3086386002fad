import { expect, test } from 'vitest';
import { parseScenario, ScenarioError, simulate } from '../../src/index.ts';
import { expectRejected } from '../support/errors.ts';

const BCAST = { collective: 'bcast', algorithms: ['linear'], ranks: 3 };
const ALLTOALLV = {
  collective: 'alltoallv',
  ranks: 2,
  counts: [
    [1, 2],
    [3, 4],
  ],
};

test('defaults are filled in', () => {
  expect(parseScenario(BCAST)).toEqual({
    version: 2,
    collective: 'bcast',
    algorithms: [{ id: 'linear' }],
    ranks: 3,
    ranksPerNode: 1,
    count: 3,
    datatype: 'int64',
    op: 'sum',
    root: 0,
    inPlace: false,
    eagerBytes: 65_536,
    network: { model: 'alpha-beta', alpha: 2e-6, beta: 1e-9, gamma: 0 },
  });
  expect(
    ['scan', 'gatherv', 'barrier'].map((collective) => parseScenario({ ...BCAST, collective }).count),
  ).toEqual([3, 1, undefined]);
});

test.each([
  ['byte', 1],
  ['bfloat16', 2],
  ['float16', 2],
  ['int32', 4],
  ['float32', 4],
  ['int64', 8],
  ['float64', 8],
])('an element of %s has %i bytes', async (datatype, bytes) => {
  expect((await simulate({ ...BCAST, ranks: 2, count: 1, datatype })).runs[0].bytes).toBe(bytes);
});

test('receiveDisplacements has a row a receiver', () => {
  // Rank 0 gets 1 element from itself and 3 from rank 1; rank 1 gets 2 and 4.
  const given = (receiveDisplacements) => () =>
    parseScenario({ ...BCAST, ...ALLTOALLV, receiveDisplacements });
  expect(
    given([
      [3, 0],
      [0, 2],
    ]),
  ).not.toThrow();
  expectRejected(
    given([
      [2, 0],
      [0, 3],
    ]),
    /Row 0 of receiveDisplacements makes blocks 1 and 0 overlap. Start block 0 at 3/,
  );
});

test.each([
  [{ collective: 'MPI_Reduce_Scatter' }, /not "MPI_Reduce_Scatter". Write reduce_scatter\.$/],
  [{ datatype: ' Float32' }, /Write float32\.$/],
  [{ collective: 'shuffle' }, /one of barrier, .*, not "shuffle"\.$/],
  [{ ranks: '4' }, /not "4". Remove the quotes\.$/],
  [{ inPlace: 'true' }, /Remove the quotes/],
  [{ ranks: 0 }, /ranks must be a whole number from 1 up, not 0/],
  [{ ranks: 4n }, /ranks must be a whole number/],
  [{ ranks: undefined, rank: 4 }, /no field "rank"; its fields are/],
  [{ root: 3 }, /Choose a rank from 0 to 2/],
  [{ count: 1.5 }, /count must be a whole number/],
  [{ counts: [1, 2, 3] }, /bcast takes no counts/],
  [{ version: 3, colour: 'red' }, /version 3/],
  [{ algorithms: [] }, /at least one algorithm/],
  [{ algorithms: Array(501).fill('ring') }, /at most 500 algorithms/],
  [{ algorithms: 'linear' }, /a list of ids/],
  [{ algorithms: ['linear', { idd: 'chain' }] }, /algorithms\[1\] has no field "idd"/],
  [{ algorithms: ['ring'] }, /bcast has no algorithm "ring". Choose from .*binomial/],
  [{ algorithms: [{ id: 'linear', fanout: 2 }] }, /no parameter fanout/],
  [{ algorithms: [{ id: 'k-nomial', radix: 1 }] }, /radix must be a whole number from 2 up/],
  [{ algorithms: [{ id: 'pipeline', segmentBytes: 2 ** 53 }] }, /segmentBytes must be at most 2\^40/],
  [{ algorithms: ['custom'] }, /needs a source/],
  [{ network: { alpha: -1 } }, /network.alpha must be a number from 0 up/],
  [{ network: { beta: NaN } }, /network.beta must be .*, not NaN/],
  [{ overrides: [{ rank: 3 }] }, /the last rank is 2/],
  [{ ...ALLTOALLV, count: 1 }, /both count and counts/],
  [{ ...ALLTOALLV, counts: [[1, 2], [3]] }, /Row 1 of counts has 1 number/],
  [
    {
      ...ALLTOALLV,
      counts: [
        [1, 2],
        [3, null],
      ],
    },
    /counts\[1\]\[1\] must be a whole number/,
  ],
  [{ ...ALLTOALLV, counts: Array(1000).fill(Array(1000).fill(-1)) }, /counts\[0\]\[0\] must be/],
])('a scenario that makes no sense names the cause: %#', (fields, message) =>
  expectRejected(() => parseScenario({ ...BCAST, ...fields }), message),
);

test.each([null, 7, [], 'bcast'])('%j is not a scenario', (input) =>
  expectRejected(() => parseScenario(input), /A scenario must be an object/),
);

test('simulate rejects, and never throws, for an unknown library name too', async () => {
  await expect(simulate({})).rejects.toThrow(ScenarioError);
  await expect(simulate({ ...BCAST, algorithms: ['openmpi:ring'] })).rejects.toThrow(
    /Open MPI 4.1.4 has no bcast named "ring". Choose from/,
  );
});
