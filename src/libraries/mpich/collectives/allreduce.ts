import {
  hierarchicalAllreduce,
  rabenseifnerAllreduce,
  recursiveDoublingAllreduce,
  recursiveMultiplyingAllreduce,
  reduceBcastAllreduce,
  ringAllreduce,
} from '../../../algorithms/allreduce/index.ts';
import { FOLD_PHASES } from '../../../algorithms/shared/fold.ts';
import {
  exchangeMessages,
  exchangePending,
  floorPower,
  UNFOLD_PHASES,
} from '../../../algorithms/shared/radix.ts';
import {
  emptyAllreduce,
  layeredAllreduce,
} from '../../../algorithms/variants/allreduce/layers.ts';
import { rabInEvenPieces } from '../../../algorithms/variants/allreduce/rabenseifner.ts';
import {
  lowestFirstMultiplying,
  multiplyingOnFirstRanks,
  RADIX_RABENSEIFNER_DEMANDS,
  radixRabenseifner,
} from '../../../algorithms/variants/allreduce/radix.ts';
import { REDUCE_THEN_BCAST_PHASES } from '../../../algorithms/variants/allreduce/reduce-then-bcast.ts';
import {
  ringThenSegments,
  ringThenSegmentsMessages,
} from '../../../algorithms/variants/allreduce/rings.ts';
import { upAndDownTree } from '../../../algorithms/variants/allreduce/tree.ts';
import { alias, entriesFor } from '../../library.ts';
import {
  commutes,
  oneNode,
  powerOfTwoInRanks,
  vectorBytes,
  vectorCount,
} from '../../quantities.ts';
import { enoughToHalve, needs, predefined, sharedNodes } from '../conditions.ts';
import { composition } from '../layers.ts';
import { not } from '../../conditions.ts';

const parameters = { radix: 2 };

export const entries = entriesFor('allreduce', [
  {
    name: 'auto',
    summary:
      'Recursive doubling up to 8 bytes, for fewer elements than it takes to halve, and for operations of the user’s own; otherwise Rabenseifner’s algorithm. On several shared nodes, it goes by node if the operation commutes.',
    program: emptyAllreduce,
    phases: {
      'up the tree': 'A rank sends its parent an empty message, once its children have.',
    },
    rules: [
      {
        when: [[vectorBytes, '=', 0], commutes],
        note: 'There is nothing to move. Only if all ranks share one node do empty messages go up a tree.',
      },
      { when: [sharedNodes, not(oneNode), commutes], use: 'composition_alpha' },
      {
        when: [[vectorBytes, '>', 8], predefined, [vectorCount, '>=', powerOfTwoInRanks]],
        use: 'reduce_scatter_allgather',
      },
      { use: 'recursive_doubling' },
    ],
  },
  alias('recursive_doubling', recursiveDoublingAllreduce, 'Recursive doubling.'),
  {
    name: 'recursive_multiplying',
    summary:
      'Recursive multiplying, but the last ranks fold onto the first, and each rank sends to the lowest of its group first.',
    textbook: recursiveMultiplyingAllreduce,
    program: multiplyingOnFirstRanks,
    parameters,
    rules: needs(commutes),
    messages: (sizes) => (sizes.radix > sizes.p ? 0 : exchangeMessages(sizes)),
    pending: ({ p, radix }) =>
      radix > p ? 0 : 2 * (radix - 1) * Math.max(0, 2 * floorPower(p, radix) - p),
  },
  {
    name: 'recexch',
    summary:
      'Recursive exchange of whole vectors. It is recursive multiplying, with each rank sending to the lowest of its group first.',
    textbook: recursiveMultiplyingAllreduce,
    program: lowestFirstMultiplying,
    parameters,
    messages: exchangeMessages,
    pending: exchangePending,
  },
  {
    name: 'reduce_scatter_allgather',
    summary:
      'Rabenseifner’s algorithm, but whole vectors fold, and the first pieces take the spare elements.',
    textbook: rabenseifnerAllreduce,
    program: rabInEvenPieces,
    phases: FOLD_PHASES,
    rules: needs(predefined, enoughToHalve),
  },
  {
    name: 'k_reduce_scatter_allgather',
    summary:
      'Rabenseifner’s algorithm with a radix r: groups of r ranks cut what they hold into r parts. The last piece takes the spare elements.',
    textbook: rabenseifnerAllreduce,
    program: radixRabenseifner,
    parameters,
    phases: {
      fold: recursiveMultiplyingAllreduce.phases.fold,
      'reduce-scatter':
        'Each rank keeps one part of what it holds, and swaps the other parts with the ranks of its group, one at a time.',
      allgather:
        'Each rank swaps the finished pieces that it has with all the others in its group.',
      ...UNFOLD_PHASES,
    },
    rules: needs(commutes),
    ...RADIX_RABENSEIFNER_DEMANDS,
  },
  {
    name: 'ring',
    summary:
      'The ring on chunks that are rounded up. The finished ones go round in pieces of 32 KiB, and empty ones not at all.',
    textbook: ringAllreduce,
    program: ringThenSegments,
    rules: [...needs(commutes), { with: { segmentBytes: 32_768 } }],
    messages: ringThenSegmentsMessages,
  },
  {
    name: 'tree',
    summary: 'Up a k-nomial tree to rank 0, and down again. It keeps rank order.',
    textbook: reduceBcastAllreduce,
    program: upAndDownTree,
    parameters,
    skipsEmpty: true,
    phases: REDUCE_THEN_BCAST_PHASES,
  },
  composition('alpha', [commutes], {
    summary:
      'The selected reduce within each node, the selected allreduce among the nodes’ leaders, and the selected bcast within each node.',
    textbook: hierarchicalAllreduce,
    program: layeredAllreduce,
  }),
]);
