import { expect, test } from 'vitest';
import { copy, irecv, isend, waitAll } from '../../src/engine/api.ts';
import { simulate } from '../../src/index.ts';
import { runFirst, upTo } from '../support/scenarios.ts';

const run = async (choice, scenario) =>
  (await runFirst({ collective: 'alltoall', algorithms: [choice], datatype: 'byte', ...scenario })).result;

test.each([
  ['simgrid:mpich', 8, 255, 'simgrid:bruck'],
  ['simgrid:mpich', 8, 256, 'simgrid:mvapich2_scatter_dest'],
  ['simgrid:mpich', 7, 255, 'simgrid:mvapich2_scatter_dest'],
  ['simgrid:mpich', 6, 32_767, 'simgrid:mvapich2_scatter_dest'],
  ['simgrid:mpich', 6, 32_768, 'simgrid:ring'],
  ['simgrid:mpich', 8, 32_768, 'simgrid:ring'],
  ['mpich:auto', 9, 256, 'mpich:brucks'],
  ['mpich:auto', 9, 257, 'mpich:scattered'],
  ['mpich:auto', 8, 256, 'mpich:scattered'],
  ['mpich:auto', 8, 32_768, 'mpich:scattered'],
  ['mpich:auto', 8, 32_769, 'mpich:pairwise'],
  ['mpich:auto', 6, 32_769, 'mpich:pairwise'],
  ['openmpi:auto', 32, 511, 'openmpi:modified_bruck'],
  ['openmpi:auto', 32, 512, 'openmpi:linear'],
])('%s on %i ranks with blocks of %i bytes runs %s', async (id, ranks, count, ran) => {
  expect(await run(id, { ranks, count })).toMatchObject({ verdict: 'correct', ran });
});

test.each([
  [32_767, 'simgrid:mvapich2_scatter_dest', false],
  [32_768, 'simgrid:ring', true],
  [40_000, 'simgrid:ring', true],
])(
  'simgrid:mpich on 5 ranks with blocks of %i bytes runs %s, and notes an abort: %s',
  async (count, id, aborts) => {
    const { verdict, ran, why } = await run('simgrid:mpich', { ranks: 5, count });
    expect([verdict, ran, why.join().includes('SimGrid aborts')]).toEqual(['correct', id, aborts]);
  },
);

test.each([
  ['openmpi:auto', 'openmpi:basic_inplace'],
  ['openmpi:pairwise', 'openmpi:basic_inplace'],
  ['mpich:auto', 'mpich:pairwise_sendrecv_replace'],
])('in place, %s runs %s, even on a rank that moves nothing', async (id, ran) => {
  const counts = upTo(4).map((from) => upTo(4).map((to) => from * to));
  const scenario = { collective: 'alltoallv', ranks: 4, counts };
  expect(await run(id, { ...scenario, inPlace: true })).toMatchObject({
    verdict: 'correct',
    ran,
    warnings: [],
  });
  expect((await run(id, scenario)).ran).not.toBe(ran);
});

test.each([1, 2, 5, 6])('openmpi:linear_sync with a window of %i sends every block', async (maxRequests) => {
  const result = await run({ id: 'openmpi:linear_sync', maxRequests }, { ranks: 7, count: 9 });
  expect(result).toMatchObject({ verdict: 'correct', messages: 42 });
});

function* rankOneSkipsEmptySends({ rank, size, input, output }) {
  yield copy(input.block(rank), output.block(rank));
  const open = [];
  for (const peer of upTo(size).filter((other) => other !== rank)) {
    open.push(yield irecv(peer, output.block(peer)));
    if (rank !== 1 || input.block(peer).bytes > 0) open.push(yield isend(peer, input.block(peer)));
  }
  yield waitAll(open);
}

test('an alltoallv deadlocks on a message of 0 bytes that its sender skips', async () => {
  const counts = [
    [1, 1, 1],
    [1, 1, 0],
    [1, 1, 1],
  ];
  const { runs } = await simulate(
    { collective: 'alltoallv', algorithms: [{ id: 'custom', source: 'skips' }], ranks: 3, counts },
    { loadCustom: async () => rankOneSkipsEmptySends },
  );
  expect(runs[0].verdict).toBe('deadlock');
  expect(runs[0].problems[0].message).toMatch(/\b0 bytes from rank 1/);
});

test('MPICH’s k_brucks waits out the latency once for each digit, not for each message', async () => {
  const seconds = async (id) => {
    const network = { model: 'flow', linkLatency: 1e-3, linkBandwidth: 1e9, topology: { kind: 'switch' } };
    const scenario = { collective: 'alltoall', ranks: 16, count: 1, network, algorithms: [{ id, radix: 4 }] };
    return (await runFirst(scenario)).result.seconds;
  };
  expect((await seconds('bruck')) / (await seconds('mpich:k_brucks'))).toBeCloseTo(3, 1);
});
