import type { Trace } from '../../engine/index.ts';
import type { ViewName, Zoom } from '../../scenario/links/display.ts';
import { clamp } from './clamp.ts';

/** More ranks than this are too thin to label, and are drawn as a heat map with bundled messages. */
const MOST_DETAILED = 64;
/** More columns or rows than this are too thin to tell apart, so each then stands for several. */
export const MOST_SAMPLES = 128;
const MOST_TURNS = 8;
const FEWEST_RANKS = 4;
const FOUND_RANKS = 16;
export const WHOLE: Zoom = { scale: 1, across: 0, along: 0 };

/** The ranks in view. */
export interface RankWindow {
  first: number;
  count: number;
  /** A rank for each column: all of them, or a sample. */
  ranks: number[];
  isOverview: boolean;
  zoom: Zoom;
  key: string;
}

/** At most `most` of `count` numbers from `first` on, evenly spread. */
export function spread(first: number, count: number, most = MOST_SAMPLES): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => first + Math.ceil((index * count) / length));
}

/** Ranks at an even stride often act alike, and unlike their neighbours. So columns take turns at their first few ranks. */
function sampleRanks(first: number, count: number, most: number): number[] {
  const turns = clamp(Math.floor(count / most), 1, MOST_TURNS);
  return spread(first, count, most).map((rank, column) => rank + (column % turns));
}

/** At most `most` of the items, evenly spread. */
export function thinned<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)]);
}

/** The stretch of `total` things that is in view at a scale. `place` runs from 0, at their start, to 1. */
export function visibleRange(
  total: number,
  scale: number,
  place: number,
  fewest: number,
): [first: number, count: number] {
  const count = Math.max(Math.min(total, fewest), Math.round(total / scale));
  return [Math.round(place * (total - count)), count];
}

export function rankWindow(size: number, zoom = WHOLE): RankWindow {
  const [first, count] = visibleRange(size, zoom.scale, zoom.across, FEWEST_RANKS);
  return {
    first,
    count,
    ranks: sampleRanks(first, count, MOST_SAMPLES),
    isOverview: count > MOST_DETAILED,
    zoom,
    key: `${zoom.scale}:${zoom.across}:${zoom.along}`,
  };
}

/** For a small picture: a heat map of no more columns than a detailed picture has. */
export function coarsened(window: RankWindow): RankWindow {
  const { first, count, key, isOverview } = window;
  return isOverview
    ? { ...window, ranks: sampleRanks(first, count, MOST_DETAILED), key: `${key} coarse` }
    : window;
}

export function inWindow({ first, count }: RankWindow, rank: number): boolean {
  return rank >= first && rank < first + count;
}

export function hasBothEnds(window: RankWindow, trace: Trace, message: number): boolean {
  return inWindow(window, trace.sender(message)) && inWindow(window, trace.receiver(message));
}

/** The column that stands for a rank; below 0 or past the last for one outside the window. */
export function columnIndex({ first, count, ranks }: RankWindow, rank: number): number {
  return Math.floor(((rank - first) * ranks.length) / count);
}

/** Whether zooming magnifies one drawing. In the other views it picks a stretch of ranks. */
export function isMagnifying(view: ViewName, size: number): boolean {
  return view === 'network' || (view === 'pattern' && size <= MOST_SAMPLES);
}

export function mostScale(size: number): number {
  return Math.max(FOUND_RANKS, size / FEWEST_RANKS);
}

const within = (share: number): number => clamp(share, 0, 1);

/** Multiplies the scale and keeps a point in place. The point is given as shares of the picture. */
export function zoomed(
  zoom: Zoom,
  factor: number,
  size: number,
  at = { across: 0.5, along: 0.5 },
): Zoom | undefined {
  const scale = Math.min(mostScale(size), zoom.scale * factor);
  if (scale <= 1.001) return undefined;
  const place = (axis: 'across' | 'along'): number =>
    within((zoom[axis] * (1 - 1 / zoom.scale) + at[axis] * (1 / zoom.scale - 1 / scale)) / (1 - 1 / scale));
  return { scale, across: place('across'), along: place('along') };
}

/** Moves the view on by shares of the picture. */
export function panned({ scale, across, along }: Zoom, by: { across: number; along: number }): Zoom {
  return {
    scale,
    across: within(across + by.across / (scale - 1)),
    along: within(along + by.along / (scale - 1)),
  };
}

/** A view that shows a rank in detail: the same one if it does already. A rank's own block lies as far along as the rank lies across. */
export function zoomOn(rank: number, size: number, zoom?: Zoom): Zoom | undefined {
  const window = rankWindow(size, zoom);
  if (!window.isOverview && inWindow(window, rank)) return zoom;
  const scale = window.isOverview ? size / FOUND_RANKS : window.zoom.scale;
  const count = size / scale;
  const across = within((rank + 0.5 - count / 2) / (size - count));
  return { scale, across, along: across };
}
