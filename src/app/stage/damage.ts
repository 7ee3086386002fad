import type { Box, Shape } from '../../views/paint/scene.ts';

/** With more changes than this, it is faster to repaint all of a bitmap. */
const FEW_CHANGES = 600;
/** How far an outline or a hatching reaches past its box. */
const STROKE_REACH = 0.5;

/** Clips a context to the whole pixels round some boxes, and gives the shapes that may reach into them. */
export function clipToChanges(
  context: CanvasRenderingContext2D,
  boxes: readonly Box[],
  shapes: readonly Shape[],
  scale: number,
): readonly Shape[] {
  if (boxes.length > FEW_CHANGES) return shapes;
  const before = (edge: number): number => Math.floor((edge - STROKE_REACH) * scale);
  const after = (edge: number): number => Math.ceil((edge + STROKE_REACH) * scale);
  // For each column of pixels, the stretch that holds all of its part of the clip.
  const tops = new Float32Array(context.canvas.width).fill(Infinity);
  const bottoms = new Float32Array(tops.length);
  context.beginPath();
  for (const { x, y, width, height } of boxes) {
    const [left, top, right, bottom] = [before(x), before(y), after(x + width), after(y + height)];
    context.rect(left, top, right - left, bottom - top);
    for (let column = left; column < right; column++) {
      tops[column] = Math.min(tops[column], top);
      bottoms[column] = Math.max(bottoms[column], bottom);
    }
  }
  context.clip();
  return shapes.filter((shape) => {
    if (shape.kind !== 'rect' || shape.stroke) return true;
    const top = shape.y * scale;
    const bottom = top + shape.height * scale;
    const right = (shape.x + shape.width) * scale;
    for (let column = Math.floor(shape.x * scale); column < right; column++)
      if (top < bottoms[column] && bottom > tops[column]) return true;
    return false;
  });
}
