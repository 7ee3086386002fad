import type { Trace } from '../../../engine/index.ts';
import { nodeCount } from '../../timing.ts';
import { ENVELOPE_BYTES } from './transfers.ts';

interface Placed {
  ranks: number;
  ranksPerNode: number;
  dims?: readonly number[] | undefined;
  latencyBytes?: number | undefined;
}

/** Measured on square tori with an even side. A few empty places may double it, and most other grids take far less. */
const SHARES_A_MEETING = 0.01;

/**
 * About how often links are shared out when every rank sends as much to every other at once. On a grid it grows with
 * the pairs of routes that meet on a link. Elsewhere the transfers end together, at next to no cost.
 */
export function allPairsShares(call: Placed): number {
  const nodes = nodeCount(call);
  let [left, squares] = [nodes, 0];
  for (const length of call.dims ?? []) {
    squares += Math.min(length, left) ** 2;
    left = Math.ceil(left / length);
  }
  return SHARES_A_MEETING * call.ranks ** 2 * nodes * squares;
}

/**
 * Whether all pairs of a grid, with so many bytes each, load a link for longer than the longest route's latency.
 * If not, near transfers are gone before far ones begin, and `allPairsShares` is far too high.
 */
export function allPairsCompete(call: Placed, bytes: number): boolean {
  const { ranks, dims = [], latencyBytes = 0 } = call;
  // A node has two links a side, and the mean route is half the longest.
  const transfersAHop = ranks ** 2 / (4 * dims.length * nodeCount(call));
  return transfersAHop * (bytes + ENVELOPE_BYTES) > latencyBytes;
}

/** Whether a trace has as many messages as there are pairs of ranks, all of one size. */
export function isEvenExchange(trace: Trace): boolean {
  const { ranks, messages } = trace;
  if (messages.length !== ranks * (ranks - 1)) return false;
  for (let message = 1; message < messages.length; message++)
    if (trace.messageBytes(message) !== trace.messageBytes(0)) return false;
  return true;
}
