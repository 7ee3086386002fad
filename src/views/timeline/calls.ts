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
      calls[trace.rank(first[call])].push({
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

function inView(layout: TimelineLayout, stretches: readonly Stretch[]): readonly Stretch[] {
  return thinned(
    stretches.filter(({ from, to }) => to >= layout.from && from <= layout.to),
    MOST_BARS_A_LANE,
  );
}

function boxFor(layout: TimelineLayout, { from, to }: Stretch, y: number, height: number): Box {
  const [x, length] = [layout.x(from), layout.x(to) - layout.x(from)];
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
  layout: TimelineLayout,
  rank: number,
  messages: readonly number[],
): Shape[] {
  const { recording, theme } = frame;
  const half = Math.min(22, layout.pitch * 0.43);
  const y = layout.y(rank);
  const bar = (stretch: Stretch, top: number, height: number, fill: string): Shape[] => {
    const box = boxFor(layout, stretch, top, height - (height > 5 ? 1 : 0));
    return [
      { kind: 'rect', ...box, radius: height > 6 ? 2 : 0, fill },
      ...label(box, stretch, theme.surface),
    ];
  };
  const calls = callsByRank(recording)[rank];
  const { messageStart, messageEnd } = layout.clock;
  const sent = thinned(messages, MOST_BARS_A_LANE)
    .map((message) => ({ from: messageStart(message), to: messageEnd(message), labels: ['message'] }))
    .filter(({ from }) => !calls.some((call) => call.from <= from && from <= call.to));
  const underWay = inView(
    layout,
    [...calls, ...sent].toSorted((a, b) => a.from - b.from),
  );
  const rows = stacked(underWay);
  const height = half / (Math.max(0, ...rows) + 1);
  const { computing, exposed } = programStretches(recording, rank);
  return [
    ...inView(layout, computing).flatMap((stretch) => bar(stretch, y - half, half, theme.path.computing)),
    ...inView(layout, exposed).flatMap((stretch) => bar(stretch, y - half, half, theme.danger)),
    ...underWay.flatMap((stretch, index) => bar(stretch, y + rows[index] * height, height, theme.accent)),
  ];
}

/** A bar for each call, as high as the lane's messages. */
export function callBars({ recording, theme }: Frame, layout: TimelineLayout, rank: number): Shape[] {
  const calls = inView(layout, callsByRank(recording)[rank]);
  const rows = stacked(calls);
  const height = (2 * layout.bar) / (Math.max(0, ...rows) + 1);
  return calls.flatMap((call, index): Shape[] => {
    const box = boxFor(layout, call, layout.y(rank) - layout.bar + rows[index] * height, height);
    return [{ kind: 'rect', ...box, radius: 3, fill: theme.finished }, ...label(box, call, theme.onFinished)];
  });
}

/** A frame round the messages of each call, with its name above. */
export function callFrames({ recording, theme }: Frame, layout: TimelineLayout, rank: number): Shape[] {
  const top = layout.y(rank) - layout.bar - 2;
  const room = Math.min(13, layout.pitch - 2 * layout.bar - 5);
  if (room < 0) return [];
  return inView(layout, callsByRank(recording)[rank]).flatMap((call): Shape[] => {
    const box = boxFor(layout, call, top, 2 * layout.bar + 4);
    return [
      { kind: 'rect', ...box, radius: 3, stroke: theme.accent },
      ...label({ ...box, y: top - room, height: room }, call, theme.accent),
    ];
  });
}
