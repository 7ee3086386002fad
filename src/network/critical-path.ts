import { Dependencies, EventKind, NONE, type Trace } from '../engine/index.ts';
import type { Unhindered } from './models/time-model.ts';
import { timeModel, type TimingSetup } from './network.ts';
import { SAME_INSTANT, type Timing } from './timing.ts';

export const SEGMENT_KINDS = ['latency', 'bandwidth', 'reduction', 'waiting', 'computing'] as const;
export type SegmentKind = (typeof SEGMENT_KINDS)[number];

/** A stretch of the critical path, in seconds. */
export interface PathSegment {
  /** Of a message, its sender. */
  rank: number;
  from: number;
  to: number;
  /** With a message, `waiting` is what sharing links adds to it. Without one, the rank is late. */
  kind: SegmentKind;
  message?: number;
}

export interface PathSummary {
  /** Seconds by kind. They sum to the run's time. */
  split: Record<SegmentKind, number>;
  /** The part of `split.waiting` that is spent on a late rank. */
  lateSeconds: number;
  /** The messages on the path, and their bytes. */
  messages: number;
  bytes: number;
}

export interface CriticalPath extends PathSummary {
  /** End to end from 0 to the run's time. */
  segments: PathSegment[];
}

function messageSegments(trace: Trace, timing: Timing, message: number, alone: Unhindered): PathSegment[] {
  const [start, end] = [timing.messageStart[message], timing.messageEnd[message]];
  const [latency, draining] = alone(message);
  const upToEnd = (time: number): number => (time * SAME_INSTANT >= end ? end : time);
  const marks = [start, upToEnd(start + latency), upToEnd(start + latency + draining), end];
  const rank = trace.sender(message);
  return (['latency', 'bandwidth', 'waiting'] as const)
    .map((kind, index) => ({ rank, from: marks[index], to: marks[index + 1], kind, message }))
    .filter(({ from, to }) => to > from);
}

/**
 * The chain of causes that ends with the last rank, followed back to time 0. A task was held by its own work,
 * another task or a message; a message by whichever end was posted later, or by the message that had its port.
 */
export function criticalPath(trace: Trace, timing: Timing, setting: TimingSetup): CriticalPath {
  const { task, target } = trace.events.columns;
  const { send, recv } = trace.messages.columns;
  const { eventStart, messageStart, messageEnd, taskEnd, portHeldBy } = timing;
  const graph = new Dependencies(trace);
  const alone = timeModel(setting.network).unhindered(trace, setting.network, setting);
  /** Before a task's first event comes the one that starts it. This takes the place of `next`, which is not needed. */
  const previous = graph.next;
  const last = graph.starter.slice();
  for (let event = 0; event < trace.events.length; event++) {
    previous[event] = last[task[event]];
    last[task[event]] = event;
  }

  function endTime(event: number): number {
    if (trace.kind(event) === EventKind.start) return taskEnd[target[event]];
    return trace.kind(event) === EventKind.eagerSend ? 0 : (messageEnd[graph.messageByEvent[event]] ?? 0);
  }

  function ownWork(event: number): SegmentKind {
    if (trace.kind(event) !== EventKind.compute) return 'reduction';
    // A channel's only computation is the launch of its kernel.
    return trace.taskChannel(task[event]) ? 'latency' : 'computing';
  }

  const backwards: PathSegment[] = [];
  const carried = { messages: 0, bytes: 0 };
  let now = timing.seconds;
  let event = last[taskEnd.indexOf(now)];
  let rank = timing.rankEnd.indexOf(now);
  while (event !== NONE) {
    if (eventStart[event] < now) {
      const cause = trace
        .awaited(event)
        .reduceRight(
          (later, other) => (later === NONE || endTime(other) > endTime(later) ? other : later),
          NONE,
        );
      if (trace.kind(cause) === EventKind.start) {
        event = last[target[cause]];
        continue;
      }
      if (cause === NONE)
        backwards.push({
          rank: trace.rank(event),
          from: eventStart[event],
          to: now,
          kind: ownWork(event),
        });
      else
        for (let message = graph.messageByEvent[cause]; ; message = portHeldBy[message]) {
          backwards.push(...messageSegments(trace, timing, message, alone).reverse());
          carried.messages++;
          carried.bytes += trace.messageBytes(message);
          event = eventStart[recv[message]] > eventStart[send[message]] ? recv[message] : send[message];
          if (!portHeldBy || eventStart[event] >= messageStart[message]) break;
        }
      rank = trace.rank(event);
      now = eventStart[event];
    }
    event = previous[event];
  }
  if (now > 0) backwards.push({ rank, from: 0, to: now, kind: 'waiting' });

  const split = { latency: 0, bandwidth: 0, reduction: 0, waiting: 0, computing: 0 };
  for (const segment of backwards) split[segment.kind] += segment.to - segment.from;
  return { segments: backwards.reverse(), split, lateSeconds: now, ...carried };
}
