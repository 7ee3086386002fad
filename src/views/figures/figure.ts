import { fitted, type Box, type Layer, type Point, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import type { Theme } from '../paint/theme.ts';

export const MARGIN = 16;
export const HEADING_HEIGHT = 44;

export interface Size {
  width: number;
  height: number;
}

/** Layers with their own origin, cut off at the edges of their box. */
export interface Panel extends Box {
  layers: readonly Layer[];
}

/** A picture that stands alone, outside the page. Its panels do not overlap. */
export interface Figure extends Size {
  title: string;
  background: string;
  panels: Panel[];
}

export function toPanel(box: Box, shapes: readonly Shape[]): Panel {
  return { ...box, layers: [{ shapes }] };
}

/** One figure below another of the same width. */
export function stack(upper: Figure, lower: Figure): Figure {
  return {
    ...upper,
    title: `${upper.title}. ${lower.title}`,
    height: upper.height + lower.height,
    panels: [...upper.panels, ...lower.panels.map((panel) => ({ ...panel, y: panel.y + upper.height }))],
  };
}

/** One line of text, cut short at `room`. */
export function line(at: Point, text: string, room: number, size: number, fill: string, weight = 400): Shape {
  return textShape(at, fitted([text], size, room), size, fill, undefined, weight);
}

/** The title, with a quieter note at the right where there is room for both. */
export function headingPanel(title: string, note: string, width: number, theme: Theme): Panel {
  const room = width - 2 * MARGIN;
  const shapes = [line({ x: MARGIN, y: 26 }, title, room, 18, theme.text, 650)];
  if (title.length * 10 + note.length * 7.5 < room)
    shapes.push(textShape({ x: width - MARGIN, y: 27 }, note, 13, theme.muted, 'end'));
  return toPanel({ x: 0, y: 0, width, height: HEADING_HEIGHT }, shapes);
}
