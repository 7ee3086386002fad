import { withRanks } from '../scenario/edits.ts';
import { isCompiled } from '../scenario/choice.ts';
import { parseScenario } from '../scenario/parse.ts';
import { buildPlan, type FullScenario } from '../scenario/scenario.ts';
import { SANDBOX_LIMITS } from '../programs/javascript/limits.ts';
import { MOST_OUTPUTS } from '../simulation/result.ts';
import { runChoice, type Run, type RunResult } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { counted } from '../text/phrases.ts';
import { withNumbers } from './answer.ts';
import { MOST_LINES } from './assignment.ts';
import { garbageChangesNumbers } from './garbled-runs.ts';
import {
  blankDifferences,
  findOutputFault,
  holdsData,
  judgedLines,
  type ExpectedOutput,
  type ExpectedRun,
  type OutputRules,
} from './output.ts';

/** On this network every time that a program measures comes out differently. */
const SLOW_NETWORK = { alpha: 123.456789 };

export interface SolutionRequest extends OutputRules {
  /** Its one algorithm is the teacher's own program. */
  scenario: FullScenario;
  rankCounts: number[];
}

export interface Solution {
  output: ExpectedOutput;
  callsBuiltIns: boolean;
}

function requireJudgeable(scenario: FullScenario, { printed = [] }: RunResult): void {
  if (isCompiled(scenario.algorithms[0])) return;
  const { printedLines, textCharacters } = SANDBOX_LIMITS;
  if (printed.length >= printedLines || printed.some(({ text }) => text.length >= textCharacters))
    throw new ScenarioError(
      `Only ${printedLines} lines of ${textCharacters} characters are kept. Print less.`,
    );
  const plan = buildPlan(scenario);
  const { ranks, elements } = MOST_OUTPUTS;
  if (scenario.ranks > ranks || [0, scenario.root].some((rank) => plan.rank(rank).output.count > elements))
    throw new ScenarioError(
      `Output buffers are judged up to ${elements} elements and ${ranks} ranks. Lower the count or the ranks.`,
    );
}

async function recordRun(scenario: FullScenario, only: string): Promise<[ExpectedRun, Run]> {
  const { ranks, algorithms } = scenario;
  const run = await runChoice(scenario, algorithms[0]);
  const { result } = run;
  const problem = result.problems.at(0) ?? result.warnings.at(0);
  if (problem)
    throw new ScenarioError(
      `The program on screen has a fault on ${counted(ranks, 'rank')}: ${problem.message}`,
    );
  requireJudgeable(scenario, result);
  const lines = judgedLines(result, ranks, only);
  if (lines.flat().length > MOST_LINES)
    throw new ScenarioError(
      `On ${counted(ranks, 'rank')} the program prints more than ${MOST_LINES} lines. Print less, or judge only some lines.`,
    );
  const slow = await runChoice(parseScenario({ ...scenario, network: SLOW_NETWORK }), algorithms[0]);
  const slowLines = judgedLines(slow.result, ranks, only);
  const printed = lines.map((own, rank) =>
    own.map((line, at) => blankDifferences(line, slowLines[rank].at(at) ?? line)),
  );
  const held = isCompiled(algorithms[0]) ? undefined : result.outputs?.map(({ exact }) => exact);
  return [{ ranks, printed, ...(held?.some(holdsData) && { held }), sendsData: result.bytes > 0 }, run];
}

/** Why the teacher's own program does not match its run in every order of its wildcards, if it does not. */
async function findOrderFault(
  scenario: FullScenario,
  rules: OutputRules,
  run: ExpectedRun,
): Promise<string | undefined> {
  const { result } = await runChoice(scenario, scenario.algorithms[0], {
    judgeEnding: (ending) => findOutputFault(rules, run, ending),
  });
  return result.problems.at(0)?.message;
}

/** Runs the teacher's whole program, for what the students' must match. Rejects with a `ScenarioError`. */
export async function recordSolution({
  scenario: given,
  rankCounts,
  ...rules
}: SolutionRequest): Promise<Solution> {
  const output: ExpectedOutput = { ...rules, runs: [] };
  const solution = { output, callsBuiltIns: false };
  let largest: [FullScenario, RunResult, ExpectedRun] | undefined;
  for (const ranks of rankCounts) {
    const scenario = withNumbers(withRanks(given, ranks), given);
    const [run, { result, selection }] = await recordRun(scenario, rules.only);
    output.runs.push(run);
    solution.callsBuiltIns ||= selection?.reasons.some(({ kind }) => kind === 'inner-call') ?? false;
    if (ranks === Math.max(...rankCounts)) largest = [scenario, result, run];
    if (!result.orders || !(await findOrderFault(scenario, output, run))) continue;
    output.anyOrder = true;
    const fault = await findOrderFault(scenario, output, run);
    if (fault)
      throw new ScenarioError(
        `On ${counted(ranks, 'rank')} the program’s output varies from run to run. Judge only the lines that do not. ${fault}`,
      );
  }
  // Only now is it known whether the order of the lines counts. On few ranks, one may hold the answer from the start.
  if (largest && isCompiled(given.algorithms[0])) {
    const [scenario, usual, run] = largest;
    run.usesMessages = run.sendsData && (await garbageChangesNumbers(scenario, usual, output, run));
  }
  if (output.runs.every(({ printed, held }) => !held && printed.flat().length === 0))
    throw new ScenarioError(
      rules.only
        ? 'The program on screen prints no line with that text.'
        : 'The program on screen prints nothing, so there is nothing to judge. Let it print its result.',
    );
  return solution;
}
