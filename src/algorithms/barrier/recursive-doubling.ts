import { NOTHING, phase, recv, send, sendrecv, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { floorPowerOfTwo } from '../shared/arithmetic.ts';
import { doublingMessages, surplus } from '../shared/fold.ts';

function* recursiveDoubling(call: Call): Program {
  const { rank, size } = call;
  const core = floorPowerOfTwo(size);
  // Each rank past the core has a twin in it.
  const twin = rank ^ core;

  if (twin < size) {
    yield phase('fold');
    if (rank >= core) yield send(twin, NOTHING);
    else yield recv(twin, NOTHING);
  }

  for (let d = 1; d < core && rank < core; d *= 2) {
    yield phase(`distance ${d}`);
    const partner = rank ^ d;
    yield sendrecv(partner, NOTHING, partner, NOTHING);
  }

  if (twin < size) {
    yield phase('unfold');
    if (rank >= core) yield recv(twin, NOTHING);
    else yield send(twin, NOTHING);
  }
}

export const recursiveDoublingBarrier: Algorithm = {
  id: 'recursive-doubling',
  collectives: ['barrier'],
  title: 'Recursive doubling',
  idea: 'Ranks swap empty messages with partners 1, 2, 4, … away, so the group that a rank has heard from doubles in every step. Ranks beyond a power of two report to a twin first and are released by it last, which costs up to two more steps.',
  wins: 'A power of two of ranks, on networks that favour exchanges in pairs.',
  phases: {
    fold: 'The rank count is not a power of two, so each of the last ranks reports to a twin and sits out.',
    distance: 'Partners tell each other that their groups have arrived.',
    unfold: 'The ranks that sat out are released by their twins.',
  },
  cost: { formula: 'lg p · α', terms: ({ lg }) => [lg, 0, 0], assumes: ['power-of-two'] },
  messages: ({ p }) => doublingMessages(p) + 2 * surplus(p),
  program: recursiveDoubling,
};
