import { line } from 'd3';
import { sweptBytes } from '../../analysis/sweep/axes.ts';
import { inAxisOrder, type SweepPoint } from '../../analysis/sweep/sweep.ts';
import type { MeasuredPoint } from '../../scenario/measurement.ts';
import { withSegment } from '../../scenario/segments.ts';
import { counted, formatBytes, grouped } from '../../text/phrases.ts';
import { formatSeconds } from '../../text/units.ts';
import { clamp } from '../model/clamp.ts';
import { textWidth, type Shape } from '../paint/scene.ts';
import { discShape } from '../paint/shapes.ts';
import { seriesColour } from '../paint/theme.ts';
import {
  describeTime,
  label,
  LABEL_SIZE,
  layOutKey,
  type Chart,
  type ChartFrame,
  type ChartSpot,
} from './chart.ts';
import { crossoverShapes } from './crossover-marks.ts';
import { markShapes, measuredMark, switchShapes } from './measured.ts';
import { gridShapes, layOutPlot, type Plot } from './plot.ts';

/** Between the legend and the plot, for the marker's name. */
const MARKER_ROOM = 24;
const LONGEST_LOG_NAME = 40;
/** Lines that coincide must all show, so each later one is thinner. */
const THICKEST = 3.2;

interface ChartAxis {
  values: number[];
  of: (point: SweepPoint) => number;
  current: number | undefined;
  tick: (value: number) => string;
  name: (value: number) => string;
}

function chooseAxis({ plan, current }: ChartFrame): ChartAxis {
  if (plan.kind === 'ranks')
    return {
      values: plan.ranks,
      of: ({ ranks }) => ranks,
      current: current.ranks,
      tick: grouped,
      name: (ranks) => counted(ranks, 'rank'),
    };
  if (plan.kind === 'size')
    return {
      values: plan.sizes,
      of: ({ bytes }) => bytes,
      current: sweptBytes(current),
      tick: formatBytes,
      name: formatBytes,
    };
  return {
    values: plan.segments,
    of: ({ segmentBytes = 0 }) => segmentBytes,
    current: current.algorithms.map((choice) => withSegment(current, choice).segmentBytes).find(Boolean),
    tick: formatBytes,
    name: (bytes) => `segments of ${formatBytes(bytes)}`,
  };
}

/** A series' line. Points from a formula are hollow, and the line to them is dashed. */
function seriesShapes(
  { theme }: ChartFrame,
  axis: ChartAxis,
  { x, y }: Plot,
  points: SweepPoint[],
  series: number,
): Shape[] {
  const stroke = seriesColour(theme, series);
  const strokeWidth = Math.max(1.4, THICKEST - 0.6 * series);
  const place = (point: SweepPoint): { x: number; y: number } => ({
    x: x(axis.of(point)),
    y: y(point.times[series].seconds ?? 0),
  });
  const through = (sources: string[]): string =>
    line<SweepPoint>(
      (point) => place(point).x,
      (point) => place(point).y,
    )
      .digits(1)
      .defined(({ times }) => sources.includes(times[series].source))(points) ?? '';
  const dots = points.flatMap((point): Shape[] => {
    const { source } = point.times[series];
    const isFormula = source === 'formula';
    const size = isFormula ? 6 : strokeWidth + 2;
    const paint = isFormula ? { stroke, fill: theme.surface } : { fill: stroke };
    return source === 'absent' ? [] : [discShape(place(point), size, paint)];
  });
  return [
    { kind: 'path', d: through(['simulation', 'formula']), stroke, strokeWidth: 1.2, dash: [3, 4] },
    { kind: 'path', d: through(['simulation']), stroke, strokeWidth },
    ...dots,
  ];
}

/** The names of two logs often differ only at their ends. */
function shortened(name: string, most: number): string {
  const half = Math.floor((most - 1) / 2);
  return name.length > most ? `${name.slice(0, half).trim()}…${name.slice(-half).trim()}` : name;
}

function layOutLegend(
  { plan, points, theme, width }: ChartFrame,
  measured: string[],
): { shapes: Shape[]; height: number } {
  const entries = plan.series.map(({ title }, series) => ({
    title,
    colour: seriesColour(theme, series),
  }));
  if (points.some(({ times }) => times.some(({ source }) => source === 'formula')))
    entries.push({ title: '○ by formula', colour: theme.muted });
  entries.push(
    ...measured.map((name, place) => ({
      title: `${measuredMark(place).sign} ${shortened(name, LONGEST_LOG_NAME)}`,
      colour: theme.text,
    })),
  );
  if (plan.time === 'mean') entries.push({ title: 'mean over ranks', colour: theme.muted });
  return layOutKey(entries, { x: 12, y: 9 }, width, 600);
}

function markerShapes(
  { theme, width }: ChartFrame,
  { current, name, values }: ChartAxis,
  { area, x }: Plot,
): Shape[] {
  if (!current || current < values[0] || current > values[values.length - 1]) return [];
  const half = textWidth(name(current), LABEL_SIZE) / 2;
  return [
    { kind: 'path', d: `M${x(current)},${area.y - 4}v${area.height + 4}`, stroke: theme.text, dash: [3, 3] },
    label({ x: clamp(x(current), half, width - half), y: area.y - 12 }, name(current), theme.text),
  ];
}

/** The measurements on this chart's axis. A barrier has no size, so its time stands at its rank count. */
function measuredCurves({
  plan,
  explanations = [],
}: ChartFrame): { name: string; points: MeasuredPoint[] }[] {
  return explanations.flatMap(({ label: name, scenario: { collective, ranks }, points }) => {
    if (plan.kind !== (collective === 'barrier' ? 'ranks' : 'size')) return [];
    const placed =
      collective === 'barrier' ? points.map(({ seconds }) => ({ bytes: ranks, seconds })) : points;
    return { name: name || 'Measured', points: placed.filter(({ bytes }) => bytes > 0) };
  });
}

/** Time by size, by ranks or by segment size. */
export function lineChart(frame: ChartFrame): Chart {
  const { plan, theme } = frame;
  const axis = chooseAxis(frame);
  const explanations = (plan.kind === 'size' && frame.explanations) || [];
  const curves = measuredCurves(frame);
  const measured = curves.flatMap(({ points }) => points);
  const times = [...frame.points.flatMap((point) => point.times), ...measured].map(({ seconds }) => seconds);
  const legend = layOutLegend(
    frame,
    curves.map(({ name }) => name),
  );
  const plot = layOutPlot(frame, legend.height + MARKER_ROOM, axis.values, times);
  const points = inAxisOrder(frame.points);
  const places = points.map((point) => plot.x(axis.of(point)));
  const edge = (index: number): number =>
    ((places[index - 1] ?? plot.area.x - 12) + (places[index] ?? plot.area.x + plot.area.width + 12)) / 2;
  const spots = points.map((point, index): ChartSpot => ({
    ...plot.area,
    x: edge(index),
    width: edge(index + 1) - edge(index),
    title: axis.name(axis.of(point)),
    lines: [
      ...point.times.map((time, series) => `${plan.series[series].title}: ${describeTime(time)}`),
      ...curves.flatMap(({ name, points: own }) =>
        own
          .filter(({ bytes }) => Math.ceil(bytes) === axis.of(point))
          .map(({ seconds }) => `${name}: ${formatSeconds(seconds)}`),
      ),
    ],
    scenario: point.scenario,
  }));
  const shapes = [
    ...explanations.slice(-1).flatMap((explanation) => switchShapes(explanation, plot, theme)),
    ...gridShapes(theme, plot, axis.tick),
    ...(frame.standsAlone ? [] : markerShapes(frame, axis, plot)),
    ...plan.series.flatMap((_, series) => seriesShapes(frame, axis, plot, points, series)),
    ...(plan.kind === 'size' ? crossoverShapes(frame, plot, measured) : []),
    ...curves.flatMap((curve, place) => markShapes(curve.points, plot, theme, place)),
    ...legend.shapes,
  ];
  return { shapes, spots };
}
