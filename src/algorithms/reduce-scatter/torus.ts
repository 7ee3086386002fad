import {
  copy,
  irecv,
  isend,
  phase,
  reduce,
  waitAll,
  type Program,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { torusAllgather } from '../allgather/torus.ts';
import {
  neighbours,
  ownedBlocks,
  passedBy,
  scatteredShares,
  torusLanes,
  torusMessages,
  torusRounds,
  type LaneData,
} from '../shared/torus.ts';

export function* reduceAlongAxes(
  call: Call,
  partial: LaneData,
  inbox: LaneData,
): Program {
  // The torus allgather, backwards.
  const lanes = torusLanes(call);
  for (const round of torusRounds(lanes).toReversed()) {
    const axis = lanes[0].axes.length - round.stage;
    yield phase(`reduce along axis ${axis}`);
    const open = [];
    const sums = [];
    for (const [tag, lane] of lanes.entries()) {
      const { next, previous } = neighbours(call.rank, lane, round);
      const given = passedBy(previous, lane, round, partial);
      const mine = passedBy(call.rank, lane, round, partial);
      const theirs = passedBy(call.rank, lane, round, inbox);
      open.push(yield irecv(next, theirs, tag));
      open.push(yield isend(previous, given, tag));
      sums.push([theirs, mine]);
    }
    yield waitAll(open);
    for (const [theirs, mine] of sums) yield reduce(theirs, mine);
  }
}

function* torus(call: Call): Program {
  const { rank, input, output, scratch } = call;
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);
  yield* reduceAlongAxes(call, ownedBlocks(partial), ownedBlocks(inbox));
  yield copy(partial.block(rank), output);
}

export const torusReduceScatter: Algorithm = {
  ...torusAllgather,
  collectives: ['reduce_scatter', 'reduce_scatter_block'],
  idea: 'Every block is cut into a share for each link of a node. A share is reduced round a ring along one axis, and what is left along the next. Each starts on another axis or in the other direction, so on a torus of d dimensions all 2d links work at once, and the time is near 1/2d of the formula’s.',
  wins: 'Long vectors on a torus or a hypercube.',
  needsCommutative: true,
  phases: {
    'reduce along axis':
      'Each share is reduced round a ring along its next axis, and a rank keeps a part of it.',
  },
  cost: {
    formula: '2d · rounds · α + (p−1)/p · n(β + γ)',
    terms: (sizes) => [torusMessages(sizes), sizes.f * sizes.n, sizes.f * sizes.n],
  },
  // A share arrives, and is reduced into another place.
  ranges: (sizes) => 1.5 * scatteredShares(sizes),
  writes: (sizes) => 2 * scatteredShares(sizes),
  program: torus,
};
