import { Dependencies, EventKind, isSend, NONE, type Trace } from '../engine/index.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { ScenarioError } from '../text/errors.ts';
import { grouped } from '../text/phrases.ts';

const MOST_GOAL_MESSAGES = 1_000_000;

const calc = (seconds: number): string => `calc ${BigInt(Math.round(seconds * 1e9))}`;

/** Gives a send or receive as a statement. Each message of a pair of ranks has its own tag, so it matches as it did in the run. */
function postings(trace: Trace, { messageByEvent }: Dependencies): (event: number) => string {
  const { target } = trace.events.columns;
  const used = new Map<number, number>();
  const freshTag = (from: number, to: number): number => {
    const pair = from * trace.ranks + to;
    const tag = used.get(pair) ?? 0;
    used.set(pair, tag + 1);
    return tag;
  };
  const tags = Int32Array.from({ length: trace.messages.length }, (_, message) =>
    freshTag(trace.sender(message), trace.receiver(message)),
  );
  return (event) => {
    const message = messageByEvent[event];
    const sends = isSend(trace.kind(event));
    const peer = sends || message === NONE ? target[event] : trace.sender(message);
    const size = Math.max(1, message === NONE ? trace.bytes(event) : trace.messageBytes(message));
    const [from, to] = sends ? [trace.rank(event), peer] : [peer, trace.rank(event)];
    // A send or receive that had no partner must have none in the schedule either. Tags of messages stay below their
    // number.
    const tag = message === NONE ? trace.messages.length + Number(sends) : tags[message];
    return sends ? `send ${size}b to ${to} tag ${tag}` : `recv ${size}b from ${from} tag ${tag}`;
  };
}

export function requireGoalSize(messages: number): void {
  if (messages > MOST_GOAL_MESSAGES)
    throw new ScenarioError(
      `A GOAL schedule holds up to ${grouped(MOST_GOAL_MESSAGES)} messages, and this run has at least ${grouped(messages)}. Use fewer ranks or larger segments.`,
    );
}

/** A run as a schedule for LogGOPSim, a rank at a time. Reductions and late arrivals are computations. */
export function* goalSchedule({ network, arrivals }: FullScenario, trace: Trace): Generator<string> {
  requireGoalSize(trace.messages.length);
  const { target } = trace.events.columns;
  const graph = new Dependencies(trace);
  const posting = postings(trace, graph);
  const delays = new Map(arrivals?.map(({ rank, seconds }) => [rank, seconds]));
  /** 0 for an event without a statement. */
  const labels = new Int32Array(trace.events.length);

  yield `num_ranks ${trace.ranks}`;
  for (let rank = 0; rank < trace.ranks; rank++) {
    const lines: string[] = [];
    let count = 0;
    /** For each task that the rank starts, what has ended when it ends. */
    const ends = new Map<number, number[]>();
    /** `awaited` is what the task has waited for since its `last` statement. Earlier waits follow from that one's start. */
    const writeTask = (task: number, last: number, awaited: Set<number>): void => {
      const add = (statement: string): number => {
        lines.push(`l${++count}: ${statement}`);
        if (last > 0 && !awaited.has(last)) lines.push(`l${count} irequires l${last}`);
        for (const label of awaited) if (label > 0) lines.push(`l${count} requires l${label}`);
        awaited.clear();
        return (last = count);
      };
      const delay = delays.get(task);
      if (delay) awaited.add(add(calc(delay)));
      for (let event = graph.first[task]; event !== NONE; event = graph.next[event]) {
        const busy = trace.busySeconds(event, network.gamma ?? 0);
        if (trace.kind(event) === EventKind.start) writeTask(target[event], last, new Set(awaited));
        else if (busy > 0) awaited.add(add(calc(busy)));
        else if (trace.kind(event) <= EventKind.recv && target[event] !== rank)
          labels[event] = add(posting(event));
        for (const other of trace.awaited(event))
          for (const label of trace.kind(other) === EventKind.start
            ? (ends.get(target[other]) ?? [])
            : [labels[other]])
            awaited.add(label);
      }
      ends.set(task, [...awaited]);
    };
    writeTask(rank, 0, new Set());
    // LogGOPSim crashes on a schedule without any operation.
    if (count === 0) lines.push(`l1: ${calc(0)}`);
    yield ['', `rank ${rank} {`, ...lines, '}'].join('\n');
  }
}
