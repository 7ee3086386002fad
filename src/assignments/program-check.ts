import { FATAL, judgeRun, type CheckReport } from '../analysis/check.ts';
import type { Problem } from '../engine/index.ts';
import { withRanks } from '../scenario/edits.ts';
import { runChoice } from '../simulation/simulate.ts';
import { withAnswer, type Answer } from './answer.ts';
import type { Assignment } from './assignment.ts';
import { survivesGarbage } from './garbled-runs.ts';
import { findOutputFault, type ExpectedOutput } from './output.ts';

const CONSTANT_OUTPUT: Problem = {
  kind: 'wrong-output',
  message:
    'The output is right, but stays the same when the messages hold other data. Work it out from what the ranks receive.',
  ranks: [],
};

/** Like `check`, for a whole program: its one case is the teacher's scenario, and it must end as the teacher's did. */
export async function* checkProgram(
  assignment: Assignment,
  answer: Answer,
  output: ExpectedOutput,
): AsyncGenerator<Pick<CheckReport, 'ranks' | 'cases' | 'cells' | 'isDone'>, void> {
  const { rankCounts, calls } = assignment;
  const row: CheckReport['cells'][number] = rankCounts.map(() => null);
  const report = { ranks: rankCounts, cases: ['as given'], cells: [row] };
  for (const [column, ranks] of rankCounts.entries()) {
    yield { ...report, isDone: false };
    const scenario = withAnswer(assignment, answer, withRanks(assignment.scenario, ranks));
    const [expected] = output.runs.filter((run) => run.ranks === ranks);
    const run = await runChoice(scenario, scenario.algorithms[0], {
      calls,
      metrics: true,
      judgeEnding: (ending) => findOutputFault(output, expected, ending),
    });
    const cell = judgeRun(scenario, run);
    const isConstant =
      cell.status === 'pass' &&
      expected.usesMessages &&
      (await survivesGarbage(scenario, run.result, output, expected));
    row[column] = isConstant ? { ...cell, verdict: 'wrong', status: 'fail', problem: CONSTANT_OUTPUT } : cell;
    if (FATAL.has(cell.problem?.kind ?? '')) break;
  }
  yield { ...report, isDone: true };
}
