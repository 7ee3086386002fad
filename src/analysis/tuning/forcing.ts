import { COLLECTIVES } from '../../collectives/index.ts';
import type { Choice } from '../../scenario/scenario.ts';
import { BUILT_IN } from './candidates.ts';
import { findLeads, type Lead } from './leaders.ts';
import { governedCalls, withoutLoss, type Governed } from './no-loss.ts';
import type { CallTimer, SizeRange } from './call-timer.ts';

/* Decides what to force on one rank count. */

/** A rule must save this part of the time somewhere, and span this ratio of sizes or a swept size. */
const LEAST_SAVING = 0.01;
const LEAST_RATIO = 1.1;
/** A rule that cannot see the count must hold for all of these. */
const EVERY_SIZE: SizeRange = { from: 0, to: 2 ** 28 };

interface Contest {
  /** The call that is to gain. */
  timer: CallTimer;
  governed: Governed;
  sizes: number[];
}

/** A choice's time over the built-in one's at the telling counts of a band, from the least ratio up. */
async function timeRatios(
  timer: CallTimer,
  choice: Choice,
  band: SizeRange,
  sizes: number[],
): Promise<[ratio: number, count: number][]> {
  const counts = await timer.tellingCounts(timer.countsIn(band), sizes);
  const ratios: [number, number][] = [];
  for (const count of counts) {
    const ratio = (await timer.seconds(choice, count)) / (await timer.seconds(BUILT_IN, count));
    if (Number.isFinite(ratio)) ratios.push([ratio, count]);
  }
  return ratios.toSorted((a, b) => a[0] - b[0]);
}

function isWide({ from, to }: SizeRange, sizes: number[]): boolean {
  return to >= from * LEAST_RATIO || sizes.some((bytes) => bytes >= from && bytes < to);
}

async function isWorthwhile({ timer, sizes }: Contest, choice: Choice, band: SizeRange): Promise<boolean> {
  if (!isWide(band, sizes)) return false;
  return (await timeRatios(timer, choice, band, sizes)).some(([ratio]) => ratio <= 1 - LEAST_SAVING);
}

/** What is left of a band around some parts of it, which are in order. */
function gapsAround(band: SizeRange, parts: SizeRange[]): SizeRange[] {
  return [band.from, ...parts.map(({ to }) => to)]
    .map((from, index) => ({ from, to: parts.at(index)?.from ?? band.to }))
    .filter(({ from, to }) => from < to);
}

/** Each choice where it leads and no governed call loses by it. Where one would, the others compete again. */
async function forceBySize(contest: Contest, choices: Choice[], band: SizeRange): Promise<Lead[]> {
  const { timer, governed, sizes } = contest;
  if (!isWide(band, sizes)) return [];
  const forced: Lead[] = [];
  for (const lead of await findLeads(timer, choices, band, sizes)) {
    const { choice } = lead;
    if (choice === BUILT_IN || !(await isWorthwhile(contest, choice, lead))) continue;
    const parts = await withoutLoss(governed, choice, lead, (part) => isWorthwhile(contest, choice, part));
    forced.push(...parts.map((part) => ({ ...part, choice })));
    const others = choices.filter((other) => other !== choice);
    for (const gap of gapsAround(lead, parts)) forced.push(...(await forceBySize(contest, others, gap)));
  }
  return forced.toSorted((a, b) => a.from - b.from);
}

/** The choice that saves most, of those that lose at no size. */
async function forceAtEverySize({ timer, governed, sizes }: Contest, choices: Choice[]): Promise<Lead[]> {
  const band = COLLECTIVES[timer.scenario.collective].sized === 'none' ? { from: 0, to: 1 } : EVERY_SIZE;
  const isWhole = async ({ from, to }: SizeRange): Promise<boolean> => from === band.from && to === band.to;
  let best: Lead[] = [];
  let least = 1 - LEAST_SAVING;
  for (const choice of choices) {
    const [[ratio] = [1]] = await timeRatios(timer, choice, band, sizes);
    if (ratio < least && (await withoutLoss(governed, choice, band, isWhole)).length > 0)
      [best, least] = [[{ from: 0, to: Infinity, choice }], ratio];
  }
  return best;
}

/**
 * The sizes at which to force each choice, in order. All others keep the built-in choice. One of `timers` must gain,
 * the first before the rest, and neither they nor `bystanders` may lose.
 */
export async function findForced(
  { timers, bystanders }: Record<'timers' | 'bystanders', CallTimer[]>,
  choices: Choice[],
  sizes: number[],
  seesSize: boolean,
): Promise<Lead[]> {
  const [own] = timers;
  const calls = [...timers, ...bystanders].map(governedCalls);
  const governed = {
    // A bystander is the likeliest to lose, so it is asked first.
    kinds: [...new Set([own, ...bystanders, ...calls.flatMap(({ kinds }) => kinds)])],
    roots: calls.flatMap(({ roots }) => roots),
  };
  if (!seesSize) return forceAtEverySize({ timer: own, governed, sizes }, choices);
  const swept = { from: sizes[0] <= own.elementBytes ? 0 : sizes[0], to: Math.max(...sizes) + 1 };
  const forced: Lead[] = [];
  for (const timer of timers) {
    for (const gap of gapsAround(swept, forced))
      forced.push(...(await forceBySize({ timer, governed, sizes }, choices, gap)));
    forced.sort((a, b) => a.from - b.from);
  }
  return forced;
}
