import { COLLECTIVES } from '../../collectives/index.ts';
import type { Choice } from '../../scenario/scenario.ts';
import { BUILT_IN } from './candidates.ts';
import { findLeads, type Lead } from './leaders.ts';
import { governedCalls, withoutLoss, type Governed } from './no-loss.ts';
import type { CallTimer, SizeRange } from './trial.ts';

/* Decides what to force on one rank count. */

/** A rule must save this part of the time somewhere, and span this ratio of sizes or a swept size. */
const LEAST_SAVING = 0.01;
const LEAST_RATIO = 1.1;
/** A rule that cannot see the count must hold for all of these. */
const EVERY_SIZE: SizeRange = { from: 0, to: 2 ** 28 };

interface Contest {
  /** The call that is to gain. */
  trial: CallTimer;
  governed: Governed;
  sizes: number[];
}

/** A choice's time over the built-in one's at the telling counts of a band, from the least ratio up. */
async function timeRatios(
  trial: CallTimer,
  choice: Choice,
  band: SizeRange,
  sizes: number[],
): Promise<[ratio: number, count: number][]> {
  const counts = await trial.tellingCounts(trial.countsIn(band), sizes);
  const ratios: [number, number][] = [];
  for (const count of counts) {
    const ratio = (await trial.seconds(choice, count)) / (await trial.seconds(BUILT_IN, count));
    if (Number.isFinite(ratio)) ratios.push([ratio, count]);
  }
  return ratios.toSorted((a, b) => a[0] - b[0]);
}

function isWide({ from, to }: SizeRange, sizes: number[]): boolean {
  return to >= from * LEAST_RATIO || sizes.some((bytes) => bytes >= from && bytes < to);
}

async function isWorthwhile({ trial, sizes }: Contest, choice: Choice, band: SizeRange): Promise<boolean> {
  if (!isWide(band, sizes)) return false;
  return (await timeRatios(trial, choice, band, sizes)).some(([ratio]) => ratio <= 1 - LEAST_SAVING);
}

/** What is left of a band around some parts of it, which are in order. */
function gapsAround(band: SizeRange, parts: SizeRange[]): SizeRange[] {
  return [band.from, ...parts.map(({ to }) => to)]
    .map((from, index) => ({ from, to: parts.at(index)?.from ?? band.to }))
    .filter(({ from, to }) => from < to);
}

/** Each choice where it leads and no governed call loses by it. Where one would, the others compete again. */
async function forceBySize(contest: Contest, choices: Choice[], band: SizeRange): Promise<Lead[]> {
  const { trial, governed, sizes } = contest;
  if (!isWide(band, sizes)) return [];
  const forced: Lead[] = [];
  for (const lead of await findLeads(trial, choices, band, sizes)) {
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
async function forceAtEverySize({ trial, governed, sizes }: Contest, choices: Choice[]): Promise<Lead[]> {
  const band = COLLECTIVES[trial.scenario.collective].sized === 'none' ? { from: 0, to: 1 } : EVERY_SIZE;
  const isWhole = async ({ from, to }: SizeRange): Promise<boolean> => from === band.from && to === band.to;
  let best: Lead[] = [];
  let least = 1 - LEAST_SAVING;
  for (const choice of choices) {
    const [[ratio] = [1]] = await timeRatios(trial, choice, band, sizes);
    if (ratio < least && (await withoutLoss(governed, choice, band, isWhole)).length > 0)
      [best, least] = [[{ from: 0, to: Infinity, choice }], ratio];
  }
  return best;
}

/**
 * The sizes at which to force each choice, in order. All others keep the built-in choice. One of `trials` must gain,
 * the first before the rest, and neither they nor `bystanders` may lose.
 */
export async function findForced(
  { trials, bystanders }: Record<'trials' | 'bystanders', CallTimer[]>,
  choices: Choice[],
  sizes: number[],
  seesSize: boolean,
): Promise<Lead[]> {
  const [own] = trials;
  const calls = [...trials, ...bystanders].map(governedCalls);
  const governed = {
    // A bystander is the likeliest to lose, so it is asked first.
    kinds: [...new Set([own, ...bystanders, ...calls.flatMap(({ kinds }) => kinds)])],
    roots: calls.flatMap(({ roots }) => roots),
  };
  if (!seesSize) return forceAtEverySize({ trial: own, governed, sizes }, choices);
  const swept = { from: sizes[0] <= own.elementBytes ? 0 : sizes[0], to: Math.max(...sizes) + 1 };
  const forced: Lead[] = [];
  for (const trial of trials) {
    for (const gap of gapsAround(swept, forced))
      forced.push(...(await forceBySize({ trial, governed, sizes }, choices, gap)));
    forced.sort((a, b) => a.from - b.from);
  }
  return forced;
}
