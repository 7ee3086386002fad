import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSwitches } from '../../src/analysis/fitting/switches.ts';
import { planSweep } from '../../src/analysis/sweep/plan.ts';
import { sweep } from '../../src/analysis/sweep/sweep.ts';
import { tuningRequest } from '../../src/analysis/tuning/tuning.ts';
import { isRulesFile, writeRules } from '../../src/formats/openmpi-rules.ts';
import { decodeLink, encodeLink, parseScenario, ScenarioError, simulate } from '../../src/index.ts';
import { readRules } from '../../src/scenario/rules.ts';
import { damaged, ncclLog, osuLog, tableOf } from '../support/logs.ts';
import { SEED } from '../support/scenarios.ts';

const FILE = `1 # collectives
7 # bcast
2 # communicator sizes
2
1
0 1 0 0
8
2
0 6 0 0
4096 3 0 1024
`;
const VERSION_2 = 'rule-file-version-2\n1\n3\n1\n2\n2\n0 2 0 0\n800 4 0 0 2\n';

const scenarioOf = (source, fields?) => ({
  collective: 'bcast',
  ranks: 8,
  algorithms: [{ id: 'openmpi:rules', source }],
  ...fields,
});
const runOf = async (source, fields?) => (await simulate(scenarioOf(source, fields))).runs[0];
const faultsOf = async (source) =>
  (await readRules(source)).warnings.filter(({ kind }) => kind !== 'precedence');

describe('reading', () => {
  test('a clean file has no fault, and says that it beats a forced algorithm', async () => {
    expect((await readRules(FILE)).warnings).toEqual([
      { line: 2, kind: 'precedence', message: expect.stringContaining('beat an algorithm forced') },
    ]);
  });

  test('line ends and tabs mean nothing', async () => {
    const bare = FILE.replaceAll(/#.*/g, '');
    for (const text of [
      FILE.replaceAll('\n', '\r\n'),
      FILE.replaceAll(' ', '\t'),
      bare.replaceAll('\n', ' '),
      bare.replaceAll(' ', '\n'),
    ]) {
      expect(await faultsOf(text)).toEqual([]);
      expect((await runOf(text, { count: 512 })).messages).toBe(7 * 4);
    }
  });

  test('version 2 has an optional fifth number', async () => {
    const { collectives, warnings } = await readRules(VERSION_2);
    expect(collectives[0].blocks[0].rules.map(({ maxRequests }) => maxRequests)).toEqual([0, 2]);
    expect(warnings[0]).toMatchObject({ line: 1, kind: 'version' });
    expect((await runOf(VERSION_2, { collective: 'alltoall', count: 13 })).why.join()).toContain(
      'at most 2 open requests',
    );
  });

  test.each([
    ['4096 3', '4k 3', 10, 'reads "4k" as 4'],
    ['4096 3', '0100 3', 10, 'reads "0100" as 64'],
    ['0 6 0 0', '8 6 0 0', 9, 'ignores the whole file'],
    ['4096 3', '0 3', 10, 'not above the 0 of line 9'],
    ['8\n2', '1\n2', 7, 'not above the 2 of line 4'],
    ['0 6 0 0', '0 10 0 0', 9, 'no bcast algorithm 10'],
    ['0 6 0 0', '0 7 8 0', 9, 'cannot set the k-nomial radix'],
    ['0 1 0 0', '0 1 0 64', 6, 'has no segments'],
    ['7 #', '10 #', 2, 'no rules for collective 10'],
    ['2 # comm', '1 # comm', 7, 'stops reading'],
  ])('with %j as %j, line %i gets a warning', async (clean, trap, line, words) => {
    expect(await faultsOf(FILE.replace(clean, trap))).toMatchObject([
      { line, message: expect.stringContaining(words) },
    ]);
  });

  test.each([
    [FILE.replace('2\n1\n', '2\n2\n'), 'Line 5: This block declares 2 rules, but has 1'],
    [FILE.replace('8\n2\n', '8\n1\n'), 'Line 8: This block declares 1 rule, but has more'],
    [FILE.replace('0 1 0 0', '0 1 0'), 'Line 6: This rule has three numbers'],
    [FILE.replace('0 1 0 0', '0 1 0 0 4'), 'Line 6: This rule has five numbers'],
    [FILE.replace('0 1 0 0', '0 -1 0 0'), 'Line 6: This number cannot be an algorithm'],
    [FILE.replace('1 #', '2 #'), 'Line 10: The file ends where a collective’s id should follow'],
    [FILE.replace('7 #', '70 #'), 'Line 2: 70 is not a collective’s id'],
    ['{ "rule_file_version": 3, }', 'only Open MPI 6 reads'],
    ['', 'Line 1: The file ends'],
    [FILE.padEnd(2 ** 20 + 1, '\n'), 'limit of 1 MiB'],
    ['0 '.repeat(25_001), 'limit of 25,000 numbers'],
  ])('a broken file is refused: %#', async (source, message) => {
    await expect(simulate(scenarioOf(source))).rejects.toThrow(message);
  });

  test('a rules file is told from a log', () => {
    expect([FILE, VERSION_2, osuLog(), ncclLog(), tableOf(), '8 2\n16 3\n'].map(isRulesFile)).toEqual([
      true,
      true,
      false,
      false,
      false,
      false,
    ]);
  });

  test.each([
    ['quoted', FILE.replaceAll(/^(?=.)/gm, '> ').replace('> 1', '>1')],
    ['on one line', FILE.replaceAll(/#.*/g, '').replaceAll('\n', ' ')],
    ['with CR line ends and no comment', FILE.replaceAll(/#.*/g, '').replaceAll('\n', '\r')],
    ['with a version line in a comment', `# rule-file-version-2\n${FILE}`],
  ])('a file %s is known as rules, and runs like the clean one', async (_, text) => {
    expect([isRulesFile(text), await faultsOf(text)]).toEqual([true, []]);
    expect((await runOf(text, { count: 512 })).messages).toBe(7 * 4);
  });

  test('any version from 2 up is read alike', async () => {
    const [two, three] = [await readRules(VERSION_2), await readRules(VERSION_2.replace('-2', '-3'))];
    expect(three).toEqual({ ...two, version: 3 });
  });

  test.each([
    [`\nrule-file-version-2\n${FILE}`, 2, 'not at the very start'],
    [`# mine\nrule-file-version-2\n${FILE}`, 2, 'not at the very start'],
    [FILE.replaceAll('\n', '\r'), 1, 'CR alone'],
  ])('Open MPI ignores %j, and so does the explorer', async (text, line, words) => {
    expect(isRulesFile(text)).toBe(true);
    expect(await faultsOf(text)).toEqual([
      { line, kind: 'ignored', message: expect.stringContaining(words) },
    ]);
    expect((await runOf(text, { count: 512 })).messages).toBe(7);
  });

  test('allgather 7 is the sparbit of Open MPI 5', async () => {
    const run = await runOf('1\n0\n1\n2\n1\n0 7 0 0\n', { collective: 'allgather', ranks: 5, count: 8 });
    expect(run).toMatchObject({ ran: 'openmpi5:sparbit', verdict: 'correct', messages: 20 });
    expect(run.warnings).toMatchObject([{ message: expect.stringMatching(/^Line 6: Only Open MPI 5/) }]);
  });

  test('a damaged file runs, or is explained by line', async () => {
    const property = fc.asyncProperty(damaged([FILE, VERSION_2]), async (source) => {
      const outcome = await runOf(source, { ranks: 8, count: 520 }).catch((error) => error);
      if (outcome instanceof Error)
        return outcome instanceof ScenarioError && /^Line \d+: /.test(outcome.message);
      return ['correct', 'refused'].includes(outcome.verdict);
    });
    await fc.assert(property, { seed: SEED, numRuns: 500 });
  });
});

describe('as a selector', () => {
  test('it says which line chose, and changes where the file does', async () => {
    const run = await runOf(FILE, { count: 512 });
    expect(run.ran).toBe('openmpi:pipeline');
    expect(run.why).toContain('The rule in line 10 of the file names algorithm 3.');
    const scenario = parseScenario(scenarioOf(FILE));
    expect(await findSwitches(scenario, scenario.algorithms[0], [8, 1e6])).toMatchObject([{ bytes: 4096 }]);
  });

  test('a file that Open MPI ignores runs the built-in choice, with a warning', async () => {
    const run = await runOf(FILE.replace('0 1 0 0', '8 1 0 0'), { count: 512 });
    expect(run.ran).toBe((await runOf('0', { count: 512 })).ran);
    expect(run.warnings).toMatchObject([{ kind: 'rules-file', message: expect.stringMatching(/^Line 6/) }]);
  });

  test('it travels in a link', () => {
    expect(decodeLink(encodeLink(scenarioOf(FILE))).scenario.algorithms[0].source).toBe(FILE);
  });
});

describe('writing', () => {
  async function written(fields, ranks, sizes = [8, 2048, 2 ** 19], options = {}) {
    const scenario = parseScenario({ ranks: 4, algorithms: ['openmpi:auto'], ...fields });
    const plan = await planSweep({ ...(await tuningRequest(scenario)), ranks, sizes });
    const points = [];
    for await (const point of sweep(plan)) points.push(point);
    return { points, scenario, ...(await writeRules(plan, points, options)) };
  }
  /** The run of a file, and its time over that of the built-in choice. */
  async function race({ scenario, choice }, changes) {
    const { runs } = await simulate({ ...scenario, ...changes, algorithms: [choice, 'openmpi:auto'] });
    return { ...runs[0], ratio: runs[0].seconds / runs[1].seconds };
  }
  const TIE = 1 + 1e-6;
  /** The fit of the OSU ping-pong in docs/your-cluster.md. */
  const FITTED = { collective: 'allreduce', network: { alpha: 1.195e-6, beta: 1 / 9.92e9 } };

  test.each([
    { collective: 'allreduce' },
    { collective: 'reduce' },
    { collective: 'reduce', op: 'noncommutative' },
    { collective: 'reduce_scatter_block' },
    { collective: 'alltoall' },
    { collective: 'allgatherv' },
    { collective: 'bcast' },
    {
      collective: 'bcast',
      network: { model: 'flow', linkLatency: 1e-6, linkBandwidth: 1e9, topology: { kind: 'switch' } },
    },
  ])('the file gains, and no call is slower or wrong, swept or not: %j', async (fields) => {
    const file = await written(fields, [4, 7]);
    expect(await faultsOf(file.text)).toEqual([]);
    const calls = fc.record({
      ranks: fc.oneof(fc.constantFrom(4, 7), fc.integer({ min: 2, max: 9 })),
      count: fc.integer({ min: 0, max: 1700 }).map((power) => Math.round(2 ** (power / 100))),
      datatype: fc.constantFrom('float64', 'int32'),
      root: fc.nat(8),
    });
    const ratios = [];
    for (const call of fc.sample(calls, { seed: SEED, numRuns: 60 })) {
      const placed = { ...call, root: call.root % call.ranks };
      const { ratio } = await race(file, placed);
      expect(ratio, JSON.stringify(placed)).toBeLessThan(TIE);
      ratios.push(ratio);
      const ordered = await race(file, { ...placed, op: 'noncommutative' });
      expect(ordered.verdict, JSON.stringify(placed)).toBe('correct');
      expect(ordered.ratio, JSON.stringify(placed)).toBeLessThan(TIE);
      if (!fields.op) continue;
      ratios.push((await race(file, { ...placed, op: 'sum' })).ratio);
      expect(ratios.at(-1), JSON.stringify(placed)).toBeLessThan(TIE);
    }
    expect(Math.min(...ratios)).toBeLessThan(0.99);
  });

  test('a rule starts at the crossover, and only on request slows an operation that does not commute', async () => {
    const sizes = [8, 2 ** 14, 2 ** 16, 2 ** 18];
    const file = await written(FITTED, [32, 64], sizes, { reorder: true });
    const bytes = Number(/^(\d+) 6 0 0/m.exec(file.text)[1]);
    const lead = async (count) => {
      const algorithms = ['openmpi:rabenseifner', 'openmpi:recursive_doubling'];
      const { runs } = await simulate({ ...file.scenario, ranks: 64, count, algorithms });
      return runs[1].seconds - runs[0].seconds;
    };
    expect(await lead(bytes / 8 - 1)).toBeLessThanOrEqual(0);
    expect(await lead(bytes / 8)).toBeGreaterThan(0);
    expect((await race(file, { ranks: 32, count: (60 * 1024) / 8 })).ratio).toBeLessThan(TIE);

    const ordered = { ranks: 64, count: bytes / 8, op: 'noncommutative' };
    expect((await race(file, ordered)).ratio).toBeGreaterThan(2);
    expect(file.notes[1]).toContain('only for operations that commute');
    const usual = await written(FITTED, [64], sizes);
    for (const op of ['sum', 'noncommutative'])
      expect((await race(usual, { ...ordered, op })).ratio).toBeLessThan(TIE);
  });

  test('an algorithm that wins two neighbouring stretches gets one rule', async () => {
    const network = { model: 'flow', linkLatency: 6e-7, linkBandwidth: 9.9e9, topology: { kind: 'switch' } };
    const fields = {
      version: 2,
      collective: 'allreduce',
      datatype: 'float32',
      ranks: 64,
      ranksPerNode: 32,
      network,
    };
    const { text } = await written(fields, [64], [1024, 2048, 4096]);
    expect(text.match(/^\d+ 2 0 0/gm)).toEqual(['1356 2 0 0']);
  });

  test('only on request does it force an algorithm that reorders', async () => {
    const call = { ranks: 7, count: 2 ** 14 };
    const [safe, bold] = await Promise.all(
      [false, true].map((reorder) => written({ collective: 'allreduce' }, [7], undefined, { reorder })),
    );
    expect(safe.text).toContain('These rules give the right result for every operation');
    expect((await race(safe, { ...call, op: 'noncommutative' })).verdict).toBe('correct');
    expect(bold.text).toContain('With one that does not, openmpi:ring can give a wrong result');
    expect((await race(bold, { ...call, op: 'noncommutative' })).verdict).toBe('wrong');
    expect((await race(bold, call)).ratio).toBeLessThan((await race(safe, call)).ratio);
  });

  test('the mpirun line gets past han for this collective alone, and sets no radix, which would change the built-in choice', async () => {
    const algorithms = [{ id: 'openmpi:knomial', radix: 3 }];
    const { command, text } = await written({ collective: 'bcast', algorithms }, [4], [8]);
    expect(command).toBe(
      'mpirun --mca coll_han_bcast_dynamic_global_communicator_module 3 --mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_dynamic_rules_filename openmpi-rules.txt',
    );
    expect(text).toContain('Every rank must be able to read the file');
    expect(text).toContain('Left out, as a rule cannot set the radix: openmpi:knomial');
  });

  test('han keeps a collective in which it is faster than the file', async () => {
    const network = { alpha: 1e-5, beta: 1e-9, nodeAlpha: 1e-7, nodeBeta: 1e-11 };
    const file = await written(
      { collective: 'allgather', ranksPerNode: 4, network },
      [2, 3, 12],
      [8, 2 ** 16],
    );
    const stated = Number(/take up to ([\d.]+) times as long \(12 ranks, 8 B/.exec(file.text)[1]);
    const algorithms = [file.choice, 'openmpi5:auto'];
    const { runs } = await simulate({ ...file.scenario, ranks: 12, count: 1, algorithms });
    expect(stated - runs[0].seconds / runs[1].seconds).toSatisfy((gap) => gap >= 0 && gap < 0.1);
    expect(file.command).not.toContain('han');
    expect((await written({ collective: 'alltoall' }, [4], [8])).command).not.toContain('han');
  });

  test('no rule loses to a default of Open MPI 5 that calls han inside', async () => {
    const network = { alpha: 1e-5, beta: 1e-9, nodeAlpha: 1e-7, nodeBeta: 1e-11 };
    const fields = { collective: 'reduce_scatter_block', ranksPerNode: 4, network };
    const file = await written(fields, [12], [8, 512, 2 ** 15], { reorder: true });
    let forced = 0;
    for (const count of [1, 8, 64, 512, 4096]) {
      const algorithms = [file.choice, 'openmpi:auto', 'openmpi5:auto'];
      const [ruled, tuned, five] = (await simulate({ ...file.scenario, ranks: 12, count, algorithms })).runs;
      if (ruled.ran === tuned.ran) continue;
      expect(ruled.seconds / five.seconds, `${count}`).toBeLessThan(TIE);
      forced++;
    }
    expect(forced).toBeGreaterThan(0);
  });

  test('the recorded runs of written files would not pass if the library had ignored them', async () => {
    const path = new URL('../conformance/records/openmpi/rules.written.jsonl', import.meta.url);
    const scenarios = readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).scenario);
    let steered = 0;
    for (const scenario of scenarios) {
      const { runs } = await simulate(
        { ...scenario, algorithms: [...scenario.algorithms, 'openmpi:auto'] },
        { sends: true },
      );
      if (runs[0].sends.join(';') !== runs[1].sends.join(';')) steered++;
    }
    expect(steered).toBeGreaterThan(scenarios.length / 4);
  });
});
