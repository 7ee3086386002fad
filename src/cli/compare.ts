import { Option, type Command } from 'commander';
import { rankAll, ranked, type Entrant } from '../analysis/ranking.ts';
import { choiceLabel } from '../scenario/titles.ts';
import { DEFAULT_MOST_MESSAGES, planSweep, SWEEP_KINDS } from '../analysis/sweep/plan.ts';
import { sweep, type SweepPoint } from '../analysis/sweep/sweep.ts';
import { whyWinnerWins } from '../analysis/winner.ts';
import { sweepCsv, sweepDocument } from '../formats/sweep-table.ts';
import { SEGMENT_KINDS } from '../network/critical-path.ts';
import { ELEMENT_BYTES, type FullScenario } from '../scenario/scenario.ts';
import { boundsOf, type Metrics } from '../simulation/metrics.ts';
import { formatBytes, grouped } from '../text/phrases.ts';
import { formatRate, formatSeconds, parseAmount } from '../text/units.ts';
import {
  eachScenario,
  listOption,
  noteVerdicts,
  scenarioCommand,
  standInAlgorithm,
  type Options,
} from './scenario-command.ts';
import { complain, print, table } from './terminal.ts';

/* The commands that set many runs side by side. */

const LIBRARIES_FLAG = [
  '--libraries <prefixes>',
  'also run every name of these, such as openmpi,mpich',
] as const;

function optionText(option: Options[string]): string | undefined {
  return typeof option === 'string' ? option : undefined;
}

function withRankFlags(command: Command): Command {
  return command
    .option(...LIBRARIES_FLAG)
    .option('--json', 'print one JSON line for each scenario')
    .hook('preAction', standInAlgorithm);
}

function withSweepFlags(command: Command): Command {
  const kinds =
    'time by size, ranks or segment size; the winner, or a library’s pick, by ranks and size; all libraries by size';
  return command
    .addOption(new Option('--kind <name>', kinds).choices(SWEEP_KINDS).default('size'))
    .option('--sizes <list>', 'the sizes to try, in bytes, such as 8,1k,1M')
    .option('--rank-counts <list>', 'the numbers of ranks to try')
    .option('--segments <list>', 'the segment sizes to try, in bytes')
    .option('--all', 'run every textbook algorithm, as the two maps do')
    .option('--no-all', 'run only the given algorithms')
    .option(...LIBRARIES_FLAG)
    .option('--selector <id>', 'whose picks a library sweep shows, such as mpich:auto')
    .option('--most-messages <amount>', 'the budget of one run', `${DEFAULT_MOST_MESSAGES}`)
    .option('--json', 'print one JSON line for each scenario, not CSV')
    .hook('preAction', () => {
      const { kind, all = kind === 'winner' || kind === 'library' } = command.opts<Options>();
      if (all) standInAlgorithm(command);
    });
}

const COLUMNS: [heading: string, text: (metrics: Metrics) => string][] = [
  ['time', ({ seconds }) => formatSeconds(seconds)],
  ['mean', ({ meanSeconds }) => formatSeconds(meanSeconds)],
  ['steps', ({ steps }) => grouped(steps)],
  ['sent/rank', ({ sentBytes }) => formatBytes(sentBytes)],
  ['sent/node', ({ busiestNodeBytes }) => formatBytes(busiestNodeBytes)],
  ['scratch', ({ scratchBytes }) => formatBytes(scratchBytes)],
  ['bus bw', ({ busBandwidth }) => (busBandwidth ? formatRate(1 / busBandwidth, 3) : '-')],
  // No built-in algorithm computes.
  ...SEGMENT_KINDS.filter((kind) => kind !== 'computing').map((kind): (typeof COLUMNS)[number] => [
    kind,
    ({ seconds, criticalPath }) => `${Math.round((100 * criticalPath.split[kind]) / (seconds || 1))}%`,
  ]),
];

/** From either of these on, a ranking takes long enough to report its progress. */
const LONG = { ranks: 256, bytes: 2 ** 28 };

async function printRanking(scenario: FullScenario, flags: Options): Promise<Entrant[]> {
  const entrants: Entrant[] = [];
  const isLong =
    scenario.ranks >= LONG.ranks || (scenario.count ?? 0) * ELEMENT_BYTES[scenario.datatype] >= LONG.bytes;
  for await (const entrant of rankAll(scenario, {
    libraries: optionText(flags.libraries)?.split(','),
    onStart: (choice, index, all) =>
      isLong && complain(`Running ${index + 1} of ${all}: ${choiceLabel(choice)}`),
  }))
    entrants.push(entrant);
  const ranking = ranked(entrants);
  const finishers = ranking.flatMap(({ choice, title, result: { verdict, metrics } }) =>
    verdict === 'correct' && metrics ? [{ choice, title, metrics }] : [],
  );
  const why = whyWinnerWins(finishers);
  if (flags.json) {
    print(JSON.stringify({ ranking, why, bounds: boundsOf(scenario) }));
    return ranking;
  }
  const rows = finishers.map(({ choice, metrics }) => [
    choiceLabel(choice),
    ...COLUMNS.map(([, text]) => text(metrics)),
  ]);
  if (rows.length > 0) print(table([['algorithm', ...COLUMNS.map(([heading]) => heading)], ...rows], 1));
  for (const { choice, result } of ranking.slice(finishers.length))
    print(`${choiceLabel(choice)}: ${result.verdict}: ${result.problems[0].message}`);
  if (why) print(`\n${why}`);
  return ranking;
}

async function printSweep(scenario: FullScenario, flags: Options): Promise<void> {
  const [sizes, ranks, segments] = ['sizes', 'rankCounts', 'segments'].map((name) => listOption(flags, name));
  const plan = await planSweep({
    kind: SWEEP_KINDS.find((kind) => kind === flags.kind) ?? 'size',
    scenario,
    sizes,
    ranks,
    segments,
    all: flags.all === undefined ? undefined : flags.all === true,
    libraries: optionText(flags.libraries)?.split(','),
    selector: optionText(flags.selector),
    mostMessages: parseAmount(String(flags.mostMessages), 'mostMessages'),
  });
  const points: SweepPoint[] = [];
  for await (const point of sweep(plan)) points.push(point);
  print(flags.json ? JSON.stringify(sweepDocument(plan, points)) : sweepCsv(plan, points));
}

export function addRank(program: Command): void {
  withRankFlags(scenarioCommand(program, 'rank', 'run every applicable algorithm, fastest first')).action(
    eachScenario(async ({ scenario }, options) =>
      noteVerdicts((await printRanking(scenario, options)).map(({ result }) => result)),
    ),
  );
}

export function addSweep(program: Command): void {
  withSweepFlags(
    scenarioCommand(program, 'sweep', 'time algorithms over sizes, ranks or segment sizes'),
  ).action(eachScenario(({ scenario }, options) => printSweep(scenario, options)));
}
