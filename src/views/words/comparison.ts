import { nodeCount } from '../../network/timing.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import {
  boundsOf,
  leastSeconds,
  showsBusBandwidth,
  type Bounds,
  type Metrics,
} from '../../simulation/metrics.ts';
import { scenarioRefusal } from '../../simulation/scenario-refusal.ts';
import { formatBytes, grouped } from '../../text/phrases.ts';
import { formatRate, formatSeconds } from '../../text/units.ts';

const CHIEF = new Set([
  'Time',
  'Computing',
  'Exposed communication',
  'Steps',
  'Messages',
  'Bytes a rank',
  'Bytes a node’s link',
]);

/** One metric of several runs. */
export interface ComparisonRow {
  label: string;
  hint: string;
  unit: 's' | 'B' | 'B/s' | '';
  /** A value for each run that has one. */
  values: (number | undefined)[];
  bound?: number | undefined;
  /** It belongs in a short table. */
  isChief: boolean;
}

export function formatMeasure({ unit }: ComparisonRow, value: number | undefined): string {
  if (value === undefined) return '';
  if (unit === 'B/s') return formatRate(1 / value, 3);
  return unit === 's' ? formatSeconds(value) : unit === 'B' ? formatBytes(value) : grouped(value);
}

/** The metrics by which runs of one scenario are compared, beside their lower bounds. */
export function compareRuns(scenario: FullScenario, runs: readonly (Metrics | undefined)[]): ComparisonRow[] {
  // Past the limits, even laying out the call could take all memory.
  const isRefused = scenarioRefusal(scenario) !== undefined;
  const bounds: Partial<Bounds> = isRefused ? {} : boundsOf(scenario);
  const measure = (
    label: string,
    hint: string,
    unit: ComparisonRow['unit'],
    of: (metrics: Metrics) => number | undefined,
    bound?: number,
  ): ComparisonRow => ({
    label,
    hint,
    unit,
    values: runs.map((metrics) => metrics && of(metrics)),
    bound,
    isChief: CHIEF.has(label) || (label === 'Bus bandwidth' && showsBusBandwidth(scenario)),
  });
  const hasNodes = scenario.ranksPerNode > 1 && nodeCount(scenario) > 1;
  return [
    measure(
      'Time',
      'When the last rank ends. Its bound is the largest of those for steps, bytes and reducing, since they can overlap.',
      's',
      (run) => run.seconds,
      isRefused ? undefined : leastSeconds(scenario),
    ),
    ...(runs.some((run) => run?.computeSeconds)
      ? [
          measure('Computing', 'The most that one rank computes.', 's', (run) => run.computeSeconds),
          measure(
            'Exposed communication',
            'The rest of the time: what that rank waits, since no computing hides it.',
            's',
            (run) => run.exposedSeconds,
          ),
        ]
      : []),
    measure(
      'Mean time',
      'The mean over ranks of the time in the call, as the OSU benchmarks report it.',
      's',
      (run) => run.meanSeconds,
    ),
    measure(
      'Steps',
      'With each rank sending one and receiving one message at a time.',
      '',
      (run) => run.steps,
      bounds.steps,
    ),
    measure('Messages', 'Between all ranks.', '', (run) => run.messages),
    measure(
      'Bytes a rank',
      'The most that one rank sends, or receives.',
      'B',
      (run) => Math.max(run.sentBytes, run.receivedBytes),
      bounds.sentBytes,
    ),
    ...(hasNodes
      ? [measure('Bytes a node’s link', 'The most that leaves one node.', 'B', (run) => run.busiestNodeBytes)]
      : []),
    measure(
      'Scratch memory',
      'The most that one rank needs besides its input and output.',
      'B',
      (run) => run.scratchBytes,
    ),
    measure(
      'Algorithm bandwidth',
      'The vector’s bytes over the time.',
      'B/s',
      (run) => run.algorithmBandwidth,
    ),
    measure(
      'Bus bandwidth',
      'Algorithm bandwidth, scaled as nccl-tests does, to be read against a link’s rate.',
      'B/s',
      (run) => run.busBandwidth,
    ),
  ];
}
