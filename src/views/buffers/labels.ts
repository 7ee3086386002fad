import { formatBytes } from '../../text/phrases.ts';
import { columnIndex } from '../model/window.ts';
import { focusedRanks } from '../paint/focus.ts';
import { fitted, labelStride, textWidth, type Box, type Frame, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import type { Grid, PlacedBand } from './grid.ts';

export const HEADER_HEIGHT = 28;
export const NODE_STRIP_HEIGHT = 18;
const LABEL_SIZE = 12;
const OFFSET_SIZE = 10;
const SHORT_TITLES = { input: 'in', scratch: 'tmp', output: 'out' };

/** Each rank's name over its column, with its colour beneath. */
export function headerShapes(frame: Frame, grid: Grid, y: number): Shape[] {
  const { theme, display, recording } = frame;
  const { ranks: size, call } = recording.facts;
  const { cellWidth: width, pitch, window } = grid;
  const digits = textWidth(`${window.ranks.at(-1)}`, 11);
  const stride = labelStride(pitch, digits + 4);
  const pills = width >= digits + 5;
  const focused = focusedRanks(frame, window);

  // In an overview a focused rank need not be among the sampled ones.
  return [...new Set([...window.ranks, ...focused])].flatMap((rank): Shape[] => {
    const x = grid.left(rank);
    const selected = rank === display.rank;
    const isRoot = call?.collective.rooted && rank === call.args.root;
    const text = width > digits + 44 ? `${isRoot ? 'root' : 'rank'} ${rank}` : `${rank}`;
    const shapes: Shape[] = [];
    if (pills || focused.includes(rank)) {
      const pill = Math.max(width, digits + 8);
      const outlined = isRoot || (focused.includes(rank) && !selected);
      shapes.push({
        kind: 'rect',
        x: x + (width - pill) / 2,
        y,
        width: pill,
        height: HEADER_HEIGHT - 5,
        radius: pill > 40 ? 12 : 5,
        fill: selected ? theme.text : theme.empty,
        stroke: outlined ? theme.muted : undefined,
      });
    }
    const crowded =
      !pills && focused.some((other) => other !== rank && Math.abs(grid.left(other) - x) < digits + 8);
    if (
      focused.includes(rank) ||
      ((window.isOverview ? columnIndex(window, rank) : rank) % stride === 0 && !crowded)
    )
      shapes.push(
        textShape(
          { x: x + width / 2, y: y + 12 },
          text,
          width > 40 ? 13.5 : 11,
          selected ? theme.surface : theme.text,
          'middle',
          600,
        ),
      );
    const bar = Math.min(width, Math.max(12, width * 0.4));
    return [
      ...shapes,
      {
        kind: 'rect',
        x: x + (width - bar) / 2,
        y: y + HEADER_HEIGHT - 3,
        width: bar,
        height: 3,
        radius: 1.5,
        fill: rankColour(rank, size).fill,
      },
    ];
  });
}

/** A frame round the columns of each node, named at the bottom of `area`. */
export function nodeShapes(
  { theme, recording }: Frame,
  grid: Grid,
  area: Pick<Box, 'y' | 'height'>,
): Shape[] {
  const { ranksPerNode } = recording.facts;
  const { ranks, first } = grid.window;
  if (ranksPerNode === 1 || ranks.length < grid.window.count) return [];
  return ranks
    .filter((rank) => rank === first || rank % ranksPerNode === 0)
    .flatMap((rank): Shape[] => {
      const last = Math.min(ranks[ranks.length - 1], rank - (rank % ranksPerNode) + ranksPerNode - 1);
      const margin = Math.max(0, (grid.pitch - grid.cellWidth) / 2 - 2);
      const box = {
        ...area,
        x: grid.left(rank) - margin,
        width: grid.left(last) + grid.cellWidth - grid.left(rank) + 2 * margin,
      };
      const text = `node ${Math.floor(rank / ranksPerNode)}`;
      const name = textShape(
        { x: box.x + box.width / 2, y: box.y + box.height - 9 },
        text,
        11,
        theme.muted,
        'middle',
      );
      return [
        { kind: 'rect', ...box, radius: 8, stroke: theme.line, alpha: 0.7 },
        ...(textWidth(text, 11) < box.width ? [name] : []),
      ];
    });
}

/** Where ranks have rows of their own, each row's first element stands at its top left corner. */
function offsetShapes({ theme, recording }: Frame, grid: Grid, placed: PlacedBand): Shape[] {
  const strips = [...placed.band.strips.values()];
  const { elementBytes } = recording.facts;
  const digits = `${Math.max(...strips.map(({ bytes }) => Math.ceil(bytes / elementBytes)))}`;
  if (textWidth(digits, OFFSET_SIZE) + 4 > grid.pitch - grid.cellWidth) return [];
  return strips.flatMap((strip) => {
    let taken = -Infinity;
    return strip.rows.flatMap(({ start, end }, row): Shape[] => {
      const { x, y } = grid.rowBox(placed, strip, row);
      if (start === end || y - taken < OFFSET_SIZE) return [];
      taken = y;
      const text = `${Math.floor(start / elementBytes)}`;
      return [textShape({ x: x - 3, y: y + 5 }, text, OFFSET_SIZE, theme.muted, 'end')];
    });
  });
}

function bandTitles({ theme }: Frame, grid: Grid, placed: PlacedBand, hasOffsets: boolean): Shape[] {
  const { title, kind, strips } = placed.band;
  const style = { kind: 'text', y: placed.top - 10, size: 11.5, weight: 600, fill: theme.muted } as const;
  if (!grid.isSideBySide)
    return [
      {
        ...style,
        x: grid.left(grid.window.first),
        text: hasOffsets ? `${title}, with offsets in elements` : title,
      },
    ];
  const text = fitted([title.replace('scratch: ', ''), SHORT_TITLES[kind]], style.size + 1, placed.width + 4);
  return [...strips.keys()].map((rank) => ({
    ...style,
    x: grid.left(rank) + placed.indent + placed.width / 2,
    text,
    anchor: 'middle',
  }));
}

/** The names of the rows, in the gutter of `room` to the left of the grid, and of the bands above them. */
export function rowLabelShapes(frame: Frame, grid: Grid, area: Box, room: number, titled: boolean): Shape[] {
  const { theme, recording } = frame;
  const x = grid.left(grid.window.first) - 10;
  const shapes: Shape[] = [];
  const fits = (text: string): boolean => textWidth(text, LABEL_SIZE) * 0.9 <= room - 14;
  const name = (y: number, choices: string[]): void => {
    const text = choices.find(fits);
    if (text) shapes.push(textShape({ x, y }, text, LABEL_SIZE, theme.muted, 'end'));
  };

  if (recording.facts.call?.name === 'barrier') {
    const pitch = area.height / grid.window.ranks.length;
    grid.window.ranks.forEach((rank, row) => {
      if (row % labelStride(pitch, 14) === 0)
        name(area.y + (row + 0.45) * pitch, [`heard from ${rank}`, `${rank}`]);
    });
  }
  for (const placed of grid.bands) {
    const { rows } = placed.band;
    const offsets = rows ? [] : offsetShapes(frame, grid, placed);
    shapes.push(...offsets, ...(titled ? bandTitles(frame, grid, placed, offsets.length > 0) : []));
    if (!rows || placed.indent > 0) continue;
    const edges = placed.edges({ rows });
    const stride = labelStride(placed.height / rows.length, 13);
    const forms = rows.map(({ label: own, shortLabel, start, end, isGap }) => {
      // One name serves all the bands of a row.
      const label = grid.isSideBySide ? own.replace(/^(for rank|from rank|slot)/, 'block') : own;
      const brief = label.replace(/^elements? /, '');
      const isSized = !isGap && brief === label && !grid.window.isOverview;
      return [isSized ? `${label} · ${formatBytes(end - start)}` : label, label, brief, shortLabel];
    });
    // All rows take the same form: the fullest that fits every one.
    const form = forms[0].findIndex((_, index) => forms.every((own) => fits(own[index])));
    let taken = -Infinity;
    forms.forEach((own, row) => {
      const y = (edges[row] + edges[row + 1] - placed.rowGap) / 2;
      if (form < 0 || row % stride !== 0 || y - taken < 12) return;
      taken = y;
      name(y, [own[form]]);
    });
  }
  return shapes;
}
