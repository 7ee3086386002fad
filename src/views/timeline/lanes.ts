import { EventKind } from '../../engine/index.ts';
import { clamp } from '../model/clamp.ts';
import { inWindow, thinned } from '../model/window.ts';
import { coordinates } from '../paint/curves.ts';
import { NARROW, textWidth, type Frame, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { callBars, callFrames, overlapShapes } from './calls.ts';
import { computes, foldsCalls, isDrawn, isFolded } from './folding.ts';
import type { TimelineLayout } from './layout.ts';

const MOST_MARKS_A_LANE = 256;
const HEAT_BINS = 160;
const HEAT_LEVELS = 8;

export function reduceMark({ theme }: Frame, x: number, y: number, width: number, bar: number): Shape {
  const size = clamp(bar * 0.6, 2, 6);
  if (width > size)
    return { kind: 'rect', x, y: y - bar * 0.6, width, height: bar * 1.2, radius: 2, fill: theme.finished };
  return {
    kind: 'path',
    d: `M${coordinates({ x, y: y - size })}l${size},${size}l${-size},${size}l${-size},${-size}Z`,
    fill: theme.finished,
    stroke: bar > 6 ? theme.surface : undefined,
  };
}

/** The time before a late rank enters the call. */
function lateShapes({ theme }: Frame, layout: TimelineLayout, rank: number): Shape[] {
  const [from, to, y] = [layout.x(0), layout.x(layout.clock.rankStart(rank)), layout.y(rank)];
  if (to === from) return [];
  const text = `${layout.clock.format(layout.clock.rankStart(rank))} late`;
  const isNamed = layout.pitch > 22 && textWidth(text, 11) < to - from;
  return [
    {
      kind: 'path',
      d: `M${from},${y}H${to}m0,${-layout.bar}v${2 * layout.bar}`,
      stroke: theme.danger,
      strokeWidth: 1.5,
      dash: [3, 4],
    },
    ...(isNamed ? [textShape({ x: (from + to) / 2, y: y - 9 }, text, 11, theme.danger, 'middle')] : []),
  ];
}

/** A lane as a heat map: the more of the time it sends and receives, the stronger its colour. */
function busyShapes(
  { recording }: Frame,
  layout: TimelineLayout,
  rank: number,
  messages: readonly number[],
): Shape[] {
  const { area, clock, bar } = layout;
  const width = area.width / HEAT_BINS;
  const busy = new Float64Array(HEAT_BINS + 1);
  for (const message of messages) {
    const from = (layout.x(clock.messageStart(message)) - area.x) / width;
    const to = (layout.x(clock.messageEnd(message)) - area.x) / width;
    for (let bin = Math.floor(from); bin < to; bin++)
      busy[bin] += Math.min(to, bin + 1) - Math.max(from, bin);
  }
  const { fill } = rankColour(rank, recording.trace.ranks);
  const runs: Extract<Shape, { kind: 'rect' }>[] = [];
  for (let bin = 0; bin < HEAT_BINS; bin++) {
    const alpha = Math.min(HEAT_LEVELS, Math.round((busy[bin] / 2) * HEAT_LEVELS)) / HEAT_LEVELS;
    const last = runs.at(-1);
    if (last?.alpha === alpha) last.width += width;
    else
      runs.push({
        kind: 'rect',
        x: area.x + bin * width,
        y: layout.y(rank) - bar,
        width,
        height: 2 * bar,
        fill,
        alpha,
      });
  }
  return runs;
}

function laneMessages({ recording }: Frame, layout: TimelineLayout, rank: number): number[] {
  return recording.rankRows('messages', rank).filter((message) => layout.shows(message));
}

function drawnMessages(frame: Frame, messages: number[]): number[] {
  return foldsCalls(frame) ? messages.filter((message) => isDrawn(frame, message)) : messages;
}

/** Whether no lane has a bar for each message. */
export function isHeatMap(frame: Frame, layout: TimelineLayout): boolean {
  const { isOverview, ranks } = layout.window;
  return (
    isOverview ||
    ranks.every((rank) => drawnMessages(frame, laneMessages(frame, layout, rank)).length > MOST_MARKS_A_LANE)
  );
}

export function laneShapes(frame: Frame, layout: TimelineLayout, rank: number): Shape[] {
  const { recording, theme } = frame;
  const { trace } = recording;
  const { clock, bar } = layout;
  const all = laneMessages(frame, layout, rank);
  const y = layout.y(rank);
  const waiting: Shape = {
    kind: 'rect',
    x: layout.x(clock.rankStart(rank)),
    y: y - bar,
    width: layout.x(clock.rankEnd(rank)) - layout.x(clock.rankStart(rank)),
    height: 2 * bar,
    radius: 2,
    fill: theme.faint,
    alpha: 0.7,
  };
  if (computes(frame))
    return [...lateShapes(frame, layout, rank), ...overlapShapes(frame, layout, rank, all)];
  const messages = drawnMessages(frame, all);
  const calls = (foldsCalls(frame) ? callBars : callFrames)(frame, layout, rank);
  const backdrop = [...lateShapes(frame, layout, rank), waiting, ...calls];
  if (layout.window.isOverview || messages.length > MOST_MARKS_A_LANE)
    return [...backdrop, ...busyShapes(frame, layout, rank, messages)];
  const events = recording.rankRows('events', rank);
  const bars = messages.map((message): Shape => {
    const sender = trace.sender(message);
    return {
      kind: 'rect',
      ...layout.messageBar(message, rank),
      radius: bar > 6 ? 2 : 0,
      fill: rankColour(sender, trace.ranks).fill,
      alpha: sender === rank ? 1 : 0.55,
    };
  });
  const reductions = [...events.keys()].filter(
    (index) =>
      trace.kind(events[index]) === EventKind.reduce &&
      !isFolded(frame, events[index]) &&
      clock.eventStart(events[index]) >= layout.from &&
      clock.eventStart(events[index]) <= layout.to,
  );
  const marks = thinned(reductions, MOST_MARKS_A_LANE).map((index) => {
    const x = layout.x(clock.eventStart(events[index]));
    const { task } = trace.events.columns;
    const own = task[events[index]];
    let next = index + 1;
    while (next < events.length && task[events[next]] !== own) next++;
    const end =
      recording.timing && (recording.timing.eventStart[events[next]] ?? recording.timing.taskEnd[own]);
    return reduceMark(frame, x, y, end === undefined ? 0 : layout.x(end) - x, bar);
  });
  return [...backdrop, ...bars, ...marks];
}

/** The critical path: a strip above the lanes in the colours of its parts, and an outline round its messages. */
export function criticalShapes(frame: Frame, layout: TimelineLayout): Shape[] {
  const { recording, theme, width } = frame;
  const { criticalPath, trace } = recording;
  if (criticalPath.length === 0) return [];
  const y = layout.area.y - 11;
  const strip = criticalPath.map(({ from, to, kind }): Shape => ({
    kind: 'rect',
    x: layout.x(from),
    y: y - 4,
    width: layout.x(to) - layout.x(from),
    height: 8,
    fill: theme.path[kind],
  }));
  const outlines = [...new Set(criticalPath.flatMap(({ message }) => message ?? []))]
    .filter((message) => layout.shows(message) && isDrawn(frame, message))
    .flatMap((message) =>
      [trace.sender(message), trace.receiver(message)]
        .filter((rank) => inWindow(layout.window, rank))
        .map((rank) => layout.messageBar(message, rank)),
    )
    .map((box): Shape => ({
      kind: 'rect',
      ...box,
      radius: 2,
      stroke: theme.text,
      strokeWidth: layout.bar > 6 ? 1.6 : 1,
    }));
  const name = textShape(
    { x: layout.area.x - 6, y },
    width < NARROW ? 'path' : 'critical path',
    11,
    theme.muted,
    'end',
  );
  return [...strip, ...outlines, name];
}
