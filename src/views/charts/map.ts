import { interpolateRgb, scaleBand, schemeTableau10 } from 'd3';
import { choiceTitle } from '../../scenario/titles.ts';
import { sweptBytes } from '../../analysis/sweep/axes.ts';
import { inAxisOrder, type SweepPoint } from '../../analysis/sweep/sweep.ts';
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
  type Chart,
  type ChartFrame,
  type ChartSpot,
} from './chart.ts';
import { AS_GOOD, describePick, factor, withoutPrefix } from './picks.ts';

const LEGEND_WIDTH = 190;
const LEGEND_ROW = 17;
const MOST_LINES = 4;

/** What a cell is coloured by: the winner, or what the library picks. */
function nameAt({ plan }: ChartFrame, { times, winner }: SweepPoint): string | undefined {
  if (plan.kind === 'library') return choiceTitle(plan.scenario, { id: times[0].ran });
  return winner === undefined ? undefined : plan.series[winner].title;
}

function linesAt(frame: ChartFrame, point: SweepPoint): string[] {
  const { plan } = frame;
  const { times, slowdown, incomplete } = point;
  const fastest = [...times.keys()]
    .filter((series) => times[series].seconds !== undefined && (plan.kind !== 'library' || series > 0))
    .toSorted((a, b) => (times[a].seconds ?? 0) - (times[b].seconds ?? 0))
    .slice(0, MOST_LINES)
    .map((series) => `${plan.series[series].title}: ${describeTime(times[series])}`);
  const pick = `Picks ${describePick(times[0])}: ${describeTime(times[0])}${slowdown ? `, ${factor(slowdown)} the best` : ''}`;
  return [
    ...(plan.kind === 'library' ? [pick] : []),
    ...fastest,
    ...(incomplete ? ['Some were too large to simulate.'] : []),
  ];
}

/** The cell's letter and what is known of it, from the fullest form to the shortest. */
function cellTexts(letter: string, { times, winner = 0, slowdown = 1, incomplete }: SweepPoint): string[] {
  const mark = incomplete ? '?' : times[winner].source === 'formula' ? '°' : '';
  if (slowdown < AS_GOOD) return [letter + mark];
  return [`${letter} ${factor(slowdown)}${mark}`, factor(slowdown).slice(1), letter];
}

/** A ranks-by-size map. Each algorithm has a letter as well as a colour. */
export function mapChart(frame: ChartFrame): Chart {
  const { plan, current, theme, width, height } = frame;
  const points = inAxisOrder(frame.points);
  const found = new Set(points.map((point) => nameAt(frame, point)));
  const names = [...found].filter((name) => name !== undefined).toSorted();
  const notes = [
    ...(plan.kind === 'library' ? ['×n: n times the best time'] : []),
    ...(points.some(({ times, winner = 0 }) => times[winner].source === 'formula') ? ['°: by formula'] : []),
    ...(points.some(({ incomplete }) => incomplete) ? ['?: some too large to run'] : []),
  ];
  const isNarrow = width < NARROW;
  const legendRows = Math.ceil((names.length + notes.length) / (isNarrow ? 2 : 1));
  const area: Box = {
    x: 44,
    y: 16,
    width: width - 52 - (isNarrow ? 0 : LEGEND_WIDTH),
    height: height - 38 - (isNarrow ? legendRows * LEGEND_ROW : 0),
  };
  const x = scaleBand(plan.sizes, [area.x, area.x + area.width]);
  const y = scaleBand(plan.ranks, [area.y + area.height, area.y]);
  const cellBox = (bytes: number, ranks: number): Box => ({
    x: x(bytes) ?? 0,
    y: y(ranks) ?? 0,
    width: x.bandwidth(),
    height: y.bandwidth(),
  });
  const legendLetter = (name: string): string => keyLetter(names.indexOf(name));
  // Neither the colours nor the order of the panes: a click changes the panes, and the map must stay as it is.
  const legendFill = (name: string): string =>
    interpolateRgb(theme.surface, schemeTableau10[names.indexOf(name) % 10])(0.42);

  const cells = points.flatMap((point): Shape[] => {
    const box = cellBox(point.bytes, point.ranks);
    const name = nameAt(frame, point);
    const text =
      name && cellTexts(legendLetter(name), point).find((some) => textWidth(some, 10) < box.width + 2);
    return [
      { kind: 'rect', ...grown(box, -0.5), radius: 2, fill: name ? legendFill(name) : theme.empty },
      ...(text && box.height > 10
        ? [
            {
              ...label(centre(box), text, theme.text, 'middle', (point.slowdown ?? 1) >= 2 ? 700 : 400),
              size: 10,
            },
          ]
        : []),
    ];
  });
  const nearest = plan.sizes.reduce((a, b) =>
    Math.abs(Math.log(b / sweptBytes(current))) < Math.abs(Math.log(a / sweptBytes(current))) ? b : a,
  );
  const marker: Shape[] =
    !frame.standsAlone && plan.ranks.includes(current.ranks)
      ? [{ kind: 'rect', ...cellBox(nearest, current.ranks), radius: 3, stroke: theme.text, strokeWidth: 2 }]
      : [];
  const axes = [
    label({ x: area.x - 6, y: 7 }, 'ranks', theme.muted, 'end'),
    ...plan.ranks
      .filter((_, index) => index % labelStride(y.step(), 12) === 0)
      .map((ranks) =>
        label({ x: area.x - 6, y: centre(cellBox(0, ranks)).y }, `${ranks}`, theme.muted, 'end'),
      ),
    ...plan.sizes
      .filter((_, index) => index % labelStride(x.step(), 50) === 0)
      .map((bytes) =>
        label(
          { x: centre(cellBox(bytes, 0)).x, y: area.y + area.height + 11 },
          formatBytes(bytes),
          theme.muted,
        ),
      ),
  ];
  const legend = [...names, ...notes].flatMap((text, index): Shape[] => {
    const at = isNarrow
      ? {
          x: 8 + (index % 2) * (width / 2),
          y: area.y + area.height + 30 + Math.floor(index / 2) * LEGEND_ROW,
        }
      : {
          x: area.x + area.width + 12,
          y: area.y + 8 + index * Math.min(LEGEND_ROW, area.height / legendRows),
        };
    if (index >= names.length) return [label(at, text, theme.muted, 'start')];
    return [
      { kind: 'rect', x: at.x, y: at.y - 7, width: 16, height: 14, radius: 3, fill: legendFill(text) },
      { ...label({ x: at.x + 8, y: at.y }, legendLetter(text), theme.text), size: 10 },
      label(
        { x: at.x + 21, y: at.y },
        fitted([text, withoutPrefix(text)], LABEL_SIZE, (isNarrow ? width / 2 : LEGEND_WIDTH) - 30),
        theme.text,
        'start',
      ),
    ];
  });
  const spots = points.map((point): ChartSpot => ({
    ...cellBox(point.bytes, point.ranks),
    title: `${formatBytes(point.bytes)} on ${counted(point.ranks, 'rank')}`,
    lines: linesAt(frame, point),
    scenario: point.scenario,
  }));
  return { shapes: [...axes, ...cells, ...marker, ...legend], spots };
}
