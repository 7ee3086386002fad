import { range } from 'd3';
import { cellSymbol, type Look } from '../memory/cells.ts';
import { clamp } from '../model/clamp.ts';
import { centre, grown, textWidth, type Box, type Shape } from './scene.ts';
import { rectShape, textShape } from './shapes.ts';
import { countRanks, slotBox, stripeGround, stripeShapes } from './stripes.ts';
import { rankColour, type Theme } from './theme.ts';

const SMALLEST_TEXT = 8;
const LARGEST_TEXT = 15;
/** A partial reduction this high has its name above its stripes. */
const NAMED_HEIGHT = 27;

export interface CellStyle {
  theme: Theme;
  ranks: number;
  /** The sign of a finished reduction. */
  finishedSymbol: string;
  /** Replaces the symbol, a line each. It is asked for only if there is room, with the number of lines that fit. */
  lines?: ((most: number) => string[]) | undefined;
  /** Leaves the background out, so that stripes can land between others. */
  seeThrough?: boolean;
  alpha?: number | undefined;
}

export function cellRadius({ width, height }: Box): number {
  const side = Math.min(width, height);
  return side < 7 ? 0 : Math.min(6, side * 0.2);
}

/** The first of some texts that can be read in a box. */
function label(box: Box, choices: () => string[], ink: string, { lines, alpha }: CellStyle): Shape[] {
  const largest = Math.min(LARGEST_TEXT, box.height * 0.8, box.width * 0.8);
  if (largest < SMALLEST_TEXT) return [];
  const sizeFor = (texts: string[]): number =>
    Math.min(largest, ...texts.map((text) => Math.min(box.width - 3, box.width * 0.86) / textWidth(text, 1)));
  const options = lines
    ? [lines(clamp(Math.floor(box.height / 17), 1, 12))]
    : choices().map((choice) => [choice]);
  const texts = options.find((option) => sizeFor(option) >= SMALLEST_TEXT) ?? [];
  return texts.map((text, index) => {
    const at = { x: centre(box).x, y: box.y + (box.height * (index + 0.5)) / texts.length };
    return { ...textShape(at, text, sizeFor(texts), ink, 'middle', 600), alpha };
  });
}

/** A low cell has no room for a name, so each stripe bears its rank's number where that fits. */
function stripeNumbers(
  box: Box,
  contributors: readonly [number, number][],
  { ranks, alpha }: CellStyle,
): Shape[] {
  const size = Math.min(12, box.height * 0.8, (box.width / ranks - 2.5) / textWidth(`${ranks - 1}`, 1));
  if (size < SMALLEST_TEXT) return [];
  return contributors
    .flatMap(([first, end]) => range(first, end))
    .map((rank) => ({
      ...textShape(
        centre(slotBox(box, rank, ranks)),
        `${rank}`,
        size,
        rankColour(rank, ranks).ink,
        'middle',
        600,
      ),
      alpha,
    }));
}

/** The stripes and the name each have their own part of the cell. */
function partialShapes(box: Box, look: Extract<Look, { contributors: unknown }>, style: CellStyle): Shape[] {
  const { theme, ranks, alpha, lines, seeThrough } = style;
  const { contributors } = look;
  const inner = grown(box, box.height > 12 && box.width > 20 ? -clamp(box.width / 24, 1.5, 3) : 0);
  const nameHeight = lines
    ? inner.height - clamp(inner.height * 0.25, 3, 16)
    : Math.min(20, inner.height * 0.56);
  const choices = (): string[] => [
    ...(contributors.length > 4 ? [] : [cellSymbol(look)]),
    `${countRanks(contributors)} of ${ranks}`,
  ];
  const name =
    lines || box.height >= NAMED_HEIGHT
      ? label({ ...box, y: inner.y - 1, height: nameHeight }, choices, theme.text, style)
      : [];
  // Cells of one size keep one layout, whether or not their own name fits.
  const hasName = name.length > 0 || (box.height >= NAMED_HEIGHT && box.width >= NAMED_HEIGHT);
  const striped = hasName ? { ...inner, y: inner.y + nameHeight, height: inner.height - nameHeight } : inner;
  const stripes = stripeShapes(striped, contributors, ranks, seeThrough ? undefined : theme.faint);
  for (const stripe of stripes) stripe.alpha = alpha;
  if (seeThrough) return stripes;
  const fill = stripeGround(inner.width, contributors, ranks, theme);
  return [
    rectShape(box, cellRadius(box), fill, alpha),
    ...stripes,
    ...(hasName ? name : stripeNumbers(striped, contributors, style)),
  ];
}

/** One cell: a block in its origin's colour, a partial reduction as stripes, a finished one calm. */
export function cellShapes(box: Box, look: Look, style: CellStyle): Shape[] {
  const { theme, ranks, alpha } = style;
  const plain = (fill: string): Shape => rectShape(box, cellRadius(box), fill, alpha);
  switch (look.kind) {
    case 'empty':
      return [plain(theme.empty)];
    case 'unset':
      return [plain(theme.faint), ...label(box, () => ['?'], theme.muted, style)];
    case 'block': {
      const { fill, ink } = rankColour(look.rank, ranks);
      return [
        plain(fill),
        ...label(box, () => [cellSymbol(look), `${look.destination ?? look.rank}`], ink, style),
      ];
    }
    case 'finished':
      return [plain(theme.finished), ...label(box, () => [style.finishedSymbol], theme.onFinished, style)];
    case 'partial':
      return partialShapes(box, look, style);
  }
}
