import { pairs } from 'd3-array';
import type { Choice } from '../../scenario/scenario.ts';
import { ascending } from '../sweep/axes.ts';
import { isFaster } from '../winner.ts';
import { BUILT_IN } from './candidates.ts';
import { findCrossing, type SizeRange, type Counts, type CallTimer } from './call-timer.ts';

export interface Lead extends SizeRange {
  choice: Choice;
}

/** Ties go to the first in line. */
async function fastest(timer: CallTimer, choices: Choice[], count: number): Promise<Choice> {
  let [best] = choices;
  // What is too large to time is not known to be slower.
  if (best === BUILT_IN && (await timer.seconds(best, count)) === Infinity) return best;
  for (const choice of choices)
    if (isFaster(await timer.seconds(choice, count), await timer.seconds(best, count))) best = choice;
  return best;
}

/** The counts after the first at which another choice takes the lead. */
async function crossovers(timer: CallTimer, choices: Choice[], [low, high]: Counts): Promise<number[]> {
  const [before, after] = [await fastest(timer, choices, low), await fastest(timer, choices, high)];
  if (before === after) return [];
  const rivals = choices.filter((choice) => choice === before || choice === after);
  const [last, first] = await findCrossing([low, high], async (count) => {
    const gap = Math.abs((await timer.seconds(before, count)) - (await timer.seconds(after, count)));
    return (await fastest(timer, rivals, count)) === before ? -gap || 0 : gap || Number.MIN_VALUE;
  });
  // A third may lead between the two.
  return [
    ...(await crossovers(timer, choices, [low, last])),
    first,
    ...(await crossovers(timer, choices, [first, high])),
  ];
}

/** Divides a band among the built-in choice and others, each where it is the fastest. Exact to the element. */
export async function findLeads(
  timer: CallTimer,
  others: Choice[],
  band: SizeRange,
  sizes: number[],
): Promise<Lead[]> {
  const { elementBytes } = timer;
  const choices = [BUILT_IN, ...others];
  const [least, last] = timer.countsIn(band);
  // Nothing can lead with no data.
  const first = Math.max(1, least);
  if (first > last) return [];
  const probes = ascending(await timer.tellingCounts([first, last], sizes));
  const starts = [first];
  for (const between of pairs(probes)) starts.push(...(await crossovers(timer, choices, between)));
  const leads: Lead[] = [];
  for (const count of starts) {
    const choice = await fastest(timer, choices, count);
    const previous = leads.at(-1);
    if (previous?.choice === choice) continue;
    if (previous) previous.to = count * elementBytes;
    leads.push({ from: previous?.to ?? band.from, to: band.to, choice });
  }
  return leads;
}
