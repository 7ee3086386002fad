import { group, range } from 'd3';
import { findOrigin } from '../../collectives/origin.ts';
import { holdsData, UNTOUCHED } from '../../engine/index.ts';
import type { Recording } from '../model/recording.ts';
import type { Strip } from '../memory/bands.ts';
import { sampleStrip, type Samples } from '../memory/samples.ts';
import type { Box, Frame, Shape } from '../paint/scene.ts';
import { mixColours, rankColour } from '../paint/theme.ts';
import type { Grid, PlacedBand } from './grid.ts';

const SHADES = 32;

interface Column {
  version: number;
  /** The colour of each row. */
  fills: string[];
  shapes: Shape[];
}

/** A step of a large run changes few of the samples, so each column's last shapes are kept. A grid has one theme. */
const latestColumns = new WeakMap<Grid, Map<Strip, Column>>();

/** For each node, how many inputs it combines. */
function termCounts(recording: Recording): number[] {
  const { expressions } = recording.trace;
  const counts = recording.lasting('term counts', (): number[] => []);
  for (let node = counts.length; node < expressions.length; node++)
    counts.push(
      expressions.isLeaf(node) ? 1 : counts[expressions.left(node)] + counts[expressions.right(node)],
    );
  return counts;
}

/** A colour for each sampled cell: a block's origin, or how much of a reduction is in it. `changed` gains the cells that differ from the last call's. */
export function heatShapes(
  { recording, theme }: Frame,
  grid: Grid,
  stepDone: (rank: number) => number,
  changed: Box[],
): Shape[] {
  const { trace } = recording;
  const { movement } = recording.facts;
  const counts = movement ? [] : termCounts(recording);
  const shades = range(SHADES).map((shade) => mixColours(theme.faint, theme.accent, shade / (SHADES - 1)));
  const cellColour = (node: number, offset: number): string => {
    if (!holdsData(node)) return node === UNTOUCHED ? theme.empty : theme.faint;
    if (movement)
      return rankColour(
        trace.expressions.isLeaf(node) ? findOrigin(movement, node, offset).rank : 0,
        trace.ranks,
      ).fill;
    return counts[node] >= trace.ranks
      ? theme.finished
      : shades[Math.floor(SHADES * Math.sqrt(counts[node] / trace.ranks))];
  };

  const paintColumn = (
    placed: PlacedBand,
    strip: Strip,
    samples: Samples,
    step: number,
    fills: string[],
  ): Shape[] => {
    const edges = placed.edges(strip);
    const x = Math.round(grid.left(strip.rank));
    const width = Math.round(grid.left(strip.rank) + grid.pitch) - x;
    const column: Extract<Shape, { kind: 'rect' }>[] = [];
    samples.read(step, (row, node, offset) => {
      const fill = cellColour(node, offset);
      const y = Math.round(edges[row]);
      const height = Math.round(edges[row + 1]) - y;
      if (fills[row] !== fill) changed.push({ x, y, width, height });
      fills[row] = fill;
      if (row > 0 && fills[row - 1] === fill) column[column.length - 1].height += height;
      else column.push({ kind: 'rect', x, y, width, height, fill });
    });
    return column;
  };

  const shapes: Shape[] = [];
  const samples = recording.lasting(`samples ${grid.window.key}`, () => new Map<string, Samples>());
  const columns = latestColumns.get(grid) ?? new Map<Strip, Column>();
  latestColumns.set(grid, columns);
  for (const placed of grid.bands)
    for (const strip of placed.band.strips.values()) {
      const key = `${strip.rank}:${strip.buffer}`;
      const own = samples.get(key) ?? sampleStrip(recording, strip);
      samples.set(key, own);
      const step = stepDone(strip.rank);
      const version = own.version(step);
      let column = columns.get(strip);
      if (column?.version !== version) {
        const fills = column?.fills ?? [];
        columns.set(
          strip,
          (column = { version, fills, shapes: paintColumn(placed, strip, own, step, fills) }),
        );
      }
      shapes.push(...column.shapes);
    }
  // None overlaps another, and painting is faster a colour at a time.
  return ([] as Shape[]).concat(...group(shapes, ({ fill }) => fill).values());
}
