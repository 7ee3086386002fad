import { describe, expect, test } from 'vitest';
import { COLLECTIVE_NAMES } from '../../src/collectives/collective.ts';
import { COLLECTIVES } from '../../src/collectives/index.ts';
import { asciiFigures } from '../../src/formats/ascii.ts';
import { decodeLink, encodeLink } from '../../src/scenario/links/link.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { record } from '../../src/views/model/record.ts';
import { lineOf, runBody } from '../support/programs.ts';
import { runFirst } from '../support/scenarios.ts';

const run = async (scenario) => (await runFirst(scenario)).result;
const COUNTS = [2, 0, 1, 3, 1];
const MATRIX = COUNTS.map((a) => COUNTS.map((b, to) => (a + b + to) % 3));

describe('a collective that a program calls', () => {
  test('may repeat on some ranks while others change its buffer', async () => {
    const { verdict } = await runBody(`const buffers = [output, scratch('other', output)];
for (let turn = 0; turn < 3; turn++)
  yield world.allreduce(input, buffers[rank === 0 ? turn % 2 : 0], { algorithm: 'recursive-doubling' });`);
    expect(verdict).toBe('correct');
  });

  test('is checked again when a loop changes an argument', async () => {
    const loop = (call) => runBody(`for (let turn = 0; turn < 3; turn++) yield world.${call};`);
    expect((await loop('bcast(output, 2 * turn)')).problems[0].message).toContain('uses 4 as the root');
    expect((await loop('bcast(output.slice(rank * (turn >> 1)), 0)')).problems[0].mismatch.call).toBe(3);
  });

  test.each(COLLECTIVE_NAMES)('%s is Open MPI’s', async (collective) => {
    const { sized, rooted } = COLLECTIVES[collective];
    const matrix = JSON.stringify(MATRIX);
    const [sizes, counts] = {
      counts: [{ counts: COUNTS }, [JSON.stringify(COUNTS)]],
      matrix: [{ counts: MATRIX }, [`${matrix}[rank]`, `${matrix}.map((row) => row[rank])`]],
    }[sized] ?? [{ count: 3 }, []];
    const buffers = { barrier: [], bcast: ['output'] }[collective] ?? ['input', 'output'];
    const scenario = { collective, ranks: 5, root: 3, ...sizes };
    const own = await runBody(
      `yield world.${collective}(${[...buffers, ...counts, ...(rooted ? ['root'] : [])]});`,
      scenario,
    );
    const builtIn = await run({ ...scenario, algorithms: ['openmpi:auto'] });
    expect([own.verdict, own.sends]).toEqual(['correct', builtIn.sends]);
    expect(own.why.join()).toContain(`which runs ${builtIn.ran}.`);
  });

  test('can name its algorithm', async () => {
    const { why, steps } = await runBody(
      "yield world.allreduce(input, output, { algorithm: 'simgrid:lr' });",
    );
    expect([why.length, steps > 5]).toEqual([1, true]);
    expect(why[0]).toMatch(/simgrid:lr/);
  });

  test.each([
    ['yield world.bcast(output, 4);', 'out-of-bounds', /uses 4 as the root/],
    [
      'yield world.allgather(input, output);',
      'out-of-bounds',
      /an output of 32 bytes, but the call needs 128/,
    ],
    ['yield world.alltoall(input.slice(1), output);', 'size-mismatch', /4 equal blocks/],
    ['yield world.allgatherv(input, output, [1, 1]);', 'bad-argument', /2 counts, but its group has 4 ranks/],
    [
      "yield world.bcast(output, 0, { algorithm: 'fast' });",
      'bad-argument',
      /"fast"; choose from .*binomial/,
    ],
    [
      "yield world.scan(input, output, { op: 'avg' });",
      'bad-argument',
      /one of sum, prod, min, max and noncommutative/,
    ],
    ['yield world.split(-1);', 'out-of-bounds', /colour/],
  ])('rejects %s', async (body, kind, message) => {
    const [problem] = (await runBody(body)).problems;
    expect([problem.kind, lineOf(problem)]).toEqual([kind, 2]);
    expect(problem.message).toMatch(message);
  });

  test('never takes a point-to-point message', async () => {
    const body = `const pending = rank === 1 ? [yield irecv(ANY, scratch('mine', 1), ANY)] : [];
      yield world.bcast(output, 0);
      if (rank === 0) yield world.send(1, output.slice(0, 1));
      yield waitAll(pending);`;
    expect(await runBody(body, { collective: 'bcast', count: 4 })).toMatchObject({
      verdict: 'correct',
      warnings: [],
    });
  });
});

describe('a split', () => {
  test('orders by key, nests, and leaves out a rank without a colour', async () => {
    const { printed, verdict } = await runBody(
      `const half = yield world.split(rank === 4 ? undefined : rank % 2, -rank);
      if (!half) return;
      const alone = yield half.split(half.rank);
      const { source } = yield half.sendrecv(1 - half.rank, input, ANY, output);
      console.log(half.rank, half.size, alone.size, source);`,
      { ranks: 5 },
    );
    expect(verdict).toBe('correct');
    expect(printed.toSorted((a, b) => a.rank - b.rank).map(({ text }) => text)).toEqual([
      '1 2 1 0',
      '1 2 1 0',
      '0 2 1 1',
      '0 2 1 1',
    ]);
  });

  test('makes an allreduce of rows and columns, in rank order', async () => {
    const body = `const row = yield world.split(Math.floor(rank / 3));
      const column = yield world.split(rank % 3);
      yield row.allreduce(input, output);
      yield column.allreduce(output, output);`;
    const result = await runBody(body, { collective: 'allreduce', ranks: 6, op: 'noncommutative' });
    expect(result).toMatchObject({ verdict: 'correct', warnings: [] });
  });

  test('has its calls compared within each group', async () => {
    const { problems } = await runBody(
      `const half = yield world.split(rank % 2);
      yield half.allreduce(input, output, { op: rank === 3 ? 'max' : 'sum' });
      if (rank % 2 === 0) yield half.barrier();`,
      { ranks: 6 },
    );
    expect(problems).toMatchObject([
      { ranks: [3], mismatch: { group: [1, 3, 5], call: 1, fields: ['op'] }, unchecked: { outcome: 'ends' } },
    ]);
  });
});

describe('a mismatch', () => {
  test('blames the sender of a gatherv whose count the root does not expect', async () => {
    const [problem] = (
      await runBody('yield world.gatherv(input.slice(0, rank === 2 ? 2 : 1), output, [1, 1, 1, 1], 0);')
    ).problems;
    expect(problem).toMatchObject({
      ranks: [2],
      mismatch: { fields: ['counts'] },
      unchecked: { outcome: 'failed' },
    });
    expect(problem.message).toMatch(/rank 2 calls gatherv with count 2 for rank 0/);
  });

  test('is judged on all ranks, though the first two already truncate', async () => {
    const [problem] = (await runBody('yield world.bcast(output.slice(0, rank === 0 ? 4 : 2));')).problems;
    expect(problem.ranks).toEqual([0]);
  });

  test('includes the choice of algorithm', async () => {
    const [problem] = (
      await runBody("yield world.bcast(output, 0, rank === 3 ? { algorithm: 'chain' } : {});")
    ).problems;
    expect(problem).toMatchObject({ ranks: [3], mismatch: { fields: ['algorithm'] } });
  });

  test('is not claimed of a rank that is stuck before its call', async () => {
    expect((await runBody('if (rank === 0) yield recv(1, output);\nyield world.barrier();')).verdict).toBe(
      'deadlock',
    );
  });
});

describe('overrides', () => {
  const ALLREDUCE = { collective: 'allreduce', algorithms: ['openmpi:auto'], ranks: 4, count: 4 };

  test('let a rank’s selector decide from its own arguments', async () => {
    const alone = await run({ ...ALLREDUCE, count: 2 ** 20 });
    const { why, ran } = await run({ ...ALLREDUCE, overrides: [{ rank: 2, count: 2 ** 20 }] });
    expect(alone.ran).not.toBe(ran);
    expect(why).toContain(`From its own arguments, rank 2 runs the allreduce ${alone.ran}.`);
  });

  test.each([
    [{ op: 'max' }, ['op']],
    [{ datatype: 'float64' }, ['datatype']],
    [{ datatype: 'int32', count: 8 }, ['count', 'datatype']],
    [{ collective: 'barrier' }, ['collective']],
    [{ absent: true }, ['absent']],
  ])('%j differs in %j', async (override, fields) => {
    const { problems } = await run({ ...ALLREDUCE, overrides: [{ rank: 0, ...override }] });
    expect(problems).toMatchObject([{ kind: 'mismatch', ranks: [0], mismatch: { fields } }]);
  });

  test('that change nothing are not a mismatch', async () => {
    expect((await run({ ...ALLREDUCE, overrides: [{ rank: 1, count: 4, root: 2 }] })).verdict).toBe(
      'correct',
    );
  });

  test('reach a user’s program', async () => {
    const { printed, verdict } = await runBody('console.log(root);', {
      collective: 'bcast',
      ranks: 3,
      overrides: [{ rank: 1, root: 2 }],
    });
    expect([verdict, printed.map(({ text }) => text)]).toEqual(['mismatch', ['0', '2', '0']]);
  });

  test.each(COLLECTIVE_NAMES)('of every kind give %s a mismatch that can be drawn', async (collective) => {
    const others = COLLECTIVE_NAMES.filter((other) => other !== collective).map((other) => ({
      collective: other,
    }));
    const sizes = collective === 'barrier' ? [] : [{ count: 0 }, { count: 2 ** 30 }, { datatype: 'byte' }];
    for (const override of [...others, ...sizes])
      for (const rank of [0, 2]) {
        const scenario = parseScenario({ ...ALLREDUCE, collective, overrides: [{ rank, ...override }] });
        const { result, recording } = await record(scenario, scenario.algorithms[0]);
        expect([override, result.verdict, result.problems[0].ranks]).toEqual([override, 'mismatch', [rank]]);
        expect(result.problems[0].message).not.toMatch(/undefined|NaN|rank -|throws/);
        expect([...asciiFigures(recording)].join()).not.toMatch(/undefined|NaN/);
      }
  });

  test('are readable in a link', () => {
    const overrides = [
      { rank: 3, absent: true },
      { rank: 1, count: 6, datatype: 'byte' },
    ];
    const link = encodeLink({ ...ALLREDUCE, overrides });
    expect(link).toContain('&overrides=1:count=6;datatype=byte,3:absent&');
    expect(decodeLink(link).scenario.overrides).toEqual(overrides.toReversed());
  });

  test.each([
    ['count=6', /is not an override/],
    ['1:size=6', /has no field "size"/],
    ['9:absent', /the last rank is 3/],
    ['1:root=4', /the last rank is 3/],
    ['1:absent,1:count=2', /rank 1 twice/],
  ])('reject %s', (text, message) => {
    expect(() => decodeLink(`#collective=bcast&algorithms=linear&ranks=4&overrides=${text}`)).toThrow(
      message,
    );
  });
});

test('standalone does not spare a built-in its verification', async () => {
  const scenario = {
    collective: 'allreduce',
    algorithms: ['ring'],
    ranks: 4,
    op: 'noncommutative',
    standalone: true,
  };
  expect((await run(scenario)).verdict).toBe('wrong');
});
