import type { Call } from '../algorithms/algorithm.ts';
import { floorPowerOfTwo, isPowerOfTwo, upTo } from '../algorithms/shared/arithmetic.ts';
import { hasEqualNodes } from '../algorithms/variants/shared/node-blocks.ts';
import type { CollectiveName } from '../collectives/collective.ts';
import { totalBytes, type Span } from '../engine/index.ts';
import type { Property, Quantity } from './conditions.ts';

function vector({ input, output }: Call, collective: CollectiveName): Span {
  return collective === 'bcast' ? output : input;
}

/** One of the equal blocks, taken from a buffer that every rank has. */
function block(call: Call, collective: CollectiveName): Span {
  const { input, output } = call;
  if (collective === 'scatter' || collective === 'reduce_scatter_block') return output;
  return collective === 'alltoall' ? input.block(0) : vector(call, collective);
}

function allBlocks(call: Call, collective: CollectiveName): number {
  if (collective === 'reduce_scatter') return call.input.bytes;
  if (collective === 'allgatherv')
    return call.output.layout ? totalBytes(call.output.layout) : call.output.bytes;
  return block(call, collective).bytes * call.size;
}

export const ranks: Quantity = { label: 'the rank count', of: ({ size }) => size };
export const powerOfTwoInRanks: Quantity = {
  label: 'the largest power of two in the rank count',
  of: ({ size }) => floorPowerOfTwo(size),
};
export const vectorBytes: Quantity = {
  label: 'the whole vector',
  unit: 'byte',
  of: (call, collective) => vector(call, collective).bytes,
};
export const vectorCount: Quantity = {
  label: 'the count',
  unit: 'element',
  of: (call, collective) => vector(call, collective).count,
};
export const blockBytes: Quantity = {
  label: 'one block',
  unit: 'byte',
  of: (call, collective) => block(call, collective).bytes,
};
export const allBlocksBytes: Quantity = {
  label: 'the total of all blocks',
  unit: 'byte',
  of: allBlocks,
};
export const meanBlockBytes: Quantity = {
  label: 'the mean block',
  unit: 'byte',
  of: (call, collective) => Math.floor(allBlocks(call, collective) / call.size),
};

export const allBlocksCount: Quantity = {
  label: 'the total of all counts',
  unit: 'element',
  of: (call, collective) => allBlocks(call, collective) / call.input.elementBytes,
};

export const powerOfTwo: Property = {
  yes: 'the rank count is a power of two',
  no: 'the rank count is not a power of two',
  holds: ({ size }) => isPowerOfTwo(size),
};
export const evenRanks: Property = {
  yes: 'the rank count is even',
  no: 'the rank count is odd',
  holds: ({ size }) => size % 2 === 0,
};
export const commutes: Property = {
  yes: 'the operation commutes',
  no: 'the operation does not commute',
  holds: ({ commutative }) => commutative,
};
/** For the collectives whose input and output are then the very same span. */
export const inPlace: Property = {
  yes: 'the call is in place',
  no: 'the call is not in place',
  holds: ({ input, output }) => input === output,
};

export const equalCounts: Property = {
  yes: 'all counts are equal',
  no: 'the counts differ',
  holds: ({ input, size }) =>
    upTo(size).every((block) => input.block(block).bytes === input.bytes / size),
};

export const oneNode: Property = {
  yes: 'all ranks are on one node',
  no: 'the ranks are on several nodes',
  holds: ({ size, ranksPerNode }) => size <= ranksPerNode,
};

export const equalNodes: Property = {
  yes: 'all nodes have the same number of ranks',
  no: 'the last node has fewer ranks than the others',
  holds: hasEqualNodes,
};
