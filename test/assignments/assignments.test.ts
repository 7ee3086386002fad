import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseAssignment } from '../../src/assignments/assignment.ts';
import { evaluateFormula } from '../../src/assignments/formula.ts';
import { assignmentLink, assignmentNames, handInLink } from '../../src/assignments/handout.ts';
import { markAnswer } from '../../src/assignments/marking.ts';
import { openText } from '../../src/formats/opening.ts';
import { listSubmissions, readAssignment } from '../../src/formats/submissions.ts';
import { Progress } from '../../src/lessons/progress.ts';
import { C_STARTERS, emptyAlgorithm } from '../../src/programs/c/starters.ts';
import { STARTERS } from '../../src/programs/javascript/starters.ts';
import { encodeLink } from '../../src/scenario/links/link.ts';
import { LINKS } from '../examples/frozen.ts';

const frozen = (name) => readFileSync(`test/examples/assignment-1/tree.${name}`, 'utf8');
const TREE = readAssignment(frozen('assignment.json'));
const { source } = JSON.parse(frozen('hand-in.json'));
const changed = (change) => parseAssignment({ ...TREE, ...change });
const readAll = (text, name) =>
  listSubmissions(text, name).map(({ read, label }) => {
    try {
      return { label, ...read() };
    } catch ({ message }) {
      return message;
    }
  });

describe('formulas', () => {
  test.each([
    ['⌈lg p⌉ + 1', 4],
    ['2 ceil(log2(p))', 6],
    ['2n(p − 1)/p', 160],
    ['2 * (P-1) / p * n', 160],
    ['p - 2 - 1', 2],
    ['2^⌊lg p⌋', 4],
  ])('%s is %d', (text, value) =>
    expect(evaluateFormula(text, { p: 5, n: 100 }, 'steps')).toBeCloseTo(value),
  );

  test.each([
    ['log p', 'base'],
    ['n/2p', 'what it divides by'],
    ['lg 2p', 'what lg applies to'],
    ['lg p^2', 'what lg applies to'],
    ['(p', 'ends too soon'],
    ['1,5', '","'],
    ['1 000', '"000"'],
    ['q', '"q"'],
  ])('%s is refused', (steps, cause) => expect(() => changed({ goals: { steps } })).toThrow(cause));
});

describe('the formats', () => {
  test('the frozen files and links still open, and are marked as before', async () => {
    expect(readAssignment(frozen('link.txt'))).toEqual(TREE);
    expect(readAssignment(assignmentLink(TREE))).toEqual(TREE);
    const { link } = LINKS.find(({ display }) => display?.student);
    for (const text of [frozen('hand-in.json'), link]) {
      const [submission] = readAll(text);
      expect(submission).toMatchObject({ student: 'Student 17', title: TREE.title });
      expect(await markAnswer(TREE, submission.answer)).toEqual({
        result: 'passed',
        cases: 21,
        correct: 21,
        met: 21,
        steps: { value: 3, goal: 3 },
        bytes: { value: 120, goal: 120 },
      });
    }
  });

  test.each([
    [{ version: 2 }, 'newer release'],
    [{ goal: {} }, 'no field "goal"'],
    [{ title: ' ' }, 'title is empty'],
    [{ calls: ['MPI_Send'] }, 'Write send'],
    [{ rankCounts: [4096] }, 'at most 256'],
    [{ goals: { steps: 'p - 2' } }, 'negative on 1 rank'],
    [{ scenario: { ...TREE.scenario, standalone: true } }, 'whole program'],
    [{ scenario: { ...TREE.scenario, algorithms: ['binomial'] } }, 'starter code'],
  ])('%j is refused', (change, cause) => expect(() => changed(change)).toThrow(cause));

  test('a hand-in is never taken for the assignment, nor the assignment for an answer', () => {
    for (const text of [frozen('hand-in.json'), handInLink(TREE, 'A', source), handInLink(TREE, '', source)])
      expect(() => readAssignment(text)).toThrow('cannot be trusted');
    for (const text of [frozen('assignment.json'), frozen('link.txt')])
      expect(readAll(text)).toEqual([expect.stringContaining('the assignment itself')]);
  });

  test('a link whose case was changed is not taken for one without an answer', () => {
    expect(readAll(handInLink(TREE, 'A', source).toUpperCase())).toEqual([
      expect.stringContaining('no field "V"'),
    ]);
  });

  test('the page opens both files', async () => {
    expect(await openText(frozen('link.txt'))).toEqual(await openText(frozen('assignment.json')));
    expect(await openText(frozen('hand-in.json'))).toMatchObject({
      student: 'Student 17',
      fragment: handInLink(TREE, 'Student 17', source),
    });
  });

  test('a list of links loses nobody, wrapped or cut', () => {
    const link = (name) => `https://example.edu/${handInLink(TREE, name, source)}`;
    const wrapped = link('B').replaceAll(/.{70}/g, '$&\r\n> ');
    const lines = [
      'Name,Link,Remarks',
      `"Row 1","${link('A')}",late`,
      wrapped,
      link('C').slice(0, 300),
      'D,see my mail',
      '',
      link('E'),
    ];
    expect(readAll(lines.join('\r\n'))).toMatchObject([
      { label: 'Row 1', student: 'A', answer: { source } },
      { student: 'B', answer: { source } },
      expect.stringContaining('cut short'),
      expect.stringContaining('holds no link'),
      { student: 'E' },
    ]);
  });

  test('an exercise of the course is an assignment', async () => {
    const assignment = readAssignment('#lesson=broadcast&page=exercise');
    expect(assignment).toMatchObject({ title: 'Write the tree', goals: { steps: '⌈lg p⌉' } });
  });
});

describe('marking', () => {
  test('only the program of a link counts, and none of its settings', async () => {
    const algorithms = [{ id: 'custom', source: 'function* main() {}' }];
    const [{ answer }] = readAll(encodeLink({ collective: 'bcast', ranks: 1, standalone: true, algorithms }));
    expect(await markAnswer(TREE, answer)).toMatchObject({ result: 'wrong', correct: 9 });
  });

  test('a precondition does not excuse a student', async () => {
    const { result, shortfall } = await markAnswer(TREE, { source: `// @requires power of two\n${source}` });
    expect([result, shortfall.scenario.ranks]).toEqual(['wrong', 5]);
  });

  test('a goal for bytes holds the busiest rank', async () => {
    const marking = await markAnswer(changed({ goals: { bytes: TREE.goals.bytes } }), {
      source: STARTERS.bcast,
    });
    expect(marking).toMatchObject({ result: 'misses goal', correct: 21, bytes: { value: 160, goal: 120 } });
  });

  test('a call that is not listed fails at its line, and a listed collective runs', async () => {
    const started = { source: source.replace(/yield (send\(.*\));/, 'yield wait(yield i$1);') };
    expect((await markAnswer(TREE, started)).shortfall.message).toMatch(
      /line 4\) calls isend.* only send and recv\.$/,
    );
    const borrowed = { source: 'function* f({ root, output, world }) { yield world.bcast(output, root); }' };
    expect((await markAnswer(changed({ calls: ['bcast'], goals: {} }), borrowed)).result).toBe('passed');
  });

  test('C is held to the same calls and goals', { timeout: 120_000 }, async () => {
    const inC = (body) => ({
      source: emptyAlgorithm('bcast').replace('// Write your algorithm here.', body),
    });
    expect(await markAnswer(TREE, { source: C_STARTERS.bcast })).toMatchObject({
      result: 'misses goal',
      correct: 21,
    });
    const { shortfall } = await markAnswer(TREE, inC('MPI_Bcast(buffer, count, datatype, root, comm);'));
    expect(shortfall.message).toContain('calls the built-in MPI_Bcast');
    const shift = inC(
      'MPI_Sendrecv_replace(buffer, 0, datatype, rank, 0, rank, MPI_ANY_TAG, comm, MPI_STATUS_IGNORE);',
    );
    expect(
      (await markAnswer(changed({ calls: ['sendrecv'], goals: {}, rankCounts: [1] }), shift)).shortfall,
    ).toBeUndefined();
  });
});

test('work is found again after one correction of the assignment upon another', () => {
  const progress = new Progress(() => {
    throw new Error('blocked');
  });
  const open = (change) => {
    const names = assignmentNames(changed(change));
    const page = progress.findAssignmentPage(names);
    progress.nameAssignmentPage(page, names);
    return page;
  };
  const page = open({});
  progress.setProgram('assignment', page, 'mine');
  expect([{ title: 'Trees' }, { title: 'Trees', text: 'Due on Monday.' }, {}].map(open)).toEqual([
    page,
    page,
    page,
  ]);
  expect(open({ title: 'Chains', text: 'Next week’s.' })).not.toBe(page);
  expect(progress.listPrograms('assignment')).toEqual([['bcast.Broadcast in a tree', 'mine']]);
});

test('forgetting the course keeps the work on assignments', () => {
  const progress = new Progress(() => {
    throw new Error('blocked');
  });
  progress.setProgram('assignment', 'bcast.Tree', 'mine');
  progress.setProgram('broadcast', 'exercise', 'practice');
  progress.forget();
  expect([
    progress.savedProgram('assignment', 'bcast.Tree'),
    progress.savedProgram('broadcast', 'exercise'),
  ]).toEqual(['mine', undefined]);
});
