import { nodeIndex } from '../../network/timing.ts';
import { clamp } from '../model/clamp.ts';
import { thinned } from '../model/window.ts';
import { arrow, curvePath, type Curve } from '../paint/curves.ts';
import type { Frame, Shape } from '../paint/scene.ts';
import { rankColour } from '../paint/theme.ts';
import type { Crossbar } from './diagram.ts';

/* The ways that messages take through a single switch. Its links look the same under most algorithms, and these do not. */

const MOST_THREADS = 600;

/** A faint thread between each two nodes that exchange anything in the run. */
export function threadShapes({ recording: { trace, facts }, theme }: Frame, crossbar: Crossbar): Shape[] {
  const pairs = new Set<number>();
  for (let message = 0; message < trace.messages.length; message++) {
    const from = nodeIndex(trace.sender(message), facts.ranksPerNode);
    const to = nodeIndex(trace.receiver(message), facts.ranksPerNode);
    if (from !== to) pairs.add(from * trace.ranks + to);
  }
  const drawn = thinned([...pairs], MOST_THREADS);
  return drawn.map((pair) => ({
    kind: 'path',
    d: curvePath(crossbar.path(Math.floor(pair / trace.ranks), pair % trace.ranks)),
    stroke: theme.line,
    strokeWidth: 0.8,
    alpha: clamp(8 / Math.sqrt(drawn.length), 0.2, 0.6),
  }));
}

/** The way of a message that is under way, in its sender's colour. */
export function crossingShapes(
  { recording: { trace } }: Frame,
  message: number,
  curve: Curve,
  radius: number,
): Shape[] {
  const paint = {
    stroke: rankColour(trace.sender(message), trace.ranks).fill,
    strokeWidth: clamp(radius * 0.13, 1.4, 2.6),
  };
  return radius < 9
    ? [{ kind: 'path', d: curvePath(curve), ...paint }]
    : arrow(curve, paint, clamp(radius * 0.45, 6, 11));
}
