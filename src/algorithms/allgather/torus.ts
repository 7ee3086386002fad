import { copy, irecv, isend, phase, waitAll, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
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

export function* passAlongAxes(call: Call, data: LaneData): Program {
  // A lane is a share of the data, with
  // its own order of axes and direction.
  const lanes = torusLanes(call);
  for (const round of torusRounds(lanes)) {
    yield phase(`spread along axis ${round.stage + 1}`);
    const open = [];
    for (const [tag, lane] of lanes.entries()) {
      const { next, previous } = neighbours(call.rank, lane, round);
      const got = passedBy(previous, lane, round, data);
      const passed = passedBy(call.rank, lane, round, data);
      open.push(yield irecv(previous, got, tag));
      open.push(yield isend(next, passed, tag));
    }
    yield waitAll(open);
  }
}

function* torus(call: Call): Program {
  const { rank, input, output } = call;
  yield copy(input, output.block(rank));
  yield* passAlongAxes(call, ownedBlocks(output));
}

export const torusAllgather: Algorithm = {
  id: 'torus',
  collectives: ['allgather'],
  title: 'Torus',
  idea: 'Every block is cut into a share for each link of a node. A share goes round a ring along one axis, then along the next, and each starts on another axis or in the other direction. So on a torus of d dimensions all 2d links work at once, and the time is near 1/2d of the formula’s. The grid is the network’s own if the ranks fill it, and else as square as their number allows.',
  wins: 'Long blocks on a torus or a hypercube.',
  paper: {
    authors: 'Jain and Sabharwal',
    title: 'Optimal Bucket Algorithms for Large MPI Collectives on Torus Interconnects',
    year: 2010,
  },
  phases: {
    'spread along axis':
      'Each share goes round a ring along its next axis, with all that it has gathered so far.',
  },
  cost: {
    formula: '2d · rounds · α + (p−1)/p · nβ',
    terms: (sizes) => [torusMessages(sizes), sizes.f * sizes.n, 0],
  },
  messages: (sizes) => sizes.p * torusMessages(sizes),
  // Shares merge as their blocks fill up.
  ranges: (sizes) => Math.floor(scatteredShares(sizes) / 3),
  writes: scatteredShares,
  program: torus,
};
