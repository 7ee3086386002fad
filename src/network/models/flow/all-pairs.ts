import { nodeCount } from '../../timing.ts';

/** Measured on square tori with an even side, which cost most: their routes do not tie. Other grids take less. */
const SHARES_A_MEETING = 0.01;

/**
 * About how often links are shared out when every rank sends to every other at once on a grid, whatever the sizes. It
 * grows with the pairs of routes that meet on a link. Without a grid, only unequal sizes make it costly.
 */
export function allPairsShares(call: {
  ranks: number;
  ranksPerNode: number;
  dims?: readonly number[] | undefined;
}): number {
  const nodes = nodeCount(call);
  let [left, squares] = [nodes, 0];
  for (const length of call.dims ?? []) {
    squares += Math.min(length, left) ** 2;
    left = Math.ceil(left / length);
  }
  return SHARES_A_MEETING * call.ranks ** 2 * nodes * squares;
}
