import { Claims, READS, WRITES, type Access } from '../data/claims.ts';
import type { Memory } from '../data/memory.ts';
import { NOTHING, type Span } from '../data/span.ts';
import { MisuseError, noRequest } from '../diagnosis/problems.ts';
import type { Option } from '../matching/choice-keys.ts';
import type { Choices } from '../matching/choices.ts';
import type { Request } from '../operations.ts';
import type { Location, Recorder } from '../trace/recorder.ts';
import { EventKind, NONE } from '../trace/trace.ts';
import type { Exchange } from './exchange.ts';
import { AWAITED, BLOCKING, EVENT, SENDING, STATE, UNFINISHED } from './posting.ts';
import type { Posting, Postings } from './posting.ts';
import { fillReceipt, isOpen, makeRequest, NO_REQUEST, type OpenRequest, type Owner } from './receipt.ts';

const NONE_AWAITED: readonly OpenRequest[] = [];

interface Shared {
  readonly exchange: Exchange;
  readonly recorder: Recorder;
  readonly memory: Memory;
}

function joined(spans: readonly Span[]): Span {
  return spans.length > 1 ? NOTHING.concat(...spans) : (spans.at(0) ?? NOTHING);
}

/** One task's nonblocking operations, from their start until it has waited for them. */
export class Requests {
  /** How many have not been waited for. */
  openCount = 0;
  /** The memory that those own. */
  private readonly claims: Claims;
  private readsOfTasks: Map<Posting, Span> | undefined = undefined;
  private awaited = NONE_AWAITED;
  private wantsAny = false;
  /** Set while the rank is in a waitAny that has a choice. */
  private choice: { choices: Choices; key: number } | undefined = undefined;
  private readonly at: Location & Owner;
  private readonly exchange: Exchange;
  private readonly postings: Postings;
  private readonly recorder: Recorder;

  constructor(at: Location & Owner, { exchange, recorder, memory }: Shared) {
    this.at = at;
    this.exchange = exchange;
    this.postings = exchange.postings;
    this.recorder = recorder;
    this.claims = new Claims(memory.maps);
  }

  /** The first posting of the present wait that has not ended. */
  get stuckOn(): Posting | undefined {
    return this.awaited.find((request) => !this.hasEnded(request))?.posting;
  }

  get options(): Option[] {
    const { choice, awaited } = this;
    if (!choice) return [];
    return awaited.flatMap((request, value) => (this.hasEnded(request) ? { key: choice.key, value } : []));
  }

  clashes(span: Span, access: Access): boolean {
    return this.openCount > 0 && this.claims.clashes(span, access);
  }

  open(posting: Posting, span: Span, access: Access): Request {
    this.openCount++;
    this.claims.add(span, access);
    return makeRequest(this.at, posting, span);
  }

  openTask(posting: Posting, reads: readonly Span[], writes: readonly Span[]): Request {
    if (reads.length > 0) {
      const read = joined(reads);
      (this.readsOfTasks ??= new Map()).set(posting, read);
      this.claims.add(read, READS);
    }
    return this.open(posting, joined(writes), WRITES);
  }

  /** Returns how many of the requests must still end. Neighbouring events are awaited by one event. */
  waitAll(requests: readonly Request[]): number {
    this.beginWait(requests, false);
    const { awaited, postings } = this;
    let missing = 0;
    let first = 0;
    let count = 0;
    for (let index = 0; index < awaited.length; index++) {
      const { posting } = awaited[index];
      const event = postings.cells[posting + EVENT];
      missing += postings.block(posting);
      if (count > 0 && event !== first + count) {
        this.recordWait(first, count);
        count = 0;
      }
      if (count++ === 0) first = event;
    }
    if (count > 0) this.recordWait(first, count);
    return missing;
  }

  /** Returns 1 if the rank has to wait. With `choices`, which request it gets is one of them. */
  waitAny(requests: readonly Request[], choices: Choices | undefined): number {
    this.beginWait(requests, true);
    const { length } = this.awaited;
    if (length === 0) throw new MisuseError('bad-request', 'calls waitAny with no request left to wait for');
    if (choices && length > 1) this.choice = { choices, key: choices.openWait(this.at.rank, length) };
    if (!this.choice?.choices.guide) return Number(this.block(this.awaited) === length);
    return this.blockOnSettled() ?? 1;
  }

  /** Closes a request without waiting for it, or with `cancels` only if it can be withdrawn. */
  abandon(request: Request, cancels: boolean): Request {
    if (!isOpen(request) || request.owner !== this.at) return NO_REQUEST;
    if (cancels && !this.exchange.withdraw(request.posting)) return NO_REQUEST;
    this.close(request, true);
    return { ...NO_REQUEST, bytes: 1 };
  }

  /** If a guide has named the request of the present waitAny, returns 1 if that has yet to end, and else 0. */
  blockOnSettled(): number | undefined {
    return this.settled && this.block([this.settled]);
  }

  /** Closes the requests of a wait that is over, and gives the reply to it. */
  endWait(): Request {
    const ended = this.wantsAny ? [this.chooseOne()] : this.awaited;
    this.awaited = NONE_AWAITED;
    const areAll = ended.length === this.openCount;
    if (areAll) this.claims.clear();
    let last = NO_REQUEST;
    for (let index = 0; index < ended.length; index++) this.close((last = ended[index]), !areAll);
    return last;
  }

  private get settled(): OpenRequest | undefined {
    const place = this.choice?.choices.settled(this.choice.key);
    return place === undefined ? undefined : this.awaited[place];
  }

  private beginWait(requests: readonly (Request & { owner?: Owner })[], wantsAny: boolean): void {
    const { cells } = this.postings;
    // A copy is made only if some request is left out.
    let kept: OpenRequest[] | undefined;
    for (let index = 0; index < requests.length; index++) {
      const request = requests[index];
      if (request?.owner !== this.at) throw noRequest();
      if (isOpen(request) && (cells[request.posting + STATE] & AWAITED) === 0) {
        cells[request.posting + STATE] |= AWAITED;
        kept?.push(request);
      } else kept ??= requests.slice(0, index) as OpenRequest[];
    }
    this.awaited = kept ?? (requests as readonly OpenRequest[]);
    this.wantsAny = wantsAny;
  }

  private block(open: readonly OpenRequest[]): number {
    let missing = 0;
    for (const { posting } of open) missing += this.postings.block(posting);
    return missing;
  }

  /** Unless a guide says otherwise: of those that have ended, the one posted first. */
  private chooseOne(): OpenRequest {
    const { awaited, choice } = this;
    for (const { posting } of awaited) this.postings.clear(posting, AWAITED | BLOCKING);
    const chosen =
      this.settled ??
      awaited
        .filter((request) => this.hasEnded(request))
        .reduce((a, b) => (this.event(b) < this.event(a) ? b : a));
    const event = this.recordWait(this.event(chosen), 1);
    choice?.choices.made.addWait(choice.key, awaited.indexOf(chosen), event, this.postings, chosen.posting);
    this.choice = undefined;
    return chosen;
  }

  private hasEnded({ posting }: OpenRequest): boolean {
    return !this.postings.has(posting, UNFINISHED);
  }

  private event({ posting }: OpenRequest): number {
    return this.postings.cells[posting + EVENT];
  }

  private close(request: OpenRequest, isClaimed: boolean): void {
    const { posting } = request;
    const isSend = this.postings.has(posting, SENDING);
    if (!isSend) fillReceipt(request, posting);
    request.posting = NONE;
    this.openCount--;
    if (isClaimed) this.claims.remove(request.span, isSend ? READS : WRITES);
    const read = this.readsOfTasks?.get(posting);
    if (read && this.readsOfTasks?.delete(posting) && isClaimed) this.claims.remove(read, READS);
    this.exchange.leave(posting);
  }

  private recordWait(first: number, count: number): number {
    return this.recorder.event(this.at, EventKind.wait, first, 0, count);
  }
}
