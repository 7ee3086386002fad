import { extent, max } from 'd3';
import { EventKind, NONE } from '../../engine/index.ts';
import { bundleMessages, GROUPS } from '../model/bundles.ts';
import { cellLook, type Look } from '../memory/cells.ts';
import { clamp } from '../model/clamp.ts';
import type { Moment } from '../model/moment.ts';
import { messageParcels, parcelsOfWrite, type Parcel } from '../memory/payload.ts';
import { thinned } from '../model/window.ts';
import type { BundleCurve } from '../paint/bundle-shapes.ts';
import { layOutChips, type Chip } from '../paint/chips.ts';
import type { Curve } from '../paint/curves.ts';
import type { Box, Frame, Point } from '../paint/scene.ts';
import type { Grid } from './grid.ts';

const MOST_MOVES_A_RANK = 64;
/** This many messages can be followed at once, whatever they carry. */
const FEW_MESSAGES = 3;
/** With more arcs than this over one place, a payload at the top of its arc could belong to any of them. */
const FEW_CROSSINGS = 2;
/** Less room than this above the ranks holds the arcs and nothing else. */
const ROOM_FOR_DOCKS = 64;

/** A packet that is not the featured one is this much smaller on its way, so that it hides nothing. */
export const RIDING_SCALE = 0.45;

/** The featured message lands first, at this share of the flight, while the cells round it are still empty. */
export const FEATURED_LANDS = 0.86;

export interface Traveller extends Chip {
  /** Undefined where the buffer is not drawn. */
  from: Box | undefined;
  to: Box | undefined;
}

export interface Flight {
  message: number;
  /** The arrow. */
  curve: Curve;
  /** The way of the payload. */
  route: Curve;
  travellers: Traveller[];
  /** Its blocks fly from their cells and into others. Otherwise they stay in their packet, and the cells fill in place. */
  isOpen: boolean;
  /** The share of the flight by which its blocks are in their cells. */
  lands: number;
  /** Where arcs cross, the payload comes to rest as this packet above its receiver, and not at the top of its arc. */
  dock: { at: Point; chips: Chip[] } | undefined;
}

/** A copy or reduction between two places that are both drawn. */
export interface Move {
  from: Box;
  to: Box;
  look: Look;
  merges: boolean;
}

/** What moves in one step. */
export interface Motion {
  flights: Flight[];
  /** In a crowded step, the one message that is drawn in full, above the others. */
  featured: Flight | undefined;
  moves: Move[];
  /** In an overview, in place of the flights. */
  bundles: BundleCurve[];
  chipSize: number;
  /** The share of the step by which messages have landed. */
  landed: number;
}

/** Where a parcel lands. If that buffer is hidden, where the receiver puts it next, so that one sees it merge. */
function landing(
  { recording }: Frame,
  grid: Grid,
  rank: number,
  step: number,
  { buffer, start, end }: Parcel,
): Box | undefined {
  const direct = grid.visibleBox(rank, buffer, start, end);
  if (direct) return direct;
  const writes = recording.trace.writes.columns;
  const next = [step, step + 1]
    .flatMap((some) => recording.inStep('writes', rank, some))
    .find(
      (row) =>
        writes.message[row] === NONE &&
        writes.fromBuffer[row] === buffer &&
        writes.fromStart[row] <= start &&
        start < writes.fromStart[row] + writes.bytes[row],
    );
  if (next === undefined) return undefined;
  const shift = writes.start[next] - writes.fromStart[next];
  return grid.visibleBox(rank, writes.buffer[next], start + shift, end + shift);
}

function listMoves({ recording }: Frame, grid: Grid, step: number): Move[] {
  const { writes } = recording.trace;
  return grid.window.ranks.flatMap((rank) => {
    const rows = recording.inStep('writes', rank, step).filter((row) => writes.columns.message[row] === NONE);
    return thinned(rows, MOST_MOVES_A_RANK).flatMap((row) =>
      thinned(parcelsOfWrite(recording, row), MOST_MOVES_A_RANK).flatMap((parcel) => {
        const from = grid.visibleBox(
          rank,
          parcel.fromBuffer,
          parcel.fromStart,
          parcel.fromStart + parcel.end - parcel.start,
        );
        const to = grid.visibleBox(rank, parcel.buffer, parcel.start, parcel.end);
        const merges = recording.trace.kind(writes.columns.event[row]) === EventKind.reduce;
        return from && to ? [{ from, to, look: cellLook(recording, parcel), merges }] : [];
      }),
    );
  });
}

function arch(x0: number, x1: number, floor: number, height: number): Curve {
  const top = floor - (height * 4) / 3;
  return [
    { x: x0, y: floor },
    { x: x0, y: top },
    { x: x1, y: top },
    { x: x1, y: floor },
  ];
}

/** The most messages that pass over one gap between columns. */
function mostCrossings({ recording: { trace } }: Frame, grid: Grid, messages: number[]): number {
  const senders = messages.map((message) => trace.sender(message));
  const receivers = messages.map((message) => trace.receiver(message));
  const over = (rank: number): number => {
    let count = 0;
    for (let index = 0; index < messages.length; index++)
      if (senders[index] <= rank !== receivers[index] <= rank) count++;
    return count;
  };
  return max(grid.window.ranks, over) ?? 0;
}

/** What the selected rank sends, or else receives. With none selected, the root stands in, as it does for the source code. */
function chooseFeatured({ recording: { trace, facts }, display }: Frame, messages: number[]): number {
  const rank = display.rank ?? facts.call?.args.root ?? 0;
  return (
    messages.find((message) => trace.sender(message) === rank) ??
    messages.find((message) => trace.receiver(message) === rank) ??
    messages[0]
  );
}

function chooseChipSize({ pitch }: Grid, room: number): number {
  return clamp(Math.min(pitch * 0.36, room * 0.2), 5, 23);
}

/** The height of an arc: the longer the higher, and those going one way a `lane` above the others. */
function rise({ box }: Grid, length: number, free: number, lane: number, raised = 1): number {
  return (
    Math.max(0, free - lane * 1.9) * (0.15 + 0.85 * Math.min(1, Math.sqrt(Math.abs(length) / box.width))) +
    lane * (length * raised > 0 ? 1.3 : 0.15)
  );
}

/** An overview's arcs, for a step or a moment. They rise from `floor` by up to `room`. */
export function planBundles(
  { recording }: Frame,
  grid: Grid,
  when: number | Moment,
  floor: number,
  room: number,
): BundleCurve[] {
  const { trace } = recording;
  const groupX = (group: number): number => grid.box.x + (grid.box.width * group) / GROUPS;
  return bundleMessages(recording, grid.window, when).map((bundle) => {
    const lean = trace.receiver(bundle.message) > trace.sender(bundle.message) ? 0.3 : -0.3;
    const [x0, x1] = [groupX(bundle.from + 0.5 - lean), groupX(bundle.to + 0.5 + lean)];
    return { ...bundle, curve: arch(x0, x1, floor, rise(grid, x1 - x0, room, chooseChipSize(grid, room))) };
  });
}

/** A step's messages alone. Arcs rise from `floor` by up to `room`. */
export function planFlights(frame: Frame, grid: Grid, step: number, floor: number, room: number): Motion {
  const { recording } = frame;
  const { trace } = recording;
  const { window, box } = grid;
  const chipSize = chooseChipSize(grid, room);
  const middle = (rank: number): number => grid.left(rank) + grid.cellWidth / 2;

  if (window.isOverview) {
    const bundles = planBundles(frame, grid, step, floor, room);
    return { flights: [], featured: undefined, moves: [], bundles, chipSize, landed: 0 };
  }

  const messages = [...new Set(window.ranks.flatMap((rank) => recording.inStep('messages', rank, step)))];
  const isMany = messages.length > FEW_MESSAGES;
  const parcels = messages.map((message) => messageParcels(recording, message));
  const isCrowded = isMany && parcels.some(({ length }) => length > 1);
  const hasDocks =
    isMany && room >= ROOM_FOR_DOCKS && (isCrowded || mostCrossings(frame, grid, messages) > FEW_CROSSINGS);
  const chosen = isCrowded ? chooseFeatured(frame, messages) : undefined;
  const featuredSize = clamp(room * 0.18, 12, 22);
  const dockHeight = hasDocks ? chipSize + 6 : 0;
  const base = floor - dockHeight;
  const free = room - dockHeight - (isCrowded ? featuredSize : 0);
  const offset = Math.min(9, grid.cellWidth * 0.14);
  // Raising the shorter arcs would put their chips at the same height as those of the longer ones, as at a ring's
  // wrap-around.
  const [left = 0, right = 0] = extent(
    messages,
    (message) => trace.receiver(message) - trace.sender(message),
  );
  const raised = right > 0 && -left > right ? -1 : 1;

  const flights = messages.map((message, index): Flight => {
    const [sender, receiver] = [trace.sender(message), trace.receiver(message)];
    const [x0, x1] = [middle(sender) - offset, middle(receiver) + offset];
    const isFeatured = message === chosen;
    const packet = layOutChips(
      frame,
      parcels[index],
      chipSize,
      grid.pitch * (isCrowded || hasDocks ? 0.86 : 0.92) - (isCrowded ? 5 : 0),
    );
    const chips = isFeatured ? layOutChips(frame, parcels[index], featuredSize, box.width * 0.45) : packet;
    const travellers = chips.map((chip) => {
      const { fromBuffer, fromStart, start, end } = chip.parcel;
      return {
        parcel: chip.parcel,
        look: chip.look,
        box: chip.box,
        from: grid.visibleBox(sender, fromBuffer, fromStart, fromStart + end - start),
        to: landing(frame, grid, receiver, step, chip.parcel),
      };
    });
    const height = isFeatured
      ? room - dockHeight - featuredSize / 2 - 3
      : rise(grid, x1 - x0, free, isCrowded && hasDocks ? chipSize * RIDING_SCALE : chipSize, raised);
    const curve = arch(x0, x1, base, height);
    const [from, to] = [sender, receiver].map((rank) => ({ x: middle(rank), y: floor - dockHeight / 2 + 2 }));
    return {
      message,
      curve,
      route: hasDocks ? [from, curve[1], curve[2], to] : curve,
      travellers,
      isOpen: isFeatured || !isCrowded,
      lands: isFeatured ? FEATURED_LANDS : 1,
      dock: hasDocks ? { at: to, chips: packet } : undefined,
    };
  });
  return {
    flights,
    featured: flights.find(({ message }) => message === chosen),
    moves: [],
    bundles: [],
    chipSize,
    landed: 0,
  };
}

/** A step's messages, and then its local work. */
export function planMotion(frame: Frame, grid: Grid, step: number, floor: number, room: number): Motion {
  const motion = planFlights(frame, grid, step, floor, room);
  const moves = grid.window.isOverview ? [] : listMoves(frame, grid, step);
  return { ...motion, moves, landed: motion.flights.length === 0 ? 0 : moves.length > 0 ? 0.62 : 0.86 };
}
