import { FATAL, judgeRun, type CheckReport } from '../analysis/check.ts';
import { withRanks } from '../scenario/edits.ts';
import { runChoice } from '../simulation/simulate.ts';
import { withAnswer, type Answer } from './answer.ts';
import type { Assignment } from './assignment.ts';
import { findOutputFault, type ExpectedOutput } from './output.ts';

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
    row[column] = judgeRun(scenario, run);
    if (FATAL.has(row[column].problem?.kind ?? '')) break;
  }
  yield { ...report, isDone: true };
}
