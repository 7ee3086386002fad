import { upTo } from '../algorithms/shared/arithmetic.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import type { Problem } from '../engine/index.ts';
import { EXHAUSTION } from '../programs/javascript/limits.ts';
import { withCountPattern, withRanks, type CountPattern } from '../scenario/edits.ts';
import { CUSTOM, isCompiled } from '../scenario/choice.ts';
import { parseScenario } from '../scenario/parse.ts';
import { ELEMENT_BYTES, type FullScenario, type Scenario } from '../scenario/scenario.ts';
import type { Verdict } from '../simulation/result.ts';
import {
  checkScenario,
  runChoice,
  type Run,
  type RunResult,
  type SimulateOptions,
} from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { CHECKED_RANKS } from './checked-ranks.ts';

/** These would recur in every cell, and the limits take seconds each time. */
export const FATAL = new Set([
  'syntax-error',
  'missing-yield',
  'no-program',
  'no-compiler',
  'out-of-work',
  ...EXHAUSTION,
]);
const MOST_RANKS_AT_FULL_SIZE = 8;

export interface CheckOptions extends Pick<SimulateOptions, 'loadCustom' | 'calls' | 'metrics'> {
  /** The grid's columns. */
  ranks?: readonly number[] | undefined;
  /** Which of the scenario's algorithms to check; by default the first. */
  algorithm?: number | undefined;
}

export interface CheckCell {
  verdict: Verdict;
  /** A run with a warning, such as `needs-buffering`, fails too. One that is refused is skipped. */
  status: 'pass' | 'fail' | 'skip';
  problem?: Problem | undefined;
  steps: number;
  /** With `metrics`: the most that one rank sends. */
  sentBytes?: number | undefined;
  orders?: RunResult['orders'];
  /** The sentence on the first built-in collective that the run called, if it called one. */
  innerCall?: string | undefined;
  scenario: FullScenario;
}

export interface CheckReport {
  /** The labels of the rows and the rank counts of the columns. */
  cases: string[];
  ranks: number[];
  /** By row, then column; null until it has run. */
  cells: (CheckCell | null)[][];
  passed: number;
  failed: number;
  skipped: number;
  /** Some run passed, none failed, and none was cut short by a limit or left untried. */
  isPassed: boolean;
  /** False for a whole program, whose runs pass by ending. */
  checksResult: boolean;
  /** Of wildcard matches, over the runs that had a choice. */
  orders?: RunResult['orders'];
  /** The failure on the fewest ranks, in the plainest case. */
  smallestFailure?: CheckCell | undefined;
  isDone: boolean;
}

type Case = [label: string, change: (scenario: FullScenario) => Partial<Scenario>];

function patterned(pattern: CountPattern): Case[1] {
  return (scenario) => ({ count: undefined, counts: withCountPattern(scenario, pattern).counts });
}

/** C works on every value, so on many ranks the limit is lowered, and the count with it. */
function passEagerLimit({
  collective,
  algorithms,
  ranks,
  eagerBytes,
  datatype,
}: FullScenario): Partial<Scenario> {
  const isLowered = algorithms.some(isCompiled) && ranks > MOST_RANKS_AT_FULL_SIZE;
  const limit = isLowered ? Math.floor(eagerBytes / ranks) : eagerBytes;
  const blocks = COLLECTIVES[collective].sized === 'vector' ? ranks : 1;
  return { eagerBytes: limit, count: Math.ceil((limit + 1) / ELEMENT_BYTES[datatype]) * blocks };
}

/** From the plainest to the most awkward. Each differs from the first in one respect. */
function listCases({ collective, standalone, inPlace, op }: FullScenario): Case[] {
  const { sized, rooted, reduces, displaced, allowsInPlace } = COLLECTIVES[collective];
  const hasCounts = !standalone && (sized === 'counts' || sized === 'matrix');
  const unbuffered: Case = ['no buffering', () => ({ eagerBytes: 0 })];
  if (sized === 'none') return [['plain', () => ({})], unbuffered];
  const cases: (Case | false)[] = [
    [sized === 'vector' ? 'an element a rank' : 'an element a block', () => ({})],
    sized === 'vector' && ['one element', () => ({ count: 1 })],
    sized === 'vector'
      ? ['uneven count', ({ ranks }) => ({ count: 2 * ranks + 1 })]
      : ['three elements a block', () => ({ count: 3 })],
    ['no elements', () => ({ count: 0 })],
    ['past the eager limit', passEagerLimit],
    rooted && ['root 1', ({ ranks }) => ({ root: 1 % ranks })],
    rooted && ['last root', ({ ranks }) => ({ root: ranks - 1 })],
    hasCounts && ['rising counts', patterned('rising')],
    hasCounts && ['some counts zero', patterned('some zero')],
    hasCounts &&
      displaced &&
      sized === 'counts' && [
        'reversed, with gaps',
        ({ ranks }) => ({ displacements: upTo(ranks).map((rank) => 2 * (ranks - rank)) }),
      ],
    // A program need not work in place, or keep rank order, unless the scenario asks for it.
    allowsInPlace && inPlace && ['not in place', () => ({ inPlace: false })],
    reduces && op === 'noncommutative' && ['an operation that commutes', () => ({ op: 'sum' })],
  ];
  return cases.filter((item) => item !== false);
}

export function judgeRun(scenario: FullScenario, { result, selection }: Run): CheckCell {
  const { verdict, problems, warnings, steps, orders } = result;
  const problem = problems.at(0) ?? warnings.at(0);
  return {
    verdict,
    status: verdict === 'refused' ? 'skip' : problem ? 'fail' : 'pass',
    problem,
    steps,
    sentBytes: result.metrics?.sentBytes,
    orders,
    innerCall: selection?.reasons.find(({ kind }) => kind === 'inner-call')?.text,
    scenario,
  };
}

function withCell(report: CheckReport, row: number, column: number, cell: CheckCell): CheckReport {
  const { status, orders } = cell;
  return {
    ...report,
    cells: report.cells.with(row, report.cells[row].with(column, cell)),
    passed: report.passed + Number(status === 'pass'),
    failed: report.failed + Number(status === 'fail'),
    skipped: report.skipped + Number(status === 'skip'),
    ...(orders && {
      orders: {
        tried: (report.orders?.tried ?? 0) + orders.tried,
        isComplete: (report.orders?.isComplete ?? true) && orders.isComplete,
      },
    }),
    smallestFailure: report.smallestFailure ?? (status === 'fail' ? cell : undefined),
  };
}

/**
 * Runs one algorithm over many rank counts, roots and counts, fewest ranks first. It yields the grid before the
 * first run and after each; the last one yielded has `isDone`. It ends early on a fault that no case could escape.
 */
export async function* check(input: Scenario, options: CheckOptions = {}): AsyncGenerator<CheckReport, void> {
  const given = await checkScenario(input);
  const choice = given.algorithms.at(options.algorithm ?? 0);
  if (!choice)
    throw new ScenarioError(`The scenario has no algorithm number ${options.algorithm}. Count from 0.`);
  const ranks = [...new Set(options.ranks ?? CHECKED_RANKS)].toSorted((a, b) => a - b);
  const cases = listCases(given);
  const sizes = {
    count: undefined,
    counts: undefined,
    displacements: undefined,
    receiveDisplacements: undefined,
  };
  const plain = parseScenario({ ...given, ...sizes, algorithms: [choice], root: 0, overrides: undefined });

  let report: CheckReport = {
    cases: cases.map(([label]) => label),
    ranks,
    cells: cases.map(() => ranks.map(() => null)),
    passed: 0,
    failed: 0,
    skipped: 0,
    isPassed: false,
    checksResult: !(given.standalone && choice.id === CUSTOM),
    isDone: false,
  };
  grid: for (const [column, size] of ranks.entries()) {
    const resized = parseScenario({ ...withRanks(plain, size), ...sizes });
    for (const [row, [, change]] of cases.entries()) {
      yield report;
      const scenario = parseScenario({ ...resized, ...change(resized) });
      const cell = judgeRun(scenario, await runChoice(scenario, choice, options));
      report = withCell(report, row, column, cell);
      if (FATAL.has(cell.problem?.kind ?? '')) break grid;
    }
  }
  // An algorithm need not run where its own preconditions rule it out.
  const isSound = report.cells
    .flat()
    .every(
      (cell) => cell?.status === 'pass' || (cell?.status === 'skip' && cell.problem?.kind === 'precondition'),
    );
  // The grid has sizes of its own, and must not pass what fails on the scenario's. A rank made to disagree fails any algorithm.
  if (isSound && (options.ranks?.includes(given.ranks) ?? true)) {
    const scenario = { ...given, algorithms: [choice], overrides: undefined };
    const cell = judgeRun(scenario, await runChoice(scenario, choice, options));
    if (cell.status === 'fail') report = { ...report, failed: 1, smallestFailure: cell };
  }
  yield { ...report, isPassed: isSound && report.passed > 0 && report.failed === 0, isDone: true };
}
