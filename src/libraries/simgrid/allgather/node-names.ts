import type { Sizes } from '../../../algorithms/algorithm.ts';
import {
  gatherBcastAllgather,
  mesh2dAllgather,
  ringAllgather,
} from '../../../algorithms/allgather/index.ts';
import {
  coresPerNode,
  parallelRings,
  ringAndChains,
  smpSimple,
  twoLevel,
} from '../../../algorithms/variants/allgather/by-node.ts';
import type { Quantity } from '../../conditions.ts';
import type { Name, Rule } from '../../library.ts';
import { equalNodes, ranks } from '../../quantities.ts';
import { not } from '../../conditions.ts';

const cores: Quantity = { label: 'the ranks on a node', of: coresPerNode };

const heldRequests: Quantity = {
  label: 'the longest list of requests that a rank keeps',
  of: (call) => {
    const nodes = call.size / coresPerNode(call);
    return Math.max(nodes - 1, call.size - nodes);
  },
};

const RANKS_AS_NODES: Rule = {
  when: [not(equalNodes)],
  note: 'SimGrid then takes every rank for a node of its own.',
};

const phases = {
  'within nodes': 'The ranks of each node send their blocks straight to each other.',
  'between nodes': 'The first ranks of the nodes exchange their nodes’ blocks.',
  'hand out': 'The first rank of each node gives the whole vector to the others there.',
};

/** The exchange within the nodes, and then a message for every other node from each of `senders`. */
function acrossNodes(senders: 'leaders' | 'all'): (sizes: Sizes) => number {
  return ({ p, ranksPerNode }) => {
    const size = coresPerNode({ size: p, ranksPerNode });
    const nodes = p / size;
    return p * (size - 1) + (senders === 'all' ? p : nodes) * (nodes - 1);
  };
}

/** The leaders post a receive for every other node at once. */
function leadersPending({ p, ranksPerNode }: Sizes): number {
  const nodes = p / coresPerNode({ size: p, ranksPerNode });
  return nodes * (nodes - 1);
}

export const nodeEntries: Name[] = [
  {
    name: 'smp_simple',
    summary:
      'A direct exchange within each node, then among the nodes’ first ranks, which hand the whole vector out.',
    textbook: mesh2dAllgather,
    program: smpSimple,
    rules: [RANKS_AS_NODES],
    phases,
    messages: acrossNodes('leaders'),
    pending: (sizes) => 2 * leadersPending(sizes),
  },
  {
    name: 'SMP_NTS',
    summary:
      'A direct exchange within each node, then a ring of the nodes’ first ranks. What arrives goes down a chain through the node.',
    textbook: ringAllgather,
    program: ringAndChains,
    rules: [RANKS_AS_NODES, { when: [[ranks, '<=', cores]], use: 'default' }],
    phases: {
      ...phases,
      'ring and chains':
        'Each node’s blocks go round the ring of first ranks, and from rank to rank through every node.',
    },
    messages: acrossNodes('all'),
    pending: leadersPending,
  },
  {
    name: 'loosely_lr',
    summary:
      'One ring across the nodes for each place on a node. A rank shares every block that it gets with its own node.',
    textbook: ringAllgather,
    program: parallelRings,
    rules: [
      {
        when: [[heldRequests, '>', 128]],
        note: 'SimGrid has room for 128 requests, and writes past it here. The algorithm runs as if there were enough.',
      },
      RANKS_AS_NODES,
    ],
    phases: {
      'parallel rings':
        'A rank passes its newest block to the same place on the next node, and to every rank of its own node.',
    },
    messages: ringAllgather.messages,
  },
  {
    name: 'mvapich2_smp',
    summary:
      'The selected gather within each node, simgrid:mpich among the nodes’ first ranks, and the selected bcast within each node.',
    textbook: gatherBcastAllgather,
    program: twoLevel,
    rules: [
      {
        when: [not(equalNodes)],
        refuse:
          'SimGrid’s mvapich2_smp aborts unless all nodes are equally full. Use a rank count that is a multiple of the ranks on a node.',
      },
    ],
    phases: { ...phases, gather: 'The blocks of each node collect at its first rank.' },
  },
];
