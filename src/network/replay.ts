import { Dependencies } from '../engine/dependencies.ts';
import { EventKind, isSend, NONE, type Trace } from '../engine/trace.ts';
import { Agenda } from './agenda.ts';
import type { Arrival, Timing } from './timing.ts';

/** What a network model decides: when a message whose two ends are posted starts, and when it arrives. */
export interface Carrier {
  /** `ordinal` is how many sends the sender posted before this one. */
  offer(message: number, ordinal: number): void;
  /** Starts what can start, once all is offered at this instant, and tells of each. */
  start(now: number, onStart: (message: number) => void): void;
  /** When it next has something to do, or Infinity. */
  nextChange(): number;
  /** The messages that arrive at this instant. */
  arrive(now: number): number[];
}

export interface ReplayOptions {
  /** Leave the times of single events and messages empty, which saves a quarter of a run's memory. */
  totalsOnly?: boolean | undefined;
}

const BOTH_POSTED = 2;
const ARRIVED = 3;

/** Takes every rank through its events again, on a clock of seconds. A reduction of n bytes holds its rank for nγ. */
export function replay(
  trace: Trace,
  carrier: Carrier,
  gamma: number,
  arrivals: readonly Arrival[] = [],
  totalsOnly = false,
): Timing {
  const { kind, bytes } = trace.events.columns;
  const graph = new Dependencies(trace);
  const { next, messageOf } = graph;
  const rankStart = new Float64Array(trace.ranks);
  const rankEnd = new Float64Array(trace.ranks);
  const eventStart = new Float64Array(totalsOnly ? 0 : trace.events.length);
  const messageStart = new Float64Array(totalsOnly ? 0 : trace.messages.length);
  const messageEnd = new Float64Array(messageStart.length);

  /** For each message: how many ends are posted, or ARRIVED. */
  const progress = new Uint8Array(trace.messages.length);
  const ordinal = new Int32Array(trace.messages.length);
  const sendsPosted = new Int32Array(trace.ranks);
  const nextEvent = graph.first.slice();
  const blockedAt = new Int32Array(trace.ranks).fill(NONE);
  /** Ranks that are late or reducing, by when they go on. */
  const busy = new Agenda<number>();
  let now = 0;

  const hasEnded = (event: number): boolean =>
    kind[event] === EventKind.eagerSend ||
    messageOf[event] === NONE ||
    progress[messageOf[event]] === ARRIVED;

  function advance(rank: number): void {
    rankEnd[rank] = now;
    for (let event = nextEvent[rank]; event !== NONE; event = nextEvent[rank]) {
      nextEvent[rank] = next[event];
      if (!totalsOnly) eventStart[event] = now;
      const message = messageOf[event];
      if (message !== NONE) {
        if (isSend(kind[event])) ordinal[message] = sendsPosted[rank]++;
        if (++progress[message] === BOTH_POSTED) carrier.offer(message, ordinal[message]);
      }
      if (kind[event] === EventKind.reduce && gamma > 0) {
        busy.add(rank, now + bytes[event] * gamma);
        return;
      }
      if (!graph.passes(event, hasEnded)) {
        blockedAt[rank] = event;
        return;
      }
    }
  }

  function unblock(rank: number): void {
    if (blockedAt[rank] === NONE || !graph.passes(blockedAt[rank], hasEnded)) return;
    blockedAt[rank] = NONE;
    advance(rank);
  }

  function start(message: number): void {
    if (!totalsOnly) messageStart[message] = now;
  }

  function arrive(message: number): void {
    progress[message] = ARRIVED;
    if (!totalsOnly) messageEnd[message] = now;
    unblock(trace.sender(message));
    unblock(trace.receiver(message));
  }

  for (const { rank, seconds } of arrivals) rankStart[rank] = seconds;
  rankStart.forEach((seconds, rank) => (seconds > 0 ? busy.add(rank, seconds) : advance(rank)));
  for (;;) {
    carrier.start(now, start);
    now = Math.min(carrier.nextChange(), busy.nextTime);
    if (now === Infinity) break;
    carrier.arrive(now).forEach(arrive);
    while (busy.isDue(now)) busy.takeDue(now).forEach(advance);
  }
  const seconds = rankEnd.reduce((latest, end) => Math.max(latest, end), 0);
  return { seconds, rankStart, rankEnd, eventStart, messageStart, messageEnd };
}
