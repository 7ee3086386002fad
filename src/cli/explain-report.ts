import type { Fastest } from '../analysis/fitting/fastest.ts';
import { describeAccuracy, describeFit, relativeError, signedPercent } from '../analysis/fitting/fit.ts';
import { summarizeJumps } from '../analysis/fitting/jumps.ts';
import { isEmptyCall, sizeNamer, type Explanation } from '../analysis/fitting/prediction.ts';
import { runName } from '../formats/benchmarks/runs.ts';
import { writeNetwork } from '../scenario/links/network-fields.ts';
import type { Measurement } from '../scenario/measurement.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { counted } from '../text/phrases.ts';
import { formatSeconds } from '../text/units.ts';
import type { Fitted } from './ping-pongs.ts';
import { flagName } from './scenario-command.ts';
import { table } from './terminal.ts';

export function fitReport(where: string, { fit, run, isOneOfSeveral }: Fitted, inPieces: boolean): string {
  const source = isOneOfSeveral ? `, from ${runName(run)}` : '';
  return `${where}${source}: ${describeFit(fit, inPieces)}`;
}

/** So that a fit can be carried on to another command. */
export function machineReport({ network, ranksPerNode }: FullScenario): string {
  const flags = Object.entries({ ranksPerNode, ...writeNetwork(network) }).map(
    ([name, value]) => `${flagName(name)} ${value}`,
  );
  return `For run, sweep or rules, this machine is: ${flags.join(' ')}`;
}

export function explanationReport(
  { scenario, points, accuracy, switches, jumps }: Explanation,
  measurement: Measurement,
  fastest?: Fastest,
): string[] {
  const nameSize = sizeNamer(measurement);
  const rows = points.map(({ ran, modelSeconds, ...point }) => [
    ran,
    nameSize(point.bytes),
    formatSeconds(point.seconds),
    modelSeconds === undefined ? '-' : formatSeconds(modelSeconds),
    modelSeconds === undefined || point.seconds === 0 || isEmptyCall(scenario, point)
      ? '-'
      : signedPercent(relativeError({ ...point, modelSeconds })),
  ]);
  return [
    `${scenario.collective} on ${counted(scenario.ranks, 'rank')}${accuracy ? `: ${describeAccuracy(accuracy, nameSize)}` : ''}`,
    table([['algorithm', 'size', 'measured', 'model', 'error'], ...rows], 1),
    ...new Set(points.flatMap(({ reason }) => reason ?? [])),
    ...switches.map(({ bytes, above }) => `From ${nameSize(bytes)} up: ${above.title}.`),
    ...summarizeJumps(jumps, scenario.algorithms[0].id, nameSize).map(({ text }) => text),
    ...[fastest?.text, fastest?.command].filter((line) => line !== undefined),
  ];
}
