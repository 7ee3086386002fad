import { expect, test } from 'vitest';
import { choiceLabel, choiceTitle } from '../../src/scenario/titles.ts';
import { check, parseScenario, simulate } from '../../src/index.ts';
import { STARTERS } from '../../src/programs/javascript/starters.ts';
import { nearestWorkingRanks } from '../../src/simulation/nearest.ts';

const program = (head, more) => ({ id: 'custom', source: `${head}\r\n${STARTERS.bcast}`, ...more });
const scenario = (...algorithms) => parseScenario({ collective: 'bcast', ranks: 7, algorithms });
const run = async (choice) => (await simulate(scenario(choice))).runs[0];

test('a program goes by its name, and no two by the same', async () => {
  const inC = {
    id: 'custom',
    language: 'c',
    source: 'int helper(int a) {}\nint my_tree(void *b, MPI_Comm c) {}',
  };
  const all = scenario(program('// @name Star', { radix: 3 }), program(''), program('// other'), inC);
  expect(all.algorithms.map((choice) => choiceTitle(all, choice))).toEqual([
    'Star (radix=3)',
    'Your program',
    'Your program 2',
    'my_tree',
  ]);
  expect(choiceLabel(all.algorithms[0])).toBe('Star;radix=3');
  expect(await run(all.algorithms[0])).toMatchObject({
    algorithm: 'custom',
    name: 'Star',
    verdict: 'correct',
  });
});

test('preconditions refuse a run, and a check skips it', async () => {
  const choice = program('// @name Star\n// @requires a power-of-two, at least 2 ranks');
  expect((await run(choice)).problems[0].message).toMatch(
    /^Star needs a rank count that is a power of two.* Use 8 ranks/,
  );
  expect(await nearestWorkingRanks(scenario(choice))).toBe(8);
  let report;
  for await (report of check(scenario(choice), { ranks: [1, 2, 3, 4] }));
  expect(report.cells[0].map(({ status }) => status)).toEqual(['skip', 'pass', 'skip', 'pass']);
  expect(report.isPassed).toBe(true);
});

test('parameters have their defaults, unless the scenario sets them', async () => {
  const source = `// @parameter depth = 2\n// @parameter radix = 4\nfunction* f(call, { depth, radix }) { console.log(depth, radix); }`;
  const printed = async (more) => (await run({ id: 'custom', source, ...more })).printed[0].text;
  expect(await printed()).toBe('2 4');
  expect(await printed({ radix: 3, parameters: { depth: 9 } })).toBe('9 3');
});

test.each([
  ['// @requires prime', 'does not know "prime"'],
  ['// @parameter depth', 'a name and a whole number'],
  ['// @parameter radix = 1', 'at least 2'],
])('%s fails at its line', async (head, cause) => {
  expect(await run(program(`\n${head}`))).toMatchObject({
    verdict: 'failed',
    problems: [{ site: { line: 2 }, message: expect.stringContaining(cause) }],
  });
});
