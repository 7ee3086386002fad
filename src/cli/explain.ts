import { Option, type Command } from 'commander';
import { findFastest, type Fastest } from '../analysis/fitting/fastest.ts';
import {
  describeCalibration,
  withCalibration,
  withFit,
  withSharedLinks,
  type Calibration,
} from '../analysis/fitting/fit.ts';
import { explainMeasurement, type Explanation } from '../analysis/fitting/prediction.ts';
import { COLLECTIVE_NAMES } from '../collectives/collective.ts';
import { isPingPong, runName, selectRuns, type NumberedSeries } from '../formats/benchmarks/runs.ts';
import { assumptions, measurementOf, need, type Facts, type Series } from '../formats/benchmarks/series.ts';
import { readFields, type Fields } from '../scenario/links/fields.ts';
import { NETWORK_FIELD_NAMES } from '../scenario/links/network-fields.ts';
import { SIZE_MEANINGS, type Measurement } from '../scenario/measurement.ts';
import { NETWORK_KINDS, withNetworkKind, withPreset } from '../scenario/network-edits.ts';
import { parseScenario } from '../scenario/parse.ts';
import { VERSION, type Choice, type FullScenario } from '../scenario/scenario.ts';
import { ScenarioError } from '../text/errors.ts';
import { capitalized, listed } from '../text/phrases.ts';
import { parseAmount } from '../text/units.ts';
import { explanationReport, fitReport, machineReport } from './explain-report.ts';
import { readSources } from './files.ts';
import { readRuns, withFlagHints, withImportFlags } from './import.ts';
import { choosePingPongs, withPingPongFlags, type Fitted } from './ping-pongs.ts';
import { fieldsFromFlags, reportInvalid, withCommonFlags, type Options } from './scenario-command.ts';
import { complain, print } from './terminal.ts';

const KINDS = Object.keys(NETWORK_KINDS);

function withExplainFlags(command: Command): Command {
  return withPingPongFlags(withImportFlags(command))
    .addOption(
      new Option('--on <kind>', 'the kind of network that gets these parameters; by default switch').choices(
        KINDS,
      ),
    )
    .option(
      '--calibrate <file>',
      'fit the inside of a node and the cost of reducing to this log of collectives',
    )
    .option(
      '--fastest-at <size>',
      'print the flags for the library’s fastest algorithm at this count in bytes',
    )
    .addOption(
      new Option('--size-is <meaning>', 'in a table: one block, or all blocks').choices(SIZE_MEANINGS),
    );
}

/** The flags and what the log says, checked as a scenario. */
function scenarioForSeries(series: Series, fields: Fields, choices: Choice[]): FullScenario {
  const { ranks = 1 } = series;
  const collective = fields.collective ?? need(series, 'collective');
  const { algorithms: named = [], ...given } = readFields(fields);
  const algorithms = [choices, named].flat();
  return parseScenario({
    version: VERSION,
    collective,
    ranks,
    ...given,
    algorithms: algorithms.length > 0 ? algorithms : [assumptions(series).algorithm],
  });
}

function factsFromFlags(scenario: FullScenario, fields: Fields, options: Options): Facts {
  const given = (['collective', 'ranks', 'ranksPerNode', 'datatype'] as const).filter(
    (name) => name in fields,
  );
  return {
    ...Object.fromEntries(given.map((name) => [name, scenario[name]])),
    size: SIZE_MEANINGS.find((meaning) => meaning === options.sizeIs),
  };
}

/** The collectives that the flags select. What is left out is said on standard error. */
function chooseRuns(all: NumberedSeries[], fields: Fields): NumberedSeries[] {
  const { collective } = fields;
  const ranks = fields.ranks === undefined ? undefined : parseAmount(fields.ranks, 'ranks');
  const collectives = all.filter((run) => !isPingPong(run));
  const selected = selectRuns(collectives, { collective, ranks });
  const usable = selected.filter(({ unusable }) => !unusable);
  if (selected.length > 0 && usable.length === 0)
    throw new ScenarioError(`There is no run to set against the model. ${selected[0].unusable}`);
  const others = collectives.filter((run) => !usable.includes(run));
  if (others.length > 0)
    complain(`Left out ${listed(others.map((run) => `${runName(run)}, ${run.label}`))}.`);
  return usable;
}

/** Flags that name the α–β model or its parameters keep it. Otherwise the ranks of a node share its link. */
function networkKind(fields: Fields, options: Options): string | undefined {
  const isAlphaBeta =
    fields.network === 'alpha-beta' || fields.alpha !== undefined || fields.beta !== undefined;
  return KINDS.find((known) => known === options.on) ?? (isAlphaBeta ? 'alpha-beta' : undefined);
}

/** The log is taken to have the placement and the library that the flags give. */
async function calibrateWith(
  path: string,
  scenario: FullScenario,
  choice: Choice,
  options: Options,
): Promise<Calibration> {
  if (!scenario.network.topology)
    throw new ScenarioError('--calibrate fits the flow model, and these flags choose α–β. Add --on switch.');
  const runs = (await readRuns(path, options)).filter((run) => !isPingPong(run) && !run.unusable);
  if (runs.length === 0)
    throw new ScenarioError(
      `${path} holds no collective. Give --calibrate the output of one, such as osu_allreduce.`,
    );
  const measurements = runs.map((run) =>
    measurementOf(run, {
      collective: run.collective ?? COLLECTIVE_NAMES.find((name) => name === scenario.collective),
      ranks: run.ranks ?? scenario.ranks,
      ranksPerNode: run.ranksPerNode ?? scenario.ranksPerNode,
      size: SIZE_MEANINGS.find((meaning) => meaning === options.sizeIs),
    }),
  );
  return (await import('../analysis/fitting/calibration.ts')).calibrate(scenario, measurements, choice);
}

interface Explained {
  run: NumberedSeries;
  fitted: Fitted | undefined;
  measurement: Measurement;
  calibration: Calibration | undefined;
  explanation: Explanation;
  fastest: Fastest | undefined;
}

function printExplanations(path: string, fields: Fields, options: Options): Promise<void> {
  return withFlagHints(async () => {
    const all = await readRuns(path, options);
    const runs = chooseRuns(all, fields);
    const { inNode, betweenNodes, pairedWith } = await choosePingPongs(
      all,
      runs,
      options,
      fields.ranksPerNode === undefined ? undefined : parseAmount(fields.ranksPerNode, 'ranksPerNode'),
    );
    const kind = networkKind(fields, options);
    const fastestAt =
      typeof options.fastestAt === 'string' ? parseAmount(options.fastestAt, '--fastest-at') : undefined;
    /** By placement, ping-pong and algorithm, since the runs of a log often share them. */
    const calibrations = new Map<string, Calibration>();

    const choices = await readSources(typeof options.rules === 'string' ? { rules: options.rules } : {});
    const explained: Explained[] = [];
    for (const run of runs) {
      const written = scenarioForSeries(run, fields, choices);
      const measurement = measurementOf(run, factsFromFlags(written, fields, options));
      for (const fact of ['ranksPerNode', 'datatype'] as const)
        if (run[fact] !== undefined && run[fact] !== measurement[fact])
          complain(
            `In ${runName(run)}, your flag replaces the log’s ${fact} of ${run[fact]} with ${measurement[fact]}.`,
          );
      const fitted = pairedWith.get(run);
      let scenario = parseScenario({ ...written, ranksPerNode: measurement.ranksPerNode });
      const { preset } = assumptions(run);
      if (preset && !fitted && !inNode && !NETWORK_FIELD_NAMES.some((name) => name in fields)) {
        complain(`No network is given for ${runName(run)}, so it gets --preset ${preset}.`);
        scenario = parseScenario({ ...withPreset(scenario, preset), ranksPerNode: measurement.ranksPerNode });
      }
      scenario = kind ? withNetworkKind(scenario, kind) : withSharedLinks(scenario);
      if (inNode) scenario = withFit(scenario, inNode.fit, true);
      if (fitted) scenario = withFit(scenario, fitted.fit, false);
      for (const choice of scenario.algorithms) {
        const key = JSON.stringify([scenario.ranks, scenario.ranksPerNode, fitted?.run.number, choice]);
        if (typeof options.calibrate === 'string' && !calibrations.has(key))
          calibrations.set(key, await calibrateWith(options.calibrate, scenario, choice, options));
        const calibration = calibrations.get(key);
        const machine = calibration ? withCalibration(scenario, calibration) : scenario;
        const explanation = await explainMeasurement(machine, measurement, { choice });
        const fastest =
          fastestAt === undefined ? undefined : await findFastest(machine, measurement, fastestAt, choice);
        explained.push({ run, fitted, measurement, calibration, explanation, fastest });
      }
    }
    if (options.json)
      return print(
        JSON.stringify({
          fit: betweenNodes.length === 1 ? betweenNodes[0].fit : undefined,
          nodeFit: inNode?.fit,
          fits: betweenNodes.map(({ run, fit }) => ({ run: run.number, ...fit })),
          explanations: explained.map(({ run, fitted, explanation, calibration, fastest }) => ({
            ...explanation,
            calibration,
            fastest,
            run: run.number,
            pingPongRun: fitted?.run.number,
          })),
        }),
      );
    const reports = explained.map(({ run, fitted, measurement, calibration, explanation, fastest }) => {
      const pairing = fitted?.isOneOfSeveral ? `, with the ping-pong of ${runName(fitted.run)}` : '';
      const source = runs.length > 1 || pairing ? [`${capitalized(runName(run))}${pairing}:`] : [];
      const node = calibration ? [`Fitted to ${options.calibrate}: ${describeCalibration(calibration)}`] : [];
      const machine = (fitted ?? inNode ?? calibration) ? [machineReport(explanation.scenario)] : [];
      return [...source, ...node, ...explanationReport(explanation, measurement, fastest), ...machine].join(
        '\n',
      );
    });
    print(
      [
        ...betweenNodes.map((fitted) => fitReport('Between nodes', fitted, kind !== 'alpha-beta')),
        ...(inNode ? [fitReport('Inside a node', inNode, kind !== 'alpha-beta')] : []),
        ...reports,
      ].join('\n\n'),
    );
  });
}

export function addExplain(program: Command): void {
  withCommonFlags(withExplainFlags(program.command('explain')))
    .description('fit a network to a ping-pong, and set a benchmark log against the model')
    .action((path: string, options: Options) =>
      printExplanations(path, fieldsFromFlags(options), options).catch((error) =>
        reportInvalid(error, options),
      ),
    );
}
