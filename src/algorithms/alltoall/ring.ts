import { copy, phase, sendrecvReplace, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { mod } from '../shared/arithmetic.ts';

function* ring({ rank, size, input, output, scratch }: Call): Program {
  const right = mod(rank + 1, size);
  const left = mod(rank - 1, size);
  // Slot i gets the block that has i ranks to go.
  const bundle = scratch('bundle', input);
  yield copy(input.blocks(rank, size), bundle);
  yield copy(bundle.block(0), output.block(rank));

  yield phase('pass on');
  for (let i = 1; i < size; i++) {
    yield sendrecvReplace(right, bundle.blocks(i, size - i), left);
    yield copy(bundle.block(i), output.block(mod(rank - i, size)));
  }
}

export const ringAlltoall: Algorithm = {
  id: 'ring',
  collectives: ['alltoall'],
  title: 'Ring',
  idea: 'A rank sends all its blocks to its right neighbour as one bundle. Each rank on the way takes out its own block and passes on the rest. A block travels p/2 hops on average, but only ever between neighbours.',
  wins: 'A ring of links that carry data one way, where no algorithm does better.',
  paper: {
    authors: 'Grama, Gupta, Karypis and Kumar',
    title: 'Introduction to Parallel Computing, section 4.5',
    year: 2003,
  },
  phases: { 'pass on': 'Every bundle moves one rank further, and loses a block.' },
  cost: {
    formula: '(p−1)(α + nβ/2)',
    terms: ({ p, n }) => [p - 1, ((p - 1) * n) / 2, 0],
  },
  messages: ({ p }) => p * (p - 1),
  // A block that arrives goes into the bundle, and from there to the output.
  writes: ({ p }) => 2 * p * (p - 1),
  program: ring,
};
