import { group, range } from 'd3';
import { findOrigin } from '../../collectives/origin.ts';
import { holdsData, UNTOUCHED } from '../../engine/index.ts';
import type { Recording } from '../model/recording.ts';
import { sampleStrip, type Samples } from '../memory/samples.ts';
import type { Frame, Shape } from '../paint/scene.ts';
import { mixColours, rankColour } from '../paint/theme.ts';
import type { Grid } from './grid.ts';

const SHADES = 32;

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

/** A colour for each sampled cell: a block's origin, or how much of a reduction is in it. */
export function heatShapes(
  { recording, theme }: Frame,
  grid: Grid,
  stepDone: (rank: number) => number,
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

  const shapes: Shape[] = [];
  const samples = recording.lasting(`samples ${grid.window.key}`, () => new Map<string, Samples>());
  for (const placed of grid.bands)
    for (const strip of placed.band.strips.values()) {
      const key = `${strip.rank}:${strip.buffer}`;
      const own = samples.get(key) ?? sampleStrip(recording, strip);
      samples.set(key, own);
      const edges = placed.edges(strip).map(Math.round);
      const x = Math.round(grid.left(strip.rank));
      const width = Math.round(grid.left(strip.rank) + grid.pitch) - x;
      let above: Extract<Shape, { kind: 'rect' }> | undefined;
      own(stepDone(strip.rank), (row, node, offset) => {
        const fill = cellColour(node, offset);
        if (above?.fill !== fill)
          shapes.push((above = { kind: 'rect', x, y: edges[row], width, height: 0, fill }));
        above.height = edges[row + 1] - above.y;
      });
    }
  // None overlaps another, and painting is faster a colour at a time.
  return [...group(shapes, ({ fill }) => fill).values()].flat();
}
