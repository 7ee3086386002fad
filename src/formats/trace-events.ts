import { sum } from 'd3-array';
import { Dependencies, EventKind, NONE, type Trace } from '../engine/index.ts';
import type { Timing } from '../network/timing.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { ScenarioError } from '../text/errors.ts';
import { formatBytes, grouped } from '../text/phrases.ts';
import type { TitledRun } from '../views/figures/runs.ts';

const MOST_TRACE_MESSAGES = 200_000;

type TraceEvent = Record<string, unknown>;
interface Thread {
  pid: number;
  tid: number;
}

/** Viewers count whole nanoseconds. Rounding both ends here keeps slices that touch from overlapping. */
const nanoseconds = (seconds: number): number => Math.round(seconds * 1e9);

function slice(
  thread: Thread,
  cat: string,
  name: string,
  start: number,
  end: number,
  args?: object,
): TraceEvent {
  const [from, to] = [nanoseconds(start), nanoseconds(end)];
  return { ph: 'X', ...thread, cat, name, ts: from / 1000, dur: (to - from) / 1000, args };
}

/** Gives each rank a process, and makes its threads as they are needed. Ids run on from one run to the next. */
class Tracks {
  readonly names: TraceEvent[] = [];
  private processes = 0;
  private threads = 0;
  private arrows = 0;
  private readonly lanes = new Map<string, { thread: Thread; freeAt: number }[]>();

  process(name: string): number {
    const pid = ++this.processes;
    this.names.push(
      { ph: 'M', pid, name: 'process_name', args: { name } },
      { ph: 'M', pid, name: 'process_sort_index', args: { sort_index: pid } },
    );
    return pid;
  }

  /** Slices on one thread must nest, so transfers that overlap get a thread each. Ask in the order of their starts. */
  thread(pid: number, name: string, start = 0, end = start): Thread {
    const lanes = this.lanes.get(`${pid} ${name}`) ?? [];
    this.lanes.set(`${pid} ${name}`, lanes);
    let lane = lanes.find(({ freeAt }) => freeAt <= nanoseconds(start));
    if (!lane) {
      lanes.push((lane = { thread: { pid, tid: ++this.threads }, freeAt: 0 }));
      const args = { name: lanes.length > 1 ? `${name} ${lanes.length}` : name };
      this.names.push({ ph: 'M', ...lane.thread, name: 'thread_name', args });
    }
    lane.freeAt = nanoseconds(end);
    return lane.thread;
  }

  arrow(): number {
    return ++this.arrows;
  }
}

/** Each task's phases, with its reductions and computations inside them. */
function* programSlices(
  trace: Trace,
  timing: Timing,
  scenario: FullScenario,
  thread: (task: number, firstEvent: number) => Thread,
): Generator<TraceEvent> {
  const { first, next } = new Dependencies(trace);
  for (const [task, firstEvent] of first.entries()) {
    if (firstEvent === NONE) continue;
    const track = thread(task, firstEvent);
    const reach = (event: number): number =>
      event === NONE ? timing.taskEnd[task] : timing.eventStart[event];
    for (let event = firstEvent; event !== NONE;) {
      const opening = event;
      const work: TraceEvent[] = [];
      for (; event !== NONE && trace.phase(event) === trace.phase(opening); event = next[event]) {
        const [from, to] = [reach(event), reach(next[event])];
        if (trace.kind(event) === EventKind.reduce && to > from)
          work.push(slice(track, 'reduce', `reduce ${formatBytes(trace.bytes(event))}`, from, to));
        if (trace.kind(event) === EventKind.compute)
          work.push(slice(track, 'compute', trace.taskChannel(task) ? 'launch' : 'compute', from, to));
      }
      if (reach(event) <= reach(opening)) continue;
      yield slice(
        track,
        'phase',
        trace.names[trace.phase(opening)] || scenario.collective,
        reach(opening),
        reach(event),
      );
      yield* work;
    }
  }
}

function* messageSlices(
  trace: Trace,
  { messageStart, messageEnd }: Timing,
  pids: number[],
  tracks: Tracks,
): Generator<TraceEvent> {
  const order = Array.from(messageStart.keys()).toSorted((a, b) => messageStart[a] - messageStart[b]);
  for (const message of order) {
    const [from, to] = [trace.sender(message), trace.receiver(message)];
    const [start, end] = [messageStart[message], messageEnd[message]];
    const args = { from, to, bytes: trace.messageBytes(message), step: trace.messages.columns.step[message] };
    const sending = tracks.thread(pids[from], 'send', start, end);
    const receiving = tracks.thread(pids[to], 'receive', start, end);
    // An arrow binds to the slices around its two ends. Their middle belongs to no neighbour.
    const arrow = {
      cat: 'message',
      name: 'message',
      id: tracks.arrow(),
      ts: nanoseconds((start + end) / 2) / 1000,
    };
    yield slice(sending, 'send', `${formatBytes(args.bytes)} to ${to}`, start, end, args);
    yield slice(receiving, 'receive', `${formatBytes(args.bytes)} from ${from}`, start, end, args);
    yield { ph: 's', ...sending, ...arrow };
    yield { ph: 'f', bp: 'e', ...receiving, ...arrow };
  }
}

export function requireTraceSize(messages: number): void {
  if (messages > MOST_TRACE_MESSAGES)
    throw new ScenarioError(
      `A trace holds up to ${grouped(MOST_TRACE_MESSAGES)} messages, and this one would have at least ${grouped(messages)}. Use fewer ranks or larger segments.`,
    );
}

/** Runs as Trace Event JSON, for Perfetto, a line at a time. */
export function* traceEventLines(scenario: FullScenario, runs: readonly TitledRun[]): Generator<string> {
  requireTraceSize(sum(runs, ({ recording }) => recording.trace.messages.length));
  const tracks = new Tracks();
  yield '{"displayTimeUnit":"ns","traceEvents":[';
  for (const {
    title,
    recording: { trace, timing },
  } of runs) {
    const prefix = runs.length > 1 ? `${title}: ` : '';
    const pids = Array.from({ length: trace.ranks }, (_, rank) => tracks.process(`${prefix}rank ${rank}`));
    const programs = pids.map((pid) => tracks.thread(pid, 'program'));
    if (!timing) continue;
    const thread = (task: number, event: number): Thread =>
      programs[task] ??
      tracks.thread(pids[trace.rank(event)], 'task', timing.eventStart[event], timing.taskEnd[task]);
    for (const events of [
      programSlices(trace, timing, scenario, thread),
      messageSlices(trace, timing, pids, tracks),
    ])
      for (const event of events) yield `${JSON.stringify(event)},`;
  }
  yield tracks.names.map((event) => JSON.stringify(event)).join(',\n');
  yield ']}';
}
