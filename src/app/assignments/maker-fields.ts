import { CHECKED_RANKS } from '../../analysis/checked-ranks.ts';
import { datatypeInC } from '../../assignments/answer.ts';
import {
  ASSIGNMENT_FORMAT,
  FORMAT_VERSION,
  parseAssignment,
  parseRankCounts,
  type Assignment,
} from '../../assignments/assignment.ts';
import { USUAL_TOLERANCE } from '../../assignments/output.ts';
import type { Solution, SolutionRequest } from '../../assignments/solution.ts';
import { PROGRAM } from '../../collectives/collective.ts';
import type { Progress } from '../../lessons/progress.ts';
import { emptyAlgorithm } from '../../programs/c/starters.ts';
import { CUSTOM, isCompiled } from '../../scenario/choice.ts';
import { withRanks } from '../../scenario/edits.ts';
import { isProgram, type FullScenario } from '../../scenario/scenario.ts';
import { CALL_NAMES, POINT_TO_POINT } from '../../simulation/allowed-calls.ts';
import { ScenarioError } from '../../text/errors.ts';
import { quoted } from '../../text/phrases.ts';
import { parseList } from '../../text/units.ts';
import { changeProgress } from '../learn/use-progress.ts';

/* Here a scenario has one algorithm: the one on screen. */

export const STARTERS = {
  javascript: 'An empty function in JavaScript',
  c: 'An empty function in C',
  shown: 'The program on screen',
};

/** A program often assumes that its data divides evenly, so no odd count is tried unasked. */
const PROGRAM_RANKS = [2, 4, 8];
/** Sums of floats in another order differ this much. */
const FLOAT_TOLERANCE = 1e-5;
const UNCHOSEN = 'usual';

const BLANK = {
  title: '',
  text: '',
  hint: '',
  steps: '',
  bytes: '',
  rankCounts: '',
  calls: UNCHOSEN,
  starter: '',
  /** The rest are for a whole program. This is its starter. */
  code: UNCHOSEN,
  only: '',
  anyOrder: '',
  tolerance: '',
};

const TEXTS = ['title', 'text', 'hint', 'steps', 'bytes', 'code', 'only'] as const;

/** What the teacher has typed. It is saved with every key. */
export type MakerFields = typeof BLANK;

export function readFields(progress: Progress): MakerFields {
  const saved = Object.entries(BLANK).map(([name, text]) => [
    name,
    progress.savedText(`assignment.${name}`) ?? text,
  ]);
  return Object.fromEntries(saved) as MakerFields;
}

export function setFields(change: Partial<MakerFields>): void {
  changeProgress((kept) =>
    Object.entries(change).forEach(([name, text]) => kept.setText(`assignment.${name}`, text)),
  );
}

export const clearFields = (): void => setFields(BLANK);

export function fieldsOf(assignment: Assignment): MakerFields {
  const { title, text, hint, goals, rankCounts, calls, scenario, output } = assignment;
  const { steps = '', bytes = '' } = goals;
  return {
    ...BLANK,
    title,
    text,
    hint,
    steps,
    bytes,
    rankCounts: rankCounts.join(', '),
    calls: calls.join(' '),
    starter: 'shown',
    ...(output && {
      code: scenario.algorithms[0].source,
      only: output.only,
      anyOrder: output.anyOrder ? 'on' : '',
      tolerance: `${output.tolerance}`,
    }),
  };
}

/** Whether one set of fields holds a text that another would replace. */
export function wouldLose(typed: MakerFields, next: MakerFields): boolean {
  return TEXTS.some((name) => typed[name] !== BLANK[name] && typed[name] !== next[name]);
}

/** The program on screen may be the solution, so it is handed out only on request. */
export function chooseStarter(
  { starter }: MakerFields,
  { algorithms: [shown] }: FullScenario,
): keyof typeof STARTERS {
  if (starter === 'javascript' || starter === 'c' || (starter === 'shown' && shown.id === CUSTOM))
    return starter;
  return isCompiled(shown) ? 'c' : 'javascript';
}

/** Students may do as the teacher's whole program does. */
export function chooseCalls({ calls }: MakerFields, solution: Solution | undefined): readonly string[] {
  if (calls !== UNCHOSEN) return calls.split(' ').filter(Boolean);
  return solution?.callsBuiltIns ? CALL_NAMES : POINT_TO_POINT;
}

export function usualRankCounts(scenario: FullScenario): number[] {
  return isProgram(scenario)
    ? [...new Set([...PROGRAM_RANKS, scenario.ranks])].toSorted((a, b) => a - b)
    : CHECKED_RANKS;
}

function chooseRankCounts({ rankCounts }: MakerFields, scenario: FullScenario): number[] {
  return parseRankCounts(rankCounts.trim() ? parseList(rankCounts, 'rankCounts') : usualRankCounts(scenario));
}

export function usualTolerance({ algorithms: [{ source = '' }] }: FullScenario): number {
  return /\bMPI_FLOAT\b/.test(source) ? FLOAT_TOLERANCE : USUAL_TOLERANCE;
}

function chooseTolerance({ tolerance: text }: MakerFields, scenario: FullScenario): number {
  const value = text.trim() ? Number(text) : usualTolerance(scenario);
  if (value >= 0 && value < 1) return value;
  throw new ScenarioError(`The relative error must be a number below 1, such as 1e-6, not ${quoted(text)}.`);
}

const emptyScript = (name: string, fields: string): string =>
  `function* ${name}({ ${fields} }) {\n  // Write your ${name === 'main' ? 'program' : 'algorithm'} here.\n}\n`;

export function chooseCode({ code }: MakerFields, { algorithms: [{ language }] }: FullScenario): string {
  if (code !== UNCHOSEN) return code;
  if (!isCompiled({ language })) return emptyScript('main', 'rank, size, input, output, scratch, world');
  return `#include <mpi.h>
#include <${language === 'c' ? 'stdio.h' : 'iostream'}>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);

  // Write your program here.

  MPI_Finalize();
  return 0;
}
`;
}

function withStarter(fields: MakerFields, scenario: FullScenario): FullScenario {
  const { collective, algorithms, ranks } = scenario;
  if (isProgram(scenario) || collective === PROGRAM) {
    const counts = chooseRankCounts(fields, scenario);
    const first = withRanks(scenario, counts.includes(ranks) ? ranks : counts[0]);
    return { ...first, algorithms: [{ ...algorithms[0], source: chooseCode(fields, scenario) }] };
  }
  const starter = chooseStarter(fields, scenario);
  if (starter === 'shown') return scenario;
  const source =
    starter === 'c'
      ? emptyAlgorithm(collective)
      : emptyScript(collective, 'rank, size, root, input, output, scratch');
  const own = starter === 'c' && { language: starter };
  const datatype = starter === 'c' ? datatypeInC(scenario) : scenario.datatype;
  return { ...scenario, standalone: false, datatype, algorithms: [{ id: CUSTOM, ...own, source }] };
}

/** How the whole program on screen is to be run. Throws a `ScenarioError` for a field that is wrong. */
export function buildSolutionRequest(fields: MakerFields, scenario: FullScenario): SolutionRequest {
  if (chooseCode(fields, scenario).trim() === scenario.algorithms[0].source?.trim())
    throw new ScenarioError(
      'The starter code is the program on screen. Put your solution on screen, and leave only its beginning as the starter code.',
    );
  return {
    scenario,
    rankCounts: chooseRankCounts(fields, scenario),
    only: fields.only.trim(),
    anyOrder: fields.anyOrder !== '',
    tolerance: chooseTolerance(fields, scenario),
  };
}

/** Throws a `ScenarioError` that says what is missing or wrong. */
export function buildAssignment(
  fields: MakerFields,
  scenario: FullScenario,
  solution?: Solution,
): Assignment {
  const { title, text, hint, steps, bytes } = fields;
  return parseAssignment({
    format: ASSIGNMENT_FORMAT,
    version: FORMAT_VERSION,
    title,
    text,
    hint,
    scenario: withStarter(fields, scenario),
    calls: chooseCalls(fields, solution),
    goals: { ...(steps.trim() && { steps: steps.trim() }), ...(bytes.trim() && { bytes: bytes.trim() }) },
    rankCounts: chooseRankCounts(fields, scenario),
    output: solution?.output,
  });
}
