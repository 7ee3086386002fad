import { describe, expect, test } from 'vitest';
import { linearAlltoall } from '../../src/algorithms/alltoall/index.ts';
import { copy, irecv, NOTHING, phase, sendrecv } from '../../src/engine/api.ts';
import { EventKind } from '../../src/engine/trace/trace.ts';
import { LIMITS } from '../../src/index.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { runChoice } from '../../src/simulation/simulate.ts';
import { doing, runProgram } from '../support/engine.ts';
import { runFirst, upTo } from '../support/scenarios.ts';

test('the limits are those that are promised', () => {
  expect(LIMITS).toMatchObject({ ranks: 65_536, messages: 10_000_000, bufferBytes: 2 ** 40 });
});

test('the largest rank count and the largest buffer run', async () => {
  const { result } = await runFirst({
    collective: 'bcast',
    algorithms: ['binomial'],
    ranks: 65_536,
    count: 2 ** 37,
  });
  expect(result).toMatchObject({ verdict: 'correct', steps: 16, bytes: 65_535 * 2 ** 40 });
});

/** A refusal is quick if no step is run before it. */
test.each([
  ['bcast', 'linear', { ranks: 65_537 }, /65,537 ranks .* limit of 65,536. Use at most 65,536 ranks/],
  ['alltoall', 'bruck', { ranks: 1e15 }, /limit of 65,536/],
  [
    'bcast',
    'linear',
    { ranks: 2, count: 2 ** 37 + 1 },
    /1,099,511,627,784 bytes is past the limit of 1 TiB. Lower the count/,
  ],
  ['bcast', 'linear', { ranks: 2, count: 1e308 }, /^A buffer of this size is past the limit of 1 TiB/],
  ['gather', 'linear', { ranks: 4, root: 3, count: 2 ** 36 }, /limit of 1 TiB/],
  ['gatherv', 'linear', { ranks: 2, displacements: [0, 2 ** 37] }, /limit of 1 TiB/],
  [
    'alltoallv',
    'linear',
    {
      counts: [
        [0, 2 ** 37],
        [0, 1],
      ],
    },
    /limit of 1 TiB/,
  ],
  ['allgather', 'ring', { ranks: 3163 }, /limit of 10,000,000 messages. Use at most 3,162 ranks/],
  [
    'bcast',
    { id: 'pipeline', segmentBytes: 8 },
    { ranks: 2, count: 1e7 + 1 },
    /messages. Use segments of 16 B or more/,
  ],
  ['alltoall', 'bruck', { ranks: 65_536 }, /limit of 24,000,000 ranges/],
  ['allgather', 'sparbit', { ranks: 65_536 }, /limit of 24,000,000 ranges/],
  ['alltoall', 'linear', { ranks: 1226 }, /3,000,000 sends and receives.*a cap of 16 open requests/],
  ['allreduce', 'openmpi:ring', { ranks: 4096 }, /messages/],
  ['allgatherv', 'simgrid:mpich_ring', { ranks: 4096 }, /messages/],
  ['allreduce', 'simgrid:smp_binomial_pipeline', { ranks: 8, count: 2 ** 34 }, /messages/],
  ['allreduce', 'simgrid:rab2', { ranks: 4096 }, /messages/],
  ['allreduce', 'simgrid:ompi_ring_segmented', { ranks: 32, count: 2 ** 37 }, /messages/],
  ['scan', 'simgrid:default', { ranks: 8192 }, /messages/],
  ['scan', 'simgrid:default', { ranks: 2000 }, /sends and receives/],
  ['allgather', 'simgrid:default', { ranks: 1300 }, /sends and receives.*at most 1,225 ranks/],
  ['allreduce', 'swing', { ranks: 8192, count: 8192 }, /ranges/],
  ['alltoall', 'bruck', { ranks: 2048 }, /kept for drawing/],
  // Only the algorithms that these call inside are too large.
  ['bcast', 'mpich:auto', { ranks: 8000, ranksPerNode: 2, count: 2 ** 20 }, /messages/],
  ['allgather', 'openmpi5:han', { ranks: 16_000, ranksPerNode: 2, count: 2 ** 14 }, /messages/],
  ['allreduce', 'simgrid:rab1', { ranks: 2048 }, /sends and receives/],
])('%s %j with %j is refused before its first step', async (collective, choice, fields, message) => {
  const onStep = () => expect.unreachable('It ran a step');
  const { result } = await runFirst({ collective, algorithms: [choice], ...fields }, { onStep });
  expect(result).toMatchObject({
    verdict: 'refused',
    problems: [{ kind: 'limit', message: expect.stringMatching(message) }],
  });
});

test.each(['swing', 'circulant', 'torus', 'mpich:k_reduce_scatter_allgather'])(
  'the finished chunks of %s merge, unless something shows the order of their sums',
  async (id) => {
    const verdict = async (fields, observer) => {
      const scenario = parseScenario({
        collective: 'allreduce',
        algorithms: [id],
        ranks: 256,
        count: 256,
        ...fields,
      });
      const limits = { ...LIMITS, ranges: 256 * 100 };
      return (await runChoice(scenario, scenario.algorithms[0], { limits }, observer)).result.verdict;
    };
    expect([await verdict({}), await verdict({}, {}), await verdict({ inputs: upTo(256) })]).toEqual([
      'correct',
      'refused',
      'refused',
    ]);
  },
);

test.each([0, 3, 20])(
  'linear alltoall with a cap of %i starts by posting the requests that it foresees',
  async (maxRequests) => {
    const scenario = parseScenario({
      collective: 'alltoall',
      algorithms: [{ id: 'linear', maxRequests }],
      ranks: 9,
    });
    let posted;
    const onStep = (trace) =>
      (posted ??= Array.from({ length: trace.events.length }, (_, event) => trace.kind(event)).filter(
        (kind) => kind <= EventKind.recv,
      ).length);
    await runChoice(scenario, scenario.algorithms[0], {}, { onStep });
    expect(linearAlltoall.pending({ p: 9, maxRequests })).toBe(posted);
  },
);

describe('what cannot be foreseen stops when its budget is spent', () => {
  const forever = (operation) =>
    function* (call) {
      for (;;) yield operation(call);
    };
  const swap = ({ rank }) => sendrecv(1 - rank, NOTHING, 1 - rank, NOTHING);
  const reverse = doing(({ input, output }) => [copy(input.split(64).pick(upTo(64).toReversed()), output)]);

  test.each([
    ['messages', forever(swap), /limit of 50 messages/],
    ['operations', forever(() => phase('spin')), /limit of 50 operations/],
    ['pending', forever(({ rank }) => irecv(1 - rank, NOTHING)), /limit of 50 sends and receives/],
    ['ranges', reverse, /limit of 50 ranges/],
    ['buffersPerRank', forever(({ scratch }) => copy(scratch('more', 0), NOTHING)), /limit of 50 buffers/],
    [
      'bufferBytes',
      doing(({ scratch }) => [scratch('large', 51)]),
      /51 bytes of scratch, past the limit of 50 B/,
    ],
  ])('%s', (limit, program, message) => {
    const { status, problems } = runProgram(2, program, { bytes: 64, limits: { [limit]: 50 } });
    expect([status, problems[0].message]).toEqual(['refused', expect.stringMatching(message)]);
  });

  test('and a run that uses a budget exactly ends', () => {
    expect(
      runProgram(
        2,
        doing((call) => upTo(25).map(() => swap(call))),
        { limits: { messages: 50, pending: 4 } },
      ).status,
    ).toBe('ended');
  });
});
