import { isMatrix } from '../collectives/blocks.ts';
import type { Arguments } from '../collectives/collective.ts';
import type { Plan } from '../collectives/plan.ts';
import { Span } from '../engine/index.ts';
import type { Assumption, Call, Cost, Parameters, Sizes } from './algorithm.ts';
import { isPowerOfTwo } from './shared/arithmetic.ts';

function cutIntoSegments(
  bytes: number,
  elementBytes: number,
  segmentBytes: number,
): Span {
  return new Span(0, 0, bytes, elementBytes).segments(segmentBytes);
}

/** The sizes of a call whose blocks are equal. */
function equalSizes(
  {
    ranks: p,
    ranksPerNode,
    dims,
    elementBytes,
  }: Pick<Arguments, 'ranks' | 'ranksPerNode' | 'dims' | 'elementBytes'>,
  n: number,
  parameters: Parameters,
): Sizes {
  return {
    p,
    n,
    f: (p - 1) / p,
    lg: Math.ceil(Math.log2(p)),
    s: cutIntoSegments(n, elementBytes, parameters.segmentBytes).blockCount,
    filled: n > 0 ? p : 0,
    filledPairs: n > 0 ? p * (p - 1) : 0,
    elementBytes,
    ranksPerNode,
    dims,
    ...parameters,
  };
}

function countFilled(counts: number[]): number {
  let filled = 0;
  for (const count of counts) if (count > 0) filled++;
  return filled;
}

export function formulaSizes({ args, meaning }: Plan, parameters: Parameters): Sizes {
  const sizes = equalSizes(args, meaning.vectorBytes, parameters);
  const { counts } = args;
  if (!counts) return sizes;
  if (!isMatrix(counts)) return { ...sizes, filled: countFilled(counts) };
  const filledPairs = counts.reduce(
    (sum, row, from) => sum + countFilled(row) - (row[from] > 0 ? 1 : 0),
    0,
  );
  return { ...sizes, filled: countFilled(counts[0]), filledPairs };
}

/** The same for a call inside an algorithm, on a vector of so many bytes. */
export function innerSizes(call: Call, bytes: number, parameters: Parameters): Sizes {
  const args = { ...call, ranks: call.size, elementBytes: call.input.elementBytes };
  return equalSizes(args, bytes, parameters);
}

const ASSUMPTIONS: Record<
  Assumption,
  [text: string, holds: (sizes: Sizes, plan: Plan, gamma: number) => boolean]
> = {
  'power-of-two': ['p is a power of two', ({ p }) => isPowerOfTwo(p)],
  'power-of-radix': [
    'p is a power of the radix r',
    ({ p, radix }) => radix ** Math.round(Math.log(p) / Math.log(radix)) === p,
  ],
  'more-than-two': ['p is more than 2', ({ p }) => p > 2],
  'divisible-count': [
    'p divides the count',
    ({ p, n }, { args }) => n % (p * args.elementBytes) === 0,
  ],
  'full-nodes': ['every node is full', ({ p, ranksPerNode }) => p % ranksPerNode === 0],
  'one-segment': ['there is one segment', ({ s }) => s === 1],
  'equal-segments': [
    'the segments are equal',
    ({ n, s, elementBytes, segmentBytes }) =>
      cutIntoSegments(n, elementBytes, segmentBytes).block(0).bytes * s === n,
  ],
  'free-reduction': ['γ is 0', (_sizes, _plan, gamma) => gamma === 0],
  commutative: ['the operation commutes', (_sizes, { args }) => args.commutative],
};

function hasEqualBlocks({ args }: Plan): boolean {
  return new Set(args.counts?.flat()).size <= 1;
}

/** What the formula assumes and this call does not meet. With nothing unmet, formula and simulation are equal. */
export function unmetAssumptions(
  cost: Cost,
  plan: Plan,
  parameters: Parameters,
  gamma: number,
): string[] {
  const sizes = formulaSizes(plan, parameters);
  const unmet = (cost.assumes ?? [])
    .map((name) => ASSUMPTIONS[name])
    .filter(([, holds]) => !holds(sizes, plan, gamma));
  return [
    ...(hasEqualBlocks(plan) ? [] : ['the blocks are equal']),
    ...unmet.map(([text]) => text),
  ];
}
