import { shownWorkload, buildPlan, type FullScenario } from '../scenario/scenario.ts';
import { busBandwidth, showsBusBandwidth } from '../simulation/metrics.ts';
import type { RunResult } from '../simulation/simulate.ts';
import { counted, formatBytes, grouped } from '../text/phrases.ts';
import { formatRate, formatSeconds } from '../text/units.ts';
import { table } from './terminal.ts';

function heading(scenario: FullScenario, runs: RunResult[]): string {
  const title = `${shownWorkload(scenario)} on ${counted(scenario.ranks, 'rank')}`;
  if ((scenario.count ?? scenario.counts) === undefined || runs.every(({ verdict }) => verdict === 'refused'))
    return title;
  return `${title}, ${formatBytes(buildPlan(scenario).meaning.vectorBytes)} of ${scenario.datatype}`;
}

function details({
  algorithm,
  name = algorithm,
  why,
  bottleneck,
  problems,
  warnings,
  sends = [],
  printed = [],
  outputs = [],
}: RunResult): string[] {
  const lines = [
    ...why,
    ...(bottleneck ? [bottleneck] : []),
    ...problems.map(({ kind, message }) => `problem (${kind}): ${message}`),
    ...warnings.map(({ kind, message }) => `warning (${kind}): ${message}`),
    ...printed.map(({ rank, text }) => `rank ${rank} prints: ${text}`),
    ...outputs.flatMap(({ values, exact }, rank) => {
      const rounding = values.join() === exact.join() ? '' : ` (exactly ${exact.join(', ')})`;
      return values.length > 0 ? `rank ${rank} ends with ${values.join(', ')}${rounding}` : [];
    }),
    ...sends.map(
      (own, rank) =>
        `rank ${rank} sends ${own.map(([to, bytes]) => `${bytes} B to ${to}`).join(', ') || 'nothing'}`,
    ),
  ];
  return lines.length > 0 ? ['', `${name}:`, ...lines.map((line) => `  ${line}`)] : [];
}

export function runReport(scenario: FullScenario, runs: RunResult[]): string {
  const rates = showsBusBandwidth(scenario) ? ['bus bw'] : [];
  const rows = runs.map(({ algorithm, name = algorithm, ran, verdict, steps, messages, bytes, seconds }) => {
    const rate = verdict === 'correct' && busBandwidth(scenario, seconds);
    return [
      ran === algorithm ? name : `${algorithm} -> ${ran}`,
      verdict,
      ...[grouped(steps), grouped(messages), formatBytes(bytes), formatSeconds(seconds)].map((figure) =>
        verdict === 'refused' ? '-' : figure,
      ),
      ...rates.map(() => (rate ? formatRate(1 / rate, 3) : '-')),
    ];
  });
  return [
    heading(scenario, runs),
    table([['algorithm', 'verdict', 'steps', 'messages', 'bytes', 'time', ...rates], ...rows], 2),
    ...runs.flatMap(details),
  ].join('\n');
}
