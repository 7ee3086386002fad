import { LIMITS, type Problem } from '../engine/index.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import type { Ending } from '../simulation/result.ts';
import { runChoice, type RunResult } from '../simulation/simulate.ts';
import { findOutputFault, judgedLines, lacksNumber, type ExpectedRun, type OutputRules } from './output.ts';

/* Students see the expected output, and could just print it. But a true result changes with the data that is received. */

/** In any type these make zero, a huge number and a hugely negative one, so one of them changes even a minimum or a maximum. */
const GARBAGE_BYTES = [0x00, 0x7f, 0xfe];
/** On garbage a program may never end, so it is stopped once it has sent far more than usual. */
const MOST_GROWTH = { factor: 4, messages: 1000 };

/**
 * What first goes wrong in a C program when the ranks that print receive garbage. `usual` is its run on true data.
 * The other ranks are spared, so that they still get their tasks.
 */
async function findGarbledFault(
  scenario: FullScenario,
  usual: RunResult,
  { only }: OutputRules,
  judgeEnding: (ending: Ending) => Problem | undefined,
): Promise<Problem | undefined> {
  const lines = judgedLines(usual, scenario.ranks, only);
  const ranks = new Set([...lines.keys()].filter((rank) => lines[rank].length > 0));
  const messages = Math.min(LIMITS.messages, MOST_GROWTH.factor * usual.messages + MOST_GROWTH.messages);
  for (const byte of GARBAGE_BYTES) {
    const { result } = await runChoice(scenario, scenario.algorithms[0], {
      garbling: { ranks, byte },
      limits: { ...LIMITS, messages },
      judgeEnding,
    });
    if (result.problems.length > 0) return result.problems[0];
  }
  return undefined;
}

type GarbledTest = (
  scenario: FullScenario,
  usual: RunResult,
  rules: OutputRules,
  expected: ExpectedRun,
) => Promise<boolean>;

/** For the teacher's program. A yes or a no is not enough, since a right answer may know it without any message. */
export const garbageChangesNumbers: GarbledTest = async (scenario, usual, rules, expected) => {
  const fault = await findGarbledFault(scenario, usual, rules, (ending) =>
    lacksNumber(rules, expected, ending) ? findOutputFault(rules, expected, ending) : undefined,
  );
  return fault?.kind === 'wrong-output';
};

/** For a student's program: whether it still prints the expected lines. */
export const survivesGarbage: GarbledTest = async (scenario, usual, rules, expected) =>
  !(await findGarbledFault(scenario, usual, rules, (ending) => findOutputFault(rules, expected, ending)));
