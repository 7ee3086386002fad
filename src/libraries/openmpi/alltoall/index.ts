import {
  bruckAlltoall,
  linearAlltoall,
  pairwiseAlltoall,
} from '../../../algorithms/alltoall/index.ts';
import { swapBothWays } from '../../../algorithms/variants/alltoall/in-place.ts';
import { linearSync } from '../../../algorithms/variants/alltoall/linear-sync.ts';
import { RANK_ORDER } from '../../../algorithms/variants/alltoall/rank-order.ts';
import { not } from '../../conditions.ts';
import {
  alias,
  entriesFor,
  skippingEmpty,
  type Entry,
  type Name,
  type Rule,
} from '../../library.ts';
import { inPlace, ranks } from '../../quantities.ts';
import { ALLTOALL_DECISION } from '../../shared/tuned/alltoall.ts';
import { alltoallvDecision } from '../../shared/tuned/alltoallv.ts';
import { numbered } from '../shared/numbered.ts';

const WHEN_IN_PLACE: Rule = { when: [inPlace], use: 'basic_inplace' };

const IN_PLACE: Name = {
  name: 'basic_inplace',
  summary:
    'What every call in place runs, whatever is forced. A rank swaps blocks with the two ranks at each distance, through one spare block, and skips empty ones.',
  textbook: pairwiseAlltoall,
  program: swapBothWays,
  rules: [
    {
      when: [not(inPlace)],
      refuse:
        'Open MPI runs this only for a call in place, and no flag forces it. Call in place, or use openmpi:pairwise.',
    },
  ],
  messages: ({ filledPairs }) => filledPairs,
  phases: {
    distance:
      'Each rank saves its block for the rank this far above, then swaps blocks with that rank and the one as far below.',
  },
};

const equal: Name[] = [
  {
    name: 'auto',
    summary: 'Chooses by bands of rank count and block size.',
    rules: ALLTOALL_DECISION,
  },
  alias('linear', linearAlltoall, 'All receives and sends at once.'),
  alias(
    'pairwise',
    pairwiseAlltoall,
    'The shifted pairwise exchange, on a power of two as well.',
  ),
  alias('modified_bruck', bruckAlltoall, 'Bruck’s algorithm with radix 2.'),
  {
    name: 'linear_sync',
    summary:
      'The linear exchange with a cap on open receives and on open sends; each one that ends makes room for the next. By default there is no cap.',
    textbook: linearAlltoall,
    program: linearSync,
    messages: linearAlltoall.messages,
    pending: ({ p, maxRequests }) => 2 * p * Math.min(maxRequests || p, p - 1),
    parameters: { maxRequests: 0 },
  },
  {
    name: 'two_proc',
    summary: 'One swap between two ranks.',
    textbook: pairwiseAlltoall,
    rules: [
      {
        when: [[ranks, '>', 2]],
        refuse:
          'Open MPI’s two_proc fails on more than 2 ranks, as an unsupported operation. Use 2 ranks, or openmpi:pairwise.',
      },
    ],
  },
];

const uneven: Name[] = [
  {
    name: 'auto',
    summary: 'The linear or the pairwise exchange, by the rank count alone.',
    rules: alltoallvDecision('basic_linear', 'pairwise'),
  },
  { name: 'basic_linear', ...RANK_ORDER },
  alias(
    'pairwise',
    pairwiseAlltoall,
    'The shifted pairwise exchange, empty messages included.',
  ),
];

/** Every algorithm of alltoall and alltoallv begins with the test for a call in place. */
function withInPlace(collective: 'alltoall' | 'alltoallv', names: Name[]): Entry[] {
  const tested = numbered(names).map((name) => ({
    ...name,
    rules: [WHEN_IN_PLACE, ...(name.rules ?? [])],
  }));
  return entriesFor(collective, [...tested, IN_PLACE]);
}

export const entries = [
  ...withInPlace('alltoall', skippingEmpty(equal)),
  ...withInPlace('alltoallv', uneven),
];
