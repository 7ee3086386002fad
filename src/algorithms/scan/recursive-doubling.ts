import { copy, phase, reduce, sendrecv, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { doublingMessages } from '../shared/fold.ts';

function* doubling(call: Call, inclusive: boolean): Program {
  const { rank, size, input, output, scratch } = call;
  const total = scratch('group total', input);
  const theirs = scratch('incoming', input);
  yield copy(input, total);
  if (inclusive) yield copy(input, output);
  let started = inclusive;

  for (let d = 1; d < size; d *= 2) {
    const partner = rank ^ d;
    if (partner >= size) continue;
    yield phase(`distance ${d}`);
    yield sendrecv(partner, total, partner, theirs);
    if (partner > rank) yield reduce(total, theirs, total);
    else {
      // Only lower ranks belong in the result.
      if (started) yield reduce(theirs, output);
      else yield copy(theirs, output);
      started = true;
      yield reduce(theirs, total);
    }
  }
}

const RECURSIVE_DOUBLING = {
  id: 'recursive-doubling',
  title: 'Recursive doubling',
  wins: 'More than a handful of ranks: it takes lg p steps instead of p − 1.',
  phases: {
    distance:
      'Partners swap and combine the totals of their groups. The higher one also adds what it got to its result.',
  },
  messages: ({ p }) => doublingMessages(p),
} satisfies Partial<Algorithm>;

export const recursiveDoublingScan: Algorithm = {
  ...RECURSIVE_DOUBLING,
  collectives: ['scan'],
  idea: 'Beside its result, a rank keeps the total of its group, which doubles in every step as partners 1, 2, 4, … apart swap totals. A total that comes from lower ranks also goes into the result. A rank whose partner does not exist skips the step.',
  cost: {
    formula: 'lg p · (α + nβ + 2nγ)',
    terms: ({ lg, n }) => [lg, lg * n, 2 * lg * n],
    assumes: ['power-of-two'],
  },
  program: (call) => doubling(call, true),
};

export const recursiveDoublingExscan: Algorithm = {
  ...RECURSIVE_DOUBLING,
  collectives: ['exscan'],
  idea: 'A rank keeps the total of its group, which doubles in every step as partners 1, 2, 4, … apart swap totals. Its result starts empty, and takes only the totals that come from lower ranks. Rank 0 gets none.',
  cost: {
    formula: 'lg p · (α + nβ) + (2 lg p − 1) nγ',
    terms: ({ lg, n }) => [lg, lg * n, Math.max(0, 2 * lg - 1) * n],
    assumes: ['power-of-two'],
  },
  program: (call) => doubling(call, false),
};
