import { check, type CheckCell, type CheckReport } from '../analysis/check.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { LANGUAGES } from '../programs/languages.ts';
import { isCompiled } from '../scenario/choice.ts';
import { buildPlan, type FullScenario } from '../scenario/scenario.ts';
import { counted } from '../text/phrases.ts';
import { withAnswer, type Answer } from './answer.ts';
import type { Assignment, Goals } from './assignment.ts';
import { evaluateFormula } from './formula.ts';
import { checkProgram } from './program-check.ts';

/** Rounding must not lift 2.0000000000000004 to 3. */
const SLACK = 1e-12;

export interface Measured {
  value: number;
  goal: number | undefined;
}

export interface Marking {
  result: 'passed' | 'misses goal' | 'wrong' | 'forbidden call' | 'not marked';
  /** Of all cases: how many are correct, and how many of those also meet the goals. */
  cases: number;
  correct: number;
  met: number;
  /** In the plainest case on the most ranks, if that is correct. */
  steps?: Measured | undefined;
  bytes?: Measured | undefined;
  /** The smallest case that shows what is wrong. */
  shortfall?: { message: string; scenario: FullScenario } | undefined;
}

export type MarkingProgress = { done: number; cases: number };

interface JudgedCase extends CheckCell {
  where: string;
  measured: Record<keyof Goals, Measured>;
}

/** Cost formulas assume equal blocks, so no other case is held to a goal for bytes. */
function hasEqualBlocks({ collective, count = 0, counts, ranks, standalone }: FullScenario): boolean {
  if (standalone) return true;
  return !counts && count > 0 && (COLLECTIVES[collective].sized !== 'vector' || count % ranks === 0);
}

function measure(goals: Goals, { scenario, steps, sentBytes = 0 }: CheckCell): JudgedCase['measured'] {
  const { vectorBytes } = buildPlan(scenario).meaning;
  const most = (name: keyof Goals): number | undefined => {
    const text = goals[name];
    if (text === undefined) return undefined;
    const value = evaluateFormula(text, { p: scenario.ranks, n: vectorBytes }, name);
    return Math.max(0, Math.ceil(value * (1 - SLACK)));
  };
  return {
    steps: { value: steps, goal: most('steps') },
    bytes: { value: sentBytes, goal: hasEqualBlocks(scenario) ? most('bytes') : undefined },
  };
}

function describeMiss({ where, measured: { steps, bytes } }: JudgedCase): string | undefined {
  if (steps.goal !== undefined && !(steps.value <= steps.goal))
    return `It is correct, but too slow. ${where} it takes ${counted(steps.value, 'step')}, and the goal is ${steps.goal}.`;
  if (bytes.goal !== undefined && !(bytes.value <= bytes.goal))
    return `It is correct, but sends too much. ${where} a rank sends ${counted(bytes.value, 'byte')}, and the goal is ${counted(bytes.goal, 'byte')}.`;
  return undefined;
}

function describeFault({ where, problem }: Omit<JudgedCase, 'measured'>): string {
  if (problem?.kind === 'precondition')
    return `${where}: The assignment asks for this number of ranks too, but the program’s @requires rules it out.`;
  return `${where}: ${problem?.message}`;
}

/** The last two say nothing against the program. */
const RESULTS: Partial<Record<string, Marking['result']>> = {
  'forbidden-call': 'forbidden call',
  'no-compiler': 'not marked',
  limit: 'not marked',
};

function judge(
  { goals }: Assignment,
  report: Pick<CheckReport, 'ranks' | 'cases' | 'cells' | 'smallestFailure'>,
): Marking {
  const cases = report.ranks.flatMap((ranks, column) =>
    report.cases.flatMap((label, row): JudgedCase[] => {
      const cell = report.cells[row][column];
      const where = `On ${counted(ranks, 'rank')}${row > 0 ? ` (${label})` : ''}`;
      return cell ? [{ ...cell, where, measured: measure(goals, cell) }] : [];
    }),
  );
  const correct = cases.filter(({ status }) => status === 'pass');
  const largest = correct.find(({ scenario }) => scenario === report.cells[0].at(-1)?.scenario);
  const tally = {
    cases: report.cells.flat().length,
    correct: correct.length,
    met: correct.filter((each) => !describeMiss(each)).length,
    ...largest?.measured,
  };
  const faulty =
    cases.find(({ problem }) => problem?.kind === 'forbidden-call') ??
    cases.find(({ status }) => status !== 'pass') ??
    (report.smallestFailure && { ...report.smallestFailure, where: 'In the assignment’s own scenario' });
  if (faulty) {
    const result = RESULTS[faulty.problem?.kind ?? ''] ?? 'wrong';
    return { result, ...tally, shortfall: { message: describeFault(faulty), scenario: faulty.scenario } };
  }
  for (const each of cases) {
    const message = describeMiss(each);
    if (message) return { result: 'misses goal', ...tally, shortfall: { message, scenario: each.scenario } };
  }
  return { result: 'passed', ...tally };
}

interface MarkingOptions {
  onProgress?: (progress: MarkingProgress) => void;
  /** For a student, who needs one fault at once, and no count of them. */
  stopsAtFault?: boolean;
}

/** Checks an answer under the assignment's own settings. */
export async function markAnswer(
  assignment: Assignment,
  answer: Answer,
  { onProgress, stopsAtFault }: MarkingOptions = {},
): Promise<Marking> {
  const { scenario: own, rankCounts: ranks, calls, output } = assignment;
  const scenario = withAnswer(assignment, answer);
  if (output && isCompiled(scenario.algorithms[0]) !== isCompiled(own.algorithms[0])) {
    const message = `This assignment asks for a program in ${LANGUAGES[own.algorithms[0].language ?? 'javascript']}.`;
    return { result: 'wrong', cases: ranks.length, correct: 0, met: 0, shortfall: { message, scenario } };
  }
  const reports = output
    ? checkProgram(assignment, answer, output)
    : check(scenario, { ranks, calls, metrics: true });
  for await (const report of reports) {
    const cells = report.cells.flat();
    const done = cells.filter(Boolean).length;
    const hasFault = cells.some((cell) => cell && cell.status !== 'pass');
    // A run past a limit takes seconds, and so would the larger ones.
    const isHopeless = cells.some((cell) => cell?.problem?.kind === 'limit');
    if (report.isDone || isHopeless || (stopsAtFault && hasFault)) return judge(assignment, report);
    onProgress?.({ done, cases: cells.length });
  }
  throw new Error('A check ended without its last report');
}
