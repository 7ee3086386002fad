import {
  isend,
  phase,
  recv,
  waitAll,
  type Group,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Sizes } from '../algorithm.ts';
import { upTo } from './arithmetic.ts';

/** The largest power of `radix` that is at most `size`. */
export function floorPower(size: number, radix: number): number {
  let power = 1;
  while (power * radix <= size) power *= radix;
  return power;
}

/** A radix beyond the rank count gives one group of all ranks. */
export function usableRadix(size: number, radix: number): number {
  return Math.max(2, Math.min(radix, size));
}

/** Lists the other places in a group of `radix` ranks, in the order in which `own` sends to them. */
export type Order = (own: number, radix: number) => number[];

/** Each rank starts with the next one, so that no two send to the same rank at once. */
export const inTurn: Order = (own, radix) =>
  upTo(radix - 1).map((i) => (own + 1 + i) % radix);

export const lowestFirst: Order = (own, radix) =>
  upTo(radix).filter((place) => place !== own);

/** The ranks whose numbers differ from `rank` only in the digit that is worth `d`. */
export function partners(rank: number, d: number, radix: number, order: Order): number[] {
  const own = Math.floor(rank / d) % radix;
  return order(own, radix).map((place) => rank + (place - own) * d);
}

/** Brings the ranks down to a power of the radix. The others are guests of one that goes on. */
export interface Folding {
  group: Group;
  /** The rank itself, if it goes on. */
  host: (rank: number) => number;
  guests: (host: number) => number[];
}

/** The first ranks form runs of up to `radix`, and the last of each run goes on. That keeps rank order. */
export function foldRuns(size: number, radix: number): Folding {
  const extra = size - floorPower(size, radix);
  const at = (index: number): number => Math.min((index + 1) * radix - 1, index + extra);
  const indexFor = (rank: number): number =>
    Math.max(Math.floor(rank / radix), rank - extra);
  const host = (rank: number): number => at(indexFor(rank));
  return {
    group: {
      size: size - extra,
      key: `runs of ${radix}`,
      at,
      indexOf: (rank) => (host(rank) === rank ? indexFor(rank) : -1),
    },
    host,
    guests: (rank) => upTo(rank - at(indexFor(rank) - 1) - 1).map((i) => rank - 1 - i),
  };
}

/** Each host sends the result to its guests. */
export function* unfold(rank: number, { host, guests }: Folding, result: Span): Program {
  if (host(rank) === rank && guests(rank).length === 0) return;
  yield phase('unfold');
  if (host(rank) !== rank) yield recv(host(rank), result);
  else {
    const open = [];
    for (const guest of guests(rank)) open.push(yield isend(guest, result));
    yield waitAll(open);
  }
}

/** How many partners a rank meets in all steps: (r − 1) logᵣ p, where p is a power of r. */
export function partnerCount({ p, radix }: Sizes): number {
  const r = usableRadix(p, radix);
  return (r - 1) * Math.round(Math.log(floorPower(p, r)) / Math.log(r));
}

export function exchangeMessages(sizes: Sizes): number {
  const active = floorPower(sizes.p, usableRadix(sizes.p, sizes.radix));
  return active * partnerCount(sizes) + 2 * (sizes.p - active);
}

/** The requests that wait at the start: those of the first step, on the ranks that have no guests to wait for. */
export function exchangePending({ p, radix }: Sizes): number {
  const r = usableRadix(p, radix);
  const active = floorPower(p, r);
  return 2 * (Math.min(r, p) - 1) * (active - Math.ceil((p - active) / (r - 1)));
}

export const UNFOLD_PHASES = { unfold: 'The ranks that sat out get the result.' };

/** How many digits but 0 are in use at all places of the numbers below p. Bruck's algorithms send a message for each. */
export function digitCount({ p, radix }: Sizes): number {
  let steps = 0;
  for (let unit = 1; unit < p; unit *= radix)
    steps += Math.ceil(Math.min(p, unit * radix) / unit) - 1;
  return steps;
}
