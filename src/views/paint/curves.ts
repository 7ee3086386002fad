import type { Paint, Point, Shape } from './scene.ts';

/** A cubic Bézier curve. */
export type Curve = readonly [Point, Point, Point, Point];

const SAMPLES = 24;

/** Writing a path takes longer than drawing it, and a curve may stay for many frames. */
const paths = new WeakMap<Curve, string>();

export function pointOn([a, b, c, d]: Curve, t: number): Point {
  const u = 1 - t;
  const mix = (p: number, q: number, r: number, s: number): number =>
    u * u * u * p + 3 * u * u * t * q + 3 * u * t * t * r + t * t * t * s;
  return { x: mix(a.x, b.x, c.x, d.x), y: mix(a.y, b.y, c.y, d.y) };
}

export function coordinates({ x, y }: Point): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

export function curvePath(curve: Curve): string {
  let path = paths.get(curve);
  if (!path)
    paths.set(curve, (path = `M${coordinates(curve[0])}C${curve.slice(1).map(coordinates).join(' ')}`));
  return path;
}

/** From one disc's edge to another's, bowed to the left of its direction by `bow` of its length. */
export function bowed(from: Point, to: Point, bow: number, clearance: number): Curve {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const control = (t: number): Point => ({ x: from.x + dx * t + dy * bow, y: from.y + dy * t - dx * bow });
  const towards = (start: Point, aim: Point): Point => {
    const share = Math.min(1, clearance / (Math.hypot(aim.x - start.x, aim.y - start.y) || 1));
    return { x: start.x + (aim.x - start.x) * share, y: start.y + (aim.y - start.y) * share };
  };
  return [towards(from, control(1 / 3)), control(1 / 3), control(2 / 3), towards(to, control(2 / 3))];
}

/** The curve with a head of `headSize` at its end. */
export function arrow(curve: Curve, paint: Paint & { stroke: string }, headSize: number): Shape[] {
  const tip = curve[3];
  const before = pointOn(curve, 0.97);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const wing = (turn: number): Point => ({
    x: tip.x - headSize * Math.cos(angle + turn),
    y: tip.y - headSize * Math.sin(angle + turn),
  });
  return [
    { kind: 'path', d: curvePath(curve), ...paint },
    {
      kind: 'path',
      d: `M${[tip, wing(0.45), wing(-0.45)].map(coordinates).join('L')}Z`,
      fill: paint.stroke,
      alpha: paint.alpha,
    },
  ];
}

/** The item whose curve passes closest to a point, if any comes within `reach`. */
export function nearestCurve<Item extends { curve: Curve }>(
  items: readonly Item[],
  point: Point,
  reach: number,
): Item | undefined {
  let nearest: Item | undefined;
  let least = reach;
  for (const item of items)
    for (let sample = 0; sample <= SAMPLES; sample++) {
      const { x, y } = pointOn(item.curve, sample / SAMPLES);
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < least) [nearest, least] = [item, distance];
    }
  return nearest;
}
