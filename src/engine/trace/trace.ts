import type { Channel } from '../channel.ts';
import { Expressions } from '../data/expressions.ts';
import { firstIndex, Table, type Column, type Rows } from '../data/table.ts';

export const EventKind = {
  send: 0,
  eagerSend: 1,
  recv: 2,
  wait: 3,
  copy: 4,
  reduce: 5,
  start: 6,
  compute: 7,
} as const;
export const NONE = -1;
/** The `step` of what ranks do before the first message. */
export const BEFORE_FIRST_STEP = -1;

/** Joins the name of a phase to that of the one around it. */
export const PHASE_SEPARATOR = ' · ';

export function isSend(kind: number): boolean {
  return kind <= EventKind.eagerSend;
}

export function firstAwaited(event: number, kind: number, target: number, awaitCount: number): number {
  return kind === EventKind.wait ? target : event + 1 - awaitCount;
}

type TableRows<T> = T extends Table<infer Name> ? Rows<Name> : never;

/** A task that a program starts. */
interface StartedTask {
  readonly rank: number;
  readonly channel: Channel | undefined;
}

/** The rows that a trace gained since its previous batch. */
export interface TraceBatch {
  steps: number;
  tasks: number;
  started: StartedTask[];
  names: string[];
  events: TableRows<Trace['events']>;
  actions: TableRows<Trace['actions']>;
  messages: TableRows<Trace['messages']>;
  writes: TableRows<Trace['writes']>;
  scratch: TableRows<Trace['scratch']>;
  calls: TableRows<Trace['calls']>;
  expressions: TableRows<Expressions['table']>;
}

/** All that happened in a run. Every table is in step order, and a row never changes. */
export class Trace {
  readonly ranks: number;
  /** How many steps are complete. */
  steps = 0;
  /** Task r is rank r's own program. Those that programs start take the numbers after the ranks. */
  tasks: number;
  readonly started: StartedTask[] = [];
  /** The texts that `site`, `phase` and `name` columns point to. */
  readonly names: string[] = [''];
  readonly expressions: Expressions;

  /** What the ranks did, each task's rows in program order. */
  readonly events = new Table({
    task: Int32Array,
    /** The other rank of a send or receive (NONE for any source); the new task of a start; the first event of a wait. */
    target: Int32Array,
    action: Int32Array,
  });

  /** The rest of an event, which `kind` and the methods after it read. Ranks mostly do alike, so they share these rows. */
  readonly actions = new Table({
    kind: Uint8Array,
    step: Int32Array,
    bytes: Float64Array,
    /** How many neighbouring events must end before the task goes on. They end with this one, unless it is a wait. */
    awaitCount: Int32Array,
    site: Int32Array,
    phase: Int32Array,
  });

  /** Transfers between two ranks: their send and receive events, and the step that carried them. */
  readonly messages = new Table({ send: Int32Array, recv: Int32Array, step: Int32Array });

  /** Changes to memory, a row a range. A reduction has a row for each operand that it does not overwrite. */
  readonly writes = new Table({
    /** The receive, copy or reduce; its rank is the one written. */
    event: Int32Array,
    /** NONE for local work. */
    message: Int32Array,
    step: Int32Array,
    /** How many events came before the write. */
    clock: Int32Array,
    buffer: Uint16Array,
    start: Float64Array,
    bytes: Float64Array,
    node: Int32Array,
    offset: Float64Array,
    /** Where the data was read: on the sender for a message, else on the same rank. */
    fromBuffer: Uint16Array,
    fromStart: Float64Array,
  });

  readonly scratch = new Table({
    rank: Uint16Array,
    buffer: Uint16Array,
    name: Int32Array,
    bytes: Float64Array,
  });

  /** The built-in collectives that a user's program has called and left, with their first event and the row after their last. */
  readonly calls = new Table({ task: Int32Array, phase: Int32Array, first: Int32Array, end: Int32Array });

  private readonly nameIndex = new Map<string, number>([['', 0]]);
  private taken = {
    started: 0,
    names: 1,
    events: 0,
    actions: 0,
    messages: 0,
    scratch: 0,
    calls: 0,
    expressions: 0,
  };

  constructor(ranks: number) {
    this.ranks = this.tasks = ranks;
    this.expressions = new Expressions(ranks);
  }

  intern(name: string): number {
    let index = this.nameIndex.get(name);
    if (index === undefined) this.nameIndex.set(name, (index = this.names.push(name) - 1));
    return index;
  }

  rank(event: number): number {
    return this.taskRank(this.events.columns.task[event]);
  }

  kind(event: number): number {
    return this.actions.columns.kind[this.events.columns.action[event]];
  }

  /** The last step that was over when the rank got to an event. */
  step(event: number): number {
    return this.actions.columns.step[this.events.columns.action[event]];
  }

  /** A computation has its seconds here: read them with `busySeconds`. */
  bytes(event: number): number {
    return this.actions.columns.bytes[this.events.columns.action[event]];
  }

  site(event: number): number {
    return this.actions.columns.site[this.events.columns.action[event]];
  }

  phase(event: number): number {
    return this.actions.columns.phase[this.events.columns.action[event]];
  }

  /** The sends, receives and starts of tasks that must end before a task goes past an event. */
  awaited(event: number): number[] {
    const length = this.actions.columns.awaitCount[this.events.columns.action[event]];
    const first = firstAwaited(event, this.kind(event), this.events.columns.target[event], length);
    return Array.from({ length }, (_, index) => first + index);
  }

  /** How many events the ranks have come to once a step is over. */
  eventsUpTo(step: number): number {
    return firstIndex(this.events.length, (event) => this.step(event) > step);
  }

  sender(message: number): number {
    return this.rank(this.messages.columns.send[message]);
  }

  receiver(message: number): number {
    return this.events.columns.target[this.messages.columns.send[message]];
  }

  messageBytes(message: number): number {
    return this.bytes(this.messages.columns.send[message]);
  }

  taskRank(task: number): number {
    return task < this.ranks ? task : this.started[task - this.ranks].rank;
  }

  taskChannel(task: number): Channel | undefined {
    return task < this.ranks ? undefined : this.started[task - this.ranks].channel;
  }

  /** That of the task that sends a message. */
  channel(message: number): Channel | undefined {
    if (this.tasks === this.ranks) return undefined;
    return this.taskChannel(this.events.columns.task[this.messages.columns.send[message]]);
  }

  /** How long an event holds its task by itself: a computation, or a reduction at `gamma` seconds a byte. */
  busySeconds(event: number, gamma: number): number {
    const kind = this.kind(event);
    if (kind === EventKind.compute) return this.bytes(event);
    if (kind !== EventKind.reduce) return 0;
    return this.bytes(event) * (gamma + (this.taskChannel(this.events.columns.task[event])?.gamma ?? 0));
  }

  /** How long each rank's own program computes. */
  computeSeconds(): Float64Array {
    const seconds = new Float64Array(this.ranks);
    const { task } = this.events.columns;
    for (let event = 0; event < this.events.length; event++)
      if (this.kind(event) === EventKind.compute && task[event] < this.ranks)
        seconds[task[event]] += this.bytes(event);
    return seconds;
  }

  /**
   * Hands over the new rows. The writes leave this trace, since only the views need them. The last batch is no copy,
   * so moving it to another thread empties the trace.
   */
  takeBatch(isLast = false): TraceBatch {
    const rows = <Name extends string>(from: Table<Name>, first: number): Rows<Name> =>
      isLast ? from.viewFrom(first) : from.copyFrom(first);
    const { taken, names, events, messages, writes, scratch } = this;
    const { table } = this.expressions;
    const batch = {
      steps: this.steps,
      tasks: this.tasks,
      started: this.started.slice(taken.started),
      names: names.slice(taken.names),
      events: rows(events, taken.events),
      actions: rows(this.actions, taken.actions),
      messages: rows(messages, taken.messages),
      writes: rows(writes, 0),
      scratch: rows(scratch, taken.scratch),
      calls: rows(this.calls, taken.calls),
      expressions: rows(table, taken.expressions),
    };
    writes.length = 0;
    this.taken = {
      started: this.started.length,
      names: names.length,
      events: events.length,
      actions: this.actions.length,
      messages: messages.length,
      scratch: scratch.length,
      calls: this.calls.length,
      expressions: table.length,
    };
    return batch;
  }

  append(batch: TraceBatch): void {
    this.steps = batch.steps;
    this.tasks = batch.tasks;
    for (const task of batch.started) this.started.push(task);
    for (const name of batch.names) this.intern(name);
    this.events.append(batch.events);
    this.actions.append(batch.actions);
    this.messages.append(batch.messages);
    this.writes.append(batch.writes);
    this.scratch.append(batch.scratch);
    this.calls.append(batch.calls);
    this.expressions.table.append(batch.expressions);
  }
}

/** The first row of a step and the one past its last. */
export function rowsOfStep(
  table: { length: number; columns: { step: Column } },
  step: number,
): [number, number] {
  const steps = table.columns.step;
  return [
    firstIndex(table.length, (row) => steps[row] >= step),
    firstIndex(table.length, (row) => steps[row] > step),
  ];
}

/** The memory behind a batch, for `postMessage` to move. */
export function transferables(batch: TraceBatch): ArrayBuffer[] {
  const { events, actions, messages, writes, scratch, calls, expressions } = batch;
  return [events, actions, messages, writes, scratch, calls, expressions].flatMap((rows) =>
    Object.values<Column>(rows).map((column) => column.buffer as ArrayBuffer),
  );
}
