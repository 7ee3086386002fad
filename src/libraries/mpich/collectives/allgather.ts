import {
  bruckAllgather,
  kBruckAllgather,
  recursiveDoublingAllgather,
  recursiveExchangeAllgather,
  ringAllgather,
} from '../../../algorithms/allgather/index.ts';
import { PIECEWISE_RING } from '../../../algorithms/variants/allgather/piecewise-ring.ts';
import {
  farthestFirstExchange,
  nearestFirstExchange,
} from '../../../algorithms/variants/allgather/radix.ts';
import { alias, entriesFor, skippingEmpty, type Name } from '../../library.ts';
import { allBlocksBytes, powerOfTwo } from '../../quantities.ts';
import { needs } from '../conditions.ts';
import { exchangeMessages, exchangePending } from '../../../algorithms/shared/radix.ts';

const AUTO: Name = {
  name: 'auto',
  summary:
    'Recursive doubling below 512 KiB in all on a power of two of ranks, Bruck below 80 KiB on any other number, and otherwise the ring.',
  rules: [
    { when: [powerOfTwo, [allBlocksBytes, '<', 524_288]], use: 'recursive_doubling' },
    { when: [[allBlocksBytes, '<', 81_920]], use: 'brucks' },
    { use: 'ring' },
  ],
};

const BRUCKS = alias(
  'brucks',
  bruckAllgather,
  'Bruck’s algorithm. MPICH collects the blocks in a scratch buffer and rotates them into place at the end; the messages are the same.',
);

const DOUBLING_BLOCKS: Name = {
  name: 'recursive_doubling',
  summary: 'Recursive doubling, on a power of two of ranks.',
  textbook: recursiveDoublingAllgather,
  rules: needs(powerOfTwo),
};

const EXCHANGE = {
  textbook: recursiveExchangeAllgather,
  parameters: { radix: 2 },
  messages: exchangeMessages,
  pending: exchangePending,
};

const equal: Name[] = [
  AUTO,
  BRUCKS,
  {
    name: 'k_brucks',
    summary: 'Bruck’s algorithm with a radix.',
    textbook: kBruckAllgather,
    parameters: { radix: 2 },
  },
  DOUBLING_BLOCKS,
  alias('ring', ringAllgather, 'The ring, a whole block at a time.'),
  {
    ...EXCHANGE,
    name: 'recexch_doubling',
    summary:
      'Recursive exchange, with each rank sending to the lowest of its group first.',
    program: nearestFirstExchange,
  },
  {
    ...EXCHANGE,
    name: 'recexch_halving',
    summary:
      'Recursive exchange with the farthest partners first. An opening swap puts the blocks where every later message is one run of them.',
    program: farthestFirstExchange,
    // With several digits, the ranks leave the mirror step at different times.
    pending: (sizes) => (sizes.radix ** 2 > sizes.p ? exchangePending(sizes) : 0),
    phases: {
      mirror:
        'Each rank swaps blocks with the rank whose number has the same digits in reverse order.',
      distance:
        'Each rank swaps all that it holds with its group. The distance is between mirrored numbers, so the farthest ranks meet first.',
    },
  },
];

const uneven: Name[] = [
  AUTO,
  BRUCKS,
  DOUBLING_BLOCKS,
  {
    name: 'ring',
    summary: 'The ring, in pieces of 32 KiB. Empty blocks are not sent.',
    ...PIECEWISE_RING,
    rules: [{ with: { segmentBytes: 32_768 } }],
    messages: ({ p, s, filled }) => (p - 1) * Math.max(s, filled),
  },
];

export const entries = [
  ...entriesFor('allgather', skippingEmpty(equal)),
  ...entriesFor('allgatherv', skippingEmpty(uneven)),
];
