import {
  bruckAllgather,
  mesh2dAllgather,
  recursiveDoublingAllgather,
  ringAllgather,
} from '../../../algorithms/allgather/index.ts';
import { spreading } from '../../../algorithms/variants/allgather/direct.ts';
import { meshAllgather } from '../../../algorithms/variants/allgather/mesh.ts';
import { mirroredDoubling } from '../../../algorithms/variants/allgather/mirrored-doubling.ts';
import { renamed } from '../../bands.ts';
import { not } from '../../conditions.ts';
import { alias, entriesFor } from '../../library.ts';
import { allBlocksBytes, powerOfTwo } from '../../quantities.ts';
import { ALLGATHER_DECISION } from '../../shared/tuned/allgather.ts';
import { onGrid } from '../shared/meshes.ts';
import { commonEntries, ALL_AT_ONCE } from './common-names.ts';
import { nodeEntries } from './node-names.ts';

export const entries = entriesFor('allgather', [
  ...commonEntries('allgather'),
  {
    name: 'mpich',
    summary:
      'Recursive doubling below 512 KiB in all on a power of two of ranks, Bruck up to 80 KiB on any other number, and otherwise a direct exchange.',
    rules: [
      { when: [powerOfTwo, [allBlocksBytes, '<', 524_288]], use: 'rdb' },
      { when: [[allBlocksBytes, '<=', 81_920]], use: 'bruck' },
      { use: 'ring' },
    ],
  },
  {
    name: 'ompi',
    summary:
      'Open MPI’s bands of rank count and block size. Unlike Open MPI it runs recursive doubling on any rank count, and a direct exchange for the ring.',
    rules: renamed(ALLGATHER_DECISION, {
      recursive_doubling: 'rdb',
      neighbor: 'ompi_neighborexchange',
      two_proc: 'pair',
    }),
  },
  alias(
    'bruck',
    bruckAllgather,
    'Bruck’s algorithm. SimGrid collects the blocks in a scratch buffer and rotates them into place at the end; the messages are the same.',
  ),
  alias(
    'rdb',
    recursiveDoublingAllgather,
    'Recursive doubling, with catch-up steps if the rank count is not a power of two.',
  ),
  {
    name: 'rhv',
    summary:
      'Recursive doubling with the farthest partner first. An opening swap puts the blocks where every later message is one run of them.',
    textbook: recursiveDoublingAllgather,
    program: mirroredDoubling,
    rules: [
      {
        when: [not(powerOfTwo)],
        use: 'rdb',
        note: 'SimGrid aborts here: rhv needs a power of two. Plain recursive doubling runs in its place.',
      },
    ],
    phases: {
      mirror:
        'Each rank swaps blocks with the rank whose number has the same bits in reverse order.',
      distance:
        'Partners swap all the blocks that they have so far. The distance is between their mirrored numbers, so the farthest ranks meet first.',
    },
  },
  alias('NTSLR', ringAllgather, 'The true ring, in which blocks are passed on.'),
  alias(
    'NTSLR_NB',
    ringAllgather,
    'The true ring. SimGrid posts all its receives ahead, and here each is posted in its step; the messages are the same.',
  ),
  {
    name: 'spreading_simple',
    summary:
      'Every rank sends its block to all the others at once, starting with the next rank.',
    ...ALL_AT_ONCE,
    program: spreading,
  },
  {
    summary: 'A direct exchange within each row of a grid, then within each column.',
    textbook: mesh2dAllgather,
    ...onGrid(2, meshAllgather),
  },
  {
    summary:
      'The ranks form square layers. A direct exchange runs within each row, then each column, and then across the layers.',
    textbook: mesh2dAllgather,
    ...onGrid(3, meshAllgather),
    phases: {
      layers:
        'The ranks at the same place in each layer share the blocks of their layers.',
    },
  },
  ...nodeEntries,
]);
