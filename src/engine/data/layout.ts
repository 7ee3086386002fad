import { smallInteger } from './small-integer.ts';
import { firstIndex } from './table.ts';

/** How a stretch of memory divides into blocks. All sizes are in bytes. Ranks share one layout, so it may be large. */
export interface Layout {
  /** The number of blocks. */
  readonly length: number;
  /** The size of the blocks before `index` together, for 0 ≤ index ≤ length. */
  readonly before: (index: number) => number;
  /** Where each block starts. Without it the blocks are packed in order. */
  readonly starts?: readonly number[];
}

export function blockStart(layout: Layout, index: number): number {
  return layout.starts ? layout.starts[index] : layout.before(index);
}

export function blockBytes(layout: Layout, index: number): number {
  return layout.before(index + 1) - layout.before(index);
}

export function totalBytes(layout: Layout): number {
  return layout.before(layout.length);
}

/** The memory that the blocks need, gaps included. */
export function extentBytes(layout: Layout): number {
  return (
    layout.starts?.reduce((end, start, index) => {
      const bytes = blockBytes(layout, index);
      return bytes > 0 ? Math.max(end, start + bytes) : end;
    }, 0) ?? totalBytes(layout)
  );
}

/** The block that holds byte `offset` when the blocks are packed. */
export function blockAt(layout: Layout, offset: number): number {
  return firstIndex(layout.length - 1, (index) => layout.before(index + 1) > offset);
}

export function equalLayout(length: number, blockSize: number): Layout {
  const bytes = smallInteger(blockSize);
  return { length: smallInteger(length), before: (index) => index * bytes };
}

/** `count` elements in `length` blocks, the first ones larger by one. */
export function evenLayout(length: number, count: number, elementBytes: number): Layout {
  const each = Math.floor(count / length);
  const larger = count % length;
  const before = (index: number): number => (index * each + Math.min(index, larger)) * elementBytes;
  return { length: smallInteger(length), before };
}

export function listedLayout(sizes: readonly number[], starts?: readonly number[]): Layout {
  const sums = [0];
  for (const bytes of sizes) sums.push(smallInteger(sums[sums.length - 1] + bytes));
  const packed = !starts || starts.every((start, index) => sizes[index] === 0 || start === sums[index]);
  return { length: sizes.length, before: (index) => sums[index], starts: packed ? undefined : starts };
}

/** `length` blocks of `layout` from `first` on, wrapping around, packed. */
export function windowLayout(layout: Layout, first: number, length: number): Layout {
  const [skipped, total] = [layout.before(first), totalBytes(layout)];
  const before = (index: number): number =>
    first + index <= layout.length
      ? layout.before(first + index) - skipped
      : total + layout.before(first + index - layout.length) - skipped;
  return { length, before };
}
