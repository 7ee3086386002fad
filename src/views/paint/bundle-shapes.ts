import { easeSinInOut } from 'd3';
import type { Bundle } from '../model/bundles.ts';
import { arrow, pointOn, type Curve } from './curves.ts';
import type { Frame, Shape } from './scene.ts';
import { discShape } from './shapes.ts';
import { rankColour } from './theme.ts';

export interface BundleCurve extends Bundle {
  curve: Curve;
}

/** Each bundle as one arrow, the thicker the more messages it holds. */
export function bundleShapes({ recording: { trace } }: Frame, bundles: readonly BundleCurve[]): Shape[] {
  return bundles.flatMap(({ curve, messages, message }) => {
    const strokeWidth = Math.min(5, 0.8 + 0.5 * Math.log2(messages));
    return arrow(
      curve,
      { stroke: rankColour(trace.sender(message), trace.ranks).fill, strokeWidth, alpha: 0.7 },
      4 + strokeWidth,
    );
  });
}

/** A dot on each bundle that is under way. */
export function bundleDots(
  { recording: { trace }, playhead: { progress }, theme }: Frame,
  bundles: readonly BundleCurve[],
): Shape[] {
  const moving = bundles.filter(({ share }) => share !== undefined || progress < 1);
  return moving.map(({ curve, message, share = easeSinInOut(progress) }) =>
    discShape(pointOn(curve, share), 8, {
      fill: rankColour(trace.sender(message), trace.ranks).fill,
      stroke: theme.surface,
    }),
  );
}
