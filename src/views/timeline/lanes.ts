import { ticks } from 'd3';
import { EventKind } from '../../engine/index.ts';
import { clamp } from '../model/clamp.ts';
import { inWindow, thinned } from '../model/window.ts';
import { coordinates } from '../paint/curves.ts';
import { labelStride, textWidth, type Frame, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { callBars, callFrames, computes, foldsCalls, isDrawn, isFolded, overlapShapes } from './calls.ts';
import { LEGEND_HEIGHT, type TimelineLayout } from './layout.ts';

const MOST_MARKS_A_LANE = 256;
const HEAT_BINS = 160;
const HEAT_LEVELS = 8;

function reduceMark({ theme }: Frame, x: number, y: number, width: number, bar: number): Shape {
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
function lateShapes({ theme }: Frame, chart: TimelineLayout, rank: number): Shape[] {
  const [from, to, y] = [chart.x(0), chart.x(chart.clock.rankStart(rank)), chart.y(rank)];
  if (to === from) return [];
  const text = `${chart.clock.format(chart.clock.rankStart(rank))} late`;
  const isNamed = chart.pitch > 22 && textWidth(text, 11) < to - from;
  return [
    {
      kind: 'path',
      d: `M${from},${y}H${to}m0,${-chart.bar}v${2 * chart.bar}`,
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
  chart: TimelineLayout,
  rank: number,
  messages: readonly number[],
): Shape[] {
  const { area, clock, bar } = chart;
  const width = area.width / HEAT_BINS;
  const busy = new Float64Array(HEAT_BINS + 1);
  for (const message of messages) {
    const from = (chart.x(clock.messageStart(message)) - area.x) / width;
    const to = (chart.x(clock.messageEnd(message)) - area.x) / width;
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
        y: chart.y(rank) - bar,
        width,
        height: 2 * bar,
        fill,
        alpha,
      });
  }
  return runs;
}

export function laneShapes(frame: Frame, chart: TimelineLayout, rank: number): Shape[] {
  const { recording, theme } = frame;
  const { trace } = recording;
  const { clock, bar } = chart;
  const all = recording.rankRows('messages', rank).filter((message) => chart.shows(message));
  const y = chart.y(rank);
  const waiting: Shape = {
    kind: 'rect',
    x: chart.x(clock.rankStart(rank)),
    y: y - bar,
    width: chart.x(clock.rankEnd(rank)) - chart.x(clock.rankStart(rank)),
    height: 2 * bar,
    radius: 2,
    fill: theme.faint,
    alpha: 0.7,
  };
  if (computes(frame)) return [...lateShapes(frame, chart, rank), ...overlapShapes(frame, chart, rank, all)];
  const messages = foldsCalls(frame) ? all.filter((message) => isDrawn(frame, message)) : all;
  const calls = (foldsCalls(frame) ? callBars : callFrames)(frame, chart, rank);
  const backdrop = [...lateShapes(frame, chart, rank), waiting, ...calls];
  if (chart.window.isOverview || messages.length > MOST_MARKS_A_LANE)
    return [...backdrop, ...busyShapes(frame, chart, rank, messages)];
  const events = recording.rankRows('events', rank);
  const bars = messages.map((message): Shape => {
    const sender = trace.sender(message);
    return {
      kind: 'rect',
      ...chart.messageBar(message, rank),
      radius: bar > 6 ? 2 : 0,
      fill: rankColour(sender, trace.ranks).fill,
      alpha: sender === rank ? 1 : 0.55,
    };
  });
  const reductions = [...events.keys()].filter(
    (index) =>
      trace.kind(events[index]) === EventKind.reduce &&
      !isFolded(frame, events[index]) &&
      clock.eventStart(events[index]) >= chart.from &&
      clock.eventStart(events[index]) <= chart.to,
  );
  const marks = thinned(reductions, MOST_MARKS_A_LANE).map((index) => {
    const x = chart.x(clock.eventStart(events[index]));
    const { task } = trace.events.columns;
    const own = task[events[index]];
    let next = index + 1;
    while (next < events.length && task[events[next]] !== own) next++;
    const end =
      recording.timing && (recording.timing.eventStart[events[next]] ?? recording.timing.taskEnd[own]);
    return reduceMark(frame, x, y, end === undefined ? 0 : chart.x(end) - x, bar);
  });
  return [...backdrop, ...bars, ...marks];
}

/** The critical path: a strip above the lanes in the colours of its parts, and an outline round its messages. */
export function criticalShapes(frame: Frame, chart: TimelineLayout): Shape[] {
  const { recording, theme, width } = frame;
  const { criticalPath, trace } = recording;
  if (criticalPath.length === 0) return [];
  const y = chart.area.y - 11;
  const strip = criticalPath.map(({ from, to, kind }): Shape => ({
    kind: 'rect',
    x: chart.x(from),
    y: y - 4,
    width: chart.x(to) - chart.x(from),
    height: 8,
    fill: theme.path[kind],
  }));
  const outlines = [...new Set(criticalPath.flatMap(({ message }) => message ?? []))]
    .filter((message) => chart.shows(message) && isDrawn(frame, message))
    .flatMap((message) =>
      [trace.sender(message), trace.receiver(message)]
        .filter((rank) => inWindow(chart.window, rank))
        .map((rank) => chart.messageBar(message, rank)),
    )
    .map((box): Shape => ({
      kind: 'rect',
      ...box,
      radius: 2,
      stroke: theme.text,
      strokeWidth: chart.bar > 6 ? 1.6 : 1,
    }));
  const name = textShape(
    { x: chart.area.x - 6, y },
    width < 560 ? 'path' : 'critical path',
    11,
    theme.muted,
    'end',
  );
  return [...strip, ...outlines, name];
}

export function axisShapes({ theme, recording, width }: Frame, chart: TimelineLayout): Shape[] {
  const { area, clock, window, pitch } = chart;
  const { ranksPerNode } = recording.facts;
  const nodes = window.ranks
    .filter(
      (rank) => ranksPerNode > 1 && !window.isOverview && rank % ranksPerNode === 0 && rank > window.first,
    )
    .map((rank): Shape => ({
      kind: 'path',
      d: `M8,${chart.y(rank) - pitch / 2}H${area.x + area.width}`,
      stroke: theme.line,
      dash: [5, 4],
    }));
  const grid = ticks(chart.from, chart.to, area.width / 110).flatMap((time): Shape[] => [
    { kind: 'path', d: `M${chart.x(time)},${area.y - 4}v${area.height + 8}`, stroke: theme.faint },
    textShape({ x: chart.x(time), y: 14 }, clock.format(time), 11.5, theme.muted, 'middle'),
  ]);
  const names = window.ranks
    .filter((_, lane) => lane % labelStride(pitch, 13) === 0)
    .map((rank): Shape =>
      textShape(
        { x: area.x - 10, y: chart.y(rank) },
        width < 560 ? `${rank}` : `rank ${rank}`,
        12,
        theme.text,
        'end',
        600,
      ),
    );
  return [...grid, ...nodes, ...names];
}

function reducesAnything({ recording: { trace } }: Frame): boolean {
  for (let event = 0; event < trace.events.length; event++)
    if (trace.kind(event) === EventKind.reduce) return true;
  return false;
}

export function legendShapes(frame: Frame, { area, window }: TimelineLayout): Shape[] {
  const { theme, recording, width } = frame;
  const y = area.y + area.height + LEGEND_HEIGHT / 2 + 2;
  if (window.isOverview && !computes(frame))
    return [textShape({ x: area.x, y }, 'The stronger the colour, the busier the rank.', 11.5, theme.muted)];
  const { fill } = rankColour(0, recording.trace.ranks);
  const swatch = (x: number, paint: { fill: string; alpha?: number }): Shape => ({
    kind: 'rect',
    x: x - 8,
    y: y - 5,
    width: 16,
    height: 10,
    radius: 2,
    ...paint,
  });
  const wide = width > 700;
  const entries: (false | [string, (x: number) => Shape])[] = computes(frame)
    ? [
        ['computes', (x) => swatch(x, { fill: theme.path.computing })],
        [wide ? 'waits: communication is exposed' : 'exposed', (x) => swatch(x, { fill: theme.danger })],
        [
          wide ? 'communicates (below, a bar for each call)' : 'calls',
          (x) => swatch(x, { fill: theme.accent }),
        ],
      ]
    : [
        [wide ? 'sends (above)' : 'sends', (x) => swatch(x, { fill })],
        [
          wide ? 'receives (below, in the sender’s colour)' : 'receives',
          (x) => swatch(x, { fill, alpha: 0.55 }),
        ],
        foldsCalls(frame)
          ? ['collective', (x) => swatch(x, { fill: theme.finished })]
          : reducesAnything(frame) && ['reduces', (x) => reduceMark(frame, x, y, 0, 10)],
        ['waits', (x) => swatch(x, { fill: theme.faint })],
      ];
  let next = area.x + 8;
  return entries
    .filter((entry) => entry !== false)
    .flatMap(([text, mark]): Shape[] => {
      const x = next;
      next += textWidth(text, 11.5) * 0.88 + (wide ? 40 : 34);
      return [mark(x), textShape({ x: x + 13, y }, text, 11.5, theme.muted)];
    });
}
