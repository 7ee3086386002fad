import { copy, phase, reduce, sendrecv, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { PATARASUK_2009 } from '../papers.ts';
import { mod } from '../shared/arithmetic.ts';

function* ring(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const right = mod(rank + 1, size);
  const left = mod(rank - 1, size);
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);

  yield phase('round the ring');
  for (let i = 1; i < size; i++) {
    const passed = partial.block(mod(rank - i, size));
    const next = mod(left - i, size);
    const theirs = inbox.block(next);
    yield sendrecv(right, passed, left, theirs);
    yield reduce(theirs, partial.block(next));
  }
  yield copy(partial.block(rank), output);
}

export const ringReduceScatter: Algorithm = {
  id: 'ring',
  collectives: ['reduce_scatter', 'reduce_scatter_block'],
  title: 'Ring',
  idea: 'Each block sets out from the rank after its owner and goes once round the ring, collecting a contribution at each rank. It is finished just as it comes home. This is the first half of the ring allreduce.',
  wins: 'Long vectors, where links between neighbours are the fast ones.',
  paper: PATARASUK_2009,
  needsCommutative: true,
  phases: {
    'round the ring':
      'Each block picks up one more contribution on the way to its owner.',
  },
  cost: {
    formula: '(p−1)α + (p−1)/p · n(β + γ)',
    terms: ({ p, f, n }) => [p - 1, f * n, f * n],
  },
  messages: ({ p }) => p * (p - 1),
  // What arrives is written, and then reduced.
  writes: ({ p }) => 2 * p * (p - 1),
  program: ring,
};
