import { floorPowerOfTwo } from '../../algorithms/shared/arithmetic.ts';
import { not, type Property } from '../conditions.ts';
import type { Rule } from '../library.ts';
import { commutes, ranks } from '../quantities.ts';

export const sharedNodes: Property = {
  yes: 'some ranks share a node',
  no: 'no ranks share a node, or the call is already split by node',
  holds: ({ size, ranksPerNode }) => size > 1 && ranksPerNode > 1,
};

/** Of a scenario's operations, those that commute are the predefined ones. */
export const predefined: Property = {
  yes: 'the operation is a predefined one',
  no: 'the operation is the user’s own',
  holds: commutes.holds,
};

export const enoughToHalve: Property = {
  yes: 'the count is at least the largest power of two in the rank count',
  no: 'the count is below the largest power of two in the rank count',
  holds: ({ size, input }) => input.count >= floorPowerOfTwo(size),
};

/** What MPICH checks before it runs a forced algorithm. On one rank there is nothing to run. */
export function needs(...properties: Property[]): Rule[] {
  return properties.map((property) => ({
    when: [not(property), [ranks, '>', 1]],
    refuse: `MPICH does not run this algorithm here, because ${property.no}. It makes its own choice instead, without a warning. Choose mpich:auto, or another algorithm.`,
  }));
}
