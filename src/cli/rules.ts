import type { Command } from 'commander';
import { MAP_RANKS } from '../analysis/sweep/axes.ts';
import { planSweep } from '../analysis/sweep/plan.ts';
import { tuningRequest } from '../analysis/tuning/tuning.ts';
import { writeRules } from '../formats/openmpi-rules.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import {
  eachScenario,
  listOption,
  scenarioCommand,
  standInAlgorithm,
  standInRanks,
  type Options,
} from './scenario-command.ts';
import { print } from './terminal.ts';

function withRulesFlags(command: Command): Command {
  return command
    .option('--sizes <list>', 'the sizes to try, in bytes, such as 8,1k,1M')
    .option('--rank-counts <list>', 'the numbers of ranks to write rules for')
    .option('--reorder', 'allow rules that are wrong or slow for an operation that does not commute')
    .hook('preAction', standInAlgorithm)
    .hook('preAction', standInRanks(Math.max(...MAP_RANKS)));
}

async function printTunedRules(scenario: FullScenario, options: Options): Promise<void> {
  const [sizes, ranks] = ['sizes', 'rankCounts'].map((name) => listOption(options, name));
  const plan = await planSweep({ ...(await tuningRequest(scenario)), sizes, ranks });
  print((await writeRules(plan, [], { reorder: Boolean(options.reorder) })).text.trimEnd());
}

export function addRules(program: Command): void {
  withRulesFlags(
    scenarioCommand(program, 'rules', 'write an Open MPI rules file of the fastest algorithms'),
  ).action(eachScenario(({ scenario }, options) => printTunedRules(scenario, options)));
}
