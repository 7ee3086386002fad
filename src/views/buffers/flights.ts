import { easeCubicInOut, easeSinInOut } from 'd3';
import { clamp } from '../model/clamp.ts';
import { bundleDots, bundleShapes } from '../paint/bundle-shapes.ts';
import { cellRadius, cellShapes } from '../paint/cell-shapes.ts';
import { cellStyle, chipBox, packetBox, payloadShapes, wrapperShapes } from '../paint/chips.ts';
import { arrow, pointOn } from '../paint/curves.ts';
import { isFocusedMessage } from '../paint/focus.ts';
import {
  blend,
  boxAround,
  centre,
  fraction,
  grown,
  textWidth,
  type Box,
  type Frame,
  type Point,
  type Shape,
} from '../paint/scene.ts';
import { rectShape, textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { FEATURED_LANDS, RIDING_SCALE, type Flight, type Motion, type Move } from './motion.ts';

/** Shares of a flight: leaving the buffer, then riding the arc. Landing takes the rest. */
const LIFTED = 0.26;
const OVER = 0.72;
/** The share of the way out of a buffer in which a block shrinks where it lies. */
const SHRUNK = 0.45;
const CAPTION_SIZE = 12;

export function arcShapes(frame: Frame, motion: Motion, upcoming: boolean): Shape[] {
  const { flights, featured, bundles, chipSize } = motion;
  if (bundles.length > 0) return bundleShapes(frame, bundles);
  const { theme } = frame;
  const strong = (flight: Flight): boolean => flight === featured || isFocusedMessage(frame, flight.message);
  return flights
    .toSorted((a, b) => Number(strong(a)) - Number(strong(b)))
    .flatMap((flight) => {
      const paint = strong(flight)
        ? { stroke: theme.text, strokeWidth: 1.9 }
        : { stroke: theme.line, strokeWidth: chipSize > 8 ? 1.2 : 0.7 };
      return arrow(
        flight.curve,
        { ...paint, dash: upcoming ? [4, 4] : undefined },
        clamp(chipSize * (strong(flight) ? 0.48 : 0.38), strong(flight) ? 7 : 4, 11),
      );
    });
}

/** A tint where blocks are about to land, and an outline round what the featured and the focused messages carry. */
export function markerShapes(frame: Frame, { flights, featured }: Motion): Shape[] {
  const { recording, theme } = frame;
  return flights.flatMap((flight) =>
    flight.travellers.flatMap(({ from, to, look }): Shape[] => {
      const { message, isOpen } = flight;
      const shapes: Shape[] = [];
      if (to && Math.min(to.width, to.height) > 7) {
        const { fill } = rankColour(
          look.kind === 'block' ? look.rank : recording.trace.sender(message),
          recording.trace.ranks,
        );
        const box = { kind: 'rect', ...grown(to, -0.5), radius: cellRadius(to) } as const;
        shapes.push({ ...box, fill, alpha: 0.1 });
        if (isOpen) shapes.push({ ...box, stroke: flight === featured ? theme.text : fill, dash: [4, 3] });
      }
      if (from && (flight === featured || isFocusedMessage(frame, message)))
        shapes.push({
          kind: 'rect',
          ...from,
          radius: cellRadius(from),
          stroke: theme.text,
          strokeWidth: from.width > 14 ? 2 : 1,
        });
      return shapes;
    }),
  );
}

/** A block first shrinks where it lies and then rises, each in its own lane, so that none passes over another. */
function onTheWay(cell: Box, chip: Box, share: number): Box {
  const shrunk = { x: chip.x, y: centre(cell).y - chip.height / 2, width: chip.width, height: chip.height };
  return share < SHRUNK
    ? blend(cell, shrunk, easeCubicInOut(share / SHRUNK))
    : blend(shrunk, chip, easeCubicInOut(fraction(share, SHRUNK, 1)));
}

function openFlightShapes(frame: Frame, { route, travellers }: Flight, t: number, alpha: number): Shape[] {
  const at = pointOn(route, easeSinInOut(fraction(t, LIFTED, OVER)));
  const lifting = t < LIFTED;
  const out = lifting ? t / LIFTED : 1 - fraction(t, OVER, 1);
  const shapes = wrapperShapes(frame, travellers, at, alpha * fraction(out, 0.85, 1));
  for (const traveller of travellers) {
    const cell = lifting ? traveller.from : traveller.to;
    const box = cell ? onTheWay(cell, chipBox(traveller, at), out) : chipBox(traveller, at);
    const seeThrough = !lifting && out < SHRUNK && cell !== undefined;
    const shown = alpha * (cell ? 1 : out);
    // An outline separates it from cells of its own colour that it passes over.
    if (box.width > 14 && !seeThrough && out < 1)
      shapes.push(rectShape(grown(box, 1.5), cellRadius(box) + 1, frame.theme.surface, shown));
    shapes.push(...cellShapes(box, traveller.look, cellStyle(frame, shown, seeThrough)));
  }
  return shapes;
}

/** The packet rides alone. Once it is there, its blocks grow in their cells. */
function packedFlightShapes(frame: Frame, flight: Flight, size: number, t: number, alpha: number): Shape[] {
  const { route, travellers, dock } = flight;
  const along = easeSinInOut(fraction(t, LIFTED, OVER));
  const scale = RIDING_SCALE + (1 - RIDING_SCALE) * (1 - fraction(Math.min(along, 1 - along), 0, 0.12));
  const chips = travellers.map(({ parcel, look, box }) => ({
    parcel,
    look,
    box: { x: box.x * scale, y: box.y * scale, width: box.width * scale, height: box.height * scale },
  }));
  const filled = easeCubicInOut(fraction(t, FEATURED_LANDS, 1));
  const seen = fraction(t, 0, LIFTED) * (dock ? 1 : 1 - filled);
  const cells = travellers.flatMap(({ to, look }) =>
    to && filled > 0
      ? cellShapes(
          boxAround(centre(to), to.width * filled, to.height * filled),
          look,
          cellStyle(frame, alpha, true),
        )
      : [],
  );
  return [...cells, ...payloadShapes(frame, chips, pointOn(route, along), size, seen * alpha)];
}

/** One message when a share `t` of its flight is over. */
export function flightShapes(frame: Frame, flight: Flight, size: number, t: number, alpha = 1): Shape[] {
  const { route, travellers, isOpen } = flight;
  if (travellers.length === 0)
    return t < 1
      ? payloadShapes(frame, [], pointOn(route, easeSinInOut(fraction(t, LIFTED, OVER))), size)
      : [];
  return isOpen
    ? openFlightShapes(frame, flight, fraction(t, 0, flight.lands), alpha)
    : packedFlightShapes(frame, flight, size, t, alpha);
}

/** Says whose the featured message is, beside its payload. */
function captionShapes(
  { recording: { trace }, theme, width }: Frame,
  { message, travellers }: Flight,
  middle: Point,
  alpha: number,
): Shape[] {
  const text = `rank ${trace.sender(message)} to rank ${trace.receiver(message)}`;
  const packet = packetBox(travellers, middle);
  const length = textWidth(text, CAPTION_SIZE) * 0.9;
  const right = packet.x + packet.width + 4;
  const at = {
    x: right + length < width ? right + length / 2 : packet.x - 4 - length / 2,
    y: centre(packet).y,
  };
  return at.x < length / 2
    ? []
    : [
        { kind: 'rect', ...boxAround(at, length, CAPTION_SIZE + 6), radius: 4, fill: theme.surface, alpha },
        { ...textShape(at, text, CAPTION_SIZE, theme.text, 'middle', 600), alpha },
      ];
}

/** Each message's payload, left behind as a reminder. */
export function restingShapes(frame: Frame, { flights, featured, chipSize }: Motion, alpha: number): Shape[] {
  if (alpha === 0) return [];
  const onArc = ({ curve, travellers }: Flight): Shape[] =>
    payloadShapes(frame, travellers, pointOn(curve, 0.5), chipSize, alpha);
  return [
    ...flights.flatMap((flight) =>
      flight.dock
        ? payloadShapes(frame, flight.dock.chips, flight.dock.at, chipSize, alpha)
        : flight === featured
          ? []
          : onArc(flight),
    ),
    ...(featured?.travellers.length
      ? [...onArc(featured), ...captionShapes(frame, featured, pointOn(featured.curve, 0.5), alpha)]
      : []),
  ];
}

/** The blocks on their way at `progress` of the step. They fade by `settled` as the new contents appear. */
export function movingShapes(frame: Frame, motion: Motion, progress: number, settled: number): Shape[] {
  const { flights, moves, bundles, chipSize, landed } = motion;
  const moved = easeCubicInOut(fraction(progress, landed, 0.92));
  const local = ({ from, to, look, merges }: Move): Shape[] =>
    cellShapes(blend(from, to, moved), look, cellStyle(frame, (merges ? moved : 1) * (1 - settled)));
  return [
    ...bundleDots(frame, bundles),
    ...flights
      .toSorted((a, b) => Number(a.isOpen) - Number(b.isOpen))
      .flatMap((flight) => flightShapes(frame, flight, chipSize, fraction(progress, 0, landed), 1 - settled)),
    ...(progress > landed ? moves.flatMap(local) : []),
  ];
}
