import { excessMessage, LimitError, type Limits, type Meter } from '../../../engine/index.ts';
import { SAME_INSTANT } from '../../timing.ts';

/** The first window of work is this part of the limit, and each later one is as long as all before it. */
const FIRST_WINDOW = 1 / 512;
/** A window also needs so many instants at which messages arrive. */
const LEAST_INSTANTS = 8;
/** Transfers that drain together get cheaper as they get fewer. On average they cost this part of the first. */
const THINNING = 1 / 3;

function countInstants(times: Float64Array): number {
  return times.toSorted().filter((time, index, sorted) => !(time <= sorted[index - 1] * SAME_INSTANT)).length;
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
  private readonly work: Meter;
  private readonly limit: number;
  private readonly endTimes: () => Float64Array;

  /** `endTimes` says when the transfers that share links would end at their present rates. */
  constructor(messages: number, work: Meter, limits: Limits, endTimes: () => Float64Array) {
    this.messagesLeft = messages;
    this.work = work;
    this.limit = limits.linkSharesAhead;
    this.endTimes = endTimes;
  }

  /** Call it for each instant at which messages arrive. */
  arrive(messages: number): void {
    this.messagesLeft -= messages;
    this.messages += messages;
    const { used } = this.work;
    if (++this.instants < LEAST_INSTANTS) return;
    if (used < Math.max(2 * this.workBefore, FIRST_WINDOW * this.limit)) return;
    const isTooMuch = this.workAhead(used - this.workBefore) > this.limit;
    if (isTooMuch && this.wasTooMuch) throw new LimitError(excessMessage('linkSharesAhead', this.limit));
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
