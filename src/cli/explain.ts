import { Option, type Command } from 'commander';
import { counted, formatBytes } from '../engine/phrases.ts';
import { measurementOf, need, pointsOf, type Facts, type Series } from '../formats/benchmarks/series.ts';
import { decodeText } from '../formats/scenario-file.ts';
import { readFields, type Fields } from '../scenario/fields.ts';
import {
  describeAccuracy,
  errorOf,
  fitPingPong,
  signedPercent,
  withFit,
  type Fit,
} from '../scenario/cluster/fit.ts';
import { PING_PONG, SIZE_MEANINGS } from '../scenario/cluster/measurement.ts';
import { NETWORK_KINDS, withNetworkKind, type NetworkKind } from '../scenario/network-edits.ts';
import { parseScenario } from '../scenario/parse.ts';
import { explainMeasurement, type Explanation } from '../scenario/cluster/prediction.ts';
import { ScenarioError, type Choice, type FullScenario } from '../scenario/scenario.ts';
import { formatRate, formatSeconds } from '../scenario/units.ts';
import { readLog, withFlagHints, withImportFlags } from './import.ts';
import { readBytes, readSources } from './input.ts';
import { fieldsOf, reportInvalid, withScenarioFlags, type Options } from './scenario-command.ts';
import { print, table } from './terminal.ts';

const DEFAULT_SELECTOR = 'openmpi:auto';
const KINDS = Object.keys(NETWORK_KINDS) as NetworkKind[];

function withExplainFlags(command: Command): Command {
  return withImportFlags(command)
    .option('--ping-pong <file>', 'fit the network to this log of two ranks on two nodes')
    .option('--node-ping-pong <file>', 'fit the inside of a node to this log of two ranks on one node')
    .addOption(new Option('--on <kind>', 'the kind of network that gets these figures').choices(KINDS))
    .addOption(
      new Option('--size-is <meaning>', 'in a table: one block, or all blocks').choices(SIZE_MEANINGS),
    );
}

async function seriesIn(path: string, options: Options): Promise<Series[]> {
  return readLog(decodeText(await readBytes(path)), options).series;
}

async function fitOf(path: Options[string], options: Options): Promise<Fit | undefined> {
  if (typeof path !== 'string') return undefined;
  const runs = (await seriesIn(path, options)).filter(
    ({ collective = PING_PONG }) => collective === PING_PONG,
  );
  if (runs.length > 0) return fitPingPong(runs.flatMap(pointsOf));
  throw new ScenarioError(`${path} holds no ping-pong. Give the output of osu_latency, or a table.`);
}

function fitReport(where: string, fit: Fit | undefined): string[] {
  return fit
    ? [
        `${where}: latency ${formatSeconds(fit.alpha)}, bandwidth ${formatRate(fit.beta)}; ${describeAccuracy(fit)}`,
      ]
    : [];
}

function explanationReport({ scenario, points, accuracy, switches, jumps }: Explanation): string[] {
  const rows = points.map(({ ran, modelSeconds, ...point }) => [
    ran,
    formatBytes(point.bytes),
    formatSeconds(point.seconds),
    modelSeconds === undefined ? '-' : formatSeconds(modelSeconds),
    modelSeconds === undefined || point.seconds === 0
      ? '-'
      : signedPercent(errorOf({ ...point, modelSeconds })),
  ]);
  return [
    `${scenario.collective} on ${counted(scenario.ranks, 'rank')}${accuracy ? `: ${describeAccuracy(accuracy)}` : ''}`,
    table([['algorithm', 'size', 'measured', 'model', 'error'], ...rows], 1),
    ...new Set(points.flatMap(({ reason }) => reason ?? [])),
    ...switches.map(({ bytes, above }) => `From ${formatBytes(bytes)} up: ${above.title}.`),
    ...jumps.map(({ text }) => text),
  ];
}

/** The flags over what the log says, checked as a scenario. */
function scenarioOf(series: Series, fields: Fields, choices: Choice[]): FullScenario {
  const { ranks = 1 } = series;
  const collective = fields.collective ?? need(series, 'collective');
  const { algorithms: named = [], ...given } = readFields(fields);
  const algorithms = [choices, named].flat();
  if (algorithms.length === 0 && series.format === 'nccl-tests')
    throw new ScenarioError(
      'The log does not say which algorithm NCCL ran. Name one, as in --algorithm ring.',
    );
  return parseScenario({
    collective,
    ranks,
    ...given,
    algorithms: algorithms.length > 0 ? algorithms : [DEFAULT_SELECTOR],
  });
}

function answersOf(scenario: FullScenario, fields: Fields, options: Options): Facts {
  const given = (['collective', 'ranks', 'ranksPerNode', 'datatype'] as const).filter(
    (name) => name in fields,
  );
  return {
    ...Object.fromEntries(given.map((name) => [name, scenario[name]])),
    size: SIZE_MEANINGS.find((meaning) => meaning === options.sizeIs),
  };
}

function printExplanations(path: string, fields: Fields, options: Options): Promise<void> {
  return withFlagHints(async () => {
    const all = await seriesIn(path, options);
    const runs = all.filter(({ collective }) => collective !== PING_PONG);
    const ownPingPongs = all.filter((series) => !runs.includes(series)).flatMap(pointsOf);
    const fit =
      (await fitOf(options.pingPong, options)) ??
      (ownPingPongs.length > 0 ? fitPingPong(ownPingPongs) : undefined);
    const nodeFit = await fitOf(options.nodePingPong, options);

    const choices = await readSources(typeof options.rules === 'string' ? { rules: options.rules } : {});
    const explanations: Explanation[] = [];
    for (const series of runs) {
      const written = scenarioOf(series, fields, choices);
      const measurement = measurementOf(series, answersOf(written, fields, options));
      let scenario = parseScenario({ ...written, ranksPerNode: measurement.ranksPerNode });
      if (nodeFit) scenario = withFit(scenario, nodeFit, true);
      if (fit) scenario = withFit(scenario, fit, false);
      const kind = KINDS.find((known) => known === options.on);
      if (kind) scenario = withNetworkKind(scenario, kind);
      for (const choice of scenario.algorithms)
        explanations.push(await explainMeasurement(scenario, measurement, { choice }));
    }
    const reports = [
      ...fitReport('Between nodes', fit),
      ...fitReport('Inside a node', nodeFit),
      ...explanations.map((explanation) => explanationReport(explanation).join('\n')),
    ];
    print(options.json ? JSON.stringify({ fit, nodeFit, explanations }) : reports.join('\n\n'));
  });
}

export function addExplain(program: Command): void {
  withScenarioFlags(withExplainFlags(program.command('explain')))
    .description('fit a network to a ping-pong, and set a benchmark log against the model')
    .action((path: string, options: Options) =>
      printExplanations(path, fieldsOf(options), options).catch((error) => reportInvalid(error, options)),
    );
}
