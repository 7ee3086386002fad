import {
  copy,
  phase,
  reduce,
  sendrecv,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { PATARASUK_2009 } from '../papers.ts';
import { mod } from '../shared/arithmetic.ts';

function chunk(chunks: Span, i: number): Span {
  return chunks.block(mod(i, chunks.blockCount));
}

/** `chunks` is the output in a block a rank, none larger than the first. */
export function* ring(call: Call, chunks: Span): Program {
  const { rank, size, input, output, scratch } = call;
  const right = mod(rank + 1, size);
  const left = mod(rank - 1, size);
  const inbox = scratch('incoming', chunk(chunks, 0));
  yield copy(input, output);

  yield phase('reduce-scatter');
  for (let i = 0; i < size - 1; i++) {
    const mine = chunk(chunks, left - i);
    const theirs = inbox.slice(0, mine.count);
    yield sendrecv(right, chunk(chunks, rank - i), left, theirs);
    yield reduce(theirs, mine);
  }

  yield phase('allgather');
  for (let i = 0; i < size - 1; i++) {
    yield sendrecv(right, chunk(chunks, right - i), left, chunk(chunks, rank - i));
  }
}

export const ringAllreduce: Algorithm = {
  id: 'ring',
  collectives: ['allreduce'],
  title: 'Ring',
  idea: 'The vector is cut into a chunk for each rank. Every chunk goes round the ring once, collecting a contribution at each rank, and then once more, finished. No algorithm sends fewer bytes a rank.',
  wins: 'Long vectors, where bandwidth outweighs its 2(p − 1) steps.',
  paper: PATARASUK_2009,
  needsCommutative: true,
  phases: {
    'reduce-scatter':
      'Each chunk picks up one more contribution on its way round the ring.',
    allgather: 'The finished chunks go round again, so that every rank gets all of them.',
  },
  cost: {
    formula: '2(p−1) α + (p−1)/p · n(2β + γ)',
    terms: ({ p, f, n }) => [2 * (p - 1), 2 * f * n, f * n],
    assumes: ['divisible-count'],
  },
  messages: ({ p }) => 2 * p * (p - 1),
  program: (call) => ring(call, call.output.split(call.size)),
};
