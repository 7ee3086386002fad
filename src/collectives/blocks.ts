import { blockBytes, equalLayout, listedLayout, type Layout } from '../engine/index.ts';
import type { Arguments, PerRank } from './collective.ts';

export function isMatrix(values: PerRank): values is number[][] {
  return Array.isArray(values[0]);
}

/** A list as it is, or one rank's row of a matrix. */
export function rowForRank(values: PerRank | undefined, rank: number): number[] | undefined {
  return values && isMatrix(values) ? values[rank] : values;
}

/** A block a rank, from counts and displacements in elements. Without counts, every block has `count` elements. */
export function layOutBlocks(
  args: Arguments,
  counts: number[] | undefined,
  displacements: number[] | undefined,
): Layout {
  const { ranks, count = 0, elementBytes } = args;
  if (!counts && !displacements) return equalLayout(ranks, count * elementBytes);
  return listedLayout(
    counts?.map((each) => each * elementBytes) ?? Array.from({ length: ranks }, () => count * elementBytes),
    displacements?.map((start) => start * elementBytes),
  );
}

export function perRankLayout(args: Arguments): Layout {
  return layOutBlocks(args, rowForRank(args.counts, 0), rowForRank(args.displacements, 0));
}

export function singleBlock(bytes: number): Layout {
  return equalLayout(1, bytes);
}

export function blockSizes(layout: Layout): number[] {
  return Array.from({ length: layout.length }, (_, index) => blockBytes(layout, index));
}

export function smallestBlock(layout: Layout): number {
  return blockSizes(layout).reduce((least, bytes) => Math.min(least, bytes));
}

/** A rank, and the others for which a layout has a block that is not empty. */
export function ranksInvolved(layout: Layout, rank: number): number {
  let involved = 0;
  for (let other = 0; other < layout.length; other++)
    if (other === rank || blockBytes(layout, other) > 0) involved++;
  return involved;
}
