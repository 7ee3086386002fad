import { EventKind, NONE, type Trace } from './trace.ts';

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
