import type { CollectiveName } from '../../../collectives/collective.ts';
import type { Quantity } from '../../conditions.ts';
import { allBlocksBytes, meanBlockBytes, vectorBytes } from '../../quantities.ts';

/** Ids run up to the neighbourhood collectives', although rules steer only some. */
export const COLLECTIVE_IDS = 22;

const elementTimesRanks: Quantity = {
  label: 'one element times the rank count',
  unit: 'byte',
  of: ({ input, size }) => input.elementBytes * size,
};
const noSize: Quantity = {
  label: 'the size that a rule sees',
  unit: 'byte',
  of: () => 0,
};

export interface Steered {
  id: number;
  /** What a rule's size is compared with. It is not always what the built-in choice looks at. */
  size: Quantity;
}

/** The collectives that a rules file can steer. */
export const STEERED: Partial<Record<CollectiveName, Steered>> = {
  allgather: { id: 0, size: allBlocksBytes },
  allgatherv: { id: 1, size: meanBlockBytes },
  allreduce: { id: 2, size: vectorBytes },
  alltoall: { id: 3, size: allBlocksBytes },
  alltoallv: { id: 4, size: noSize },
  barrier: { id: 6, size: noSize },
  bcast: { id: 7, size: vectorBytes },
  exscan: { id: 8, size: elementTimesRanks },
  gather: { id: 9, size: allBlocksBytes },
  reduce: { id: 11, size: vectorBytes },
  reduce_scatter: { id: 12, size: allBlocksBytes },
  reduce_scatter_block: { id: 13, size: allBlocksBytes },
  scan: { id: 14, size: elementTimesRanks },
  scatter: { id: 15, size: allBlocksBytes },
};
