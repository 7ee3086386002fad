import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { parseAssignment } from '../../src/assignments/assignment.ts';
import { assignmentLink } from '../../src/assignments/handout.ts';
import { markAnswer } from '../../src/assignments/marking.ts';
import { findOutputFault } from '../../src/assignments/output.ts';
import { recordSolution } from '../../src/assignments/solution.ts';
import { readAssignment } from '../../src/formats/submissions.ts';
import { parseScenario } from '../../src/scenario/parse.ts';

const RULES = { only: '', anyOrder: false, tolerance: 1e-9 };

async function assign(program, change = {}, rules = {}) {
  const scenario = parseScenario({ ranks: 4, standalone: true, algorithms: [{ id: 'custom', ...program }] });
  const { output } = await recordSolution({ scenario, rankCounts: [2, 4], ...RULES, ...rules });
  return parseAssignment({
    format: 'collex-assignment',
    version: 1,
    title: 'Homework',
    scenario: { ...scenario, algorithms: [{ ...scenario.algorithms[0], source: '' }] },
    output,
    ...change,
  });
}

describe('printed lines', () => {
  const differs = (wanted, found, rules = {}) => {
    const printed = found.split('\n').map((text) => ({ rank: 0, text }));
    const run = { ranks: 1, printed: [wanted.split('\n')], sendsData: false };
    return findOutputFault({ ...RULES, ...rules }, run, { printed, bytes: 0 }) !== undefined;
  };

  test.each([
    ['Sum = 10', '\nsum=10 \r'],
    ['10', '10.000000'],
    ['pi 3.141593', 'pi 3.14159265'],
    ['3.1415926544231318, error 0.0000000008333387', '3.1415926544231239, error 0.0000000008333307'],
    ['0.000000', '-0.000000'],
    ['ranks 0-3', 'ranks 0 - 3'],
    ['took … s', 'took 1.5e-06 s'],
    ['a\nb', 'b\na', { anyOrder: true }],
    ['t …\nt 1', 't 1\nt 2', { anyOrder: true }],
    ['sum 1', 'debug\nSum 1', { only: 'sum' }],
  ])('%j is matched by %j', (wanted, found, rules) => expect(differs(wanted, found, rules)).toBe(false));

  test.each([
    ['sum 10', 'sum -10'],
    ['1 23', '12 3'],
    ['9007199254740993', '9007199254740992'],
    ['500000500000.000000', '500000499999.000000'],
    ['5000005000000.0', '5000005000001.0'],
    ['2.5', '2.54'],
    ['1e+06', '1.2e+06'],
    ['0.5', 'nan'],
    ['took … s', 'took s'],
    ['a\nb', 'b\na'],
    ['a', 'a\na', { anyOrder: true }],
    ['a\na', 'a', { anyOrder: true }],
    ['sum 1', 'sum 2\nsum 1', { only: 'sum' }],
  ])('%j is not matched by %j', (wanted, found, rules) => expect(differs(wanted, found, rules)).toBe(true));
});

describe('a whole program in C', { timeout: 120_000 }, () => {
  const inC = (body) => `#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int rank, size, got, n = atoi(argv[1]);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  double start = MPI_Wtime();
  int mine = n * rank, sum = mine;
  ${body}
  if (rank == 0) printf("sum %d in %f s\\n", sum, MPI_Wtime() - start);
  MPI_Finalize();
}`;
  const collect = (from, then = 'sum += got;') =>
    `if (rank) MPI_Send(&mine, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
  else for (int r = 1; r < size; r++) { MPI_Recv(&got, 1, MPI_INT, ${from}, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); ${then} }`;
  const ring = `for (int i = 1; i < size; i++) {
    MPI_Send(&mine, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD);
    MPI_Recv(&mine, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    sum += mine;
  }`;
  let assignment;
  beforeAll(async () => {
    assignment = await assign({ language: 'c', arguments: ['10'], source: inC(collect('r')) });
  }, 120_000);

  test('the link holds the output without its times, and nothing of the solution', () => {
    expect(readAssignment(assignmentLink(assignment))).toEqual(assignment);
    expect(assignment.output.runs[1].printed).toEqual([['sum 60 in … s'], [], [], []]);
  });

  test('the frozen file still opens, and expects the same', () => {
    const frozen = readAssignment(readFileSync('test/examples/assignment-1/sum.assignment.json', 'utf8'));
    expect(frozen.output).toEqual(assignment.output);
  });

  test.each([
    ['passed', /^$/, `fprintf(stderr, "here\\n"); ${collect('MPI_ANY_SOURCE')}`],
    ['wrong', /^On 4 ranks: Rank 0 prints “sum 30 in/, collect('r', 'sum = got;')],
    ['wrong', /depends on the order/, collect('MPI_ANY_SOURCE', 'sum += got == n * r ? got : 0;')],
    ['wrong', /no rank sends any data/, 'sum = n * size * (size - 1) / 2;'],
    [
      'wrong',
      /stays the same/,
      `MPI_Sendrecv_replace(&n, 1, MPI_INT, rank ^ 1, 0, rank ^ 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); ${collect('r')} sum = size == 2 ? 10 : 60;`,
    ],
    ['wrong', /buffered/, ring],
    ['forbidden call', /MPI_Reduce/, 'MPI_Reduce(&mine, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);'],
  ])('%s: %s', async (result, finding, body) => {
    const marking = await markAnswer(assignment, { source: inC(body) });
    expect([marking.result, marking.shortfall?.message ?? '']).toEqual([
      result,
      expect.stringMatching(finding),
    ]);
  });

  test('a result that zeros would not change still counts as worked out', async () => {
    const source = inC(`sum = mine = rank ? 0 : 7; ${collect('r', 'sum = got > sum ? got : sum;')}`);
    const own = await assign({ language: 'c', arguments: ['10'], source });
    expect(own.output.runs.map(({ usesMessages }) => usesMessages)).toEqual([false, true]);
    expect((await markAnswer(own, { source })).result).toBe('passed');
  });

  test.each([
    ['a yes', 'rank == 0', 'MPI_LOR', 'sum = sum || got;'],
    ['a place, on few ranks', 'rank == size / 4 ? 5 : 99', 'MPI_MIN', 'if (sum == 99) sum = got;'],
  ])('a rank that has found %s need not heed the others', async (_, found, op, combine) => {
    const search = (then) => inC(`sum = mine = ${found}; ${then}`);
    const source = search(`MPI_Reduce(&mine, &sum, 1, MPI_INT, ${op}, 0, MPI_COMM_WORLD);`);
    const own = await assign({ language: 'c', arguments: ['10'], source });
    expect((await markAnswer(own, { source: search(collect('r', combine)) })).result).toBe('passed');
  });

  test('another language is no answer', async () => {
    const answer = { source: 'function* main() {}', language: 'javascript' };
    expect((await markAnswer(assignment, answer)).shortfall.message).toContain('a program in C');
  });
});

describe('a whole program in JavaScript', () => {
  const main = (body) => ({ source: `function* main({ rank, size, input, output }) { ${body} }` });
  const shift = (by) =>
    main(`yield sendrecv(mod(rank + ${by}, size), input, mod(rank - ${by}, size), output);`);
  const greet = (line) =>
    main(`if (rank) return yield send(0, input);
      for (let i = 1; i < size; i++) { const { source } = yield recv(ANY, output.slice(0)); console.log(${line}); }
      if (!rank) yield copy(input, output);`);

  test('is judged by its buffers, and held to the goals', async () => {
    const assignment = await assign(shift(1));
    expect((await markAnswer(assignment, shift(1))).result).toBe('passed');
    expect((await markAnswer(assignment, shift(-1))).shortfall.message).toMatch(
      /^On 4 ranks: Rank 0’s output holds 400 /,
    );
    expect((await markAnswer({ ...assignment, goals: { bytes: '2p' } }, shift(1))).result).toBe(
      'misses goal',
    );
    expect(() => parseAssignment({ ...assignment, goals: { bytes: 'n' } })).toThrow('no one vector');
  });

  test('may print in any order if the solution does', async () => {
    const assignment = await assign(greet('source'));
    expect(assignment.output.anyOrder).toBe(true);
    expect((await markAnswer(assignment, greet('size - i'))).result).toBe('passed');
  });

  test.each([
    ['varies from run to run', greet('i, source')],
    ['prints nothing', main('')],
    ['has a fault on 2 ranks', main('yield recv(0, output);')],
  ])('a solution is refused that %s', (cause, program) => expect(assign(program)).rejects.toThrow(cause));
});
