import type { Exchange } from './exchange.ts';
import { InFlight } from './in-flight.ts';
import type { Request } from './operations.ts';
import { NO_REQUEST, Receipt, type Posting } from './posting.ts';
import { MisuseError, noRequest } from './problems.ts';
import type { RangeMaps } from './range-map.ts';
import type { Location, Recorder } from './recorder.ts';
import type { Span } from './span.ts';
import { EventKind, NONE } from './trace.ts';

/** The receipt of a nonblocking operation. */
class Ticket extends Receipt {
  /** Undefined once it has been waited for. */
  posting: Posting | undefined;
  readonly span: Span;
  /** It is part of its rank's present wait. */
  isAwaited = false;

  constructor(posting: Posting, span: Span) {
    super(posting);
    this.posting = posting;
    this.span = span;
  }

  get event(): number {
    return this.posting?.event ?? NONE;
  }
}

function hasEnded({ posting }: Ticket): boolean {
  return posting?.unfinished === 0;
}

/** One rank's nonblocking sends and receives, from their start until it has waited for them. */
export class Requests {
  readonly inFlight: InFlight;
  /** The open ones, oldest first, among up to as many that are closed. */
  private started: Ticket[] = [];
  private open = 0;
  private awaited: Ticket[] = [];
  private wantsAny = false;
  private readonly at: Location;
  private readonly exchange: Exchange;
  private readonly recorder: Recorder;

  constructor(at: Location, exchange: Exchange, recorder: Recorder, maps: RangeMaps) {
    this.at = at;
    this.exchange = exchange;
    this.recorder = recorder;
    this.inFlight = new InFlight(maps);
  }

  /** Oldest first. */
  get unwaited(): Posting[] {
    return this.started.flatMap(({ posting }) => posting ?? []);
  }

  /** The first posting of the present wait that has not ended. */
  get stuckOn(): Posting | undefined {
    return this.awaited.find((ticket) => !hasEnded(ticket))?.posting;
  }

  start(posting: Posting, span: Span): Request {
    const ticket = (posting.receipt = new Ticket(posting, span));
    this.started.push(ticket);
    this.open++;
    this.inFlight.claim(span, posting.sending, 1);
    return ticket;
  }

  /** Returns how many of the requests must still end. */
  beginWait(requests: readonly Request[], any: boolean): number {
    let missing = 0;
    for (const request of requests) {
      if (!(request instanceof Receipt) || request.rank !== this.at.rank) throw noRequest();
      if (!(request instanceof Ticket) || request.posting === undefined || request.isAwaited) continue;
      request.isAwaited = true;
      this.awaited.push(request);
      missing += request.posting.block();
    }
    this.wantsAny = any;
    if (!any) {
      for (const ticket of this.awaited) this.recordWait(ticket);
      return missing;
    }
    if (this.awaited.length === 0)
      throw new MisuseError('bad-request', 'calls waitAny with no request left to wait for');
    return Number(missing === this.awaited.length);
  }

  /** Closes the requests of a wait that is over, and gives the reply to it. */
  endWait(): Request {
    const ended = this.wantsAny ? [this.chooseOne()] : this.awaited;
    this.awaited = [];
    for (const ticket of ended) this.close(ticket);
    if (this.started.length > 2 * this.open) this.started = this.started.filter(({ posting }) => posting);
    return ended.at(-1) ?? NO_REQUEST;
  }

  /** Of those that have ended, the one posted first. */
  private chooseOne(): Ticket {
    for (const ticket of this.awaited) {
      ticket.isAwaited = false;
      if (ticket.posting) ticket.posting.blocking = 0;
    }
    const chosen = this.awaited.filter(hasEnded).reduce((a, b) => (b.event < a.event ? b : a));
    this.recordWait(chosen);
    return chosen;
  }

  private close(ticket: Ticket): void {
    const { posting, span } = ticket;
    if (posting === undefined) return;
    this.open--;
    this.inFlight.claim(span, posting.sending, -1);
    ticket.posting = posting.receipt = undefined;
    this.exchange.leave(posting);
  }

  private recordWait({ event }: Ticket): void {
    this.recorder.event(this.at, EventKind.wait, event, 0, 0);
  }
}
