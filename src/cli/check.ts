import type { Command } from 'commander';
import { summarizeCheck } from '../analysis/check-summary.ts';
import { check, type CheckCell, type CheckReport } from '../analysis/check.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { programName } from '../scenario/declarations.ts';
import { writeFields } from '../scenario/links/fields.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { POINT_TO_POINT } from '../simulation/allowed-calls.ts';
import { counted } from '../text/phrases.ts';
import { eachScenario, listOption, scenarioCommand, standInRanks, type Options } from './scenario-command.ts';
import { NOT_CORRECT, print, raiseExitCode, table } from './terminal.ts';

const MARKS = { pass: 'ok', fail: 'FAIL', skip: '-' };

function describeFailure({ scenario, verdict, problem }: CheckCell, given: FullScenario): string[] {
  const { ranks, count, counts, displacements, root } = writeFields(scenario);
  const eager = (COLLECTIVES[scenario.collective].sized === 'none' ||
    scenario.eagerBytes !== given.eagerBytes) && {
    'eager-bytes': `${scenario.eagerBytes}`,
  };
  const op = scenario.op === given.op ? undefined : scenario.op;
  const flags = Object.entries({ ranks, count, counts, displacements, root, op, ...eager })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name} ${value?.includes(';') ? `'${value}'` : value}`);
  if (given.inPlace && !scenario.inPlace) flags.push('and no --in-place');
  return [`The smallest failure: ${flags.join(' ')}`, `${verdict} (${problem?.kind}): ${problem?.message}`];
}

function checkReport(id: string, report: CheckReport, given: FullScenario): string {
  const { cases, ranks, cells, passed, failed, skipped, checksResult, isPassed, smallestFailure } = report;
  const [headline, ...notes] = summarizeCheck(report);
  const isPlain = failed > 0 || (isPassed && checksResult);
  const tally = `${counted(passed, 'run')} ${checksResult ? 'passed' : 'ended'}, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
  const rows = cells.map((row, index) => [
    cases[index],
    ...row.map((cell) => (cell ? MARKS[cell.status] : '')),
  ]);
  return [
    `${id}: ${isPlain ? tally : headline}`,
    table([['ranks', ...ranks.map(String)], ...rows], 1),
    ...notes,
    ...(smallestFailure ? describeFailure(smallestFailure, given) : []),
  ].join('\n');
}

/** Checks each of a scenario's algorithms, and says whether all passed. */
async function printChecks(scenario: FullScenario, options: Options): Promise<boolean> {
  const { json, pointToPointOnly } = options;
  const ranks = listOption(options, 'rankCounts');
  const calls = pointToPointOnly ? POINT_TO_POINT : undefined;
  const reports: CheckReport[] = [];
  for (const algorithm of scenario.algorithms.keys())
    for await (const report of check(scenario, { algorithm, ranks, calls }))
      if (report.isDone) reports.push(report);

  const ids = scenario.algorithms.map(({ id }) => id);
  const names = scenario.algorithms.map(programName);
  const checks = reports.map(({ cells, isDone: _isDone, ...report }, index) => ({
    algorithm: ids[index],
    name: names[index],
    ...report,
    cells: cells.map((row) => row.map((cell) => cell?.status ?? null)),
  }));
  print(
    json
      ? JSON.stringify({ checks })
      : reports
          .map((report, index) => checkReport(names[index] ?? ids[index], report, scenario))
          .join('\n\n'),
  );
  return reports.every(({ isPassed }) => isPassed);
}

export function addCheck(program: Command): void {
  scenarioCommand(program, 'check', 'run each algorithm over many rank counts, roots and counts')
    .option('--rank-counts <list>', 'the numbers of ranks to try')
    .option('--point-to-point-only', 'fail a program that calls a built-in collective or split')
    .option('--json', 'print one JSON line for each scenario')
    .hook('preAction', standInRanks(1))
    .action(
      eachScenario(async ({ scenario }, options) => {
        if (!(await printChecks(scenario, options))) raiseExitCode(NOT_CORRECT);
      }),
    );
}
