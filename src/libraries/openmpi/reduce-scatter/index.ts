import { butterflyReduceScatter } from '../../../algorithms/reduce-scatter/index.ts';
import { DOUBLING } from '../../../algorithms/variants/reduce-scatter/doubling.ts';
import {
  blockButterfly,
  MIRRORED_DEMANDS,
} from '../../../algorithms/variants/reduce-scatter/mirrored.ts';
import {
  RECEIVE_AHEAD_RING,
  SPARING_HALVING,
} from '../../../algorithms/variants/reduce-scatter/receive-ahead.ts';
import {
  basicLinear,
  THROUGH_ROOT_PHASES,
  throughRoot,
} from '../../../algorithms/variants/reduce-scatter/through-root.ts';
import { not, type Condition } from '../../conditions.ts';
import { alias, entriesFor, type Entry, type Name } from '../../library.ts';
import { allBlocksCount, commutes } from '../../quantities.ts';
import { REDUCE_SCATTER_DECISION } from '../../shared/tuned/reduce-scatter.ts';
import { numbered } from '../shared/numbered.ts';
import { BLOCK_DECISION } from './block-decision.ts';
import { INT_MAX } from '../../../algorithms/variants/shared/c-int.ts';

const pastAnInt: Condition = [allBlocksCount, '>', INT_MAX];

const uneven: Name[] = [
  {
    name: 'auto',
    summary: 'Chooses by the operation, the rank count and the total size of all blocks.',
    rules: REDUCE_SCATTER_DECISION,
  },
  {
    name: 'non-overlapping',
    summary: 'A reduce to rank 0, then a scatterv.',
    program: throughRoot('scatterv'),
    phases: THROUGH_ROOT_PHASES,
  },
  {
    name: 'recursive_halving',
    ...SPARING_HALVING,
    summary:
      'Recursive halving without empty messages. It runs even if the operation does not commute.',
  },
  {
    name: 'ring',
    summary:
      'The ring, with each receive posted a step ahead. It runs even if the operation does not commute.',
    ...RECEIVE_AHEAD_RING,
  },
  alias('butterfly', butterflyReduceScatter, 'The butterfly, which keeps rank order.'),
];

const equal: Name[] = [
  {
    name: 'auto',
    summary: 'Chooses by the operation, the rank count and the size of one block.',
    rules: BLOCK_DECISION,
  },
  {
    name: 'basic_linear',
    summary: 'A reduce to rank 0, then a scatter.',
    program: basicLinear,
    messages: ({ p, n, elementBytes }) =>
      n / elementBytes > INT_MAX ? (p + 1) * (p - 1) : 0,
    phases: THROUGH_ROOT_PHASES,
    rules: [
      {
        when: [pastAnInt],
        note: 'The count does not fit an int, so each block is reduced and sent by itself.',
      },
    ],
  },
  {
    name: 'recursive_doubling',
    ...DOUBLING,
    rules: [{ when: [pastAnInt], use: 'basic_linear' }],
  },
  {
    name: 'recursive_halving',
    ...SPARING_HALVING,
    summary:
      'Recursive halving. An operation that does not commute goes to basic_linear.',
    rules: [{ when: [not(commutes)], use: 'basic_linear' }],
  },
  {
    name: 'butterfly',
    summary:
      'The butterfly. On a power of two of ranks it first puts the blocks in bit-reversed order, which saves the last exchange.',
    textbook: butterflyReduceScatter,
    program: blockButterfly,
    ...MIRRORED_DEMANDS,
  },
];

export const entries: Entry[] = [
  ...entriesFor('reduce_scatter', numbered(uneven, { skipsEmpty: true })),
  ...entriesFor('reduce_scatter_block', numbered(equal, { skipsEmpty: true })),
];
