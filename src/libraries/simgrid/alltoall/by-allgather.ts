import { recursiveDoublingAllgather } from '../../../algorithms/allgather/index.ts';
import { doubling, mesh } from '../../../algorithms/variants/alltoall/by-allgather.ts';
import type { Name } from '../../library.ts';
import { onGrid } from '../shared/meshes.ts';

const ROWS = 'The ranks of each row send their whole send buffers to each other.';

export const allgatheringEntries: Name[] = [
  {
    name: 'rdb',
    summary:
      'An allgather of the whole send buffers by recursive doubling. Each rank then keeps one block in p of what it got.',
    program: doubling,
    phases: {
      ...recursiveDoublingAllgather.phases,
      distance: 'Partners swap all the send buffers that they have so far.',
      pick: 'Each rank picks its own block out of every send buffer.',
    },
    messages: recursiveDoublingAllgather.messages,
    // Every send buffer, and a block of each.
    writes: ({ p }) => 2 * p * (p - 1),
  },
  {
    summary:
      'Each row of a grid pools its send buffers. Within the columns, each rank then gets the blocks that are meant for it.',
    ...onGrid(2, mesh),
    phases: {
      rows: ROWS,
      columns:
        'A rank sends every other in its column the blocks that its row has for that rank.',
    },
  },
  {
    summary:
      'The ranks form square layers, and each layer pools its send buffers. Across the layers, each rank then gets the blocks that are meant for it.',
    ...onGrid(3, mesh),
    phases: {
      rows: ROWS,
      columns: 'The ranks of each column share the send buffers of their rows.',
      layers:
        'A rank sends the one at its place in every other layer the blocks that its own layer has for that rank.',
    },
  },
];
