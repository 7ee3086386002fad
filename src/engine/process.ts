import type { Meter } from './budget.ts';
import { lineNote, MOST_LISTED, parseSite, type Diagnosis } from './diagnosis.ts';
import type { Exchange } from './exchange.ts';
import { InFlight } from './in-flight.ts';
import type { Limits } from './limits.ts';
import type { LocalWork } from './local-work.ts';
import type { Memory } from './memory.ts';
import { ANY, type Operation, type Program, type Request, type Wildcard } from './operations.ts';
import { counted, formatBytes } from './phrases.ts';
import { Receipt, type Posting, type Postings } from './posting.ts';
import { LimitError, MisuseError, noOperation, noRequest, type ProblemList } from './problems.ts';
import type { Location, Recorder } from './recorder.ts';
import { Scope } from './scopes.ts';
import { requireSpan, requireWhole, scratchSpan, type Span } from './span.ts';
import { EventKind, NONE } from './trace.ts';

const LARGEST_TAG = 2 ** 31 - 1;
const NO_REQUEST: Request = { source: NONE, tag: NONE, bytes: 0 };

/** What all ranks of a run share. */
export interface World {
  readonly ranks: number;
  readonly elementBytes: number;
  readonly eagerBytes: number;
  readonly limits: Limits;
  readonly recorder: Recorder;
  readonly memory: Memory;
  readonly postings: Postings;
  readonly exchange: Exchange;
  readonly local: LocalWork;
  readonly warnings: ProblemList;
  readonly contexts: Map<string, number>;
  readonly operations: Meter;
  /** Whether a rank has gone on from a send whose receive was not yet posted. */
  hasBuffered: boolean;
}

/** A number is never compared with a text, which would be a slow call. */
function isAny(value: number | Wildcard): value is Wildcard {
  return typeof value !== 'number' && value === ANY;
}

/** Makes a posting part of its rank's wait. Returns 1 if it has yet to end, and else 0. */
function awaiting(posting: Posting | undefined): number {
  return posting === undefined ? 0 : (posting.blocking = posting.unfinished);
}

/** One rank: runs its program's operations until it has to wait. */
export class Process implements Location {
  readonly rank: number;
  site = 0;
  phase = 0;
  /** Undefined once it has ended. */
  program: Program | undefined = undefined;
  /** What the rank is blocked on: the postings of a blocking operation, or the requests of a wait. */
  private sending: Posting | undefined = undefined;
  private receiving: Posting | undefined = undefined;
  private awaited: Posting[] | undefined = undefined;
  private wantsAny = false;
  private sends = 0;
  private scope: Scope;
  /** The scope, if it is not the world's. Most ranks never leave the world, and need not look at their scope. */
  private inner: Scope | undefined = undefined;
  /** Made by the first nonblocking operation. */
  private inFlight: InFlight | undefined = undefined;
  private readonly world: World;

  constructor(rank: number, world: World) {
    this.rank = rank;
    this.world = world;
    this.scope = new Scope(rank, world.ranks);
  }

  /** The first posting that holds the rank up, if any. */
  get stuckOn(): Posting | undefined {
    return (this.awaited ?? [this.sending, this.receiving]).find((posting) => posting?.unfinished === 1);
  }

  /** The line that the rank is on, and the last step that is over. */
  get whereabouts(): Diagnosis {
    const { names, steps } = this.world.recorder.trace;
    return { site: parseSite(names[this.site]), step: steps - 1 };
  }

  scratch(name: string, like: Span | number): Span {
    const { elementBytes, limits, memory, recorder } = this.world;
    const span = scratchSpan(memory.bufferCount(this.rank), like, elementBytes);
    const { bytes } = span;
    if (bytes > limits.bufferBytes)
      throw new LimitError(
        `Rank ${this.rank} needs ${counted(bytes, 'byte')} of scratch, past the limit of ${formatBytes(limits.bufferBytes)} a buffer. Lower the count.`,
      );
    if (span.buffer >= limits.buffersPerRank)
      throw new LimitError(
        `Rank ${this.rank} makes more than the limit of ${counted(limits.buffersPerRank, 'buffer')}. Reuse its scratch buffers.`,
      );
    memory.allocate(this.rank, bytes);
    recorder.scratch(this.rank, span.buffer, name, bytes);
    return span;
  }

  run(): void {
    const { exchange, operations } = this.world;
    let reply: Request | undefined;
    while (this.program !== undefined && exchange.missing[this.rank] <= 0) {
      const next = this.program.next(reply ?? this.endWait());
      if (next.done === true) return this.end();
      operations.add(1);
      reply = this.perform(next.value);
    }
  }

  private end(): void {
    this.program = undefined;
    const requests = this.inFlight?.requests;
    if (!requests?.size) return;
    const endpoints = [...requests]
      .slice(0, MOST_LISTED)
      .map((open) => open.endpoint(this.world.recorder.trace));
    this.warn(
      'request-never-waited',
      `ends without waiting for ${counted(requests.size, 'request')}`,
      'Wait for every isend and irecv.',
      { site: endpoints[0].site, endpoints },
    );
  }

  /** Returns the reply, or undefined after starting a wait. */
  private perform(operation: Operation): Request | undefined {
    const site: unknown = operation?.site;
    if (typeof site !== 'string') throw noOperation();
    const { recorder, local } = this.world;
    this.site = recorder.site(site);
    switch (operation.kind) {
      case 'sendrecv': {
        const send = this.send(operation.to, operation.data, operation.tag, false, 0);
        return this.block(send, this.receive(operation.from, operation.into, operation.tag, 2));
      }
      case 'reduce':
        this.checkAccess(operation.left, false);
        this.checkAccess(operation.right, false);
        this.checkAccess(operation.into, true);
        local.reduce(this, operation.left, operation.right, operation.into);
        return NO_REQUEST;
      case 'send':
      case 'ssend':
        return this.block(
          this.send(operation.to, operation.data, operation.tag, operation.kind === 'ssend', 1),
          undefined,
        );
      case 'recv':
        return this.block(undefined, this.receive(operation.from, operation.into, operation.tag, 1));
      case 'isend':
      case 'issend':
        return this.open(
          this.send(operation.to, operation.data, operation.tag, operation.kind === 'issend', 0),
          operation.data,
        );
      case 'irecv':
        return this.open(this.receive(operation.from, operation.into, operation.tag, 0), operation.into);
      case 'waitAll':
      case 'waitAny':
        return this.wait(operation.requests, operation.kind === 'waitAny');
      case 'copy':
        this.checkAccess(operation.data, false);
        this.checkAccess(operation.into, true);
        local.copy(this, operation.data, operation.into);
        return NO_REQUEST;
      case 'phase':
        this.scope.namePhase(operation.name);
        break;
      case 'enter':
        this.inner = this.scope = this.scope.enter(operation.group, this.world.contexts, operation.name);
        break;
      case 'leave':
        this.scope = this.scope.parent ?? this.scope;
        this.inner = this.scope.parent && this.scope;
        break;
    }
    this.phase = recorder.trace.intern(this.scope.phase);
    return NO_REQUEST;
  }

  private send(to: number, data: Span, tag: number, synchronous: boolean, blocksOn: number): Posting {
    const { world, inner, rank } = this;
    const peer = this.worldRank(to, 'the rank to send to');
    requireWhole(tag, 0, LARGEST_TAG, 'a tag');
    this.checkAccess(data, false);
    const eager = !synchronous && data.bytes < world.eagerBytes;
    const kind = eager ? EventKind.eagerSend : EventKind.send;
    const posting = world.postings.take(true, rank, peer, inner?.context ?? 0, tag);
    posting.ranges = world.memory.read(rank, data, posting.data);
    posting.event = world.recorder.event(this, kind, peer, data.bytes, blocksOn);
    posting.bytes = data.bytes;
    posting.source = inner?.rank ?? rank;
    posting.ordinal = peer === rank ? 0 : this.sends++;
    if (eager) posting.unfinished = 0;
    world.exchange.send(posting);
    return posting;
  }

  private receive(from: number | Wildcard, into: Span, tag: number | Wildcard, blocksOn: number): Posting {
    const { world, inner, rank } = this;
    const peer = isAny(from) ? NONE : this.worldRank(from, 'the rank to receive from');
    if (!isAny(tag)) requireWhole(tag, 0, LARGEST_TAG, 'a tag');
    this.checkAccess(into, true);
    const posting = world.postings.take(false, rank, peer, inner?.context ?? 0, isAny(tag) ? NONE : tag);
    posting.data.cover(into);
    posting.event = world.recorder.event(this, EventKind.recv, peer, into.bytes, blocksOn);
    posting.bytes = into.bytes;
    posting.source = NONE;
    world.exchange.receive(posting);
    return posting;
  }

  private worldRank(rank: number, role: string): number {
    if (this.inner !== undefined) return this.inner.worldRank(rank, role);
    requireWhole(rank, 0, this.world.ranks - 1, role);
    return rank;
  }

  private block(send: Posting | undefined, receive: Posting | undefined): undefined {
    this.sending = send;
    this.receiving = receive;
    this.world.exchange.missing[this.rank] = awaiting(send) + awaiting(receive);
    return undefined;
  }

  private open(posting: Posting, span: Span): Receipt {
    const request = new Receipt(posting);
    request.posting = posting;
    posting.open = { request, span, isAwaited: false };
    (this.inFlight ??= new InFlight(this.world.memory.maps)).open(posting, span);
    return request;
  }

  private wait(requests: readonly Request[], any: boolean): undefined {
    const open: Posting[] = [];
    let missing = 0;
    for (const request of requests) {
      if (!(request instanceof Receipt) || request.rank !== this.rank) throw noRequest();
      const { posting } = request;
      if (posting?.open === undefined || posting.open.isAwaited) continue;
      posting.open.isAwaited = true;
      open.push(posting);
      missing += awaiting(posting);
    }
    if (any && open.length === 0)
      throw new MisuseError('bad-request', 'calls waitAny with no request left to wait for');
    if (!any) for (const posting of open) this.recordWait(posting);
    this.awaited = open;
    this.wantsAny = any;
    this.world.exchange.missing[this.rank] = any ? Number(missing === open.length) : missing;
    return undefined;
  }

  private recordWait(posting: Posting): void {
    this.world.recorder.event(this, EventKind.wait, posting.event, 0, 0);
  }

  /** Closes what the rank was blocked on, and gives the reply to it. */
  private endWait(): Request {
    const { sending, receiving, awaited } = this;
    const last = receiving ?? sending;
    if (last === undefined) return awaited === undefined ? NO_REQUEST : this.closeRequests(awaited);
    const reply = new Receipt(last);
    if (sending !== undefined) this.release(sending);
    if (receiving !== undefined) this.release(receiving);
    this.sending = this.receiving = undefined;
    return reply;
  }

  private closeRequests(awaited: Posting[]): Request {
    let ended = awaited;
    this.awaited = undefined;
    if (this.wantsAny) {
      for (const posting of awaited) {
        posting.blocking = 0;
        if (posting.open) posting.open.isAwaited = false;
      }
      // Of those that have ended, the one posted first.
      ended = [
        awaited.filter((posting) => posting.unfinished === 0).reduce((a, b) => (b.event < a.event ? b : a)),
      ];
      this.recordWait(ended[0]);
    }
    let reply = NO_REQUEST;
    for (const posting of ended) {
      if (posting.open === undefined) continue;
      const { request, span } = posting.open;
      posting.open = request.posting = undefined;
      this.inFlight?.close(posting, span);
      this.release(posting);
      reply = request;
    }
    return reply;
  }

  private release(posting: Posting): void {
    const { world } = this;
    if (posting.partner === undefined && posting.sending) world.hasBuffered = true;
    world.postings.release(posting);
  }

  private checkAccess(span: Span, writing: boolean): void {
    requireSpan(span);
    if (this.inFlight !== undefined && this.inFlight.clashes(span, writing)) this.warnOfClash(writing);
  }

  private warnOfClash(writing: boolean): void {
    this.warn(
      'buffer-in-flight',
      `${writing ? 'writes to' : 'reads'} a buffer that a nonblocking operation still owns`,
      'Wait for the request first.',
    );
  }

  private warn(kind: string, text: string, fix: string, more?: Diagnosis): void {
    const diagnosis = { ...this.whereabouts, ...more };
    const describe = (): string => `Rank ${this.rank}${lineNote(diagnosis.site)} ${text}. ${fix}`;
    this.world.warnings.add(kind, this.rank, describe, () => diagnosis);
  }
}
