import {
  binaryReduce,
  binomialReduce,
  chainReduce,
  inOrderBinaryReduce,
  linearReduce,
  pipelineReduce,
  rabenseifnerReduce,
} from '../../../algorithms/reduce/index.ts';
import { flatReduce } from '../../../algorithms/variants/reduce/flat.ts';
import { knomialReduce } from '../../../algorithms/variants/reduce/k-nomial.ts';
import { ORDERED_BINOMIAL } from '../../../algorithms/variants/reduce/ordered-binomial.ts';
import {
  SCATTER_GATHER_PHASES,
  scatterGather,
} from '../../../algorithms/variants/reduce/scatter-gather.ts';
import {
  TWO_LEVEL_REDUCE_PHASES,
  twoLevelReduce,
} from '../../../algorithms/variants/reduce/two-level.ts';
import {
  NTSL_PHASES,
  wholeSegmentPipeline,
} from '../../../algorithms/variants/reduce/whole-segments.ts';
import { renamed } from '../../bands.ts';
import { not, type Condition, type Quantity } from '../../conditions.ts';
import { alias, entriesFor } from '../../library.ts';
import {
  commutes,
  oneNode,
  powerOfTwo,
  ranks,
  vectorBytes,
  vectorCount,
} from '../../quantities.ts';
import { REDUCE_DECISION } from '../../shared/tuned/reduce.ts';
import { rabReduce } from '../shared/rab.ts';
import { LARGEST_FANOUT } from '../../shared/tuned/chains.ts';

const halfTheRanks: Quantity = {
  label: 'half the rank count',
  of: ({ size }) => Math.max(1, Math.min(LARGEST_FANOUT, Math.floor(size / 2))),
};

/** SimGrid draws its boundaries as straight lines in the plane of size and rank count. */
function ranksAbove(perKibibyte: number, base: number): Condition {
  return [
    ranks,
    '>',
    {
      label: `${perKibibyte} for each KiB of the vector, plus ${base}`,
      of: ({ input }) => (perKibibyte / 1024) * input.bytes + base,
    },
  ];
}

export const entries = entriesFor('reduce', [
  {
    name: 'default',
    summary: 'Every rank sends to the root, which receives them all at once.',
    textbook: linearReduce,
    program: flatReduce,
    rules: [{ when: [not(commutes)], use: 'ompi_basic_linear' }],
  },
  {
    name: 'mpich',
    summary:
      'The two-level algorithm at every size, unless the operation does not commute.',
    rules: [{ when: [commutes], use: 'mvapich2_two_level' }, { use: 'binomial' }],
  },
  {
    name: 'ompi',
    summary:
      'Open MPI’s rules, by the operation, the rank count and the vector’s size, with the linear reduce in place of Rabenseifner’s.',
    rules: renamed(REDUCE_DECISION, {
      linear: 'ompi_basic_linear',
      chain: 'ompi_chain',
      pipeline: 'ompi_pipeline',
      binary: 'ompi_binary',
      binomial: 'ompi_binomial',
      'in-order_binary': 'ompi_in_order_binary',
      rabenseifner: 'ompi_basic_linear',
    }),
  },
  {
    name: 'binomial',
    summary:
      'The binomial tree, in one piece. For an operation that does not commute it ends at rank 0, which hands the result to the root.',
    ...ORDERED_BINOMIAL,
  },
  alias('flat_tree', linearReduce, 'The linear reduce, in rank order.'),
  {
    name: 'NTSL',
    summary:
      'The pipeline, in segments of 8 KiB. What does not fill a last segment goes straight to the root.',
    textbook: pipelineReduce,
    program: wholeSegmentPipeline,
    phases: NTSL_PHASES,
    rules: [{ with: { segmentBytes: 8192 } }],
    messages: ({ p, s }) => (p - 1) * s,
  },
  {
    name: 'scatter_gather',
    summary:
      'Rabenseifner’s algorithm, with the spare elements in the last piece. It pads a vector of fewer elements than ranks.',
    textbook: rabenseifnerReduce,
    program: scatterGather,
    phases: SCATTER_GATHER_PHASES,
    rules: [
      {
        when: [[vectorCount, '<', ranks], [vectorCount, '>', 0], not(powerOfTwo)],
        note: 'SimGrid aborts here, because it receives the padded vector with the unpadded count. This run receives all of it.',
      },
    ],
  },
  rabReduce,
  {
    name: 'mvapich2_knomial',
    summary:
      'A 4-nomial tree, in which a rank reduces its children’s vectors as they arrive.',
    textbook: binomialReduce,
    program: knomialReduce,
    rules: [
      {
        when: [not(commutes), [ranks, '>', 1]],
        refuse:
          'With an operation that does not commute, SimGrid’s mvapich2_knomial receives the vectors but never combines them, so the root ends with its own input. Choose simgrid:binomial, which keeps rank order.',
      },
      { with: { radix: 4 } },
    ],
  },
  {
    name: 'mvapich2_two_level',
    summary:
      'Reduces on each node, then among the nodes’ leaders: by scatter_gather from 2 KiB up, otherwise by the binomial tree. On a single node it is linear up to 2 KiB.',
    textbook: binomialReduce,
    program: twoLevelReduce,
    phases: TWO_LEVEL_REDUCE_PHASES,
    rules: [
      { when: [oneNode, not(commutes)], use: 'mvapich2_knomial' },
      { when: [oneNode, [vectorBytes, '>', 2048]], use: 'mvapich2_knomial' },
      {
        when: [not(oneNode)],
        note: 'On each node and among the leaders it runs scatter_gather if the operation commutes, the whole vector has at least 2,048 bytes, and the count is at least the largest power of two in that group’s rank count; otherwise binomial.',
      },
    ],
  },
  alias('ompi_basic_linear', linearReduce, 'The linear reduce, in rank order.'),
  {
    name: 'ompi_chain',
    summary: 'Half as many chains as ranks, up to 32, in segments of 64 KiB.',
    textbook: chainReduce,
    rules: [{ with: { segmentBytes: 65_536, fanout: halfTheRanks } }],
  },
  {
    name: 'ompi_pipeline',
    summary: 'The pipeline, in segments of 1, 32 or 64 KiB by size and rank count.',
    textbook: pipelineReduce,
    rules: [
      { when: [ranksAbove(0.041, 9.7128)], with: { segmentBytes: 1024 } },
      { when: [ranksAbove(0.0033, 1.6761)], with: { segmentBytes: 32_768 } },
      { with: { segmentBytes: 65_536 } },
    ],
  },
  {
    name: 'ompi_binary',
    summary: 'The binary tree, in segments of 32 KiB.',
    textbook: binaryReduce,
    rules: [{ with: { segmentBytes: 32_768 } }],
  },
  {
    name: 'ompi_binomial',
    summary: 'The binomial tree, in segments of 1 KiB for medium vectors on many ranks.',
    textbook: binomialReduce,
    rules: [
      {
        when: [
          [ranks, '<', 8],
          [vectorBytes, '<', 20_480],
        ],
        with: { segmentBytes: 0 },
      },
      {
        when: [
          [vectorBytes, '>=', 2048],
          [vectorCount, '>', 1],
          ranksAbove(0.6016, 1.3496),
        ],
        with: { segmentBytes: 1024 },
      },
      { with: { segmentBytes: 0 } },
    ],
  },
  alias(
    'ompi_in_order_binary',
    inOrderBinaryReduce,
    'The in-order binary tree, in one piece.',
  ),
]);
