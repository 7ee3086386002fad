import type { Place } from '../../scenario/links/display.ts';
import { cellAt } from '../memory/cells.ts';
import { pathTo } from '../memory/provenance.ts';
import { cellRadius } from '../paint/cell-shapes.ts';
import { arrow, bowed } from '../paint/curves.ts';
import { focusedRanks } from '../paint/focus.ts';
import { centre, grown, type Box, type Frame, type Shape } from '../paint/scene.ts';
import type { Grid } from './grid.ts';

function cellBox({ recording }: Frame, grid: Grid, place: Place | undefined, step: number): Box | undefined {
  const found = place && grid.find(place.rank, place.buffer);
  const cell = found && cellAt(recording, found[1], place.offset, step);
  return cell && grid.rangeBox(...found, cell.start, cell.end);
}

/** Rings round the selected and the hovered cell. */
export function cellRingShapes(frame: Frame, grid: Grid, step: number): Shape[] {
  const { theme, display, hover } = frame;
  return [
    { box: cellBox(frame, grid, hover?.cell, step), stroke: theme.muted, strokeWidth: 1.5 },
    { box: cellBox(frame, grid, display.cell, step), stroke: theme.text, strokeWidth: 2.5 },
  ].flatMap(({ box, ...paint }): Shape[] =>
    box ? [{ kind: 'rect', ...grown(box, 2), radius: cellRadius(box) + 2, ...paint }] : [],
  );
}

/** A tint behind the columns of the selected and the hovered rank. */
export function columnShapes(frame: Frame, grid: Grid, { y, height }: Pick<Box, 'y' | 'height'>): Shape[] {
  const margin = Math.min(5, (grid.pitch - grid.cellWidth) / 2 + 1);
  return focusedRanks(frame, grid.window).map((rank) => ({
    kind: 'rect',
    x: grid.left(rank) - margin,
    y: y - 4,
    width: grid.cellWidth + 2 * margin,
    height: height + 8,
    radius: 8,
    stroke: frame.theme.line,
  }));
}

/** Arrows along the way that the selected cell's data took, past any buffers that are hidden. */
export function pathShapes(frame: Frame, grid: Grid, step: number): Shape[] {
  const { recording, display, theme } = frame;
  if (!display.cell) return [];
  const { hops } = pathTo(recording, display.cell, step);
  const { elementBytes } = recording.facts;
  const boxAt = ({ rank, buffer, offset }: Place): Box | undefined =>
    grid.visibleBox(rank, buffer, offset, offset + elementBytes);
  return hops.flatMap(({ from, to, kind }, index) => {
    const onward = hops
      .slice(index + 1)
      .find((hop) => hop.kind !== 'message' && hop.from.rank === to.rank && hop.from.buffer === to.buffer);
    const [start, end] = [
      boxAt(from),
      boxAt(to) ?? (kind === 'message' && onward ? boxAt(onward.to) : undefined),
    ];
    if (!start || !end) return [];
    const curve = bowed(centre(start), centre(end), 0.12, Math.min(14, grid.cellWidth / 4));
    return [
      ...arrow(curve, { stroke: theme.surface, strokeWidth: 5, alpha: 0.8 }, 0),
      ...arrow(curve, { stroke: theme.text, strokeWidth: 1.8 }, 9),
    ];
  });
}
