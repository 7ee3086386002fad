import { boxAround, type Box, type Paint, type Point, type Shape } from './scene.ts';

export type TextShape = Extract<Shape, { kind: 'text' }>;

export function textShape(
  { x, y }: Point,
  text: string,
  size: number,
  fill: string,
  anchor?: TextShape['anchor'],
  weight?: number,
): TextShape {
  return { kind: 'text', x, y, text, size, fill, anchor, weight };
}

/** For the shapes that a frame has thousands of. Spreading the box into a shape takes several times as long. */
export function rectShape({ x, y, width, height }: Box, radius: number, fill: string, alpha?: number): Shape {
  return { kind: 'rect', x, y, width, height, radius, fill, alpha };
}

export function discShape(middle: Point, diameter: number, paint: Paint): Shape {
  return { kind: 'rect', ...boxAround(middle, diameter), radius: diameter / 2, ...paint };
}
