import {
  copy,
  phase,
  recv,
  send,
  sendrecv,
  within,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import {
  doublingMessages,
  fold,
  FOLD_PHASES,
  foldedGroup,
  surplus,
} from '../shared/fold.ts';
import { recursiveHalving } from '../shared/halving.ts';
import { foldedShares, mirror } from './shares.ts';

function* butterfly(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);
  yield* fold({ ...call, output: partial }, inbox);

  // Nearest partner first, which keeps rank order.
  const shares = foldedShares(partial);
  yield* within(foldedGroup(size), call, (part) =>
    recursiveHalving({ ...part, output: shares }, inbox),
  );

  yield phase('send home');
  yield* sendHome(call, partial);
  yield copy(partial.block(rank), output);
}

function* sendHome(call: Call, partial: Span): Program {
  const { rank, size } = call;
  const active = foldedGroup(size);
  const satOut = active.indexOf(rank) < 0;
  const place = active.indexOf(satOut ? rank + 1 : rank);
  const twin = active.at(mirror(place, active.size));
  const mine = partial.block(rank);
  if (satOut) {
    yield recv(twin, mine);
    return;
  }

  if (twin < 2 * surplus(size)) yield send(twin - 1, partial.block(twin - 1));
  if (twin !== rank) yield sendrecv(twin, partial.block(twin), twin, mine);
}

export const butterflyReduceScatter: Algorithm = {
  id: 'butterfly',
  collectives: ['reduce_scatter', 'reduce_scatter_block'],
  title: 'Butterfly',
  idea: 'Recursive halving with the nearest partner first, so that only neighbouring runs of ranks are combined and rank order is kept. A rank then ends with the block whose number is its own with the bits reversed, and one more exchange sends the blocks home.',
  wins: 'Operations that do not commute, and networks where near ranks have the fast links.',
  paper: {
    authors: 'Träff',
    title:
      'An Improved Algorithm for (Non-commutative) Reduce-Scatter with an Application',
    year: 2005,
  },
  phases: {
    fold: FOLD_PHASES.fold,
    distance:
      'Partners swap halves of what they still hold. The lower rank keeps and reduces the lower half.',
    'send home':
      'Ranks whose numbers mirror each other in binary swap their finished blocks. Any rank that sat out gets its block too.',
  },
  cost: {
    formula: '(lg p + 1)α + nβ + (p−1)/p · nγ',
    terms: ({ lg, f, n }) => [lg + 1, n, f * n],
    assumes: ['power-of-two', 'more-than-two'],
  },
  messages: ({ p }) => doublingMessages(p) + 2 * surplus(p),
  program: butterfly,
};
