import {
  binaryBcast,
  binomialBcast,
  kNomialBcast,
  linearBcast,
  pipelineBcast,
  splitBinaryBcast,
} from '../../../algorithms/bcast/index.ts';
import {
  SCATTER_DOUBLING_BY_BYTES,
  SCATTER_RING_BY_BYTES,
} from '../../../algorithms/variants/bcast/by-bytes.ts';
import { flatPipeline } from '../../../algorithms/variants/bcast/flat-pipeline.ts';
import {
  FROM_ZERO_PHASES,
  heapFromZero,
  lineFromZero,
  SEGMENT_BYTES,
  streamedMessages,
} from '../../../algorithms/variants/bcast/from-zero.ts';
import { renamed } from '../../bands.ts';
import type { Condition, Property, Quantity } from '../../conditions.ts';
import { alias, entriesFor, type Name } from '../../library.ts';
import { equalNodes, evenRanks, ranks, vectorBytes } from '../../quantities.ts';
import { BCAST_DECISION } from '../../shared/tuned/bcast.ts';
import { wholeGroup } from '../shared/node-level.ts';
import { nodeAwareEntries } from './node-aware.ts';

const smallerHalf: Quantity = {
  label: 'the smaller half of the vector',
  unit: 'byte',
  of: ({ output }) => output.split(2).block(1).bytes,
};

const hasRemainder: Property = {
  yes: 'the vector does not fill its last segment of 8 KiB',
  no: 'the vector is a whole number of segments of 8 KiB',
  holds: ({ output }) => output.bytes % SEGMENT_BYTES > 0,
};

/** SimGrid draws its boundaries as straight lines in the plane of size and rank count. */
function ranksBelow(perMegabyte: number, base: number): Condition {
  return [
    ranks,
    '<',
    {
      label: `${perMegabyte} for each million bytes of the vector, plus ${base}`,
      of: ({ output }) => (perMegabyte / 1e6) * output.bytes + base,
    },
  ];
}

const FROM_ZERO = {
  phases: FROM_ZERO_PHASES,
  messages: streamedMessages,
} satisfies Partial<Name>;

export const entries = entriesFor('bcast', [
  alias('default', 'binomial_tree', 'Always the binomial tree.'),
  {
    name: 'mpich',
    summary:
      'Binomial trees by node. Only where the nodes are unequal does it choose by size and rank count.',
    rules: [
      { when: [wholeGroup, equalNodes], use: 'SMP_binomial' },
      { when: [[vectorBytes, '<', 12_288]], use: 'binomial_tree' },
      { when: [[ranks, '<=', 8]], use: 'binomial_tree' },
      { when: [[vectorBytes, '<', 524_288], evenRanks], use: 'scatter_rdb_allgather' },
      { use: 'scatter_LR_allgather' },
    ],
  },
  {
    name: 'ompi',
    summary: 'Open MPI’s choice by rank count and size, among SimGrid’s own algorithms.',
    rules: renamed(BCAST_DECISION, {
      basic_linear: [
        {
          use: 'NTSL',
          note: 'Open MPI runs its linear bcast here, but SimGrid a pipeline.',
        },
      ],
      chain: 'ompi_pipeline',
      pipeline: 'ompi_pipeline',
      split_binary_tree: 'ompi_split_bintree',
      binary_tree: 'NTSB',
      binomial: 'binomial_tree',
      knomial: 'mvapich2_knomial_intra_node',
      scatter_allgather: 'scatter_rdb_allgather',
    }),
  },
  alias('binomial_tree', binomialBcast, 'The binomial tree, in one piece.'),
  {
    name: 'mvapich2_knomial_intra_node',
    summary: 'The k-nomial tree of radix 4, over all ranks despite its name.',
    textbook: kNomialBcast,
    rules: [{ with: { radix: 4 } }],
  },
  alias('flattree', linearBcast, 'The root sends to every rank at once.'),
  {
    name: 'flattree_pipeline',
    summary: 'The root serves one rank after the other, in segments of 8 KiB.',
    textbook: linearBcast,
    program: flatPipeline,
    rules: [
      { when: [[vectorBytes, '<', SEGMENT_BYTES]], use: 'flattree' },
      {
        when: [hasRemainder],
        note: 'SimGrid never sends the last, partial segment, so its result is wrong. Here it is sent.',
      },
    ],
    messages: streamedMessages,
  },
  {
    ...FROM_ZERO,
    name: 'NTSB',
    summary: 'A binary tree from rank 0, in segments of 8 KiB.',
    textbook: binaryBcast,
    program: heapFromZero,
  },
  {
    ...FROM_ZERO,
    name: 'NTSL',
    summary: 'The pipeline from rank 0, in segments of 8 KiB.',
    textbook: pipelineBcast,
    program: lineFromZero,
  },
  {
    ...FROM_ZERO,
    name: 'NTSL_Isend',
    summary: 'The pipeline from rank 0, message for message the same as NTSL.',
    textbook: pipelineBcast,
    program: lineFromZero,
  },
  {
    name: 'ompi_pipeline',
    summary: 'The pipeline, in segments of 16, 64 or 128 KiB by size and rank count.',
    textbook: pipelineBcast,
    rules: [
      { when: [ranksBelow(1.6134, 2.1102)], with: { segmentBytes: 131_072 } },
      { when: [ranksBelow(2.3679, 1.1787)], with: { segmentBytes: 65_536 } },
      { when: [ranksBelow(3.2118, 8.7936)], with: { segmentBytes: 16_384 } },
      { with: { segmentBytes: 131_072 } },
    ],
  },
  {
    name: 'ompi_split_bintree',
    summary: 'The split binary tree, in segments of 1 KiB, or 8 KiB for long vectors.',
    textbook: splitBinaryBcast,
    rules: [
      { when: [[smallerHalf, '<', 1024]], use: 'SMP_linear' },
      { when: [[vectorBytes, '<', 370_728]], with: { segmentBytes: 1024 } },
      { with: { segmentBytes: 8192 } },
    ],
  },
  {
    name: 'scatter_LR_allgather',
    ...SCATTER_RING_BY_BYTES,
  },
  {
    name: 'scatter_rdb_allgather',
    ...SCATTER_DOUBLING_BY_BYTES,
    skipsEmpty: true,
  },
  ...nodeAwareEntries,
]);
