import { cellLook, type Look } from '../memory/cells.ts';
import { clamp } from '../model/clamp.ts';
import type { Parcel } from '../memory/payload.ts';
import { cellRadius, cellShapes, type CellStyle } from './cell-shapes.ts';
import { boxAround, grown, type Box, type Frame, type Point, type Shape } from './scene.ts';
import { discShape } from './shapes.ts';

/** The least width of a chip, as a share of its height. */
const NARROWEST = 0.42;

const FINISHED_SYMBOLS = { sum: 'Σ', prod: '∏', min: 'min', max: 'max', noncommutative: '∏' };

export function cellStyle({ theme, recording, op }: Frame, alpha?: number, seeThrough = false): CellStyle {
  return { theme, ranks: recording.trace.ranks, finishedSymbol: FINISHED_SYMBOLS[op], alpha, seeThrough };
}

/** A parcel as it rides on a message: `box` is relative to the message's centre. */
export interface Chip {
  parcel: Parcel;
  look: Look;
  box: Box;
}

/** A message's parcels, `size` high and together at most `room` wide: side by side, or in rows where they would be slivers. */
export function layOutChips(
  { recording }: Frame,
  parcels: readonly Parcel[],
  size: number,
  room: number,
): Chip[] {
  const looks = parcels.map((parcel) => cellLook(recording, parcel));
  const wanted =
    size *
    Math.max(
      1,
      ...looks.map((look) =>
        look.kind === 'partial' ? 2.4 : look.kind === 'block' && look.destination !== undefined ? 1.8 : 1,
      ),
    );
  const most = Math.max(room, size);
  const rows = Math.ceil(Math.sqrt((parcels.length * size * NARROWEST) / most));
  const columns = Math.ceil(parcels.length / rows);
  const [across, down] = [Math.min((wanted + 2) / rows, most / columns), size / rows];
  const gap = clamp(Math.min(across, down) * 0.15 - 0.2, 0, 2);
  return parcels.map((parcel, index) => ({
    parcel,
    look: looks[index],
    box: boxAround(
      {
        x: ((index % columns) - (columns - 1) / 2) * across,
        y: (Math.floor(index / columns) - (Math.ceil(parcels.length / columns) - 1) / 2) * down,
      },
      across - gap,
      rows > 1 ? down - gap : size,
    ),
  }));
}

export function chipBox({ box }: Chip, { x, y }: Point): Box {
  return { x: box.x + x, y: box.y + y, width: box.width, height: box.height };
}

/** What holds some chips, with a margin. The first is at its top left. */
export function packetBox([{ box }]: readonly Chip[], at: Point): Box {
  return grown(boxAround(at, -2 * box.x, -2 * box.y), clamp(-box.y * 0.3, 1, 3));
}

/** The outline that makes several chips one message. */
export function wrapperShapes({ theme }: Frame, chips: readonly Chip[], at: Point, alpha: number): Shape[] {
  if (chips.length < 2 || alpha === 0) return [];
  const box = packetBox(chips, at);
  const stroke = box.height > 14 ? theme.muted : undefined;
  return [{ kind: 'rect', ...box, radius: cellRadius(box) + 1, fill: theme.surface, stroke, alpha }];
}

/** The chips around a point. A message with no data is a hollow dot. */
export function payloadShapes(
  frame: Frame,
  chips: readonly Chip[],
  at: Point,
  size: number,
  alpha = 1,
): Shape[] {
  const { theme } = frame;
  if (chips.length === 0)
    return [
      discShape(at, clamp(size * 0.5, 4, 10), {
        fill: theme.surface,
        stroke: theme.muted,
        strokeWidth: 1.5,
        alpha,
      }),
    ];
  const shapes = wrapperShapes(frame, chips, at, alpha);
  const style = cellStyle(frame, alpha);
  for (const chip of chips) shapes.push(...cellShapes(chipBox(chip, at), chip.look, style));
  return shapes;
}
