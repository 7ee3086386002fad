import type { Call, Parameters, Sizes } from '../../algorithm.ts';
import { segmentedRingAllreduce } from '../../allreduce/index.ts';
import { segmentedRing } from '../../allreduce/segmented-ring.ts';
import type { Program } from '../../../engine/api.ts';

/** Open MPI rounds both the segment and the number of laps to the nearest, so a segment may be larger than asked for. */
function countLaps(
  size: number,
  count: number,
  elementBytes: number,
  segmentBytes: number,
): number {
  if (segmentBytes < elementBytes) return 1;
  const perLap = size * Math.ceil(segmentBytes / elementBytes - 0.5);
  const rest = count % perLap;
  return Math.max(
    1,
    Math.floor(count / perLap) + (rest >= size && rest > perLap / 2 ? 1 : 0),
  );
}

function lapMessages({ p, n, elementBytes, segmentBytes }: Sizes): number {
  return p * (p - 1) * (countLaps(p, n / elementBytes, elementBytes, segmentBytes) + 1);
}

function ringInRoundedLaps(call: Call, { segmentBytes }: Parameters): Program {
  const { count, elementBytes } = call.output;
  return segmentedRing(call, countLaps(call.size, count, elementBytes, segmentBytes));
}

export const ROUNDED_LAPS = {
  textbook: segmentedRingAllreduce,
  program: ringInRoundedLaps,
  messages: lapMessages,
};
