import { range } from 'd3';
import { hasHeard, heardFrom } from '../../collectives/synchrony.ts';
import { OUTPUT } from '../../engine/index.ts';
import type { Strip } from '../memory/bands.ts';
import { cellLook, rowReader, writtenBetween, type Cell } from '../memory/cells.ts';
import { clamp } from '../model/clamp.ts';
import { formatElements } from '../memory/numbers.ts';
import { lastPosition } from '../model/playhead.ts';
import { cellRadius, cellShapes } from '../paint/cell-shapes.ts';
import { cellStyle } from '../paint/chips.ts';
import { coordinates } from '../paint/curves.ts';
import { centre, fitted, grown, type Box, type Frame, type Layer, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import type { Grid, PlacedBand } from './grid.ts';
import { heatShapes } from './heat.ts';
import { wrongMarks } from './wrong-marks.ts';

/** Working out who has heard from whom takes a pass over the events for each step. */
const MOST_BARRIER_EVENTS = 200_000;
const HATCH = 7;

interface Column {
  step: number;
  samples: number;
  finishedAt: number | undefined;
  rows: Shape[][];
  shapes: Shape[];
}

interface Drawn {
  numbers: boolean | undefined;
  columns: Map<Strip, Column>;
  shapes: Shape[];
}

/** A step changes few cells, so what was last drawn in each grid is kept. A grid has one theme. */
const latest = new WeakMap<Grid, Drawn>();

/** A barrier has no buffers. In their place, a row for each rank that this one knows to have entered. */
function barrierShapes(frame: Frame, grid: Grid, area: Box, stepDone: (rank: number) => number): Shape[] {
  const { trace } = frame.recording;
  if (trace.events.length > MOST_BARRIER_EVENTS) {
    const text = fitted(['Too many messages to draw who has heard from whom.'], 13, area.width);
    return [textShape(centre(area), text, 13, frame.theme.muted, 'middle')];
  }
  const { ranks } = grid.window;
  const heard = new Map([...new Set(ranks.map(stepDone))].map((step) => [step, heardFrom(trace, step)]));
  const pitch = area.height / ranks.length;
  const height = pitch - (pitch < 4 ? 0 : clamp(pitch * 0.12, 1, 6));
  return ranks.flatMap((rank) => {
    const own = heard.get(stepDone(rank))?.[rank];
    return ranks.flatMap((other, row) => {
      const knows = own !== undefined && hasHeard(own, other);
      const box = { x: grid.left(rank), y: area.y + row * pitch, width: grid.cellWidth, height };
      return cellShapes(
        box,
        knows ? { kind: 'block', rank: other, destination: undefined } : { kind: 'empty' },
        cellStyle(frame),
      );
    });
  });
}

/** A gap between blocks is hatched. A block of no elements is an outline. */
function blankShapes({ theme }: Frame, box: Box, isGap: boolean): Shape[] {
  const { x, y, width, height } = box;
  const size = Math.min(11, height * 0.8);
  const name = textShape(centre(box), isGap ? 'gap' : 'empty', size, theme.muted, 'middle');
  const word = height >= 11 && width >= 40 ? [name] : [];
  if (!isGap)
    return [
      { kind: 'rect', ...grown(box, -0.5), radius: cellRadius(box), stroke: theme.line, dash: [3, 3] },
      ...word,
    ];
  const strokes = range(HATCH / 2, width + height, HATCH).map((reach) => {
    const [top, bottom] = [Math.min(reach, width), Math.max(0, reach - height)];
    return `M${coordinates({ x: x + top, y: y + reach - top })}L${coordinates({ x: x + bottom, y: y + reach - bottom })}`;
  });
  return [{ kind: 'path', d: strokes.join(''), stroke: theme.line, alpha: 0.55 }, ...word];
}

/** Several times as fast as `flat`. */
const joined = (lists: Shape[][]): Shape[] => ([] as Shape[]).concat(...lists);

/** How many ranks a finished reduction covers in a strip, where that is known. */
function finishedRanks({ recording }: Frame, { rank, buffer }: Strip): number | undefined {
  const { call } = recording.facts;
  const [want] = (call?.collective.reduces && buffer === OUTPUT && call.rank(rank).wants()) || [];
  return want && 'ranks' in want ? want.ranks : undefined;
}

/** `changed` gains the rows that may differ from those in `columns`, which is brought up to date. */
function detailShapes(
  frame: Frame,
  grid: Grid,
  stepDone: (rank: number) => number,
  changed: Box[],
  columns: Drawn['columns'],
): Shape[] {
  const { recording, display } = frame;
  const style = cellStyle(frame);

  const rowShapes = (
    placed: PlacedBand,
    strip: Strip,
    row: number,
    cells: Cell[],
    finishedAt?: number,
  ): Shape[] => {
    const rowBox = grid.rowBox(placed, strip, row);
    changed.push(rowBox);
    const isBlank =
      cells.length === 0 ||
      (strip.rows[row].isGap && cellLook(recording, cells[0]).kind === 'empty' && cells.length === 1);
    if (isBlank) return blankShapes(frame, rowBox, strip.rows[row].isGap);
    const shapes: Shape[] = [];
    for (const cell of cells) {
      const box = cells.length === 1 ? rowBox : grid.rangeBox(placed, strip, cell.start, cell.end);
      if (cells.length > 1 && box.height > 8) box.height -= 1;
      const lines = display.numbers
        ? (most: number): string[] => formatElements(recording, cell, most)
        : undefined;
      shapes.push(
        ...cellShapes(box, cellLook(recording, cell, finishedAt), lines ? { ...style, lines } : style),
      );
    }
    return shapes;
  };

  const update = (placed: PlacedBand, strip: Strip): Shape[] => {
    const step = stepDone(strip.rank);
    const last = columns.get(strip);
    if (last?.step === step) return last.shapes;
    const finishedAt = last ? last.finishedAt : finishedRanks(frame, strip);
    const { read, samples } = rowReader(recording, strip, step);
    const isWritten = last?.samples === samples && writtenBetween(recording, strip, [last.step, step]);
    const rows = strip.rows.map((row, index) =>
      isWritten && !isWritten(row)
        ? last.rows[index]
        : rowShapes(placed, strip, index, read(row), finishedAt),
    );
    const shapes = joined(rows);
    columns.set(strip, { step, samples, finishedAt, rows, shapes });
    return shapes;
  };
  return joined(
    grid.bands.flatMap((placed) => [...placed.band.strips.values()].map((strip) => update(placed, strip))),
  );
}

/** Every cell of a grid once a step is done, which may differ by rank. At the end of a wrong run, the wrong cells are marked. */
export function contentLayer(
  frame: Frame,
  grid: Grid,
  area: Box,
  step: number | ((rank: number) => number),
): Layer {
  const { recording } = frame;
  const { numbers } = frame.display;
  const stepDone = typeof step === 'number' ? (): number => step : step;
  if (recording.facts.call?.name === 'barrier') return { shapes: barrierShapes(frame, grid, area, stepDone) };
  const last = latest.get(grid);
  const { columns = new Map(), shapes: since } = last && last.numbers === numbers ? last : {};
  const boxes: Box[] = [];
  const shapes = (grid.window.isOverview ? heatShapes : detailShapes)(frame, grid, stepDone, boxes, columns);
  latest.set(grid, { numbers, columns, shapes });
  const isJudged =
    recording.verdict === 'wrong' && typeof step === 'number' && step >= lastPosition(recording);
  return isJudged
    ? { shapes: shapes.concat(wrongMarks(frame, grid)) }
    : { shapes, changes: { since, boxes } };
}
