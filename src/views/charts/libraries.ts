import { interpolateRgb, scaleBand } from 'd3';
import { sweptBytes } from '../../analysis/sweep/axes.ts';
import { inAxisOrder, type SweepPoint } from '../../analysis/sweep/sweep.ts';
import type { SweepTime } from '../../analysis/sweep/time.ts';
import { counted, formatBytes } from '../../text/phrases.ts';
import {
  centre,
  fitted,
  grown,
  labelStride,
  NARROW,
  textWidth,
  type Box,
  type Shape,
} from '../paint/scene.ts';
import {
  describeTime,
  keyLetter,
  label,
  LABEL_SIZE,
  layOutKey,
  type Chart,
  type ChartFrame,
  type ChartSpot,
} from './chart.ts';
import { AS_GOOD, describePick, factor } from './picks.ts';

const NAMES_WIDTH = 116;
const LINE = 16;
const TALLEST_ROW = 64;
/** The slowdown that gets the strongest colour. */
const WORST = 8;

/** Neighbouring sizes at which a library runs the same. */
interface Band {
  time: SweepTime;
  from: number;
  to: number;
}

function findBands(points: readonly SweepPoint[], series: number): Band[] {
  const bands: Band[] = [];
  for (const { bytes, times } of points) {
    const last = bands.at(-1);
    if (last && describePick(last.time) === describePick(times[series])) last.to = bytes;
    else bands.push({ time: times[series], from: bytes, to: bytes });
  }
  return bands;
}

function slowdownAt({ times, winner }: SweepPoint, series: number): number | undefined {
  const [own, best] = [times[series].seconds, times[winner ?? 0].seconds];
  if (own === undefined) return undefined;
  return best ? own / best : 1;
}

function costCell({ theme }: ChartFrame, box: Box, point: SweepPoint, series: number): Shape[] {
  const slowdown = slowdownAt(point, series);
  const isSlower = slowdown !== undefined && slowdown >= AS_GOOD;
  const heat = isSlower ? 0.12 + 0.43 * Math.min(1, Math.log(slowdown) / Math.log(WORST)) : 0;
  const fill = isSlower ? interpolateRgb(theme.surface, theme.danger)(heat) : theme.empty;
  const texts = isSlower
    ? [factor(slowdown), factor(slowdown).slice(1)]
    : [slowdown ? '✓' : point.times[series].absence === 'too-large' ? '?' : '–'];
  const text = texts.find((some) => textWidth(some, 10) < box.width + 2) ?? '';
  return [
    { kind: 'rect', ...grown(box, -0.5), radius: 2, fill },
    { ...label(centre(box), text, isSlower ? theme.text : theme.muted), size: 10 },
  ];
}

function linesAt({ plan }: ChartFrame, point: SweepPoint): string[] {
  return plan.series.map(({ title }, series) => {
    const [time, slowdown = 1] = [point.times[series], slowdownAt(point, series)];
    const cost = slowdown >= AS_GOOD ? `, ${factor(slowdown)} the fastest` : '';
    return `${title} runs ${describePick(time)}: ${describeTime(time)}${cost}`;
  });
}

function caption({ plan: { scenario }, points }: ChartFrame): string[] {
  const place = `${counted(scenario.ranks, 'rank')}, ${scenario.ranksPerNode} a node`;
  const unknown = points.some(({ incomplete }) => incomplete) ? '  ?: too large to run.' : '';
  return [
    `On ${place}.  ✓: within 5% of the fastest.  ×n: n times its time.${unknown}`,
    `${place}. ✓: fastest. ×n: n times its time.`,
  ];
}

/** A row for each library: what it picks at each size, above its time over that of the fastest library. */
export function librariesChart(frame: ChartFrame): Chart {
  const { plan, current, theme, width, height } = frame;
  const points = inAxisOrder(frame.points);
  const top = LINE + 6;
  // On a narrow screen a library's name has a line of its own, if there is room for one.
  const isNarrow = width < NARROW && (height - top - 3 * LINE) / plan.series.length >= 3 * LINE;
  const left = isNarrow ? 8 : NAMES_WIDTH;
  const heading = isNarrow ? LINE : 0;
  const x = scaleBand(plan.sizes, [left, width - 8]);
  const picks = plan.series.map((_, series) =>
    findBands(points, series).map(({ time, from, to }) => {
      const [name, start, end] = [
        describePick(time),
        (x(from) ?? 0) + 1.5,
        (x(to) ?? 0) + x.bandwidth() - 1.5,
      ];
      return { name, start, end, fits: fitted([name], LABEL_SIZE, end - start) === name };
    }),
  );
  // A name that is longer than its band stands under the chart, and the band has its letter.
  const notes = [...new Set(picks.flat().flatMap(({ name, fits }) => (fits ? [] : name)))];
  const letter = (name: string): string => keyLetter(notes.indexOf(name));
  const layOutNotes = (y: number): ReturnType<typeof layOutKey> =>
    layOutKey(
      notes.map((name) => ({ title: `${letter(name)}: ${name}`, colour: theme.text })),
      { x: 8, y },
      width,
    );
  const room = (height - top - LINE - 4 - layOutNotes(0).height) / plan.series.length;
  const pitch = Math.min(TALLEST_ROW + heading, room);
  const columnHeight = pitch * plan.series.length;
  const column = (bytes: number): Box => ({
    x: x(bytes) ?? 0,
    y: top,
    width: x.bandwidth(),
    height: columnHeight,
  });

  const rows = plan.series.flatMap(({ title }, series): Shape[] => {
    const y = top + series * pitch + heading;
    const cells = { y: y + LINE + 2, height: Math.max(12, pitch - heading - LINE - 10) };
    const at = { x: 8, y: isNarrow ? y - LINE / 2 + 2 : cells.y + cells.height / 2 };
    const bands = picks[series].flatMap(({ name, start, end, fits }): Shape[] => [
      label({ x: (start + end) / 2, y: y + LINE / 2 - 1 }, fits ? name : letter(name), theme.text),
      { kind: 'rect', x: start, y: y + LINE - 1, width: end - start, height: 1.5, fill: theme.line },
    ]);
    return [
      label(at, fitted([title], LABEL_SIZE, isNarrow ? width : left - 12), theme.text, 'start', 600),
      ...bands,
      ...points.flatMap((point) => costCell(frame, { ...column(point.bytes), ...cells }, point, series)),
    ];
  });
  const sizes = (plan.scenario.collective === 'barrier' ? [] : plan.sizes)
    .filter((_, index) => index % labelStride(x.step(), 46) === 0)
    .map((bytes) =>
      label(
        { x: centre(column(bytes)).x, y: top + columnHeight + 4 },
        formatBytes(bytes),
        bytes === sweptBytes(current) ? theme.accent : theme.muted,
      ),
    );
  const spots = points.map((point): ChartSpot => ({
    ...column(point.bytes),
    title: `${formatBytes(point.bytes)} on ${counted(point.ranks, 'rank')}`,
    lines: linesAt(frame, point),
    scenario: point.scenario,
  }));
  const key = label({ x: 8, y: 8 }, fitted(caption(frame), LABEL_SIZE, width - 16), theme.muted, 'start');
  return { shapes: [key, ...rows, ...sizes, ...layOutNotes(top + columnHeight + LINE + 6).shapes], spots };
}
