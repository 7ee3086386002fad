import type { Call } from '../../../algorithms/algorithm.ts';
import {
  binaryReduce,
  binomialReduce,
  chainReduce,
  inOrderBinaryReduce,
  linearReduce,
  pipelineReduce,
  rabenseifnerReduce,
} from '../../../algorithms/reduce/index.ts';
import {
  binaryTree,
  binomialTree,
  chainTree,
  type Tree,
} from '../../../algorithms/shared/trees.ts';
import {
  throttledInOrderReduce,
  throttledReduce,
} from '../../../algorithms/variants/reduce/throttled.ts';
import type { LibraryProgram } from '../../../algorithms/variants/variant.ts';
import { renamed } from '../../bands.ts';
import { not } from '../../conditions.ts';
import { entriesFor, type Name } from '../../library.ts';
import { commutes, powerOfTwoInRanks, ranks, vectorCount } from '../../quantities.ts';
import { REDUCE_DECISION } from '../../shared/tuned/reduce.ts';
import { numbered } from '../shared/numbered.ts';
import { segmented } from '../shared/segments.ts';
import { LARGEST_FANOUT } from '../../shared/tuned/chains.ts';

const UNSEGMENTED = { segmentBytes: 0, maxRequests: 0 };

function throttled(
  buildTree: (call: Call, fanout: number) => Tree,
): ReturnType<typeof segmented> {
  const program: LibraryProgram = (call, parameters) => {
    const tree = buildTree(call, Math.min(parameters.fanout, LARGEST_FANOUT));
    return throttledReduce(call, tree, parameters);
  };
  return segmented(program, UNSEGMENTED);
}

const names: Name[] = [
  {
    name: 'auto',
    summary:
      'Chooses by the operation, the rank count and the vector’s size. It never cuts the vector into segments.',
    rules: renamed(REDUCE_DECISION, { chain: [{ use: 'chain', with: { fanout: 1 } }] }),
  },
  {
    name: 'linear',
    summary: 'The linear reduce, in rank order.',
    textbook: linearReduce,
    skipsEmpty: true,
  },
  {
    name: 'chain',
    summary: 'Up to 32 chains that end at the root.',
    textbook: chainReduce,
    ...throttled(chainTree),
    parameters: { ...UNSEGMENTED, fanout: 4 },
  },
  {
    name: 'pipeline',
    summary:
      'One chain that ends at the root. It overlaps nothing unless a segment size is set.',
    textbook: pipelineReduce,
    ...throttled((call) => chainTree(call, 1)),
    rootClass: () => 0,
  },
  {
    name: 'binary',
    summary: 'The binary tree.',
    textbook: binaryReduce,
    ...throttled(binaryTree),
  },
  {
    name: 'binomial',
    summary: 'The binomial tree.',
    textbook: binomialReduce,
    ...throttled(binomialTree),
  },
  {
    name: 'in-order_binary',
    summary: 'The in-order binary tree, which ends at the last rank.',
    textbook: inOrderBinaryReduce,
    ...segmented(throttledInOrderReduce, UNSEGMENTED),
    // Every root but the last rank gets the result by one more message.
    rootClass: (root, size) => Number(root === size - 1),
  },
  {
    name: 'rabenseifner',
    summary:
      'Recursive halving, then a binomial gather. Short vectors and operations that do not commute go to the linear reduce.',
    textbook: rabenseifnerReduce,
    rules: [
      { when: [[ranks, '<', 2]], use: 'linear' },
      { when: [[vectorCount, '<', powerOfTwoInRanks]], use: 'linear' },
      { when: [not(commutes)], use: 'linear' },
    ],
  },
];

export const entries = entriesFor('reduce', numbered(names));
