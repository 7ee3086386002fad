import {
  copy,
  phase,
  reduce,
  sendrecv,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { mod } from '../shared/arithmetic.ts';

function* circulant(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const chunks = output.split(size);
  const above = (by: number): number => mod(rank + by, size);
  const run = (first: number, length: number): Span =>
    chunks.blocks(above(first), length);
  const inbox = scratch('incoming', output);
  yield copy(input, output);

  // Halve the chunks still held, rounding up.
  const steps = [];
  for (let held = size; held > 1; held = Math.ceil(held / 2))
    steps.push([Math.ceil(held / 2), Math.floor(held / 2)]);

  yield phase('reduce-scatter');
  for (const [skip, length] of steps) {
    const mine = run(0, length);
    const theirs = inbox.slice(0, mine.count);
    yield sendrecv(above(skip), run(skip, length), above(-skip), theirs);
    yield reduce(theirs, mine);
  }

  yield phase('allgather');
  for (const [skip, length] of steps.toReversed())
    yield sendrecv(above(-skip), run(0, length), above(skip), run(skip, length));
}

export const circulantAllreduce: Algorithm = {
  id: 'circulant',
  collectives: ['allreduce'],
  title: 'Circulant',
  idea: 'A rank counts the chunks from its own, round the end of the vector. In each step it sends the upper half of those that it still holds to the rank that owns the first of them, and reduces what it gets into the lower half. Then the steps run backwards. It has Rabenseifner’s cost on any number of ranks, with no extra steps and no idle rank.',
  wins: 'Medium and long vectors, when the rank count is not a power of two.',
  paper: {
    authors: 'Träff',
    title: 'Optimal, Non-pipelined Reduce-scatter and Allreduce Algorithms',
    year: 2024,
  },
  needsCommutative: true,
  phases: {
    'reduce-scatter':
      'Each rank passes the upper half of its chunks up the ring, and reduces those that come from below.',
    allgather:
      'The finished chunks go back the same way, about twice as many in each step.',
  },
  cost: {
    formula: '2⌈lg p⌉ α + (p−1)/p · n(2β + γ)',
    terms: ({ lg, f, n }) => [2 * lg, 2 * f * n, f * n],
    assumes: ['divisible-count'],
  },
  messages: ({ p, lg }) => 2 * p * lg,
  // Each chunk is summed in an order of its own.
  sumRanges: ({ p, n, elementBytes }) => (p - 1) * Math.min(p, n / elementBytes),
  program: circulant,
};
