import { expect, test } from 'vitest';
import { summarizeCheck } from '../../src/analysis/check-summary.ts';
import { check } from '../../src/analysis/check.ts';
import { parseAssignment } from '../../src/assignments/assignment.ts';
import { markAnswer } from '../../src/assignments/marking.ts';
import { STARTERS } from '../../src/programs/javascript/starters.ts';

const custom = (source) => [{ id: 'custom', source }];

async function checked(scenario, ranks) {
  let report;
  for await (report of check({ ranks: 4, ...scenario }, { ranks }));
  return [report.isPassed, summarizeCheck(report).join(' ')];
}

test('a check passes where preconditions rule out some cases, but not where they rule out all', async () => {
  const scenario = { collective: 'alltoall', algorithms: ['pairwise-xor'] };
  expect(await checked(scenario, [3, 4])).toEqual([
    true,
    expect.stringMatching(/^4 runs pass\. 4 cases could not run: pairwise-xor needs/),
  ]);
  expect(await checked(scenario, [3])).toEqual([false, expect.stringMatching(/^Nothing was checked/)]);
});

test('a check that a limit cuts short is not a pass', async () => {
  expect(await checked({ collective: 'allgather', algorithms: ['ring'] }, [2, 16_000])).toEqual([
    false,
    expect.stringMatching(/^The check is incomplete: it could judge only 4 runs\. .*limit/),
  ]);
});

test('a check that stops early says so', async () => {
  expect(await checked({ collective: 'barrier', algorithms: custom('function* (') }, [1, 2])).toEqual([
    false,
    expect.stringContaining('stopped early, and left 3 cases untried'),
  ]);
});

test('a whole program is said to end, and an algorithm to pass', async () => {
  const scenario = { collective: 'allreduce', algorithms: custom(STARTERS.allreduce) };
  expect(await checked(scenario, [2])).toEqual([true, 'All 5 runs pass.']);
  expect((await checked({ ...scenario, standalone: true }, [2]))[1]).toMatch(
    /^All 5 runs end\. Their results were not checked/,
  );
});

test('a check says how many orders it tried, and whether that was all', async () => {
  const algorithms = custom(`function* barrier({ rank, size }) {
    if (rank > 0) return yield sendrecv(0, NOTHING, 0, NOTHING);
    for (let i = 1; i < size; i++) yield recv(ANY, NOTHING);
    for (let to = 1; to < size; to++) yield send(to, NOTHING);
  }`);
  expect(await checked({ collective: 'barrier', algorithms }, [3, 4])).toEqual([
    true,
    'All 4 runs pass. Orders of wildcard matches tried: 16, which is all that MPI allows.',
  ]);
  expect((await checked({ collective: 'barrier', algorithms }, [3, 12]))[1]).toContain('which is not all');
});

test('a rank that the scenario makes disagree is not the algorithm’s fault', async () => {
  const scenario = { collective: 'bcast', ranks: 2, count: 4, overrides: [{ rank: 1, count: 2 }] };
  expect((await checked({ ...scenario, algorithms: ['binomial'] }, [2]))[0]).toBe(true);
});

test('what fails on the scenario’s own sizes passes neither a check nor marking', async () => {
  const source = STARTERS.bcast.replace('if (rank === root)', 'if (output.count === 100) return;\n$&');
  const scenario = { collective: 'bcast', ranks: 2, count: 100, algorithms: custom(source) };
  expect(await checked(scenario, [2])).toEqual([false, expect.stringMatching(/^1 of 8 runs fails/)]);
  expect((await checked(scenario, [3]))[0]).toBe(true);
  const assignment = parseAssignment({
    format: 'collex-assignment',
    version: 1,
    title: 'Bcast',
    scenario,
    rankCounts: [2],
  });
  expect(await markAnswer(assignment, { source })).toMatchObject({
    result: 'wrong',
    shortfall: { scenario: { count: 100 } },
  });
});
