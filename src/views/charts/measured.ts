import { line } from 'd3';
import type { Fit } from '../../analysis/fitting/fit.ts';
import type { Explanation } from '../../analysis/fitting/prediction.ts';
import type { MeasuredPoint } from '../../scenario/measurement.ts';
import { formatBytes } from '../../text/phrases.ts';
import { fitted, type Box, type Shape } from '../paint/scene.ts';
import type { Theme } from '../paint/theme.ts';
import { label, LABEL_SIZE } from './chart.ts';
import { withoutPrefix } from './picks.ts';
import { gridShapes, layOutPlot, type Plot } from './plot.ts';

/** Each as a character, and as a path from its centre. */
const MARKS = [
  { sign: '◆', outline: 'm0,-4l4,4l-4,4l-4,-4Z' },
  { sign: '△', outline: 'm0,-5l4.5,8h-9Z' },
  { sign: '■', outline: 'm-3.2,-3.2h6.4v6.4h-6.4Z' },
  { sign: '▽', outline: 'm0,5l4.5,-8h-9Z' },
  { sign: '◀', outline: 'm-5,0l8,4.5v-9Z' },
  { sign: '▷', outline: 'm5,0l-8,4.5v-9Z' },
];

/** The mark of the measurement at this place among those on a chart. */
export const measuredMark = (place: number): (typeof MARKS)[number] => MARKS[place % MARKS.length];

export function markShapes(
  points: readonly MeasuredPoint[],
  { x, y }: Plot,
  theme: Theme,
  place = 0,
): Shape[] {
  return points.map(({ bytes, seconds }) => ({
    kind: 'path',
    d: `M${x(Math.max(1, bytes)).toFixed(1)},${y(seconds).toFixed(1)}${measuredMark(place).outline}`,
    // Every second one is hollow.
    fill: place % 2 ? theme.surface : theme.text,
    stroke: place % 2 ? theme.text : theme.surface,
  }));
}

/** A band for each algorithm that the library runs, and a mark on each jump in the data: behind the lines. */
export function switchShapes({ switches, jumps }: Explanation, { area, x }: Plot, theme: Theme): Shape[] {
  const edges = [area.x, ...switches.map(({ bytes }) => x(bytes)), area.x + area.width];
  const picks = switches.length > 0 ? [switches[0].below, ...switches.map(({ above }) => above)] : [];
  const bands = picks.flatMap(({ ran }, index): Shape[] => {
    const [left, width] = [edges[index], edges[index + 1] - edges[index]];
    const text = fitted([withoutPrefix(ran)], LABEL_SIZE, width - 6);
    return [
      ...(index % 2 === 1
        ? [{ kind: 'rect', ...area, x: left, width, fill: theme.faint, alpha: 0.5 } as const]
        : []),
      ...(width > 30 ? [label({ x: left + 4, y: area.y + 8 }, text, theme.muted, 'start')] : []),
    ];
  });
  const marks = jumps.map(({ fromBytes, toBytes, verdict }) =>
    label(
      { x: (x(Math.max(1, fromBytes)) + x(toBytes)) / 2, y: area.y + 24 },
      verdict === 'explained' ? 'jump' : 'jump?',
      verdict === 'explained' ? theme.text : theme.danger,
      'middle',
      600,
    ),
  );
  return [...bands, ...marks];
}

/** A ping-pong's times with the line that was fitted to them. */
export function fitShapes({ points }: Fit, theme: Theme, size: Pick<Box, 'width' | 'height'>): Shape[] {
  const plot = layOutPlot(
    size,
    8,
    points.map(({ bytes }) => bytes),
    points.flatMap(({ seconds, modelSeconds }) => [seconds, modelSeconds]),
  );
  const d =
    line<Fit['points'][number]>(
      ({ bytes }) => plot.x(Math.max(1, bytes)),
      ({ modelSeconds }) => plot.y(modelSeconds),
    ).digits(1)(points) ?? '';
  return [
    ...gridShapes(theme, plot, formatBytes),
    { kind: 'path', d, stroke: theme.accent, strokeWidth: 2 },
    ...markShapes(points, plot, theme),
  ];
}
