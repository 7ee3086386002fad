import { EventKind, PHASE_SEPARATOR } from '../../engine/index.ts';
import { formatSeconds } from '../../text/units.ts';
import type { Recording } from '../model/recording.ts';
import { thinned } from '../model/window.ts';
import { textWidth, type Box, type Frame, type Shape } from '../paint/scene.ts';
import type { TimelineLayout } from './layout.ts';

const MOST_BARS_A_LANE = 400;
/** Calls that are under way together lie in this many rows at most. */
const MOST_ROWS = 4;

interface Stretch {
  from: number;
  to: number;
  /** From the longest on; the first that fits is written. */
  labels: string[];
}

/** Whether the lanes show computing against calls, in place of single messages. */
export function computes({ recording, display }: Pick<Frame, 'recording' | 'display'>): boolean {
  return (
    !display.messages &&
    recording.timing !== undefined &&
    recording.memo('computes', () => recording.trace.computeSeconds().some((seconds) => seconds > 0))
  );
}

/** Whether each collective of a whole program is one bar, which stands for its messages. */
export function foldsCalls({ recording, display }: Pick<Frame, 'recording' | 'display'>): boolean {
  const { facts, timing, trace } = recording;
  return !display.messages && !facts.call && timing !== undefined && trace.calls.length > 0;
}

/** Whether an event is part of a call that is drawn as one bar. */
export function isFolded(frame: Frame, event: number): boolean {
  if (!foldsCalls(frame)) return false;
  const { trace } = frame.recording;
  const { calls } = trace;
  const callSites = frame.recording.memo(
    'call sites',
    () => new Set(Array.from({ length: calls.length }, (_, call) => trace.site(calls.columns.first[call]))),
  );
  return trace.phase(event) !== 0 && callSites.has(trace.site(event));
}

/** Whether a message has bars and an arrow of its own. */
export function isDrawn(frame: Frame, message: number): boolean {
  return !computes(frame) && !isFolded(frame, frame.recording.trace.messages.columns.send[message]);
}

function lastName({ trace }: Recording, phase: number): string {
  return trace.names[phase].split(PHASE_SEPARATOR).at(-1) ?? '';
}

/** Each rank's collective calls, by their start. */
export function callsByRank(recording: Recording): Stretch[][] {
  return recording.memo('calls', () => {
    const { trace, timing } = recording;
    const calls = Array.from({ length: trace.ranks }, (): Stretch[] => []);
    const { task, phase, first, end } = trace.calls.columns;
    const events = trace.events.columns;
    for (let call = 0; timing && call < trace.calls.length; call++) {
      const goesOn = end[call] < trace.events.length && events.task[end[call]] === task[call];
      const from = timing.eventStart[first[call]];
      const to = goesOn ? timing.eventStart[end[call]] : timing.taskEnd[task[call]];
      const name = lastName(recording, phase[call]);
      calls[events.rank[first[call]]].push({
        from,
        to,
        labels: [`${name} ${formatSeconds(to - from, 3)}`, name],
      });
    }
    return calls.map((own) => own.toSorted((a, b) => a.from - b.from));
  });
}

/** When a rank's own program computes, and the gaps in which it only waits. */
export function programStretches(
  recording: Recording,
  rank: number,
): Record<'computing' | 'exposed', Stretch[]> {
  const { trace, timing } = recording;
  const stretches = { computing: [] as Stretch[], exposed: [] as Stretch[] };
  if (!timing) return stretches;
  const { task } = trace.events.columns;
  let reached = timing.rankStart[rank];
  const waitUntil = (to: number): void => {
    const time = formatSeconds(to - reached, 3);
    if (to > reached) stretches.exposed.push({ from: reached, to, labels: [`exposed ${time}`, time] });
  };
  for (const event of recording.rankRows('events', rank)) {
    if (trace.kind(event) !== EventKind.compute || task[event] !== rank) continue;
    const from = timing.eventStart[event];
    waitUntil(from);
    reached = from + trace.busySeconds(event, 0);
    stretches.computing.push({
      from,
      to: reached,
      labels: [lastName(recording, trace.phase(event)) || 'computes'],
    });
  }
  waitUntil(timing.rankEnd[rank]);
  return stretches;
}

function inView(chart: TimelineLayout, stretches: readonly Stretch[]): readonly Stretch[] {
  return thinned(
    stretches.filter(({ from, to }) => to >= chart.from && from <= chart.to),
    MOST_BARS_A_LANE,
  );
}

function boxFor(chart: TimelineLayout, { from, to }: Stretch, y: number, height: number): Box {
  const [x, length] = [chart.x(from), chart.x(to) - chart.x(from)];
  return { x, y, width: Math.max(1, length - (length > 6 ? 1 : 0)), height };
}

function label({ x, y, width, height }: Box, { labels }: Stretch, fill: string): Shape[] {
  const size = Math.min(11, height);
  const text = size >= 8 && labels.find((one) => textWidth(one, size) < width - 2);
  return text
    ? [{ kind: 'text', x: x + width / 2, y: y + height / 2, text, size, anchor: 'middle', fill }]
    : [];
}

/** Puts each stretch in the first row that is free. */
function stacked(stretches: readonly Stretch[]): number[] {
  const ends: number[] = [];
  return stretches.map(({ from, to }) => {
    const free = ends.findIndex((end) => end <= from);
    const row = free >= 0 ? free : Math.min(ends.length, MOST_ROWS - 1);
    ends[row] = Math.max(ends[row] ?? 0, to);
    return row;
  });
}

/** The lane of a program that computes: above, what it does, and below, the calls that are under way. */
export function overlapShapes(
  frame: Frame,
  chart: TimelineLayout,
  rank: number,
  messages: readonly number[],
): Shape[] {
  const { recording, theme } = frame;
  const half = Math.min(22, chart.pitch * 0.43);
  const y = chart.y(rank);
  const bar = (stretch: Stretch, top: number, height: number, fill: string): Shape[] => {
    const box = boxFor(chart, stretch, top, height - (height > 5 ? 1 : 0));
    return [
      { kind: 'rect', ...box, radius: height > 6 ? 2 : 0, fill },
      ...label(box, stretch, theme.surface),
    ];
  };
  const calls = callsByRank(recording)[rank];
  const { messageStart, messageEnd } = chart.clock;
  const sent = thinned(messages, MOST_BARS_A_LANE)
    .map((message) => ({ from: messageStart(message), to: messageEnd(message), labels: ['message'] }))
    .filter(({ from }) => !calls.some((call) => call.from <= from && from <= call.to));
  const underWay = inView(
    chart,
    [...calls, ...sent].toSorted((a, b) => a.from - b.from),
  );
  const rows = stacked(underWay);
  const height = half / (Math.max(0, ...rows) + 1);
  const { computing, exposed } = programStretches(recording, rank);
  return [
    ...inView(chart, computing).flatMap((stretch) => bar(stretch, y - half, half, theme.path.computing)),
    ...inView(chart, exposed).flatMap((stretch) => bar(stretch, y - half, half, theme.danger)),
    ...underWay.flatMap((stretch, index) => bar(stretch, y + rows[index] * height, height, theme.accent)),
  ];
}

/** A bar for each call, as high as the lane's messages. */
export function callBars({ recording, theme }: Frame, chart: TimelineLayout, rank: number): Shape[] {
  const calls = inView(chart, callsByRank(recording)[rank]);
  const rows = stacked(calls);
  const height = (2 * chart.bar) / (Math.max(0, ...rows) + 1);
  return calls.flatMap((call, index): Shape[] => {
    const box = boxFor(chart, call, chart.y(rank) - chart.bar + rows[index] * height, height);
    return [{ kind: 'rect', ...box, radius: 3, fill: theme.finished }, ...label(box, call, theme.onFinished)];
  });
}

/** A frame round the messages of each call, with its name above. */
export function callFrames({ recording, theme }: Frame, chart: TimelineLayout, rank: number): Shape[] {
  const top = chart.y(rank) - chart.bar - 2;
  const room = Math.min(13, chart.pitch - 2 * chart.bar - 5);
  if (room < 0) return [];
  return inView(chart, callsByRank(recording)[rank]).flatMap((call): Shape[] => {
    const box = boxFor(chart, call, top, 2 * chart.bar + 4);
    return [
      { kind: 'rect', ...box, radius: 3, stroke: theme.accent },
      ...label({ ...box, y: top - room, height: room }, call, theme.accent),
    ];
  });
}
