import type { Site } from '../../engine/index.ts';
import {
  SEVERAL_RANKS,
  type ArrayView,
  type NamedArray,
  type ProgramLog,
} from '../../programs/program-log.ts';
import { rankColour, THEMES, type RankColour } from '../paint/theme.ts';

/* A rank's arrays by their names in the source, with the values that MPI last saw in them. */

/** A long array shows this many cells at its start, at its end, and wherever something changes. */
const GLIMPSE = { whole: 20, start: 4, change: 2, most: 20 };

export interface Cell {
  index: number;
  value: string;
  origin: number;
  /** The last call on the array sent it or received into it. */
  isTouched: boolean;
}

export interface ShownArray {
  name: string;
  type: string;
  /** Unknown where calls only pointed into the array. Indexes then count from the first cell that they touched. */
  length: number | undefined;
  cells: Cell[];
  /** Of the last call that used it. */
  site: Site | undefined;
}

/** Neighbouring cells that came from one rank. */
export interface Stretch {
  cells: Cell[];
  /** Some cells before it are left out. */
  followsGap: boolean;
}

/** In the order of first use. A name that has come to mean other memory shows only that. */
export function foldViews(arrays: readonly NamedArray[], views: readonly ArrayView[]): ShownArray[] {
  const byName = new Map<string, ArrayView[]>();
  for (const view of views) {
    const { name } = arrays[view.array];
    const earlier = byName.get(name);
    if (earlier?.[0].array === view.array) earlier.push(view);
    else byName.set(name, [view]);
  }
  return [...byName.values()].map((own) => {
    const [last, before] = [own[own.length - 1], own.at(-2)];
    const sendsAndReceives = last.isReceived && !before?.isReceived && before?.site?.line === last.site?.line;
    const { name, type, start, end, elementBytes, isStartKnown } = arrays[last.array];
    const cells = new Map<number, Cell>();
    for (const view of own) {
      const isLastCall = view === last || (view === before && sendsAndReceives);
      for (const { address, value, origin, isTouched } of view.cells) {
        const index = Math.floor((address - start) / elementBytes);
        const wasTouched = cells.get(address)?.isTouched === true;
        cells.set(address, { index, value, origin, isTouched: isLastCall && (isTouched || wasTouched) });
      }
    }
    return {
      name,
      type,
      length: isStartKnown ? Math.ceil((end - start) / elementBytes) : undefined,
      cells: [...cells].toSorted(([a], [b]) => a - b).map(([, cell]) => cell),
      site: last.site,
    };
  });
}

/** The cells of a long array that say the most. */
export function glimpse(cells: readonly Cell[]): readonly Cell[] {
  if (cells.length <= GLIMPSE.whole) return cells;
  const changesAt = (at: number): boolean =>
    at > 0 && (cells[at].origin !== cells[at - 1].origin || cells[at].isTouched !== cells[at - 1].isTouched);
  const telling = cells.filter(
    (_, at) =>
      at < GLIMPSE.start || Array.from({ length: GLIMPSE.change }).some((__, back) => changesAt(at - back)),
  );
  return [...new Set([...telling.slice(0, GLIMPSE.most - 1), cells[cells.length - 1]])];
}

export function splitStretches(cells: readonly Cell[]): Stretch[] {
  const stretches: Stretch[] = [];
  cells.forEach((cell, at) => {
    const followsGap = cell.index > (cells[at - 1]?.index ?? -1) + 1;
    if (at > 0 && !followsGap && cell.origin === cells[at - 1].origin) stretches.at(-1)?.cells.push(cell);
    else stretches.push({ cells: [cell], followsGap });
  });
  return stretches;
}

/** A fraction gets four digits, which is enough to follow it from rank to rank. */
export function shortValue(value: string): string {
  const number = Number(value);
  if (!Number.isFinite(number) || !value.includes('.')) return value;
  const whole = Math.abs(number) < 1e15 ? Math.trunc(Math.abs(number)).toString().length : 0;
  const short = `${Number(number.toPrecision(Math.max(4, whole + 1)))}`;
  // Rounding must not make it look whole.
  return short.includes('.') ? short : value;
}

/** Nothing is said of a rank's own values. */
function describeOrigin(origin: number, rank: number): string {
  if (origin === SEVERAL_RANKS) return 'combined';
  return origin === rank ? '' : `from rank ${origin}`;
}

/** What stands under a stretch: its indexes, unless it is the whole array, and where it came from. */
export function stretchCaption({ length = 0 }: ShownArray, { cells }: Stretch, rank: number): string {
  const origin = describeOrigin(cells[0].origin, rank);
  if (length <= 1 || cells.length === length) return origin;
  const [first, last] = [cells[0].index, cells[cells.length - 1].index];
  return `[${first === last ? first : `${first}–${last}`}] ${origin.replace('rank ', '')}`;
}

/** What follows an array's name, as in its declaration. */
export function arraySuffix({ length, cells }: ShownArray): string {
  if (length === undefined) return cells.length > 1 ? '[…]' : '';
  return length > 1 ? `[${length}]` : '';
}

/** Whether one of these calls is the last that used the array. */
export function isInUse({ site }: ShownArray, calls: readonly Site[]): boolean {
  return calls.some(({ path, line }) => path === site?.path && line === site.line);
}

export function originColour(origin: number, ranks: number): RankColour {
  return origin === SEVERAL_RANKS
    ? { fill: THEMES.dark.finished, ink: THEMES.dark.onFinished }
    : rankColour(origin, ranks);
}

/** What must be said under a run's arrays, if anything. */
export function arraysKey(log: ProgramLog | undefined): string | undefined {
  if (log?.isCut) return 'The run is long, so only its first values and lines were kept.';
  return log?.arrays.length
    ? 'Arrays are shown as MPI last saw them. A colour is the rank that a value came from, and a frame marks what the lit call moves.'
    : undefined;
}
