import type { Dependencies } from './dependencies.ts';
import { EventKind, firstAwaited, NONE } from './trace.ts';

/** What a walk tells. */
export interface Walker {
  /** A task posts a send or a receive. True ends it at once. */
  post(event: number, kind: number, task: number): boolean;
  /** A task comes to any other event. True holds it there until it is released. */
  holds(event: number, kind: number, task: number): boolean;
  end(task: number): void;
}

export interface Walk {
  /** The event at which each task was held last; NONE before that, and once it has ended. */
  readonly at: Int32Array;
  /** ENDED for the sends, receives and starts that have. */
  readonly states: Uint8Array;
  /** Lets a task begin, or go on after it was held. */
  release(task: number): void;
  /** Ends an event, and lets its task go on if it waited for nothing else. */
  finish(event: number): void;
}

const AWAITED = 1;
export const ENDED = 2;

/**
 * Takes the tasks through their events again, under other rules for when a send or receive ends. It is no class,
 * because V8 reads a closure's arrays much faster than an object's.
 */
export function startWalk({ trace, first, next, starter }: Dependencies, { post, holds, end }: Walker): Walk {
  const { task: tasks, target: targets, action: actions } = trace.events.columns;
  const { kind: kinds, awaitCount: awaitCounts } = trace.actions.columns;
  const at = new Int32Array(trace.tasks).fill(NONE);
  /** For each task, how many events must end before it goes on. */
  const missing = new Int32Array(trace.tasks);
  const states = new Uint8Array(trace.events.length);

  /** Returns 1 if the event has yet to end, and else 0. */
  const awaitEnd = (event: number): number => {
    if (states[event] === ENDED) return 0;
    states[event] = AWAITED;
    return 1;
  };

  /** Returns how many things hold the task at the event. */
  const reach = (task: number, event: number): number => {
    const action = actions[event];
    const kind = kinds[action];
    if (kind <= EventKind.recv) {
      if (post(event, kind, task)) states[event] = ENDED;
    } else if (holds(event, kind, task)) return 1;
    else if (kind === EventKind.start) release(targets[event]);
    const count = awaitCounts[action];
    if (count === 0) return 0;
    const from = firstAwaited(event, kind, targets[event], count);
    let open = 0;
    for (let index = 0; index < count; index++) open += awaitEnd(from + index);
    return open;
  };

  const release = (task: number): void => {
    for (let event = at[task] === NONE ? first[task] : next[at[task]]; event !== NONE; event = next[event]) {
      const open = reach(task, event);
      if (open === 0) continue;
      at[task] = event;
      missing[task] = open;
      return;
    }
    at[task] = NONE;
    end(task);
    if (starter[task] !== NONE) finish(starter[task]);
  };

  const finish = (event: number): void => {
    const isAwaited = states[event] === AWAITED;
    states[event] = ENDED;
    if (isAwaited && --missing[tasks[event]] === 0) release(tasks[event]);
  };

  return { at, states, release, finish };
}
