import { range } from 'd3-array';
import { COLLECTIVES } from '../../collectives/index.ts';
import { PACKED } from '../../scenario/edits.ts';
import type { Choice, Datatype } from '../../scenario/scenario.ts';
import { ascending } from '../sweep/axes.ts';
import { isFaster } from '../winner.ts';
import { BUILT_IN } from './candidates.ts';
import { findCrossing, type SizeRange, type Counts, type CallTimer } from './call-timer.ts';

/* Finds the sizes at which forcing an algorithm is no slower than the built-in choice. In doubt, it is slower. */

/** One of each width. A rule sees bytes, but chunks and fallbacks go by elements. */
const WIDTHS: Datatype[] = ['float64', 'float32', 'float16', 'byte'];
const MOST_ROOTS = 64;
/** Off centre, so that probes do not all fall on counts that divide evenly among the ranks. */
const SPLIT = 0.382;
/** A lead counts as a straight line if a probe strays from one by less than this part of it. */
const STRAY = 0.25;
const MOST_SPLITS = 200;

/** The calls that one rule governs besides the scenario's own. */
export interface Governed {
  kinds: CallTimer[];
  roots: CallTimer[];
}

/** Where counts can differ, the two extremes: equal blocks, and one rank with all the data. */
function shapes(own: CallTimer): CallTimer[] {
  const { collective, ranks, counts } = own.scenario;
  const { sized } = COLLECTIVES[collective];
  if (sized !== 'counts' && sized !== 'matrix') return [];
  const packed = { ...PACKED, count: undefined, inPlace: false };
  const lopsided = ascending([0, ranks >> 1, ranks - 1]).map((owner) => {
    const row = range(ranks).map((rank) => (rank === owner ? ranks : 0));
    return own.with({ ...packed, counts: sized === 'matrix' ? row.map(() => row) : row });
  });
  return counts ? [own.with({ ...packed, count: 1, counts: undefined }), ...lopsided] : lopsided;
}

export function governedCalls(own: CallTimer): Governed {
  const { collective, ranks } = own.scenario;
  const { sized, rooted } = COLLECTIVES[collective];
  const datatypes = WIDTHS.map((datatype) => own.with({ datatype })).filter(
    ({ elementBytes }) => sized !== 'none' && elementBytes !== own.elementBytes,
  );
  const step = Math.ceil(ranks / MOST_ROOTS);
  const roots = rooted ? ascending([...range(0, ranks, step), 1 % ranks, ranks - 1]) : [];
  return {
    kinds: [own, ...datatypes, ...shapes(own)],
    roots: roots.map((root) => own.from(root)),
  };
}

/** By how much the choice is slower than the built-in one: 0 for a tie, and Infinity if either has no time. */
async function loss(timer: CallTimer, choice: Choice, count: number): Promise<number> {
  const [forced, builtIn] = [await timer.seconds(choice, count), await timer.seconds(BUILT_IN, count)];
  if (forced + builtIn === Infinity) return Infinity;
  return isFaster(forced, builtIn) || isFaster(builtIn, forced) ? forced - builtIn : 0;
}

/** The parts of a piece, within which neither side changes algorithm, that have no loss. */
async function losslessCounts(timer: CallTimer, choice: Choice, piece: Counts): Promise<Counts[]> {
  const lossAt = (count: number): Promise<number> => loss(timer, choice, count);
  let splits = 0;
  async function within([low, high]: Counts): Promise<Counts[]> {
    const [atLow, atHigh] = [await lossAt(low), await lossAt(high)];
    if ((atLow > 0 && atHigh > 0) || splits++ > MOST_SPLITS) return [];
    if (atHigh > 0) return within([low, (await findCrossing([low, high], lossAt))[0]]);
    if (atLow > 0) return within([-(await findCrossing([-high, -low], (count) => lossAt(-count)))[0], high]);
    // No time falls as the size grows.
    if (high - low < 2 || (await timer.seconds(choice, high)) <= (await timer.seconds(BUILT_IN, low)))
      return [[low, high]];
    const isNarrow = high <= 4 * low;
    const middle = Math.ceil(isNarrow ? low + SPLIT * (high - low) : Math.sqrt((low + 1) * (high - 1)));
    const onLine = atLow + ((atHigh - atLow) * (middle - low)) / (high - low);
    if (isNarrow && Math.abs((await lossAt(middle)) - onLine) <= -STRAY * Math.max(atLow, atHigh))
      return [[low, high]];
    return [...(await within([low, middle])), ...(await within([middle, high]))];
  }
  return within(piece);
}

async function losslessBands(timer: CallTimer, choice: Choice, band: SizeRange): Promise<SizeRange[]> {
  const [first, last] = timer.countsIn(band);
  if (first > last) return [band];
  const bands: SizeRange[] = [];
  for (const piece of await timer.pieces([first, last], [BUILT_IN, choice]))
    for (const [low, high] of await losslessCounts(timer, choice, piece)) {
      const from = low === first ? band.from : low * timer.elementBytes;
      const to = high === last ? band.to : (high + 1) * timer.elementBytes;
      const previous = bands.at(-1);
      if (previous && previous.to >= from) previous.to = to;
      else bands.push({ from, to });
    }
  return bands;
}

/** The roots at which the choice does worst, at the ends of each piece of a band. */
async function worstRoots(
  { kinds: [own], roots }: Governed,
  choice: Choice,
  band: SizeRange,
): Promise<CallTimer[]> {
  const worst = new Set<CallTimer>();
  const [first, last] = own.countsIn(band);
  if (roots.length === 0 || last < Math.max(1, first)) return [];
  for (const count of (await own.pieces([Math.max(1, first), last], [BUILT_IN, choice])).flat()) {
    const losses: number[] = [];
    for (const timer of roots) losses.push(await loss(timer, choice, count));
    const most = Math.max(...losses);
    if (most > (await loss(own, choice, count))) worst.add(roots[losses.indexOf(most)]);
  }
  return [...worst];
}

/** The parts of a band in which no governed call loses. Parts that `isWorthwhile` turns down are dropped early. */
export async function withoutLoss(
  governed: Governed,
  choice: Choice,
  band: SizeRange,
  isWorthwhile: (part: SizeRange) => Promise<boolean>,
): Promise<SizeRange[]> {
  async function trim(part: SizeRange, pending: CallTimer[], done: CallTimer[]): Promise<SizeRange[]> {
    if (!(await isWorthwhile(part))) return [];
    const [timer, ...rest] =
      pending.length > 0
        ? pending
        : (await worstRoots(governed, choice, part)).filter((root) => !done.includes(root));
    if (!timer) return [part];
    const parts: SizeRange[] = [];
    for (const kept of await losslessBands(timer, choice, part))
      parts.push(...(await trim(kept, rest, [...done, timer])));
    return parts;
  }
  return trim(band, governed.kinds, []);
}
