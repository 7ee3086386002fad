import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeLink, simulate } from '../../src/index.ts';
import { treeOfNodes } from '../../src/algorithms/variants/nccl/tree.ts';
import { buildPlan } from '../../src/scenario/scenario.ts';
import { catalogue } from '../../src/simulation/catalogue.ts';
import { leastSize } from '../../src/simulation/refusal.ts';
import { runFirst, SEED, upTo } from '../support/scenarios.ts';

/** `fields` is as in a link. The machine is 8 H100s unless it says otherwise. */
function buildScenario(algorithms, fields) {
  const link = new URLSearchParams({
    v: 2,
    collective: 'allreduce',
    preset: 'gpu',
    datatype: 'float32',
    ranks: 8,
    algorithms,
    ...fields,
  });
  return decodeLink(`#${link}`).scenario;
}

async function run(algorithms, fields) {
  return (await simulate(buildScenario(algorithms, fields), { metrics: true })).runs[0];
}

const NAMES = catalogue.filter(({ id, parameters }) => id.startsWith('nccl:') && 'protocol' in parameters);

test('every name is correct on any shape of machine, or says why it does not apply', async () => {
  const verdicts = new Set();
  const shapes = fc.record({
    name: fc.constantFrom(...NAMES),
    ranks: fc.integer({ min: 1, max: 21 }),
    ranksPerNode: fc.constantFrom(1, 3, 4, 8, 21),
    cards: fc.integer({ min: 1, max: 8 }),
    channels: fc.nat(5),
    protocol: fc.constantFrom('auto', 'auto', 'simple', 'll', 'll128'),
    count: fc.constantFrom(0, 1, 5, 1001, 70_001),
    root: fc.nat(),
    inPlace: fc.nat(1),
  });
  const property = fc.asyncProperty(shapes, async ({ name, cards, channels, protocol, root, ...fields }) => {
    const { verdict, problems, warnings } = await run(
      `${name.id};channels=${channels};protocol=${protocol}`,
      {
        ...fields,
        collective: name.collective,
        nics: Math.min(cards, fields.ranksPerNode, fields.ranks),
        root: root % fields.ranks,
      },
    );
    verdicts.add(`${name.collective} ${name.id} ${verdict}`);
    const mayRefuse = /nvls|pat/.test(name.id) && problems[0]?.kind === 'precondition';
    expect([verdict, warnings]).toEqual([mayRefuse ? 'refused' : 'correct', []]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 400 });
  expect(NAMES.filter(({ collective, id }) => !verdicts.has(`${collective} ${id} correct`))).toEqual([]);
});

test('the two trees are those that NCCL draws for 12 and 13 nodes', () => {
  const parents = (nodes, tree) =>
    upTo(nodes)
      .map((node) => treeOfNodes(node, nodes, tree).parent ?? '-')
      .join(' ');
  expect(parents(12, 0)).toBe('- 2 4 2 8 6 4 6 0 10 8 10');
  expect(parents(12, 1)).toBe('1 3 1 11 5 7 5 3 9 7 9 -');
  expect(parents(13, 1)).toBe('9 - 3 5 3 9 7 5 7 1 11 0 11');
});

/* The sources of these figures are in docs/fidelity.md. */
test.each([
  ['nccl:ring', { ranks: 8 }, 370],
  ['nccl:nvls', { ranks: 8 }, 480],
  ['nccl:auto', { ranks: 8 }, 480],
  ['nccl:auto', { ranks: 16 }, 464],
  ['nccl:auto', { ranks: 32 }, 366],
  ['nccl:auto', { ranks: 8, preset: 'a100' }, 235],
  ['nccl:auto', { ranks: 8, preset: 'a100', collective: 'bcast' }, 233],
  ['nccl:auto', { ranks: 8, preset: 'a100', collective: 'allgather', count: '1GiB' }, 223],
  ['nccl:auto', { ranks: 24, preset: 'a100', nics: 4 }, 96],
])('%s on %j comes within a tenth of the published %i GB/s', async (id, fields, published) => {
  const { metrics } = await run(id, { count: '8GiB', ...fields });
  expect(Math.abs(metrics.busBandwidth / (published * 1e9) - 1)).toBeLessThan(0.1);
});

test.each([
  ['1MiB', 'nccl:ring', 'NCCL_ALGO=Ring NCCL_PROTO=LL.'],
  ['2MiB', 'nccl:nvls', 'NCCL_ALGO=NVLS NCCL_PROTO=Simple.'],
])('for %s on 8 H100s the tuner chooses %s, as logs show', async (count, id, variables) => {
  const { ran, why } = await run('nccl:auto', { count });
  expect(ran).toBe(id);
  expect(why.join('\n')).toContain(variables);
  expect(why.filter((line) => /^(Tree|Ring|NVLS): /.test(line))).toHaveLength(3);
});

test('each channel of a ring adds a card', async () => {
  const rates = [];
  for (const channels of [1, 2, 4])
    rates.push(
      (await run(`nccl:ring;channels=${channels}`, { ranks: 16, count: '8GiB' })).metrics.busBandwidth,
    );
  expect(rates.map((rate) => Math.round(rate / 48e9))).toEqual([1, 2, 4]);
});

test('a protocol trades latency against the share of data', async () => {
  const times = async (count) => {
    const runs = await Promise.all(
      ['LL', 'LL128', 'Simple'].map((name) => run(`nccl:ring;protocol=${name}`, { count })),
    );
    return runs.map(({ seconds }) => seconds);
  };
  const short = await times('64');
  expect(short).toEqual(short.toSorted((a, b) => a - b));
  const [ll, ll128, simple] = await times('8GiB');
  expect(simple / ll).toBeCloseTo(1 / 2, 2);
  expect(simple / ll128).toBeCloseTo(120 / 128, 2);
});

test.each([
  ['nccl:nvls;protocol=ll', {}, /only with the Simple protocol.*Set protocol to simple/],
  ['nccl:nvls', { preset: 'a100' }, /NVSwitch that reduces.*preset gpu/],
  ['nccl:nvls', { collective: 'allgather', ranks: 16 }, /only inside one node/],
  ['nccl:pat', { collective: 'allgather' }, /one GPU a node.*Set the ranks a node to 1/],
  ['nccl:auto;channels=65', {}, /at most 64 channels/],
  ['nccl:auto', { op: 'noncommutative' }, /operations that commute/],
])('%s on %j is refused with the fix', async (id, fields, message) => {
  expect((await run(id, { count: 64, ...fields })).problems).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['nccl:ring', { collective: 'bcast', ranks: 12, count: '25MB' }],
  ['nccl:ring', { collective: 'reduce', ranks: 12, count: '25MB' }],
  ['nccl:nvls', { ranks: 12, count: '25MB' }],
  ['nccl:nvls', { collective: 'allgather', count: 64 }],
  ['nccl:nvls', { collective: 'reduce_scatter_block', count: 64 }],
])('%s on %j declares its messages, so that too many are refused at once', async (id, fields) => {
  const scenario = buildScenario(id, fields);
  const { result, selection } = await runFirst(scenario);
  expect(leastSize(buildPlan(scenario), selection).messages).toBe(result.messages);
});

test('an unknown protocol is answered with the known ones', async () => {
  await expect(run('nccl:ring;protocol=ll64', { count: 1 })).rejects.toThrow('simple, ll, ll128 or auto');
});
