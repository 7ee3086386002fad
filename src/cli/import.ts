import { Option, type Command } from 'commander';
import { sum } from 'd3-array';
import { COLLECTIVE_NAMES } from '../collectives/collective.ts';
import { readBenchmarkLog } from '../formats/benchmarks/log.ts';
import { numberedRuns, runName, selectRuns, type NumberedSeries } from '../formats/benchmarks/runs.ts';
import {
  toPoints,
  questionsOf,
  TIME_UNITS,
  type Series,
  type TimeUnit,
} from '../formats/benchmarks/series.ts';
import { isRulesFile } from '../formats/openmpi-rules.ts';
import type { RulesFile } from '../libraries/openmpi/rules/file.ts';
import { PING_PONG, type Benchmarked } from '../scenario/measurement.ts';
import { readRules } from '../scenario/rules.ts';
import { ScenarioError } from '../text/errors.ts';
import { capitalized, counted, formatBytes, listed } from '../text/phrases.ts';
import { formatSeconds } from '../text/units.ts';
import { readText } from './files.ts';
import { reportInvalid, type Options } from './scenario-command.ts';
import { complain, print, table } from './terminal.ts';

const UNITS = Object.keys(TIME_UNITS) as TimeUnit[];
const SUBJECTS: Benchmarked[] = [PING_PONG, ...COLLECTIVE_NAMES];
const DECIMAL_MARKS = new Map([
  ['point', '.'],
  ['comma', ','],
] as const);
/** The flag that answers each question of a reader. */
const FLAGS = new Map([
  ['timeUnit', '--time-unit'],
  ['decimalMark', '--decimal-mark'],
  ['collective', '--collective'],
  ['ranks', '--ranks'],
  ['ranksPerNode', '--ranks-per-node'],
  ['size', '--size-is'],
]);

export function withImportFlags(command: Command): Command {
  return command
    .argument('<file>', 'OSU, IMB or nccl-tests output, or a table of size and time; "-" for standard input')
    .addOption(new Option('--time-unit <unit>', 'of a table that names none').choices(UNITS))
    .addOption(
      new Option('--decimal-mark <mark>', 'where 1,234 or 1.234 could mean either').choices([
        ...DECIMAL_MARKS.keys(),
      ]),
    )
    .option('--json', 'print it as JSON');
}

function seriesReport(series: Series): string {
  const { label, collective, ranks, ranksPerNode } = series;
  const facts = [
    collective,
    ranks && counted(ranks, 'rank'),
    ranksPerNode && `${ranksPerNode} a node`,
  ].filter(Boolean);
  const rows = toPoints(series).map(({ bytes, seconds }) => [formatBytes(bytes), formatSeconds(seconds, 6)]);
  return [
    facts.length > 0 ? `${label}: ${facts.join(', ')}` : label,
    table([['size', 'time'], ...rows], 0),
    series.unusable
      ? 'These times cannot be set against the model. The note says why.'
      : `The file does not give: ${listed(questionsOf(series))}.`,
  ].join('\n');
}

function printLog(all: NumberedSeries[], options: Options): void {
  const collective = SUBJECTS.find((subject) => subject === options.collective);
  const runs = selectRuns(all, { collective }).map((run) => ({
    ...run,
    collective: run.collective ?? collective,
  }));
  const entries = runs.map((one) => ({
    collective: one.collective ?? null,
    ranks: one.ranks,
    unusable: one.unusable,
    points: toPoints(one),
  }));
  const report = (run: NumberedSeries): string =>
    (all.length > 1 ? `${capitalized(runName(run))}. ` : '') + seriesReport(run);
  print(
    options.json
      ? JSON.stringify({ format: runs[0].format, series: entries })
      : runs.map(report).join('\n\n'),
  );
}

function printRules(file: RulesFile, { json }: Options): void {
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

/** Names the flag that would answer a reader's question. */
export async function withFlagHints<Result>(read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof ScenarioError) || !FLAGS.has(error.field ?? '')) throw error;
    throw new ScenarioError(`${error.message} Use ${FLAGS.get(error.field ?? '')}.`);
  }
}

/** Its notes go to standard error. */
function readLog(text: string, options: Options): NumberedSeries[] {
  const decimalMark = [...DECIMAL_MARKS].find(([name]) => name === options.decimalMark)?.[1];
  const given = UNITS.find((unit) => unit === options.timeUnit);
  const log = readBenchmarkLog(text, { decimalMark });
  for (const { line, message } of log.notes) complain(`line ${line}: ${message}`);
  return numberedRuns(log.series.map((one) => ({ ...one, timeUnit: one.timeUnit ?? given })));
}

export async function readRuns(path: string, options: Options): Promise<NumberedSeries[]> {
  return readLog(await readText(path), options);
}

async function printImport(path: string, options: Options): Promise<void> {
  const text = await readText(path);
  if (isRulesFile(text)) printRules(await readRules(text), options);
  else await withFlagHints(() => printLog(readLog(text, options), options));
}

export function addImport(program: Command): void {
  withImportFlags(
    program.command('import').description('read a benchmark log, or check an Open MPI rules file'),
  )
    .addOption(
      new Option('--collective <name>', 'only the runs that time this, or do not say').choices(SUBJECTS),
    )
    .action((path: string, options: Options) =>
      printImport(path, options).catch((error) => reportInvalid(error, options)),
    );
}
