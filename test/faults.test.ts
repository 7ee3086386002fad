import { describe, expect, test } from 'vitest';
import { NEUTRAL } from '../src/algorithms/parameters.ts';
import { findAlgorithm } from '../src/algorithms/registry.ts';
import { COLLECTIVE_NAMES } from '../src/collectives/collective.ts';
import { COLLECTIVES } from '../src/collectives/index.ts';
import { copy, NOTHING, recv, reduce, send } from '../src/engine/api.ts';
import { loadTimer } from '../src/network/network.ts';
import { parseScenario } from '../src/scenario/parse.ts';
import { buildPlan } from '../src/scenario/scenario.ts';
import { execute } from '../src/simulation/execution.ts';
import { upTo } from './support/scenarios.ts';

const timeTrace = await loadTimer({ model: 'alpha-beta' });
const runProgram = (scenario, runnable) => execute(scenario, buildPlan(scenario), runnable, { timeTrace });

const RANKS = 4;
const CULPRIT = 3;

/** Runs a sound algorithm that keeps rank order, with `plant` between one rank and its program. */
function runWith(collective, fields, plant) {
  const ids = collective === 'barrier' ? ['linear'] : ['recursive-doubling', 'butterfly', 'linear'];
  const algorithm = ids.map((id) => findAlgorithm(collective, id)).find(Boolean);
  // The culprit receives in every collective: it is the root of those that collect.
  const root = /^(gatherv?|reduce)$/.test(collective) ? CULPRIT : 0;
  const scenario = parseScenario({
    collective,
    algorithms: [algorithm.id],
    ranks: RANKS,
    count: 2,
    root,
    ...fields,
  });
  return runProgram(scenario, {
    program: (call) => {
      const program = algorithm.program(call, NEUTRAL);
      return call.rank === CULPRIT ? plant(program, call) : program;
    },
  });
}

/** Replaces the rank's first operation that `fits` by those that `change` makes of it. */
const replacing = (fits, change) =>
  function* (program, call) {
    let planted = false;
    for (let next = program.next(), reply; !next.done; next = program.next(reply)) {
      const hit = !planted && fits(next.value, call);
      planted ||= hit;
      for (const operation of hit ? change(next.value, call) : [next.value]) reply = yield operation;
    }
  };

const afterwards = (operations) =>
  function* (program, call) {
    yield* program;
    for (const operation of operations(call)) yield operation;
  };

const receives = ({ kind }) => /recv/.test(kind);
const reduces = ({ kind }) => kind === 'reduce';
const element = (span, index) => span.slice(index, 1);

const losesBlock = replacing(receives, (operation, { scratch }) => [
  { ...operation, into: scratch('lost', operation.into) },
]);

function expectNamed({ verdict, problems }, kind, message) {
  expect([verdict, problems.map((problem) => problem.kind)]).toEqual(['wrong', [kind]]);
  expect(problems[0].message).toMatch(message);
  expect(problems[0].ranks.length).toBeGreaterThan(0);
  expect(problems.filter(({ data }) => data && data.found === data.expected)).toEqual([]);
}

const where = (holds) => COLLECTIVE_NAMES.filter((name) => holds(COLLECTIVES[name]));

describe.each([false, true])('in place: %s', (inPlace) => {
  test.each(COLLECTIVE_NAMES)('%s is correct with nothing planted', (collective) => {
    const { verdict, warnings } = runWith(
      collective,
      { inPlace, op: 'noncommutative' },
      afterwards(() => []),
    );
    expect([verdict, warnings]).toEqual(['correct', []]);
  });

  test.each(where(({ sized }) => sized !== 'none'))('%s: a lost block', (collective) => {
    const { verdict, problems } = runWith(collective, { inPlace }, losesBlock);
    expect(verdict).toBe('wrong');
    // In place, what was there before stays.
    expect(problems[0].kind).toMatch(inPlace ? /^(missing|misplaced|doubled|extra)-/ : /^missing-data$/);
  });

  test.each(where(({ sized }) => sized !== 'none'))('%s: an element in the wrong place', (collective) => {
    const run = runWith(
      collective,
      { inPlace },
      afterwards(({ output }) => [copy(element(output, 0), element(output, 1))]),
    );
    expectNamed(run, 'misplaced-data', /^Rank 3’s output at element 1 /);
    expect(run.problems[0].ranks).toEqual([CULPRIT]);
  });
});

describe.each(where((collective) => collective.reduces))('%s', (collective) => {
  // An exscan also reduces totals that end up in no result.
  const counts = (operation, { output }) =>
    reduces(operation) && (collective !== 'exscan' || operation.into.equals(output));
  const spoil = (fields, change) => runWith(collective, fields, replacing(counts, change));

  test('a doubled contribution', () => {
    const twice = ({ left, right, into }, { scratch }) => {
      const sum = scratch('sum', into);
      return [reduce(left, right, sum), reduce(left, sum, into)];
    };
    expectNamed(spoil({}, twice), 'doubled-contribution', /counts ranks? [\d–]+ more than once/);
  });

  test('a dropped contribution', () => {
    expectNamed(
      spoil({}, ({ right, into }) => [copy(right, into)]),
      'missing-contribution',
      /lacks the contribution of ranks? \d/,
    );
  });

  test('swapped operands, which only matter if the operation does not commute', () => {
    const swapped = ({ left, right, into }) => [reduce(right, left, into)];
    expectNamed(spoil({ op: 'noncommutative' }, swapped), 'operand-order', /in the order \d, \d, \d/);
    for (const op of ['sum', 'max']) expect(spoil({ op }, swapped).verdict).toBe('correct');
  });

  test('operands that do not line up', () => {
    const crossed = ({ left, right, into }) => [reduce(left.split(2).pick([1, 0]), right, into)];
    expectNamed(spoil({}, crossed), 'misplaced-data', /elements from other positions/);
  });
});

test('exscan: a rank’s own contribution in its result', () => {
  const run = runWith(
    'exscan',
    {},
    afterwards(({ input, output }) => [reduce(output, input, output)]),
  );
  expectNamed(run, 'extra-contribution', /should hold the reduction of ranks 0–2, but includes rank 3/);
});

const GAPPED = [9, 0, 3, 6];

describe.each([
  ['gatherv', { displacements: GAPPED }],
  ['allgatherv', { displacements: GAPPED }],
  ['allgatherv', { displacements: GAPPED, inPlace: true }],
  ['alltoallv', { receiveDisplacements: upTo(RANKS).map(() => GAPPED) }],
])('%s with %j', (collective, fields) => {
  test.each([
    ['data', ({ output }) => element(output, 0)],
    ['unset memory', ({ scratch }) => scratch('unset', 1)],
  ])('a write of %s into a gap', (_name, source) => {
    const run = runWith(
      collective,
      fields,
      afterwards((call) => [copy(source(call), element(call.output, 2))]),
    );
    expectNamed(run, 'stray-write', /^Rank 3’s output at element 2 lies outside the result/);
  });
});

test.each(where(({ sized }) => sized !== 'none').filter((name) => name !== 'bcast'))(
  '%s: a changed input',
  (collective) => {
    const run = runWith(
      collective,
      { root: CULPRIT },
      afterwards(({ input }) => [copy(element(input, 1), element(input, 0))]),
    );
    expectNamed(run, 'input-changed', /^Rank 3’s input at element 0 was overwritten/);
  },
);

test('a lost block is named by its owner', () => {
  expect(runWith('gather', {}, losesBlock).problems).toMatchObject([
    {
      kind: 'missing-data',
      ranks: [3],
      message: expect.stringMatching(
        /^Rank 3’s output at elements 0–1 should hold block 0, but holds no data/,
      ),
    },
  ]);
});

test('barrier: a rank that tells the root of its arrival, but does not wait for its word', () => {
  const run = runWith('barrier', {}, function* () {
    yield send(0, NOTHING);
  });
  expectNamed(run, 'left-early', /^Rank 3 can leave the barrier before rank 0 has entered/);
});

test('barrier: a chain, in which only the last rank hears from all', () => {
  const scenario = parseScenario({ collective: 'barrier', algorithms: ['linear'], ranks: RANKS });
  const { problems } = runProgram(scenario, {
    *program({ rank }) {
      if (rank > 0) yield recv(rank - 1, NOTHING);
      if (rank < RANKS - 1) yield send(rank + 1, NOTHING);
    },
  });
  expect(problems).toMatchObject([{ kind: 'left-early', ranks: [0, 1, 2] }]);
});
