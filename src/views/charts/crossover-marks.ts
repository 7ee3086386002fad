import { pairs, range } from 'd3';
import { crossovers } from '../../analysis/sweep/crossovers.ts';
import { inAxisOrder } from '../../analysis/sweep/sweep.ts';
import type { MeasuredPoint } from '../../scenario/measurement.ts';
import { formatBytes } from '../../text/phrases.ts';
import { clamp } from '../model/clamp.ts';
import { centre, contains, grown, textWidth, type Box, type Point, type Shape } from '../paint/scene.ts';
import { discShape } from '../paint/shapes.ts';
import { label, LABEL_SIZE, type ChartFrame } from './chart.ts';
import type { Plot } from './plot.ts';

const ROW = 14;
const DOT_PITCH = 5;
/** A lead that ends before the size has grown by this factor is not worth a label. */
const LASTING = 2;
/** A measured chart names its bands and jumps at the top. */
const NAMES_HEIGHT = 32;

/** Points close enough along a line that no label fits between them. */
function dotsAlong(corners: Point[]): Point[] {
  return pairs(corners).flatMap(([from, to]) =>
    range(0, 1, DOT_PITCH / (Math.hypot(to.x - from.x, to.y - from.y) || 1)).map((share) => ({
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    })),
  );
}

/** Times rise with size, so the room is below a ring to its right, and above it to its left. The nearest comes first. */
function placesNear(ring: Point, length: number, top: number, { area }: Plot): Box[] {
  const box = (x: number, y: number): Box => ({
    x: clamp(x, area.x, area.x + area.width - length),
    y,
    width: length,
    height: ROW,
  });
  return [
    ...range(area.y + area.height - ROW, ring.y, -ROW).map((y) => box(ring.x + 5, y)),
    ...range(top, ring.y - ROW, ROW).map((y) => box(ring.x - 5 - length, y)),
  ].toSorted((a, b) => Math.abs(centre(a).y - ring.y) - Math.abs(centre(b).y - ring.y));
}

/** A ring at each change of lead, with a label where there is room clear of the lines and the other labels. */
export function crossoverShapes(
  { plan, points, theme }: ChartFrame,
  plot: Plot,
  measured: readonly MeasuredPoint[],
): Shape[] {
  const place = ({ bytes, seconds }: MeasuredPoint): Point => ({ x: plot.x(bytes), y: plot.y(seconds) });
  const lines = plan.series.map((_, series) =>
    inAxisOrder(points).flatMap(({ bytes, times: { [series]: time } }) =>
      time.seconds === undefined ? [] : place({ bytes, seconds: time.seconds }),
    ),
  );
  const ink = [...lines.flatMap(dotsAlong), ...measured.map(place)];
  const labels: Box[] = [];
  const top = plot.area.y + (measured.length > 0 ? NAMES_HEIGHT : 0);
  return crossovers(points).flatMap((crossover, index, all): Shape[] => {
    const at = place(crossover);
    const ring = discShape(at, 9, { fill: theme.surface, stroke: theme.text, strokeWidth: 1.6 });
    if ((all[index + 1]?.bytes ?? Infinity) < crossover.bytes * LASTING) return [ring];
    const text = `${plan.series[crossover.above].title} wins above ${formatBytes(Math.round(crossover.bytes))}`;
    const length = textWidth(text, LABEL_SIZE) * 0.9;
    const leader = (box: Box): Point[] => dotsAlong([at, { x: at.x, y: centre(box).y }]);
    const free = placesNear(at, length, top, plot).find(
      (box) =>
        length < plot.area.width &&
        !ink.some((dot) => contains(grown(box, 2), dot)) &&
        !labels.some((other) => [centre(box), ...leader(box)].some((dot) => contains(other, dot))),
    );
    if (!free) return [ring];
    const { y } = centre(free);
    labels.push(free);
    ink.push(
      ...leader(free),
      ...dotsAlong([
        { x: free.x, y },
        { x: free.x + length, y },
      ]),
    );
    const isUnder = free.x < at.x && at.x < free.x + length;
    const end = isUnder ? y + Math.sign(at.y - y) * (ROW / 2) : y;
    return [
      { kind: 'path', d: `M${at.x},${at.y}V${end}`, stroke: theme.line },
      ring,
      { kind: 'rect', ...free, fill: theme.surface, alpha: 0.85 },
      free.x + length <= at.x
        ? label({ x: free.x + length, y }, text, theme.text, 'end')
        : label({ x: free.x, y }, text, theme.text, 'start'),
    ];
  });
}
