import { excessMessage, FEWER_RANKS, type Limits } from '../../../engine/index.ts';
import { counted } from '../../../text/phrases.ts';

const SAMPLE_ONE_IN = 64;
/** Steps of this part of a list spread a sample over it, whatever its pattern. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** A run's messages in so many parts, and how many links those of one part cross. */
export interface Routes {
  parts: number;
  hops: (part: number) => number;
}

/** `share` is the part of the ranks that would stay within the limit. */
export function excessWithAdvice(
  resource: 'hops' | 'linkSharesAhead',
  limits: Limits,
  ranks: number,
  share: number,
): string {
  const fewer = Math.max(2, Math.floor(ranks * share));
  const advice = fewer < ranks ? `${FEWER_RANKS} About ${counted(fewer, 'rank')} should fit.` : FEWER_RANKS;
  return excessMessage(resource, limits[resource]).replace(FEWER_RANKS, advice);
}

/** From a sample, which spares most runs the full count. */
export function estimateHops({ parts, hops }: Routes, mostSamples: number): number {
  const samples = Math.min(mostSamples, Math.ceil(parts / SAMPLE_ONE_IN));
  let estimate = 0;
  for (let sample = 1; sample <= samples; sample++)
    estimate += (parts / samples) * hops(Math.floor(((sample * GOLDEN_RATIO) % 1) * parts));
  return estimate;
}

/** Counts the hops, and says why the run is refused if they are too many. */
export function excessHops(
  { parts, hops }: Routes,
  estimate: number,
  ranks: number,
  limits: Limits,
): string | undefined {
  for (let part = 0, total = 0; part < parts; part++)
    if ((total += hops(part)) > limits.hops)
      return excessWithAdvice('hops', limits, ranks, Math.min(limits.hops / estimate, part / parts, 0.9));
  return undefined;
}
