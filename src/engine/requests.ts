import type { Exchange } from './exchange.ts';
import { InFlight } from './in-flight.ts';
import type { Request } from './operations.ts';
import { NO_REQUEST, Receipt, type Posting } from './posting.ts';
import { MisuseError, noRequest } from './problems.ts';
import type { RangeMaps } from './range-map.ts';
import type { Location, Recorder } from './recorder.ts';
import type { Span } from './span.ts';
import { EventKind } from './trace.ts';

interface Open {
  readonly posting: Posting;
  readonly receipt: Receipt;
  readonly span: Span;
  isAwaited: boolean;
}

/** One rank's nonblocking sends and receives, from their start until it has waited for them. */
export class Requests {
  readonly inFlight: InFlight;
  private readonly open = new Map<Request, Open>();
  /** Those of the present wait. */
  private awaited: Open[] = [];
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
    return Array.from(this.open.values(), ({ posting }) => posting);
  }

  start(posting: Posting, span: Span): Request {
    const receipt = (posting.receipt = new Receipt(posting));
    this.open.set(receipt, { posting, receipt, span, isAwaited: false });
    this.inFlight.claim(span, posting.sending, 1);
    return receipt;
  }

  /** Returns how many of the requests must still end. */
  beginWait(requests: readonly Request[], any: boolean): number {
    let missing = 0;
    for (const request of requests) {
      if (!(request instanceof Receipt) || request.rank !== this.at.rank) throw noRequest();
      const open = this.open.get(request);
      if (open === undefined || open.isAwaited) continue;
      open.isAwaited = true;
      this.awaited.push(open);
      missing += open.posting.block();
    }
    this.wantsAny = any;
    if (!any) {
      for (const open of this.awaited) this.recordWait(open);
      return missing;
    }
    if (this.awaited.length === 0)
      throw new MisuseError('bad-request', 'calls waitAny with no request left to wait for');
    return Number(missing === this.awaited.length);
  }

  /** The first posting of the present wait that has not ended. */
  get stuckOn(): Posting | undefined {
    return this.awaited.find(({ posting }) => posting.unfinished === 1)?.posting;
  }

  /** Closes the requests of a wait that is over, and gives the reply to it. */
  endWait(): Request {
    const ended = this.wantsAny ? [this.chooseOne()] : this.awaited;
    this.awaited = [];
    for (const { posting, receipt, span } of ended) {
      this.open.delete(receipt);
      this.inFlight.claim(span, posting.sending, -1);
      posting.receipt = undefined;
      this.exchange.leave(posting);
    }
    return ended.at(-1)?.receipt ?? NO_REQUEST;
  }

  /** Of those that have ended, the one posted first. */
  private chooseOne(): Open {
    for (const open of this.awaited) {
      open.isAwaited = false;
      open.posting.blocking = 0;
    }
    const chosen = this.awaited
      .filter(({ posting }) => posting.unfinished === 0)
      .reduce((a, b) => (b.posting.event < a.posting.event ? b : a));
    this.recordWait(chosen);
    return chosen;
  }

  private recordWait({ posting }: Open): void {
    this.recorder.event(this.at, EventKind.wait, posting.event, 0, 0);
  }
}
