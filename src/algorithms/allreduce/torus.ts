import { copy, type Program, type Span } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { passAlongAxes, torusAllgather } from '../allgather/torus.ts';
import { reduceAlongAxes, torusReduceScatter } from '../reduce-scatter/torus.ts';
import { evenParts } from '../shared/even-parts.ts';
import { filledLanes, laneShare, torusMessages, type LaneData } from '../shared/torus.ts';

/** It does not matter who finishes which chunk, so each lane has one stretch of the vector. */
function chunks(vector: Span, size: number): LaneData {
  return (lane, first, count) =>
    evenParts(laneShare(vector, lane, size), size, first, first + count);
}

function* torus(call: Call): Program {
  const { size, input, output, scratch } = call;
  const inbox = scratch('incoming', output);
  yield copy(input, output);
  yield* reduceAlongAxes(call, chunks(output, size), chunks(inbox, size));
  yield* passAlongAxes(call, chunks(output, size));
}

export const torusAllreduce: Algorithm = {
  ...torusReduceScatter,
  collectives: ['allreduce'],
  idea: 'The vector is cut into a share for each link of a node. A share is reduce-scattered round a ring along each axis in turn, and then gathered back. Each starts on another axis or in the other direction, so on a torus of d dimensions all 2d links work at once, and the time is near 1/2d of the formula’s.',
  phases: { ...torusReduceScatter.phases, ...torusAllgather.phases },
  cost: {
    formula: '4d · rounds · α + (p−1)/p · n(2β + γ)',
    terms: (sizes) => [
      2 * torusMessages(sizes),
      2 * sizes.f * sizes.n,
      sizes.f * sizes.n,
    ],
    assumes: ['divisible-count'],
  },
  messages: (sizes) => 2 * sizes.p * torusMessages(sizes),
  ranges: () => 0,
  writes: () => 0,
  // Each chunk is summed in an order of its own.
  sumRanges: (sizes) =>
    (sizes.p - 1) * (filledLanes(sizes) * sizes.p || sizes.n / sizes.elementBytes),
  program: torus,
};
