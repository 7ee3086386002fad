import type { Box, Shape } from '../../views/paint/scene.ts';

/** With more patches than this, it is faster to repaint all of a bitmap. */
const FEW_PATCHES = 600;
/** How far an outline or a hatching reaches past its box. */
const STROKE_REACH = 0.5;

/** In whole pixels. */
type Patch = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** The pixels round some boxes. Boxes that follow each other down a column make one patch. */
function coverBoxes(boxes: readonly Box[], scale: number): Patch[] {
  const before = (edge: number): number => Math.floor((edge - STROKE_REACH) * scale);
  const after = (edge: number): number => Math.ceil((edge + STROKE_REACH) * scale);
  const patches: Patch[] = [];
  for (const { x, y, width, height } of boxes) {
    const patch = { left: before(x), top: before(y), right: after(x + width), bottom: after(y + height) };
    const last = patches.at(-1);
    const isBelow =
      last?.left === patch.left &&
      last.right === patch.right &&
      last.top <= patch.top &&
      patch.top <= last.bottom;
    if (isBelow) last.bottom = Math.max(last.bottom, patch.bottom);
    else patches.push(patch);
  }
  return patches;
}

/** Clips a context to the whole pixels round some boxes, and gives the shapes that may reach into them. */
export function clipToChanges(
  context: CanvasRenderingContext2D,
  boxes: readonly Box[],
  shapes: readonly Shape[],
  scale: number,
): readonly Shape[] {
  const patches = coverBoxes(boxes, scale);
  if (patches.length > FEW_PATCHES) return shapes;
  const byColumn = Array.from({ length: context.canvas.width }, (): Patch[] => []);
  context.beginPath();
  for (const patch of patches) {
    const { left, top, right, bottom } = patch;
    context.rect(left, top, right - left, bottom - top);
    for (let column = left; column < right; column++) byColumn[column]?.push(patch);
  }
  context.clip();
  return shapes.filter((shape) => {
    if (shape.kind !== 'rect' || shape.stroke) return true;
    const top = shape.y * scale;
    const bottom = top + shape.height * scale;
    const right = Math.min(byColumn.length, (shape.x + shape.width) * scale);
    for (let column = Math.max(0, Math.floor(shape.x * scale)); column < right; column++)
      for (const patch of byColumn[column]) if (top < patch.bottom && bottom > patch.top) return true;
    return false;
  });
}
