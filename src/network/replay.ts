import {
  Dependencies,
  discardLarge,
  EventKind,
  isSend,
  NONE,
  startWalk,
  type Limits,
  type Trace,
} from '../engine/index.ts';
import { Agenda } from './agenda.ts';
import type { Arrival, Timing } from './timing.ts';

/** What a network model decides: when a message whose two ends are posted starts, and when it arrives. */
export interface Carrier {
  /** `ordinal` is how many sends the sender posted before this one. */
  offer(message: number, sender: number, receiver: number, ordinal: number): void;
  /** Starts and reports every transfer that can start, once all of this instant's transfers are offered. */
  start(now: number, onStart: (message: number) => void): void;
  /** When it next has something to do, or Infinity. */
  nextChange(): number;
  /** Reports every message that arrives at this instant. */
  arrive(now: number, onArrival: (message: number) => void): void;
}

export interface ReplayOptions {
  /** Leave the times of single events and messages empty, which saves a quarter of a run's memory. */
  totalsOnly?: boolean | undefined;
  /** Keep each link's load, as drawing needs. */
  recordsLoads?: boolean;
  limits?: Limits;
}

const NOT_POSTED = 0;
const RECEIVE_POSTED = -1;

/** Takes every task through its events again, on a clock of seconds. A reduction of n bytes holds its task for nγ. */
export function replay(
  trace: Trace,
  carrier: Carrier,
  gamma: number,
  arrivals: readonly Arrival[] = [],
  totalsOnly = false,
): Timing {
  const graph = new Dependencies(trace);
  const { messageByEvent } = graph;
  const { send, recv } = trace.messages.columns;
  const { task: tasks, target: targets } = trace.events.columns;
  const taskRanks = new Int32Array(trace.tasks).map((_, task) => trace.taskRank(task));
  const rankStart = new Float64Array(trace.ranks);
  const rankEnd = new Float64Array(trace.ranks);
  const taskEnd = new Float64Array(trace.tasks);
  const eventStart = new Float64Array(totalsOnly ? 0 : trace.events.length);
  const messageStart = new Float64Array(totalsOnly ? 0 : trace.messages.length);
  const messageEnd = new Float64Array(messageStart.length);

  /** For a message whose send is posted first: how many its sender had then posted, itself included. */
  const posted = new Int32Array(trace.messages.length);
  const sendsPosted = new Int32Array(trace.ranks);
  /** Tasks that are late, reducing or computing, by when they go on. */
  const busy = new Agenda<number>();
  let now = 0;

  const offer = (message: number, ordinal: number): void =>
    carrier.offer(message, taskRanks[tasks[send[message]]], targets[send[message]], ordinal);

  const walk = startWalk(graph, {
    post(event, kind, task) {
      if (!totalsOnly) eventStart[event] = now;
      const message = messageByEvent[event];
      if (message === NONE) return true;
      const earlier = posted[message];
      const own = isSend(kind) ? ++sendsPosted[taskRanks[task]] : RECEIVE_POSTED;
      if (earlier === NOT_POSTED) posted[message] = own;
      else offer(message, Math.max(own, earlier) - 1);
      return kind === EventKind.eagerSend;
    },
    holds(event, kind, task) {
      if (!totalsOnly) eventStart[event] = now;
      const seconds = kind === EventKind.wait ? 0 : trace.busySeconds(event, gamma);
      if (seconds > 0) busy.add(task, now + seconds);
      return seconds > 0;
    },
    end(task) {
      taskEnd[task] = rankEnd[taskRanks[task]] = now;
    },
  });

  function start(message: number): void {
    if (!totalsOnly) messageStart[message] = now;
  }

  function arrive(message: number): void {
    if (!totalsOnly) messageEnd[message] = now;
    walk.finish(send[message]);
    walk.finish(recv[message]);
  }

  for (const late of arrivals) rankStart[late.rank] = late.seconds;
  rankStart.forEach((seconds, own) => (seconds > 0 ? busy.add(own, seconds) : walk.release(own)));
  for (;;) {
    carrier.start(now, start);
    now = Math.min(carrier.nextChange(), busy.nextTime);
    if (now === Infinity) break;
    carrier.arrive(now, arrive);
    for (let due; (due = busy.take(now)) !== undefined;) walk.release(due);
  }
  if (!totalsOnly) discardLarge(graph.next, messageByEvent, posted, walk.states);
  const seconds = rankEnd.reduce((latest, end) => Math.max(latest, end), 0);
  return { seconds, rankStart, rankEnd, taskEnd, eventStart, messageStart, messageEnd };
}
