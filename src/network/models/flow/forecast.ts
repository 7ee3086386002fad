import { LimitError, type Limits, type Meter, type Trace } from '../../../engine/index.ts';
import { SAME_INSTANT } from '../../timing.ts';
import { estimateHops, excessHops, excessWithAdvice } from './hops.ts';

const MOST_SAMPLED_MESSAGES = 2048;

/** The first window of work is this part of the limit, and each later one is as long as all before it. */
const FIRST_WINDOW = 1 / 512;
/** Past this part of the limit a refusal would come late, so the run goes on if it can end at all. */
const LAST_EARLY_WINDOW = 1 / 32;
/** A window also needs so many instants at which messages arrive. */
const LEAST_INSTANTS = 8;
/** Transfers that drain together get cheaper as they get fewer. On average they cost this part of the first. */
const THINNING = 1 / 3;

/** Refuses a run whose routes are too long in all, before any work on it. */
export function requireFewHops(trace: Trace, limits: Limits, hops: (message: number) => number): void {
  const routes = { parts: trace.messages.length, hops };
  const estimate = estimateHops(routes, MOST_SAMPLED_MESSAGES);
  const excess = 2 * estimate >= limits.hops && excessHops(routes, estimate, trace.ranks, limits);
  if (excess) throw new LimitError(excess);
}

function countInstants(times: Float64Array): number {
  const sorted = times.toSorted();
  let instants = 1;
  for (let index = 1; index < sorted.length; index++)
    if (sorted[index] > sorted[index - 1] * SAME_INSTANT) instants++;
  return instants;
}

/**
 * Refuses a run as soon as its pace shows that too much sharing lies ahead. Two windows in a row must show it,
 * since one costly instant, such as the start of an alltoall, says nothing about the rest.
 */
export class Forecast {
  private messagesLeft: number;
  /** Of the present window. */
  private workBefore = 0;
  private messages = 0;
  private instants = 0;
  private wasTooMuch = false;
  private readonly ranks: number;
  private readonly work: Meter;
  private readonly limits: Limits;
  private readonly endTimes: () => Float64Array;

  /** `endTimes` says when the transfers that share links would end at their present rates. */
  constructor(trace: Trace, work: Meter, limits: Limits, endTimes: () => Float64Array) {
    this.messagesLeft = trace.messages.length;
    this.ranks = trace.ranks;
    this.work = work;
    this.limits = limits;
    this.endTimes = endTimes;
  }

  /** Call it for each instant at which messages arrive. */
  arrive(messages: number): void {
    this.messagesLeft -= messages;
    this.messages += messages;
    if (++this.instants < LEAST_INSTANTS) return;
    if (this.work.used >= Math.max(2 * this.workBefore, FIRST_WINDOW * this.limits.linkSharesAhead))
      this.closeWindow();
  }

  private closeWindow(): void {
    const { used } = this.work;
    const { linkShares, linkSharesAhead: limit } = this.limits;
    const ahead = this.workAhead(used - this.workBefore);
    const isEarly = used <= LAST_EARLY_WINDOW * limit;
    const isTooMuch = ahead > limit && (isEarly || used + ahead > linkShares);
    // Sharing grows at least as the cube of the ranks, and a forecast may be low by half.
    if (isTooMuch && this.wasTooMuch)
      throw new LimitError(
        excessWithAdvice('linkSharesAhead', this.limits, this.ranks, Math.cbrt(limit / (2 * ahead))),
      );
    this.wasTooMuch = isTooMuch;
    this.workBefore = used;
    this.messages = this.instants = 0;
  }

  /** Transfers that end at one instant cost as much as one, so a few odd ones that end first do not condemn a run. */
  private workAhead(windowWork: number): number {
    const ends = this.endTimes();
    if (ends.length === 0) return 0;
    const together = Math.max(this.messages / this.instants, ends.length / countInstants(ends));
    const messages = this.messagesLeft - (1 - THINNING) * ends.length;
    return (windowWork / this.instants) * (messages / together);
  }
}
