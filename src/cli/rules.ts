import { sum } from 'd3-array';
import type { Command } from 'commander';
import { MAP_RANKS } from '../analysis/sweep/axes.ts';
import { planSweep } from '../analysis/sweep/plan.ts';
import { sweep, type SweepPoint } from '../analysis/sweep/sweep.ts';
import { tuningRequest } from '../analysis/tuning/tuning.ts';
import { writeRules } from '../formats/openmpi-rules.ts';
import type { RulesFile } from '../libraries/openmpi/rules/file.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { counted } from '../text/phrases.ts';
import { parseList } from '../text/units.ts';
import { standInAlgorithm } from './compare.ts';
import { eachScenario, scenarioCommand, type Options } from './scenario-command.ts';
import { print } from './terminal.ts';

/** The sweep has rank counts of its own, so none need be given. */
function standInRanks(command: Command): void {
  const { ranks, counts } = command.opts<Options>();
  if (ranks === undefined && counts === undefined && command.args.length === 0)
    command.setOptionValue('ranks', String(Math.max(...MAP_RANKS)));
}

function withRulesFlags(command: Command): Command {
  return command
    .option('--sizes <list>', 'the sizes to try, in bytes, such as 8,1k,1M')
    .option('--rank-counts <list>', 'the numbers of ranks to write rules for')
    .option('--reorder', 'allow rules that are wrong or slow for an operation that does not commute')
    .hook('preAction', standInAlgorithm)
    .hook('preAction', standInRanks);
}

async function printTunedRules(scenario: FullScenario, options: Options): Promise<void> {
  const list = (name: string): number[] | undefined =>
    options[name] === undefined ? undefined : parseList(String(options[name]), name);
  const request = await tuningRequest(scenario);
  const plan = await planSweep({ ...request, sizes: list('sizes'), ranks: list('rankCounts') });
  const points: SweepPoint[] = [];
  for await (const point of sweep(plan)) points.push(point);
  print((await writeRules(plan, points, { reorder: Boolean(options.reorder) })).text.trimEnd());
}

export function printRules(file: RulesFile, { json }: Options): void {
  const contents = file.collectives.map(({ id, collective, blocks }) => {
    const rules = sum(blocks, (block) => block.rules.length);
    return `${collective ?? `id ${id}`}: ${counted(rules, 'rule')} for ${counted(blocks.length, 'communicator size')}`;
  });
  const warnings = file.warnings.map(({ line, message }) => `Line ${line}: ${message}`);
  print(
    json
      ? JSON.stringify({ format: 'openmpi-rules', series: [], ...file })
      : [`Open MPI rules, version ${file.version}`, ...contents, ...warnings].join('\n'),
  );
}

export function addRules(program: Command): void {
  withRulesFlags(
    scenarioCommand(program, 'rules', 'write an Open MPI rules file of the fastest algorithms'),
  ).action(eachScenario(({ scenario }, options) => printTunedRules(scenario, options)));
}
