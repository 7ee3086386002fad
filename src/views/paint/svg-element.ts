import { BASELINE, type Shape } from './scene.ts';

export interface SvgElement {
  tag: 'rect' | 'path' | 'text';
  /** By their DOM names, such as `strokeWidth`. */
  attributes: Record<string, string | number | undefined>;
  text?: string;
}

const short = (value: number): number => Math.round(value * 100) / 100;

/** A shape as SVG. */
export function svgElement(shape: Shape): SvgElement {
  const { fill = 'none', stroke, strokeWidth, dash, alpha } = shape;
  const paint = {
    fill,
    stroke,
    strokeWidth: strokeWidth && short(strokeWidth),
    strokeDasharray: dash?.join(' '),
    opacity: alpha === undefined || alpha === 1 ? undefined : short(alpha),
  };
  if (shape.kind === 'path') return { tag: 'path', attributes: { d: shape.d, ...paint } };
  const x = short(shape.x);
  if (shape.kind === 'text') {
    const { y, size, weight, anchor, text } = shape;
    return {
      tag: 'text',
      text,
      attributes: {
        x,
        y: short(y + size * BASELINE),
        fontSize: short(size),
        fontWeight: weight,
        textAnchor: anchor,
        ...paint,
      },
    };
  }
  const [width, height] = [shape.width, shape.height].map((length) => short(Math.max(0, length)));
  const rx = shape.radius ? short(Math.max(0, Math.min(shape.radius, width / 2, height / 2))) : undefined;
  return { tag: 'rect', attributes: { x, y: short(shape.y), width, height, rx, ...paint } };
}
