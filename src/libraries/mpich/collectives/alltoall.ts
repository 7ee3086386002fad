import {
  bruckAlltoall,
  linearAlltoall,
  pairwiseAlltoall,
  pairwiseXorAlltoall,
} from '../../../algorithms/alltoall/index.ts';
import { swapInRankOrder } from '../../../algorithms/variants/alltoall/in-place.ts';
import {
  sparingExchange,
  xorWherePossible,
} from '../../../algorithms/variants/alltoall/scattered.ts';
import { not } from '../../conditions.ts';
import { entriesFor, skippingEmpty, type Name, type Rule } from '../../library.ts';
import { blockBytes, inPlace, ranks } from '../../quantities.ts';
import { needs } from '../conditions.ts';
import { BRUCK_AT_ONCE } from '../../../algorithms/variants/alltoall/bruck-at-once.ts';

const WHEN_IN_PLACE: Rule = { when: [inPlace], use: 'pairwise_sendrecv_replace' };
const IN_BATCHES: Rule[] = [...needs(not(inPlace)), { with: { maxRequests: 32 } }];

const SWAPS: Name = {
  name: 'pairwise_sendrecv_replace',
  summary:
    'What a call in place runs: each rank swaps blocks with all the others in rank order. It saves memory, but leaves many ranks waiting.',
  textbook: pairwiseAlltoall,
  program: swapInRankOrder,
  rules: [
    {
      when: [not(inPlace)],
      refuse:
        'MPICH’s swaps work in the receive buffer alone. Call in place, or use pairwise.',
    },
  ],
  phases: {
    swap: 'Two ranks swap their blocks for each other, once both have dealt with all earlier ranks.',
  },
  messages: pairwiseAlltoall.messages,
};

const equal: Name[] = [
  {
    name: 'auto',
    summary:
      'Bruck for blocks of up to 256 bytes on more than 8 ranks, the linear exchange up to 32 KiB, and a pairwise exchange for longer ones.',
    rules: [
      WHEN_IN_PLACE,
      // MPICH's table says "below 8" for the other branch, but its search takes that as "at most 8".
      {
        when: [
          [ranks, '>', 8],
          [blockBytes, '<=', 256],
        ],
        use: 'brucks',
      },
      { when: [[blockBytes, '<=', 32_768]], use: 'scattered' },
      { use: 'pairwise' },
    ],
  },
  {
    name: 'brucks',
    summary: 'Bruck’s algorithm with radix 2.',
    textbook: bruckAlltoall,
    rules: needs(not(inPlace)),
  },
  {
    name: 'k_brucks',
    ...BRUCK_AT_ONCE,
    parameters: { radix: 2 },
    rules: needs(not(inPlace)),
  },
  {
    name: 'pairwise',
    summary:
      'The XOR exchange on a power of two of ranks, and the shifted one on any other number.',
    textbook: pairwiseAlltoall,
    program: xorWherePossible,
    phases: pairwiseXorAlltoall.phases,
    rules: needs(not(inPlace)),
    messages: pairwiseAlltoall.messages,
  },
  {
    name: 'scattered',
    summary: 'The linear exchange in batches of 32.',
    textbook: linearAlltoall,
    rules: IN_BATCHES,
  },
  SWAPS,
];

const uneven: Name[] = [
  {
    name: 'auto',
    summary: 'The linear exchange in batches of 32, unless the call is in place.',
    rules: [WHEN_IN_PLACE, { use: 'scattered' }],
  },
  {
    name: 'scattered',
    summary: 'The linear exchange in batches of 32. Empty blocks are not sent.',
    textbook: linearAlltoall,
    program: sparingExchange,
    messages: ({ filledPairs }) => filledPairs,
    pending: ({ p, filledPairs, maxRequests }) =>
      filledPairs === p * (p - 1) ? 2 * p * (Math.min(maxRequests, p) - 1) : 0,
    rules: IN_BATCHES,
  },
  SWAPS,
];

export const entries = [
  ...entriesFor('alltoall', skippingEmpty(equal)),
  ...entriesFor('alltoallv', uneven),
];
