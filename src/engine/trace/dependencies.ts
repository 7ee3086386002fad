import { EventKind, firstAwaited, NONE, type Trace } from './trace.ts';

/** A finished trace as a graph. */
export class Dependencies {
  /** Each task's first event, and each event's successor in its task; NONE at the end. */
  readonly first: Int32Array;
  readonly next: Int32Array;
  /** The event that starts each task; NONE for a rank's own program. */
  readonly starter: Int32Array;
  /** The message of a send or receive; NONE if it had none, or stayed on its rank. */
  readonly messageByEvent: Int32Array;
  readonly trace: Trace;

  constructor(trace: Trace) {
    const { events, tasks, ranks } = (this.trace = trace);
    this.first = new Int32Array(tasks).fill(NONE);
    this.next = chainEvents(events.columns.task, events.length, this.first);
    this.starter = new Int32Array(tasks).fill(NONE);
    for (let event = 0, found = ranks; found < tasks; event++)
      if (trace.kind(event) === EventKind.start) this.starter[found++] = event;
    this.messageByEvent = indexMessages(trace);
  }
}

function chainEvents(task: ArrayLike<number>, length: number, first: Int32Array): Int32Array {
  const next = new Int32Array(length);
  for (let event = length - 1; event >= 0; event--) {
    next[event] = first[task[event]];
    first[task[event]] = event;
  }
  return next;
}

function indexMessages({ events, messages }: Trace): Int32Array {
  const byEvent = new Int32Array(events.length).fill(NONE);
  const { send, recv } = messages.columns;
  for (let message = 0; message < messages.length; message++)
    byEvent[send[message]] = byEvent[recv[message]] = message;
  return byEvent;
}

/** What a walk tells. */
export interface Walker {
  /** A task comes to an event. False holds it there until it is released. */
  reach(event: number, kind: number): boolean;
  end?(task: number): void;
}

/** Takes the tasks through their events again, under other rules for when a send or receive ends. */
export class Walk {
  /** The event at which each task was held last; NONE before that, and once it has ended. */
  readonly at: Int32Array;
  /** 1 for the sends, receives and starts that have ended. */
  readonly ended: Uint8Array;
  /** For each task: the event that held it up last, and the one after the last that it waits for. */
  private readonly heldBy: Int32Array;
  private readonly awaitedEnd: Int32Array;
  private readonly graph: Dependencies;
  private readonly events: Trace['events']['columns'];
  private readonly actions: Trace['actions']['columns'];
  private readonly walker: Walker;

  constructor(graph: Dependencies, walker: Walker) {
    const { tasks, events, actions } = graph.trace;
    this.graph = graph;
    this.events = events.columns;
    this.actions = actions.columns;
    this.walker = walker;
    this.at = new Int32Array(tasks).fill(NONE);
    this.heldBy = this.at.slice();
    this.awaitedEnd = new Int32Array(tasks);
    this.ended = new Uint8Array(events.length);
  }

  /** Lets a task begin, or go on after it was held. */
  release(task: number): void {
    const { at, graph } = this;
    this.advance(task, at[task] === NONE ? graph.first[task] : graph.next[at[task]]);
  }

  /** Ends an event, and lets its task go on if it waited for nothing else. */
  finish(event: number): void {
    const task = this.events.task[event];
    this.ended[event] = 1;
    if (this.heldBy[task] === event && !this.waits(task, event + 1, this.awaitedEnd[task]))
      this.advance(task, this.graph.next[this.at[task]]);
  }

  private advance(task: number, from: number): void {
    for (let event = from; event !== NONE; event = this.graph.next[event])
      if (!this.passes(task, event)) {
        this.at[task] = event;
        return;
      }
    this.end(task);
  }

  private passes(task: number, event: number): boolean {
    const { events, actions } = this;
    const action = events.action[event];
    const kind = actions.kind[action];
    if (!this.walker.reach(event, kind)) return false;
    if (kind === EventKind.start) this.release(events.target[event]);
    const count = actions.awaitCount[action];
    if (count === 0) return true;
    const first = firstAwaited(event, kind, events.target[event], count);
    return !this.waits(task, first, first + count);
  }

  private end(task: number): void {
    const starter = this.graph.starter[task];
    this.at[task] = NONE;
    this.walker.end?.(task);
    if (starter !== NONE) this.finish(starter);
  }

  /** Holds a task if any of these events has not ended. */
  private waits(task: number, first: number, end: number): boolean {
    const { ended } = this;
    let event = first;
    while (event < end && ended[event] === 1) event++;
    if (event === end) return false;
    this.heldBy[task] = event;
    this.awaitedEnd[task] = end;
    return true;
  }
}
