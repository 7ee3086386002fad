import type { Command } from 'commander';
import { delegate } from '../programs/c/delegate.ts';
import { isCompiled } from '../scenario/choice.ts';
import { runScenario } from '../simulation/simulate.ts';
import { runReport } from './report.ts';
import { eachScenario, noteVerdicts, scenarioCommand } from './scenario-command.ts';
import { print } from './terminal.ts';

export function addRun(program: Command): void {
  scenarioCommand(program, 'run', 'run, verify and time each algorithm')
    .option('--json', 'print one JSON line for each scenario')
    .option('--sends', 'include each rank’s sends')
    .option('--metrics', 'with --json, include bandwidths, memory and the critical path’s split')
    .action(
      eachScenario(async ({ scenario, place }, { json, sends, metrics }) => {
        delegate.hasOneSource = !place && scenario.algorithms.filter(isCompiled).length === 1;
        const simulation = await runScenario(scenario, { sends: sends === true, metrics: metrics === true });
        noteVerdicts(simulation.runs);
        print(json ? JSON.stringify(simulation) : runReport(scenario, simulation.runs) + (place ? '\n' : ''));
      }),
    );
}
