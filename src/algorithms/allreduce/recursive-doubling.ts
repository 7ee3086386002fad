import {
  copy,
  phase,
  reduce,
  sendrecv,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { THAKUR_2005 } from '../papers.ts';
import { doublingMessages, FOLD_PHASES, folded, surplus } from '../shared/fold.ts';

function* doubling({ rank, size, output: mine }: Call, theirs: Span): Program {
  for (let d = 1; d < size; d *= 2) {
    yield phase(`distance ${d}`);
    const partner = rank ^ d;
    yield sendrecv(partner, mine, partner, theirs);
    // The lower ranks' share goes on the left.
    if (partner < rank) yield reduce(theirs, mine);
    else yield reduce(mine, theirs, mine);
  }
}

function* recursiveDoubling(call: Call): Program {
  const { input, output, scratch } = call;
  const theirs = scratch('incoming', output);
  yield copy(input, output);
  yield* folded(call, theirs, (part) => doubling(part, theirs));
}

export const recursiveDoublingAllreduce: Algorithm = {
  id: 'recursive-doubling',
  collectives: ['allreduce'],
  title: 'Recursive doubling',
  idea: 'Ranks swap whole vectors with partners 1, 2, 4, … away and combine them, so the ranks that a vector covers double in every step. Ranks beyond a power of two first fold into a neighbour, which costs two more steps.',
  wins: 'Short vectors: it takes the fewest steps.',
  paper: THAKUR_2005,
  phases: {
    ...FOLD_PHASES,
    distance:
      'Partners swap and combine their vectors, which then cover twice as many ranks.',
  },
  cost: {
    formula: 'lg p · (α + nβ + nγ)',
    terms: ({ lg, n }) => [lg, lg * n, lg * n],
    assumes: ['power-of-two'],
  },
  messages: ({ p }) => doublingMessages(p) + 2 * surplus(p),
  program: recursiveDoubling,
};
