import { choiceLabel } from '../scenario/titles.ts';
import { crossovers, type Crossover } from '../analysis/sweep/crossovers.ts';
import type { SweepPlan } from '../analysis/sweep/plan.ts';
import { inAxisOrder, type SweepPoint } from '../analysis/sweep/sweep.ts';
import { toCsv } from './csv.ts';

export interface SweepDocument extends SweepPlan {
  points: SweepPoint[];
  crossovers?: Crossover[];
}

const COLUMNS = [
  'ranks',
  'bytes',
  'segmentBytes',
  'algorithm',
  'ran',
  'seconds',
  'source',
  'slowdown',
  'reason',
];

/** A row for each algorithm at each point. `slowdown` is its time over the best one there. */
export function sweepCsv({ series }: SweepPlan, points: readonly SweepPoint[]): string {
  const names = series.map(({ choice, segmented }) =>
    choiceLabel(segmented ? { ...choice, segmentBytes: undefined } : choice),
  );
  const rows = inAxisOrder(points).flatMap(({ ranks, bytes, segmentBytes, times, winner = 0 }) => {
    const best = times[winner].seconds;
    return times.map(({ ran, seconds, source, reason }, index) => {
      const slowdown = seconds === undefined || !best ? undefined : Number((seconds / best).toPrecision(6));
      return [ranks, bytes, segmentBytes, names[index], ran, seconds, source, slowdown, reason];
    });
  });
  return toCsv([COLUMNS, ...rows]);
}

export function sweepDocument(plan: SweepPlan, points: readonly SweepPoint[]): SweepDocument {
  return {
    ...plan,
    points: inAxisOrder(points),
    ...(plan.kind === 'size' && { crossovers: crossovers(points) }),
  };
}
