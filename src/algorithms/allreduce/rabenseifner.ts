import { copy, phase, recv, send, within, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { THAKUR_2005 } from '../papers.ts';
import { doublingMessages, FOLD_PHASES, surplus } from '../shared/fold.ts';
import { foldHalves, HALF_FOLD_PHASES, halfFoldedGroup } from '../shared/half-fold.ts';
import { allgatherHalves, HALVING_PHASES, recursiveHalving } from '../shared/halving.ts';

function* rabenseifner(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const inbox = scratch('incoming', output);
  const active = halfFoldedGroup(size);
  yield copy(input, output);
  yield* foldHalves(call, inbox);

  yield phase('reduce-scatter');
  yield* within(active, call, (part) => recursiveHalving(part, inbox));

  yield phase('allgather');
  yield* within(active, call, allgatherHalves);

  if (rank >= 2 * surplus(size)) return;
  yield phase('unfold');
  if (rank % 2 === 0) yield send(rank + 1, output);
  else yield recv(rank - 1, output);
}

export const rabenseifnerAllreduce: Algorithm = {
  id: 'rabenseifner',
  collectives: ['allreduce'],
  title: 'Rabenseifner',
  idea: 'Partners 1, 2, 4, … apart swap halves of what they hold, until each rank has reduced one piece of the vector. The same steps in reverse then collect the pieces. On a power of two of ranks it sends as few bytes as the ring, in far fewer steps.',
  wins: 'Medium and long vectors, above all on a power of two of ranks.',
  paper: THAKUR_2005,
  phases: {
    ...HALF_FOLD_PHASES,
    ...HALVING_PHASES,
    allgather: 'Partners swap the finished pieces that they have, which doubles them.',
    unfold: FOLD_PHASES.unfold,
  },
  cost: {
    formula: '2 lg p · α + (p−1)/p · n(2β + γ)',
    terms: ({ lg, f, n }) => [2 * lg, 2 * f * n, f * n],
    assumes: ['power-of-two', 'divisible-count'],
  },
  messages: ({ p }) => 2 * doublingMessages(p) + 4 * surplus(p),
  program: rabenseifner,
};
