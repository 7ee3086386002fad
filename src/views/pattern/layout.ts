import { hierarchy, tree } from 'd3';
import { clamp } from '../model/clamp.ts';
import type { RankWindow } from '../model/window.ts';
import { bowed, type Curve } from '../paint/curves.ts';
import { centre, type Box, type Point } from '../paint/scene.ts';
import type { Pattern, MessageTree } from './structure.ts';

/** Where a pattern puts its ranks and messages. */
export interface PatternLayout {
  radius: number;
  /** A rank's disc. */
  at: (rank: number) => Point;
  /** Its second disc, in a pattern of two trees. */
  twin?: (rank: number) => Point;
  route: (from: number, to: number, step: number, message: number) => Curve;
  /** In a butterfly, the height of the row of ranks that a step starts from. */
  levelY?: (step: number) => number;
}

const LARGEST_RADIUS = 22;

function ringLayout({ first, ranks }: RankWindow, area: Box): PatternLayout {
  const outer = Math.min(area.width, area.height) / 2;
  const radius = clamp(Math.min(((outer * Math.PI) / ranks.length) * 0.62, outer / 7), 2.5, LARGEST_RADIUS);
  const middle = centre(area);
  const at = (rank: number): Point => {
    const angle = ((rank - first) / ranks.length) * 2 * Math.PI;
    const reach = ranks.length === 1 ? 0 : outer - radius - 6;
    return { x: middle.x + reach * Math.sin(angle), y: middle.y - reach * Math.cos(angle) };
  };
  // Neighbours are too close for an arrow on a crowded ring, so their arrow curves inwards.
  const bow = ranks.length > 20 ? -1.3 : Math.tan(Math.PI / (2 * Math.max(3, ranks.length))) * 0.66;
  const route = (from: number, to: number): Curve => {
    const ahead = (to - from + ranks.length) % ranks.length;
    const turn =
      ahead === 1
        ? bow
        : ahead === ranks.length - 1
          ? Math.abs(bow) * (ranks.length > 20 ? 1.8 : 1)
          : ahead * 2 <= ranks.length
            ? -0.1
            : 0.16;
    return bowed(at(from), at(to), turn, radius + 3);
  };
  return { radius, at, route };
}

function treeLayout({ root, children }: MessageTree, area: Box): PatternLayout {
  const top = hierarchy(root, (rank) => children.get(rank));
  const size = [
    Math.min(area.width, top.leaves().length * 170),
    Math.min(area.height - 2 * LARGEST_RADIUS, top.height * 170),
  ] as const;
  const nodes = tree<number>()
    .size([...size])
    .separation(() => 1)(top)
    .descendants();
  const closest = Math.min(
    size[1] / Math.max(1, top.height) / 1.6,
    ...nodes.flatMap((a) => nodes.filter((b) => b.depth === a.depth && b.x > a.x).map((b) => b.x - a.x)),
  );
  const radius = clamp(closest * 0.46, 2.5, LARGEST_RADIUS);
  const points = new Map(
    nodes.map(({ data, x, y }) => [
      data,
      { x: area.x + (area.width - size[0]) / 2 + x, y: area.y + (area.height - size[1]) / 2 + y },
    ]),
  );
  const at = (rank: number): Point => points.get(rank) ?? area;
  const isBranch = (a: number, b: number): boolean =>
    Boolean(children.get(a)?.includes(b) || children.get(b)?.includes(a));
  return {
    radius,
    at,
    route: (from, to) => bowed(at(from), at(to), isBranch(from, to) ? 0 : 0.25, radius + 3),
  };
}

function butterflyLayout({ first, ranks }: RankWindow, steps: number, area: Box): PatternLayout {
  const pitch = Math.min(150, area.width / ranks.length);
  const radius = clamp(pitch * 0.44, 2.5, 18);
  const drop = Math.min(190, (area.height - 2 * radius - 12) / Math.max(1, steps));
  const top = area.y + (area.height - drop * steps - radius) / 2 + radius;
  const levelY = (step: number): number => top + step * drop;
  const x = (rank: number): number =>
    area.x + (area.width - pitch * ranks.length) / 2 + (rank - first + 0.5) * pitch;
  return {
    radius,
    levelY,
    at: (rank) => ({ x: x(rank), y: top - radius * 0.7 }),
    route: (from, to, step) =>
      bowed(
        { x: x(from), y: levelY(step) + (step === 0 ? radius * 0.3 : 0) },
        { x: x(to), y: levelY(step + 1) },
        0,
        Math.min(7, radius),
      ),
  };
}

export function layOut(pattern: Pattern, window: RankWindow, steps: number, area: Box): PatternLayout {
  if (pattern.kind === 'trees') {
    const width = area.width / pattern.trees.length;
    const layouts = pattern.trees.map((one, index) =>
      treeLayout(one, { ...area, x: area.x + index * width, width }),
    );
    return {
      radius: Math.min(...layouts.map(({ radius }) => radius)),
      at: layouts[0].at,
      twin: layouts.at(1)?.at,
      route: (from, to, step, message) => layouts[pattern.treeIndex(message)].route(from, to, step, message),
    };
  }
  return pattern.kind === 'ring' ? ringLayout(window, area) : butterflyLayout(window, steps, area);
}
