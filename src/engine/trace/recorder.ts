import { Meter } from '../budget.ts';
import type { Channel } from '../channel.ts';
import { align, type Piece } from '../data/piece.ts';
import { Table } from '../data/table.ts';
import type { Limits } from '../limits.ts';
import { EventKind, NONE, PHASE_SEPARATOR, Trace } from './trace.ts';

/** Where a task is in its program. Site and phase are indices into the trace's names. */
export interface Location {
  readonly rank: number;
  readonly task: number;
  readonly site: number;
  readonly phase: number;
}

/** How much of a run is kept: its events and messages, or also every change to memory. */
export type Detail = 'events' | 'writes';

export interface Totals {
  steps: number;
  messages: number;
  bytes: number;
}

const RECENT_BITS = 8;
const GOLDEN_RATIO = 0x9e3779b1 | 0;

/** A copy of a row of `Trace.actions`. */
class Action {
  row = NONE;
  kind = NONE;
  steps = 0;
  bytes = 0;
  awaitCount = 0;
  site = 0;
  phase = 0;
}

/** Fills a trace as a run goes. */
export class Recorder {
  readonly trace: Trace;
  readonly detail: Detail;
  /** The eager sends that stand in a user's own code. */
  readonly ownSends = new Table({ event: Int32Array });
  private readonly writeMeter: Meter;
  /** By a hash. An action that has been pushed out gets a second row, which costs only room. */
  private readonly recent = Array.from({ length: 1 << RECENT_BITS }, () => new Action());
  /** As a field, it would turn from an integer into a float, after which V8 may never again optimize `Task.perform`. */
  private readonly sentBytes = new Float64Array(1);
  /** By site: the one that a task came to next, the last time. */
  private readonly followers = [0];
  /** By the phase around them, and their own name. */
  private readonly phases: Map<string, number>[] = [];

  constructor(ranks: number, detail: Detail, limits: Limits) {
    this.trace = new Trace(ranks);
    this.detail = detail;
    this.writeMeter = new Meter('recordedWrites', limits);
  }

  get totals(): Totals {
    const { trace, sentBytes } = this;
    return { steps: trace.steps, messages: trace.messages.length, bytes: sentBytes[0] };
  }

  /** The index of a site's name. Tasks mostly go the same way from the site `before` it, which saves a search. */
  site(name: string, before: number): number {
    const { followers, trace } = this;
    const guess = followers[before];
    if (trace.names[guess] === name) return guess;
    const index = (followers[before] = trace.intern(name));
    while (followers.length <= index) followers.push(0);
    return index;
  }

  /** The index of a phase's name within another. */
  phase(outer: number, name: string): number {
    const { trace } = this;
    const inner = (this.phases[outer] ??= new Map());
    let index = inner.get(name);
    if (index === undefined)
      inner.set(
        name,
        (index = trace.intern(outer === 0 ? name : trace.names[outer] + PHASE_SEPARATOR + name)),
      );
    return index;
  }

  /** The task then waits for `awaitCount` events: see `Trace.actions`. */
  event(
    { task, site, phase }: Location,
    kind: number,
    target: number,
    bytes: number,
    awaitCount: number,
  ): number {
    const { events, steps } = this.trace;
    const hash = Math.imul(bytes ^ (kind << 24) ^ (site << 16) ^ (phase << 20), GOLDEN_RATIO);
    const action = this.recent[hash >>> (32 - RECENT_BITS)];
    const isKnown =
      action.steps === steps &&
      action.kind === kind &&
      action.bytes === bytes &&
      action.awaitCount === awaitCount &&
      action.site === site &&
      action.phase === phase;
    if (!isKnown) this.addAction(action, kind, bytes, awaitCount, site, phase);
    const row = events.add();
    const { columns } = events;
    columns.task[row] = task;
    columns.target[row] = target | 0;
    columns.action[row] = action.row;
    return row;
  }

  ownSend(event: number): void {
    const row = this.ownSends.add();
    this.ownSends.columns.event[row] = event;
  }

  start(at: Location, channel: Channel | undefined): number {
    this.trace.started.push({ rank: at.rank, channel });
    return this.event(at, EventKind.start, this.trace.tasks++, 0, 0);
  }

  /** Notes a call that ends now, unless it did nothing. */
  call({ task, phase }: Location, first: number): void {
    const { calls, events } = this.trace;
    if (first === events.length) return;
    const row = calls.add();
    calls.columns.task[row] = task;
    calls.columns.phase[row] = phase;
    calls.columns.first[row] = first;
    calls.columns.end[row] = events.length;
  }

  message(send: number, recv: number, bytes: number): number {
    this.sentBytes[0] += bytes;
    const { messages, steps } = this.trace;
    const row = messages.add();
    messages.columns.send[row] = send;
    messages.columns.recv[row] = recv;
    messages.columns.step[row] = steps - 1;
    return row;
  }

  /** Notes that a payload was written to some places. `message` is NONE for local work. */
  write(event: number, message: number, payload: Piece, places: Piece): void {
    if (payload.bytes === 0) return;
    const { writes, events, steps } = this.trace;
    const { columns } = writes;
    let piece: Piece | undefined = payload;
    let place: Piece | undefined = places;
    for (; piece !== undefined && place !== undefined; piece = piece.next, place = place.next) {
      align(piece, place);
      this.writeMeter.add(1);
      const row = writes.add();
      columns.event[row] = event;
      columns.message[row] = message;
      columns.step[row] = steps - 1;
      columns.clock[row] = events.length;
      columns.buffer[row] = place.buffer;
      columns.start[row] = place.start;
      columns.bytes[row] = piece.bytes;
      columns.node[row] = piece.node;
      columns.offset[row] = piece.offset;
      columns.fromBuffer[row] = piece.buffer;
      columns.fromStart[row] = piece.start;
    }
  }

  scratch(rank: number, buffer: number, name: string, bytes: number): void {
    const { scratch } = this.trace;
    const row = scratch.add();
    scratch.columns.rank[row] = rank;
    scratch.columns.buffer[row] = buffer;
    scratch.columns.name[row] = this.trace.intern(name);
    scratch.columns.bytes[row] = bytes;
  }

  private addAction(
    known: Action,
    kind: number,
    bytes: number,
    awaitCount: number,
    site: number,
    phase: number,
  ): void {
    const { actions, steps } = this.trace;
    const row = (known.row = actions.add());
    const { columns } = actions;
    columns.kind[row] = known.kind = kind;
    columns.step[row] = (known.steps = steps) - 1;
    columns.bytes[row] = known.bytes = bytes;
    columns.awaitCount[row] = known.awaitCount = awaitCount;
    columns.site[row] = known.site = site;
    columns.phase[row] = known.phase = phase;
  }
}
