import { hierarchicalBcast } from '../../../algorithms/bcast/index.ts';
import { TREE_BCAST } from '../../../algorithms/bcast/tree-bcast.ts';
import { isPowerOfTwo } from '../../../algorithms/shared/arithmetic.ts';
import { not, type Property, type Quantity } from '../../conditions.ts';
import type { Name, Rule } from '../../library.ts';
import {
  binomialsByNode,
  FROM_ZERO_PHASES,
  heapsByNode,
  linesByNode,
  streamedMessages,
} from '../../../algorithms/variants/bcast/from-zero.ts';
import { equalNodes } from '../../quantities.ts';

const nodes: Quantity = {
  label: 'the number of nodes',
  of: ({ size, ranksPerNode }) => Math.ceil(size / ranksPerNode),
};
const nodeRanks: Quantity = {
  label: 'the number of ranks on a node',
  of: ({ ranksPerNode }) => ranksPerNode,
};

const treesOverflow: Property = {
  yes: 'a node’s binomial tree reaches into the next node',
  no: 'each node’s binomial tree stays within the node',
  holds: ({ size, ranksPerNode }) => size > ranksPerNode && !isPowerOfTwo(ranksPerNode),
};

const UNEQUAL_NODES: Rule = { when: [not(equalNodes)], use: 'mpich' };

const NODE_AWARE = {
  textbook: hierarchicalBcast,
  phases: { ...TREE_BCAST.phases, ...FROM_ZERO_PHASES },
} satisfies Partial<Name>;

export const nodeAwareEntries: Name[] = [
  {
    ...NODE_AWARE,
    name: 'SMP_binomial',
    summary: 'From rank 0, a binomial tree over the nodes and another within each node.',
    program: binomialsByNode,
    rules: [
      UNEQUAL_NODES,
      {
        when: [treesOverflow],
        note: 'SimGrid sends needless copies to the next node and never receives them, so it deadlocks from 64 KiB up. Here they are received and dropped.',
      },
    ],
  },
  {
    ...NODE_AWARE,
    name: 'SMP_binary',
    summary:
      'From rank 0, a binary tree over the nodes and another within each node, in segments of 8 KiB.',
    program: heapsByNode,
    rules: [UNEQUAL_NODES],
    messages: streamedMessages,
  },
  {
    ...NODE_AWARE,
    name: 'SMP_linear',
    summary:
      'From rank 0, a pipeline over the nodes and another within each node, in segments of 8 KiB.',
    program: linesByNode,
    rules: [
      UNEQUAL_NODES,
      { when: [[nodes, '=', 1]], use: 'default' },
      {
        when: [[nodeRanks, '=', 1]],
        note: 'SimGrid has every rank send a needless copy to the next one, where it spoils the next bcast. Here the copies are received and dropped.',
      },
    ],
    messages: streamedMessages,
  },
];
