import { Contributions } from '../../collectives/contributions.ts';
import {
  BEFORE_FIRST_STEP,
  firstIndex,
  INPUT,
  NONE,
  OUTPUT,
  Trace,
  type Column,
  type Problem,
  type RangeMap,
  type TraceBatch,
} from '../../engine/index.ts';
import type { PathSegment } from '../../network/critical-path.ts';
import type { Timing } from '../../network/timing.ts';
import type { Execution, Verdict } from '../../simulation/result.ts';
import type { RunFacts } from './facts.ts';
import { RowsByRank } from './rows-by-rank.ts';
import { replayRank, type Replay } from './replay.ts';

const FIRST_SCRATCH = 2;
const MEMO_ENTRIES = 160;
const LASTING_ENTRIES = 4;
/** Before this share of a run, its set-up counts too much to predict its size. */
const LEAST_TELLING_SHARE = 0.03;
const ROOM_TO_SPARE = 1.2;

export interface BufferInfo {
  buffer: number;
  name: string;
  bytes: number;
}

type TableName = 'events' | 'messages' | 'writes';

/** The value for a key in a map that keeps the `most` that were last asked for. */
function remembered<Value>(
  values: Map<string, unknown>,
  most: number,
  key: string,
  make: () => Value,
): Value {
  const value = values.has(key) ? (values.get(key) as Value) : make();
  values.delete(key);
  values.set(key, value);
  if (values.size > most) {
    const [oldest] = values.keys();
    values.delete(oldest);
  }
  return value;
}

/** How many of `rows` have a `column` value of at most `last`. */
export function countUpTo(rows: readonly number[], column: Column, last: number): number {
  return firstIndex(rows.length, (index) => column[rows[index]] > last);
}

/** A run as the views see it: the trace so far, indexed by rank. */
export class Recording {
  readonly facts: RunFacts;
  readonly trace: Trace;
  readonly contributions: Contributions;
  /** The trace will grow no more. */
  isOver = false;
  /** Both are there once the run is over, unless it was cut short. */
  verdict: Verdict | undefined;
  timing: Timing | undefined;
  problems: readonly Problem[] = [];
  /** Empty for a run too long to mark it. */
  criticalPath: PathSegment[] = [];
  /** Some rank does named work, such as a rotation, before the first message. */
  hasSetUp = false;
  /** Set on the view that `onChannel` makes. */
  readonly channel: number | undefined = undefined;
  /** On that view too, the recording with all channels. */
  readonly whole: Recording = this;
  private hasRoom = false;
  private readonly index: Record<TableName, RowsByRank>;
  private readonly scratch: (BufferInfo[] | undefined)[] = [];
  /** For each rank, a bit for each of its first 32 buffers that it sends from. */
  private readonly sources: Uint32Array;
  private readonly replays: (Replay | undefined)[] = [];
  private readonly memos = new Map<string, unknown>();
  private readonly growing = new Map<string, unknown>();

  constructor(facts: RunFacts) {
    const { ranks } = facts;
    this.facts = facts;
    this.trace = new Trace(ranks);
    this.contributions = new Contributions(this.trace.expressions);
    this.index = {
      events: new RowsByRank(ranks),
      messages: new RowsByRank(ranks, 2),
      writes: new RowsByRank(ranks),
    };
    this.sources = new Uint32Array(ranks);
  }

  /** A rank's rows in one of the trace's tables, in order. */
  rankRows(table: TableName, rank: number): readonly number[] {
    return this.index[table].get(rank);
  }

  scratchBuffers(rank: number): readonly BufferInfo[] {
    return this.scratch[rank] ?? [];
  }

  sendsFrom(rank: number, buffer: number): boolean {
    return (this.sources[rank] & (1 << buffer)) !== 0;
  }

  /** `share` is how much of the run is here with this batch, if that is known. */
  append(batch: TraceBatch, share?: number): void {
    const { trace } = this;
    const [events, messages, writes, scratch] = [
      trace.events,
      trace.messages,
      trace.writes,
      trace.scratch,
    ].map(({ length }) => length);
    trace.append(batch);
    if (share) this.makeRoom(share);
    this.memos.clear();
    // Do this now: doing it on demand would stall the first long seek.
    if (!this.facts.movement) this.contributions.summarize(trace.expressions.length - 1);
    for (let row = events; row < trace.events.length; row++) this.index.events.add(trace.rank(row));

    for (let row = messages; row < trace.messages.length; row++) {
      this.index.messages.add(trace.sender(row));
      this.index.messages.add(trace.receiver(row));
    }

    const { event, message, step, fromBuffer } = trace.writes.columns;
    for (let row = writes; row < trace.writes.length; row++) {
      this.index.writes.add(trace.rank(event[row]));
      if (message[row] !== NONE) this.sources[trace.sender(message[row])] |= 1 << fromBuffer[row];
      else if (step[row] === BEFORE_FIRST_STEP && trace.phase(event[row]) !== 0) this.hasSetUp = true;
    }

    const made = trace.scratch.columns;
    for (let row = scratch; row < trace.scratch.length; row++)
      (this.scratch[made.rank[row]] ??= []).push({
        buffer: made.buffer[row],
        name: trace.names[made.name[row]],
        bytes: made.bytes[row],
      });
  }

  /** Sizes the tables for the whole run while they are small: growing one of millions of rows would stall the page. */
  private makeRoom(share: number): void {
    if (this.hasRoom || share < LEAST_TELLING_SHARE || share > 1 / ROOM_TO_SPARE) return;
    this.hasRoom = true;
    const { trace } = this;
    const room = ({ length }: { length: number }): number => Math.ceil((ROOM_TO_SPARE * length) / share);
    trace.expressions.table.reserve(room(trace.expressions.table));
    for (const name of ['events', 'messages', 'writes'] as const) {
      trace[name].reserve(room(trace[name]));
      this.index[name].reserve(room(trace[name]));
    }
  }

  /** The typed arrays that hold nearly all of its memory. */
  listBuffers(): ArrayBuffer[] {
    const { events, actions, messages, writes, scratch, calls, expressions } = this.trace;
    const chains = Object.values(this.index).map(({ chain }) => chain);
    const tables = [events, actions, messages, writes, scratch, calls, expressions.table, ...chains];
    const arrays = [...tables.map(({ columns }) => columns), this.timing, this.timing?.loads?.history]
      .flatMap((holder): unknown[] => Object.values(holder ?? {}))
      .filter((value) => ArrayBuffer.isView(value));
    return [...new Set(arrays.map(({ buffer }) => buffer as ArrayBuffer))];
  }

  /** Drops all but the typed arrays, for a recording that nothing will read again. */
  release(): void {
    for (const values of [this.memos, this.growing]) values.clear();
    const lists = Object.values(this.index).map((index) => index.lists);
    for (const list of [...lists, this.replays, this.scratch, this.trace.started]) list.length = 0;
  }

  finish(
    { verdict, problems }: Pick<Execution, 'verdict' | 'problems'>,
    timing: Timing | undefined,
    criticalPath: PathSegment[] = [],
  ): void {
    this.criticalPath = criticalPath;
    this.verdict = verdict;
    this.problems = problems;
    this.timing = timing;
    this.end();
  }

  end(): void {
    this.isOver = true;
    this.memos.clear();
  }

  /** Keeps a derived value until the trace grows or many others have been asked for. The key must name all that it depends on. */
  memo<Value>(key: string, make: () => Value): Value {
    return remembered(this.memos, MEMO_ENTRIES, key, make);
  }

  /** Like `memo`, for a large value that keeps itself up to date as the trace grows. */
  lasting<Value>(key: string, make: () => Value): Value {
    return remembered(this.growing, LASTING_ENTRIES, key, make);
  }

  /** A rank's events, messages or writes in one step. */
  inStep(table: TableName, rank: number, step: number): number[] {
    const rows = this.rankRows(table, rank);
    const upTo = (last: number): number =>
      table === 'events'
        ? this.countEvents(rows, last)
        : countUpTo(rows, this.trace[table].columns.step, last);
    return rows.slice(upTo(step - 1), upTo(step));
  }

  /** How many of some events, in order, have been reached once a step is over. */
  countEvents(events: readonly number[], step: number): number {
    return firstIndex(events.length, (index) => this.trace.step(events[index]) > step);
  }

  /** A rank's first message after a step. */
  nextMessage(rank: number, step: number): number | undefined {
    const messages = this.rankRows('messages', rank);
    return messages.at(countUpTo(messages, this.trace.messages.columns.step, step));
  }

  /** The event by which a rank sends or receives one of its messages. */
  posting(rank: number, message: number): number {
    const { send, recv } = this.trace.messages.columns;
    return (this.trace.sender(message) === rank ? send : recv)[message];
  }

  /** The writes that deliver a message. */
  deliveryWrites(message: number): number[] {
    const { trace } = this;
    const rows = this.inStep('writes', trace.receiver(message), trace.messages.columns.step[message]);
    return rows.filter((row) => trace.writes.columns.message[row] === message);
  }

  /** A buffer once `step` is done. The result is valid until the next call for the same rank. */
  contents(rank: number, buffer: number, step: number): RangeMap {
    const writes = this.rankRows('writes', rank);
    const replay = (this.replays[rank] ??= replayRank(this.facts, this.trace, rank));
    return replay(buffer, writes, countUpTo(writes, this.trace.writes.columns.step, step));
  }

  bufferName(rank: number, buffer: number): string | undefined {
    if (buffer === INPUT) return 'input';
    return buffer === OUTPUT ? 'output' : this.scratchBuffers(rank)[buffer - FIRST_SCRATCH]?.name;
  }
}
