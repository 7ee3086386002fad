import * as z from 'zod/mini';
import { COLLECTIVES } from '../collectives/index.ts';
import { CUSTOM, fileLanguage } from '../scenario/choice.ts';
import { parseScenario } from '../scenario/parse.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { checkAgainst, isRecord, listSchema, must, nameSchema, record, whole } from '../text/validation.ts';
import { CALL_NAMES, POINT_TO_POINT, type CallName } from '../simulation/allowed-calls.ts';
import { CHECKED_RANKS } from '../analysis/checked-ranks.ts';
import { ScenarioError } from '../text/errors.ts';
import { counted, grouped, quoted } from '../text/phrases.ts';
import { evaluateFormula } from './formula.ts';
import { USUAL_TOLERANCE, type ExpectedOutput } from './output.ts';

export const ASSIGNMENT_FORMAT = 'collex-assignment';
export const FORMAT_VERSION = 1;
export const LONGEST_TITLE = 100;
export const LONGEST_TEXT = 10_000;
export const MOST_LINES = 500;
const MOST_RANKS = 256;
const MOST_RANK_COUNTS = 32;

/** Formulas for the most steps of a run, and the most bytes that one rank sends. */
export interface Goals {
  steps?: string | undefined;
  bytes?: string | undefined;
}

export interface Assignment {
  format: typeof ASSIGNMENT_FORMAT;
  version: typeof FORMAT_VERSION;
  title: string;
  text: string;
  hint: string;
  /** Its one algorithm is the program to start from. */
  scenario: FullScenario;
  calls: CallName[];
  goals: Goals;
  rankCounts: number[];
  /** Of a whole program, and only of one. */
  output?: ExpectedOutput;
}

export const textSchema = (longest: number): z.ZodMiniString =>
  z
    .string(must('a text in quotes'))
    .check(z.maxLength(longest, `must have at most ${grouped(longest)} characters`));

const goal = z.optional(
  z.pipe(z.union([z.string(), z.number()], must('a formula in quotes')), z.transform(String)),
);

const RANK_COUNTS = listSchema(whole(1), 'a list of numbers').check(
  z.refine(
    (counts) => counts.length > 0 && counts.length <= MOST_RANK_COUNTS && Math.max(...counts) <= MOST_RANKS,
    `must give 1 to ${MOST_RANK_COUNTS} numbers of ranks, each at most ${MOST_RANKS}`,
  ),
);

const flag = z._default(z.boolean(must('true or false')), false);
const textsByRank = listSchema(
  listSchema(z.string(must('a text in quotes')), 'a list of texts'),
  'a list for each rank',
);

const OUTPUT = record({
  only: z._default(textSchema(LONGEST_TITLE), ''),
  anyOrder: flag,
  tolerance: z._default(
    z
      .number(must('a number, such as 1e-6'))
      .check(z.refine((value) => value >= 0 && value < 1, 'must be at least 0 and below 1, such as 1e-6')),
    USUAL_TOLERANCE,
  ),
  runs: listSchema(
    record({
      ranks: whole(1),
      printed: textsByRank,
      held: z.optional(textsByRank),
      sendsData: flag,
      usesMessages: flag,
    }),
    'a list of runs',
  ),
});

const SCHEMA = record({
  format: z.literal(ASSIGNMENT_FORMAT, must(quoted(ASSIGNMENT_FORMAT))),
  version: z.literal(FORMAT_VERSION, must(`${FORMAT_VERSION}`)),
  title: textSchema(LONGEST_TITLE).check(
    z.refine((title) => title.trim() !== '', 'is empty. Give the assignment a title'),
  ),
  text: z.optional(textSchema(LONGEST_TEXT)),
  hint: z.optional(textSchema(LONGEST_TEXT)),
  scenario: z.custom(isRecord, must('a scenario')),
  calls: z.optional(
    listSchema(nameSchema(CALL_NAMES), 'a list of calls').check(
      z.minLength(1, 'must allow at least one call'),
    ),
  ),
  goals: z.optional(record({ steps: goal, bytes: goal })),
  rankCounts: z.optional(RANK_COUNTS),
  output: z.optional(OUTPUT),
});

export function requireKnownFormat(written: unknown, what: string): void {
  if (isRecord(written) && typeof written.version === 'number' && written.version > FORMAT_VERSION)
    throw new ScenarioError(
      `This ${what} is in version ${written.version} of the format, and this release reads up to version ${FORMAT_VERSION}. Open it in a newer release.`,
    );
}

export function parseRankCounts(written: number[]): number[] {
  const { rankCounts } = checkAgainst(
    record({ rankCounts: RANK_COUNTS }),
    { rankCounts: written },
    'An assignment',
  );
  return [...new Set(rankCounts)].toSorted((a, b) => a - b);
}

function parseSetting(written: unknown): FullScenario {
  const scenario = parseScenario(written);
  if (scenario.algorithms.length > 1 || scenario.algorithms[0].id !== CUSTOM)
    throw new ScenarioError(
      `An assignment’s scenario has one algorithm, the starter code: {"id": "${CUSTOM}", "source": "…"}.`,
    );
  const other = Object.keys(scenario.algorithms[0].files ?? {}).find(
    (name) => fileLanguage(name) !== 'javascript',
  );
  if (other !== undefined)
    throw new ScenarioError(
      `An assignment has one source file, besides headers and data. Put ${quoted(other)} into the main one.`,
    );
  return scenario;
}

function checkOutput({ output, rankCounts, scenario: { standalone = false } }: Assignment): void {
  if (standalone !== (output !== undefined))
    throw new ScenarioError(
      standalone
        ? 'A whole program is marked by its output, and this assignment has none. Make it in the page, from your own solution.'
        : 'Only a whole program is marked by its output. Leave out output.',
    );
  const lacking = rankCounts.find(
    (count) => output && output.runs.find(({ ranks }) => ranks === count)?.printed.length !== count,
  );
  if (lacking)
    throw new ScenarioError(
      `output has no run on ${counted(lacking, 'rank')} with a list of lines for each.`,
    );
}

function checkGoals({ goals, rankCounts, scenario: { collective, standalone } }: Assignment): void {
  if (goals.bytes !== undefined && COLLECTIVES[collective].sized === 'none')
    throw new ScenarioError(`A ${collective} has no data. Leave out the goal for bytes.`);
  for (const [name, text] of Object.entries(goals))
    for (const p of text === undefined ? [] : rankCounts) {
      const value = evaluateFormula(text, { p, n: standalone ? undefined : p * 2 ** 20 }, name);
      if (!(Number.isFinite(value) && value >= 0))
        throw new ScenarioError(
          `The goal for ${name}, ${quoted(text)}, is ${value < 0 ? 'negative' : 'no number'} on ${counted(p, 'rank')}. Change it, or the numbers of ranks.`,
        );
    }
}

/** Checks an assignment and fills in its defaults. Throws a `ScenarioError` that says what is wrong. */
export function parseAssignment(written: unknown): Assignment {
  requireKnownFormat(written, 'assignment');
  const given = checkAgainst(SCHEMA, written, 'An assignment');
  const { format, version, text = '', hint = '', calls = POINT_TO_POINT, goals = {} } = given;
  const { output, rankCounts = output?.runs.map(({ ranks }) => ranks) ?? CHECKED_RANKS } = given;
  const assignment: Assignment = {
    format,
    version,
    title: given.title.trim(),
    text,
    hint,
    scenario: parseSetting(given.scenario),
    calls: CALL_NAMES.filter((name) => calls.some((allowed) => allowed === name)),
    goals,
    rankCounts: parseRankCounts(rankCounts),
    ...(output && { output }),
  };
  checkOutput(assignment);
  checkGoals(assignment);
  return assignment;
}
