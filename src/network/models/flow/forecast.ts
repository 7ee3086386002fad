import {
  excessMessage,
  FEWER_RANKS,
  LimitError,
  type Limits,
  type Meter,
  type Trace,
} from '../../../engine/index.ts';
import { counted } from '../../../text/phrases.ts';
import { SAME_INSTANT } from '../../timing.ts';

const HOP_SAMPLE = { oneIn: 64, most: 2048 };
/** Steps of this part of the trace spread a sample over all steps and ranks. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The first window of work is this part of the limit, and each later one is as long as all before it. */
const FIRST_WINDOW = 1 / 512;
/** Past this part of the limit a refusal would come late, so the run goes on if it can end at all. */
const LAST_EARLY_WINDOW = 1 / 32;
/** A window also needs so many instants at which messages arrive. */
const LEAST_INSTANTS = 8;
/** Transfers that drain together get cheaper as they get fewer. On average they cost this part of the first. */
const THINNING = 1 / 3;

/** `part` is the share of the ranks that would stay within the limit. */
function refusal(resource: 'hops' | 'linkSharesAhead', limits: Limits, ranks: number, part: number): Error {
  const fewer = Math.max(2, Math.floor(ranks * part));
  const advice = fewer < ranks ? `${FEWER_RANKS} About ${counted(fewer, 'rank')} should fit.` : FEWER_RANKS;
  return new LimitError(excessMessage(resource, limits[resource]).replace(FEWER_RANKS, advice));
}

/** Refuses a run whose routes are too long in all, before any work on it. A sample spares most runs the full count. */
export function requireFewHops(
  { messages: { length }, ranks }: Trace,
  limits: Limits,
  hops: (message: number) => number,
): void {
  const samples = Math.min(HOP_SAMPLE.most, Math.ceil(length / HOP_SAMPLE.oneIn));
  let estimate = 0;
  for (let sample = 0; sample < samples; sample++)
    estimate += (length / samples) * hops(Math.floor(((sample * GOLDEN_RATIO) % 1) * length));
  if (2 * estimate < limits.hops) return;
  for (let message = 0, total = 0; message < length; message++)
    if ((total += hops(message)) > limits.hops)
      throw refusal('hops', limits, ranks, Math.min(limits.hops / estimate, message / length, 0.9));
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
      throw refusal('linkSharesAhead', this.limits, this.ranks, Math.cbrt(limit / (2 * ahead)));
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
