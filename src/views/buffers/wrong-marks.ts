import { findWrong } from '../memory/wrong.ts';
import { columnIndex } from '../model/window.ts';
import { cellRadius } from '../paint/cell-shapes.ts';
import { boxAround, centre, type Box, type Frame, type Shape } from '../paint/scene.ts';
import { discShape, textShape } from '../paint/shapes.ts';
import type { Grid } from './grid.ts';

/** However few bytes are wrong, their mark can be seen. */
const SMALLEST_MARK = 8;
/** So few are easy to miss, and are drawn larger. */
const FEW_MARKS = 16;

function mark({ theme }: Frame, cell: Box, least: number): Shape[] {
  const box = boxAround(centre(cell), Math.max(least, cell.width), Math.max(least, cell.height));
  const outline = { kind: 'rect', ...box, radius: cellRadius(box) } as const;
  const shapes: Shape[] = [
    { ...outline, stroke: theme.surface, strokeWidth: box.width > 12 ? (box.width < 40 ? 7 : 4.5) : 3.5 },
    { ...outline, stroke: theme.danger, strokeWidth: box.width > 12 ? 2.5 : 2 },
  ];
  if (box.width < 40 || box.height < 16) return shapes;
  const at = { x: box.x + box.width - 3, y: box.y + 3 };
  return [
    ...shapes,
    discShape(at, 14, { fill: theme.danger }),
    textShape(at, '!', 11, theme.surface, 'middle', 700),
  ];
}

/** A mark round the wrong bytes of a finished run. Small ones that touch become one. */
export function wrongMarks(frame: Frame, grid: Grid): Shape[] {
  const { window } = grid;
  const boxes: Box[] = [];
  for (const { rank, buffer, start, end } of findWrong(frame.recording, window)) {
    const found = grid.find(window.ranks[columnIndex(window, rank)], buffer);
    const rows = found?.[1].rows ?? [];
    if (!found || end <= rows[0].start || start >= rows[rows.length - 1].end) continue;
    const box = grid.rangeBox(...found, start, end);
    const last = boxes.at(-1);
    const below = last?.x === box.x && box.y >= last.y ? box.y - last.y - last.height : Infinity;
    if (last && box.height < 2 * SMALLEST_MARK && below < SMALLEST_MARK / 2)
      last.height = Math.max(last.height, box.y + box.height - last.y);
    else boxes.push(box);
  }
  const least = SMALLEST_MARK * (boxes.length > FEW_MARKS ? 1 : 2);
  return boxes.flatMap((box) => mark(frame, box, least));
}
