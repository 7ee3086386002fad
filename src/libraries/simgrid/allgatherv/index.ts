import {
  bruckAllgather,
  recursiveDoublingAllgather,
} from '../../../algorithms/allgather/index.ts';
import { PIECEWISE_RING } from '../../../algorithms/variants/allgather/piecewise-ring.ts';
import { smallestBlock } from '../../../collectives/blocks.ts';
import { renamed } from '../../bands.ts';
import type { Quantity } from '../../conditions.ts';
import { alias, entriesFor } from '../../library.ts';
import { allBlocksCount, powerOfTwo } from '../../quantities.ts';
import { ALLGATHERV_DECISION } from '../../shared/tuned/allgatherv.ts';
import { commonEntries } from '../allgather/common-names.ts';

const pieceBytes: Quantity = {
  label: 'the larger of 256 KiB and the smallest block',
  unit: 'byte',
  of: ({ output }) => Math.max(262_144, output.layout ? smallestBlock(output.layout) : 0),
};

export const entries = entriesFor('allgatherv', [
  ...commonEntries('allgatherv'),
  {
    name: 'mpich',
    summary:
      'MPICH’s thresholds between recursive doubling, Bruck and the ring, but applied to elements where MPICH counts bytes.',
    skipsEmpty: true,
    rules: [
      { when: [powerOfTwo, [allBlocksCount, '<', 524_288]], use: 'mpich_rdb' },
      { when: [[allBlocksCount, '<=', 81_920]], use: 'ompi_bruck' },
      { use: 'mpich_ring' },
    ],
  },
  {
    name: 'ompi',
    summary:
      'Open MPI’s bands of rank count and mean block size, with MPICH’s ring for Open MPI’s.',
    rules: renamed(ALLGATHERV_DECISION, {
      default: 'GB',
      bruck: 'ompi_bruck',
      ring: 'mpich_ring',
      neighbor: 'ompi_neighborexchange',
      two_proc: 'pair',
    }),
  },
  alias(
    'ompi_bruck',
    bruckAllgather,
    'Bruck’s algorithm, in place in the receive buffer.',
  ),
  {
    name: 'mpich_rdb',
    summary:
      'Recursive doubling, with catch-up steps if the rank count is not a power of two. SimGrid packs the blocks in a scratch buffer; the messages are the same.',
    textbook: recursiveDoublingAllgather,
    skipsEmpty: true,
  },
  {
    name: 'mpich_ring',
    summary:
      'The true ring, in pieces of 256 KiB, or of the smallest block’s size if that is more. Empty blocks are not sent.',
    ...PIECEWISE_RING,
    rules: [{ with: { segmentBytes: pieceBytes } }],
    messages: ({ p, n, s, filled }) => (n > 0 ? (p - 1) * Math.max(s, filled) : 0),
  },
]);
