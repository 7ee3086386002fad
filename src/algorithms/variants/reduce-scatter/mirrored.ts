import type { Call, Demands, Sizes } from '../../algorithm.ts';
import { butterflyReduceScatter } from '../../reduce-scatter/index.ts';
import { mirror } from '../../reduce-scatter/shares.ts';
import { isPowerOfTwo, upTo } from '../../shared/arithmetic.ts';
import { recursiveHalving } from '../../shared/halving.ts';
import { copy, type Program } from '../../../engine/api.ts';
import type { LibraryProgram } from '../variant.ts';

/** The butterfly on a power of two of ranks and equal blocks. Mirroring the blocks first saves sending them home. */
function* mirroredButterfly(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const partial = scratch('mirrored', input);
  yield copy(input.pick(upTo(size).map((block) => mirror(block, size))), partial);
  yield* recursiveHalving({ ...call, output: partial }, scratch('incoming', input));
  yield copy(partial.block(mirror(rank, size)), output);
}

/** About p², where the blocks are mirrored. */
const mirroredBlocks = ({ p }: Sizes): number =>
  isPowerOfTwo(p) ? p * Math.max(0, p - 4) : 0;

/** Every rank holds all its blocks apart, with half of them in flight. It receives and reduces about as many. */
export const MIRRORED_DEMANDS: Demands = {
  ranges: (sizes) => 1.5 * mirroredBlocks(sizes),
  writes: (sizes) => 3 * mirroredBlocks(sizes),
};

export const MIRRORED = {
  summary:
    'The butterfly without its last exchange: each rank first puts its blocks in bit-reversed order. It needs a power of two of ranks and equal counts.',
  textbook: butterflyReduceScatter,
  program: mirroredButterfly,
  ...MIRRORED_DEMANDS,
};

export const blockButterfly: LibraryProgram = (call, parameters) =>
  isPowerOfTwo(call.size)
    ? mirroredButterfly(call)
    : butterflyReduceScatter.program(call, parameters);
