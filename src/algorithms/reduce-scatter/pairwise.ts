import { copy, phase, reduce, sendrecv, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { THAKUR_2005 } from '../papers.ts';
import { mod } from '../shared/arithmetic.ts';

function* pairwise(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const partial = scratch('partial', input);
  const mine = partial.block(rank);
  const theirs = scratch('incoming', mine);
  yield copy(input, partial);

  for (let d = 1; d < size; d++) {
    yield phase(`distance ${d}`);
    const to = mod(rank + d, size);
    const from = mod(rank - d, size);
    yield sendrecv(to, partial.block(to), from, theirs);
    if (from < rank) yield reduce(theirs, mine);
    else yield reduce(mine, theirs, mine);
  }
  yield copy(mine, output);
}

export const pairwiseReduceScatter: Algorithm = {
  id: 'pairwise',
  collectives: ['reduce_scatter', 'reduce_scatter_block'],
  title: 'Pairwise exchange',
  idea: 'At distance d a rank sends the rank d ahead its contribution to that rank’s block, and gets one for its own block from the rank d behind. Nothing is passed on, and only the owner reduces a block. The higher ranks’ contributions arrive in reverse order.',
  wins: 'Long vectors on any rank count, where all pairs of ranks are equally close.',
  paper: THAKUR_2005,
  needsCommutative: true,
  phases: {
    distance:
      'Each rank sends one block straight to its owner, and adds one contribution to its own.',
  },
  cost: {
    formula: '(p−1)α + (p−1)/p · n(β + γ)',
    terms: ({ p, f, n }) => [p - 1, f * n, f * n],
  },
  messages: ({ p }) => p * (p - 1),
  // What arrives is written, and then reduced.
  writes: ({ p }) => 2 * p * (p - 1),
  program: pairwise,
};
