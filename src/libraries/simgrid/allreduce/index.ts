import {
  rabenseifnerAllreduce,
  recursiveDoublingAllreduce,
  ringAllreduce,
} from '../../../algorithms/allreduce/index.ts';
import { FOLD_PHASES } from '../../../algorithms/shared/fold.ts';
import {
  alltoallThenAllgather,
  halveThenAllgather,
  rabWithWholeFold,
} from '../../../algorithms/variants/allreduce/rabenseifner.ts';
import { reduceThenBcast } from '../../../algorithms/variants/allreduce/reduce-then-bcast.ts';
import { logicalRing } from '../../../algorithms/variants/allreduce/rings.ts';
import { ROUNDED_LAPS } from '../../../algorithms/variants/allreduce/rounded-laps.ts';
import { renamed } from '../../bands.ts';
import { not, type Condition, type Quantity } from '../../conditions.ts';
import { alias, entriesFor } from '../../library.ts';
import {
  commutes,
  powerOfTwo,
  powerOfTwoInRanks,
  ranks,
  vectorBytes,
  vectorCount,
} from '../../quantities.ts';
import { ALLREDUCE_DECISION } from '../../shared/tuned/allreduce.ts';
import { wholeGroup } from '../shared/node-level.ts';
import { RAB_RULES } from '../shared/rab.ts';
import { smpEntries } from './smp-names.ts';

const SEGMENT_BYTES = 2 ** 20;
const GATHER_PIECES = 'The selected allgather collects the finished pieces.';

/** When MPICH, and SimGrid after it, prefer Rabenseifner's allreduce to recursive doubling. */
const LONG_ALLREDUCE: Condition[] = [
  [vectorBytes, '>', 2048],
  commutes,
  [vectorCount, '>=', powerOfTwoInRanks],
];

const segmentForEachRank: Quantity = {
  label: '1 MiB for each rank',
  unit: 'byte',
  of: ({ size }) => size * SEGMENT_BYTES,
};

export const entries = entriesFor('allreduce', [
  {
    name: 'default',
    summary: 'SimGrid’s default reduce to rank 0, then its default bcast.',
    ...reduceThenBcast('default'),
  },
  {
    name: 'mpich',
    summary:
      'The two-level algorithm at every size, unless the operation does not commute. MPICH’s rule on size applies only within each node.',
    rules: [
      { when: [wholeGroup, commutes], use: 'mvapich2_two_level' },
      { when: LONG_ALLREDUCE, use: 'rab_rdb' },
      { use: 'rdb' },
    ],
  },
  {
    name: 'ompi',
    summary:
      'Open MPI’s bands of rank count and size, leading to SimGrid’s nearest algorithms.',
    rules: renamed(ALLREDUCE_DECISION, {
      basic_linear: 'redbcast',
      nonoverlapping: 'redbcast',
      recursive_doubling: 'rdb',
      ring: 'lr',
      segmented_ring: 'ompi_ring_segmented',
      rabenseifner: 'rab_rdb',
    }),
  },
  {
    name: 'redbcast',
    summary: 'The selected reduce to rank 0, then the selected bcast.',
    ...reduceThenBcast(),
  },
  alias('rdb', recursiveDoublingAllreduce, 'Recursive doubling.'),
  {
    name: 'lr',
    summary:
      'The ring on equal chunks. The elements that are left over go to a second allreduce.',
    textbook: ringAllreduce,
    program: logicalRing,
    rules: [{ when: [[vectorCount, '<', ranks]], use: 'redbcast' }],
    phases: {
      remainder:
        'The elements that did not fill equal chunks get an allreduce of their own.',
    },
    messages: ringAllreduce.messages,
  },
  {
    name: 'ompi_ring_segmented',
    summary: 'The segmented ring, in segments of about 1 MiB.',
    ...ROUNDED_LAPS,
    rules: [
      { when: [[vectorBytes, '<', segmentForEachRank]], use: 'lr' },
      { with: { segmentBytes: SEGMENT_BYTES } },
    ],
  },
  {
    name: 'rab',
    summary: 'Rabenseifner’s own code.',
    textbook: rabenseifnerAllreduce,
    rules: RAB_RULES,
  },
  {
    name: 'rab_rdb',
    summary:
      'Rabenseifner’s algorithm, but whole vectors fold, and the last piece takes the remainder.',
    textbook: rabenseifnerAllreduce,
    program: rabWithWholeFold,
    phases: FOLD_PHASES,
  },
  {
    name: 'rab1',
    summary:
      'Recursive halving, farthest partner first, then the selected allgather. The vector is padded to equal pieces.',
    textbook: rabenseifnerAllreduce,
    program: halveThenAllgather,
    rules: [
      {
        when: [not(powerOfTwo)],
        refuse:
          'SimGrid’s rab1 aborts unless the rank count is a power of two. Choose such a count, or simgrid:rab_rdb.',
      },
    ],
    phases: { allgather: GATHER_PIECES },
  },
  {
    name: 'rab2',
    summary:
      'The selected alltoall, a local reduction, then the selected allgather. The vector is padded to equal pieces.',
    program: alltoallThenAllgather,
    phases: {
      alltoall: 'Each rank gets its own piece of every vector, and reduces them.',
      allgather: GATHER_PIECES,
    },
  },
  {
    name: 'mvapich2_rs',
    summary:
      'Runs rab_rdb, or recursive doubling if there are too few elements to halve.',
    rules: [
      { when: [[vectorCount, '>=', powerOfTwoInRanks]], use: 'rab_rdb' },
      { use: 'rdb' },
    ],
    skipsEmpty: true,
  },
  ...smpEntries,
]);
