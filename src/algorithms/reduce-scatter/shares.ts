import type { Span } from '../../engine/api.ts';
import { surplus } from '../shared/fold.ts';

/** A vector with a block a rank, divided anew among `foldedGroup`: a rank that stands for a pair gets both blocks. */
export function foldedShares(vector: Span): Span {
  const pairs = surplus(vector.blockCount);
  return vector.divided({
    length: vector.blockCount - pairs,
    before: (index) => vector.blocks(0, index + Math.min(index, pairs)).bytes,
  });
}

/** `index` with its bits in reverse order, among a power of two of indices. */
export function mirror(index: number, size: number): number {
  let mirrored = 0;
  for (let bit = 1; bit < size; bit *= 2) mirrored = 2 * mirrored + (index & bit ? 1 : 0);
  return mirrored;
}
