import { pairs } from 'd3-array';
import type { MeasuredPoint } from '../../scenario/measurement.ts';
import { formatBytes, listed } from '../../text/phrases.ts';
import { signedPercent } from './fit.ts';
import { medianTimes } from './lines.ts';
import type { Switch } from './switches.ts';

/** A time that is off its trend by this factor is a jump, not noise. */
const LEAST_JUMP = 1.25;
const LIKELY_CAUSES = 'A change of protocol, a cache or noise may be the cause.';

/** Two neighbouring sizes between which the measured time leaves its trend. */
export interface Jump {
  fromBytes: number;
  toBytes: number;
  /** The time at `toBytes` over what the trend gives: above 1 for a rise. */
  factor: number;
  /**
   * `explained`: the model leaves its trend the same way, with a change of algorithm or of protocol.
   * `coincides`: the algorithm changes here, but the model does not show the jump.
   */
  verdict: 'explained' | 'coincides' | 'unexplained';
  switches: Switch[];
  text: string;
}

type Sample = MeasuredPoint & { modelSeconds?: number | undefined };

/**
 * For each point but the first, its time over the trend's. The trend goes on from the point before, at any slope
 * between those of the two nearest intervals. Like α + nβ it never falls, nor grows faster than the size.
 */
function departures(points: MeasuredPoint[]): number[] {
  const slopes = pairs(points, (from, to) => (to.seconds - from.seconds) / (to.bytes - from.bytes));
  return pairs(points).map(([from, to], index) => {
    const near = [-1, 1, -2, 2]
      .map((offset) => slopes[index + offset])
      .filter((slope) => slope !== undefined);
    const ends = (near.length < 2 ? [0, Infinity] : near.slice(0, 2))
      .map((slope) => Math.min(from.seconds / from.bytes, Math.max(0, slope)))
      .map((slope) => from.seconds + slope * (to.bytes - from.bytes));
    return to.seconds / Math.min(Math.max(...ends), Math.max(Math.min(...ends), to.seconds));
  });
}

type NameSize = (bytes: number) => string;

function isJump(factor: number): boolean {
  return factor >= LEAST_JUMP || factor <= 1 / LEAST_JUMP;
}

function explainJump(id: string, verdict: Jump['verdict'], switches: Switch[], nameSize: NameSize): string {
  if (verdict === 'unexplained')
    return `${id} does not change algorithm here, so this is unexplained. ${LIKELY_CAUSES}`;
  if (switches.length === 0)
    return `${id} does not change algorithm here. The model jumps the same way, since the messages reach a size with another protocol.`;
  const changes = switches.map(
    ({ bytes, below, above }) => `from ${below.title} to ${above.title} at ${nameSize(bytes)}`,
  );
  const model =
    verdict === 'explained' ? 'and the model jumps the same way' : 'but the model shows no such jump';
  return `${id} changes ${listed(changes, 3)}, ${model}.`;
}

/** A text for each jump, except that the unexplained ones share one. */
export function summarizeJumps(
  jumps: Jump[],
  id: string,
  nameSize: NameSize,
): Pick<Jump, 'verdict' | 'text'>[] {
  const unexplained = jumps.filter(({ verdict }) => verdict === 'unexplained');
  if (unexplained.length < 2) return jumps;
  const places = unexplained.map(
    ({ toBytes, factor }) => `${nameSize(toBytes)} (${signedPercent(factor - 1)})`,
  );
  const text = `The time leaves its trend at ${listed(places, Infinity)}. ${id} does not change algorithm there, so this is unexplained. ${LIKELY_CAUSES}`;
  return [...jumps.filter((jump) => !unexplained.includes(jump)), { verdict: 'unexplained', text }];
}

/** The jumps in measured times. Repeated sizes count by their median. `id` names what ran. */
export function findJumps(
  samples: readonly Sample[],
  switches: readonly Switch[],
  id: string,
  nameSize: NameSize = formatBytes,
): Jump[] {
  const timed = samples.filter(({ bytes, seconds }) => bytes > 0 && seconds > 0);

  const measured = medianTimes(timed, ({ seconds }) => seconds);
  const modelled = departures(medianTimes(timed, ({ modelSeconds }) => modelSeconds));

  return departures(measured).flatMap((factor, index): Jump[] => {
    if (!isJump(factor)) return [];
    const [fromBytes, toBytes] = [measured[index].bytes, measured[index + 1].bytes];
    const here = switches.filter(({ bytes }) => bytes > fromBytes && bytes <= toBytes);
    // The model must account for at least half of the jump, on a logarithmic scale.
    const agrees = Math.log(modelled[index]) / Math.log(factor) >= 0.5;
    const verdict = agrees ? 'explained' : here.length === 0 ? 'unexplained' : 'coincides';
    const size = `${Math.round(100 * Math.abs(factor - 1))}% ${factor > 1 ? 'above' : 'below'}`;
    const text = `From ${nameSize(fromBytes)} to ${nameSize(toBytes)} the time ends ${size} its trend. ${explainJump(id, verdict, here, nameSize)}`;
    return [{ fromBytes, toBytes, factor, verdict, switches: here, text }];
  });
}
