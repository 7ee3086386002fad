import { Region } from './region.ts';

/* Whether regions share bytes. */

/** The intervals of some memory, by their starts. */
interface Outline {
  starts: number[];
  ends: number[];
}

/** A halo exchange names the same few shapes in every call. */
const MOST_KEPT_INTERVALS = 4096;
/** Of the latest region of each datatype, counted from its address. */
const kept = new WeakMap<Region['type'], Outline & { count: number }>();

function draw(regions: readonly Region[]): Outline {
  const origin = regions[0].address;
  const sorted = regions.flatMap(({ intervals }) => intervals).toSorted((a, b) => a[0] - b[0]);
  return { starts: sorted.map(([start]) => start - origin), ends: sorted.map(([, end]) => end - origin) };
}

/** Counted from the address of the first region. */
function outline(regions: readonly Region[]): Outline {
  if (regions.length > 1) return draw(regions);
  const { type, count } = regions[0];
  const known = kept.get(type);
  if (known?.count === count) return known;
  const { starts, ends } = draw(regions);
  const drawn = { starts, ends, count };
  if (starts.length <= MOST_KEPT_INTERVALS) kept.set(type, drawn);
  return drawn;
}

/** Whether each begins after the one before has ended. */
function areInOrder(regions: readonly Region[]): boolean {
  let end = -Infinity;
  for (const region of regions) {
    if (region.sentBytes === 0) continue;
    if (!region.type.isDense || region.start < end) return false;
    end = region.end;
  }
  return true;
}

/** Whether some byte is named twice. */
export function repeatsMemory(regions: readonly Region[]): boolean {
  if (areInOrder(regions)) return false;
  const { type } = regions[0];
  // The items of an array of structs lie apart, so one stands for all.
  const areApart = regions.length === 1 && type.extent >= type.end - type.start;
  const { starts, ends } = outline(areApart ? [new Region(0, 1, type)] : regions);
  for (let index = 1; index < starts.length; index++) if (starts[index] < ends[index - 1]) return true;
  return false;
}

export function overlap(some: readonly Region[], others: readonly Region[]): boolean {
  if (some.length === 0 || others.length === 0) return false;
  let { start, end } = some[0];
  for (const region of some) {
    start = Math.min(start, region.start);
    end = Math.max(end, region.end);
  }
  let isNear = false;
  for (const other of others) isNear ||= other.start < end && start < other.end;
  return isNear && meet(outline(some), outline(others), others[0].address - some[0].address);
}

function meet(ours: Outline, theirs: Outline, shift: number): boolean {
  for (let a = 0, b = 0; a < ours.starts.length && b < theirs.starts.length;)
    if (ours.ends[a] <= theirs.starts[b] + shift) a++;
    else if (theirs.ends[b] + shift <= ours.starts[a]) b++;
    else return true;
  return false;
}
