import {
  copy,
  phase,
  recv,
  reduce,
  send,
  sendrecv,
  within,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { THAKUR_2005 } from '../papers.ts';
import {
  doublingMessages,
  fold,
  FOLD_PHASES,
  foldedGroup,
  surplus,
} from '../shared/fold.ts';
import { foldedShares } from './shares.ts';

function* recursiveHalving(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);
  yield* fold({ ...call, output: partial }, inbox);

  yield* within(foldedGroup(size), call, (part) =>
    halve(part, foldedShares(partial), inbox),
  );

  const mine = partial.block(rank);
  if (rank < 2 * surplus(size)) {
    yield phase('unfold');
    if (rank % 2 === 0) yield recv(rank + 1, mine);
    else yield send(rank - 1, partial.block(rank - 1));
  }
  yield copy(mine, output);
}

function* halve(call: Call, shares: Span, inbox: Span): Program {
  const { rank, size } = call;
  for (let d = size / 2; d >= 1; d /= 2) {
    yield phase(`distance ${d}`);
    const partner = rank ^ d;
    const first = rank - (rank % d);
    const kept = shares.blocks(first, d);
    const given = shares.blocks(first ^ d, d);
    const theirs = inbox.slice(0, kept.count);
    yield sendrecv(partner, given, partner, theirs);
    yield reduce(theirs, kept);
  }
}

export const recursiveHalvingReduceScatter: Algorithm = {
  id: 'recursive-halving',
  collectives: ['reduce_scatter', 'reduce_scatter_block'],
  title: 'Recursive halving',
  idea: 'Ranks p/2 apart swap the half of the vector that the other’s side needs, and reduce the half that they keep. Then ranks p/4 apart swap quarters, and so on, until each holds only its own block. Ranks beyond a power of two first fold into a neighbour, which costs a whole vector and two more steps.',
  wins: 'Short and medium vectors; on a power of two of ranks, any length.',
  paper: THAKUR_2005,
  needsCommutative: true,
  phases: {
    fold: FOLD_PHASES.fold,
    distance:
      'Partners swap halves of what they still hold. Each keeps and reduces the half with its own block.',
    unfold: 'The ranks that sat out get their blocks from their neighbours.',
  },
  cost: {
    formula: 'lg p · α + (p−1)/p · n(β + γ)',
    terms: ({ lg, f, n }) => [lg, f * n, f * n],
    assumes: ['power-of-two'],
  },
  messages: ({ p }) => doublingMessages(p) + 2 * surplus(p),
  program: recursiveHalving,
};
