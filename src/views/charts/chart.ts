import type { Explanation } from '../../analysis/fitting/prediction.ts';
import type { SweepPlan } from '../../analysis/sweep/plan.ts';
import type { SweepPoint } from '../../analysis/sweep/sweep.ts';
import type { SweepTime } from '../../analysis/sweep/time.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { formatSeconds } from '../../text/units.ts';
import { fitted, textWidth, type Box, type Point, type Shape } from '../paint/scene.ts';
import { textShape, type TextShape } from '../paint/shapes.ts';
import type { Theme } from '../paint/theme.ts';

export const LABEL_SIZE = 11.5;
const KEY_ROW = 16;

/** All that a chart depends on. */
export interface ChartFrame {
  plan: SweepPlan;
  /** As many as there are so far. */
  points: readonly SweepPoint[];
  /** The scenario on screen, which the chart marks unless it stands alone. */
  current: FullScenario;
  standsAlone?: boolean;
  /** Measurements of the same calls, for the size chart. */
  explanations?: readonly Explanation[] | undefined;
  theme: Theme;
  width: number;
  height: number;
}

/** The part of a chart that stands for one point. */
export interface ChartSpot extends Box {
  title: string;
  lines: string[];
  scenario: FullScenario;
}

export interface Chart {
  shapes: Shape[];
  /** Row by row. */
  spots: ChartSpot[];
}

export function label(
  at: Point,
  text: string,
  fill: string,
  anchor: TextShape['anchor'] = 'middle',
  weight = 400,
): TextShape {
  return textShape(at, text, LABEL_SIZE, fill, anchor, weight);
}

export function keyLetter(index: number): string {
  return String.fromCodePoint('A'.charCodeAt(0) + index);
}

/** Entries side by side from `start` on, in as many rows as they need. */
export function layOutKey(
  entries: { title: string; colour: string }[],
  start: Point,
  width: number,
  weight?: number,
): { shapes: TextShape[]; height: number } {
  const next = { ...start };
  const shapes = entries.map(({ title, colour }) => {
    const text = fitted([title], LABEL_SIZE, width - 2 * start.x);
    const length = textWidth(text, LABEL_SIZE) * 0.92;
    if (next.x > start.x && next.x + length > width - 4)
      Object.assign(next, { x: start.x, y: next.y + KEY_ROW });
    const shape = label(next, text, colour, 'start', weight);
    next.x += length + 16;
    return shape;
  });
  return { shapes, height: entries.length > 0 ? next.y - start.y + KEY_ROW : 0 };
}

export function describeTime({ seconds, source, absence }: SweepTime): string {
  if (seconds !== undefined) return formatSeconds(seconds) + (source === 'formula' ? ' by formula' : '');
  return {
    'too-large': 'too large to simulate',
    'not-applicable': 'does not apply',
    'not-correct': 'not correct',
  }[absence ?? 'too-large'];
}
