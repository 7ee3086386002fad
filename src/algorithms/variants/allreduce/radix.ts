import {
  phase,
  reduce,
  sendrecv,
  stridedGroup,
  within,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import type { Call, Demands, Parameters, Sizes } from '../../algorithm.ts';
import { exchangeShares, type Shares } from '../../allgather/recursive-exchange.ts';
import {
  foldedByRadix,
  multiply,
  recursiveMultiplying,
} from '../../allreduce/recursive-multiplying.ts';
import { upTo } from '../../shared/arithmetic.ts';
import {
  exchangeMessages,
  floorPower,
  foldRuns,
  lowestFirst,
  partnerCount,
  partners,
  usableRadix,
  type Folding,
} from '../../shared/radix.ts';
import { splitWithLargeLast } from '../shared/large-last.ts';
import { mirroredGroup } from '../shared/mirrored-digits.ts';
import type { LibraryProgram } from '../variant.ts';

export const lowestFirstMultiplying: LibraryProgram = (call, { radix }) =>
  recursiveMultiplying(call, radix, lowestFirst);

/** Recursive multiplying on the first ranks. The last ones fold onto them, which does not keep rank order. */
export function multiplyingOnFirstRanks(call: Call, { radix }: Parameters): Program {
  const active = floorPower(call.size, radix);
  const folding: Folding = {
    group: stridedGroup(0, active),
    host: (rank) => rank % active,
    guests: (host) =>
      upTo(Math.ceil((call.size - host) / active) - 1).map(
        (i) => host + (i + 1) * active,
      ),
  };
  return foldedByRadix(call, folding, (part) => multiply(part, radix, lowestFirst));
}

function* reduceShares(
  { rank, size, output, scratch }: Call,
  shares: Shares,
  radix: number,
): Program {
  const inbox = scratch('incoming', output);
  for (let d = size / radix; d >= 1; d /= radix) {
    yield phase(`distance ${size / radix / d}`);
    const keptBy = (member: number): Span => shares(member - (member % d), d);
    const theirs = inbox.slice(0, keptBy(rank).count);
    for (const peer of partners(rank, d, radix, lowestFirst)) {
      yield sendrecv(peer, keptBy(peer), peer, theirs);
      yield reduce(theirs, keptBy(rank));
    }
  }
}

function* scatterAndCollect(call: Call, radix: number): Program {
  const pieces = splitWithLargeLast(call.output, call.size);
  const shares: Shares = (first, count) => pieces.blocks(first, count);
  const group = mirroredGroup(call.size, radix);
  yield phase('reduce-scatter');
  yield* within(group, call, (part) => reduceShares(part, shares, radix));
  yield phase('allgather');
  yield* within(group, call, (part) => exchangeShares(part, shares, radix, lowestFirst));
}

/** Rabenseifner's allreduce with any radix. */
export function radixRabenseifner(call: Call, { radix }: Parameters): Program {
  const r = usableRadix(call.size, radix);
  return foldedByRadix(call, foldRuns(call.size, r), (part) =>
    scatterAndCollect(part, r),
  );
}

function activeRanks({ p, radix }: Sizes): number {
  return floorPower(p, usableRadix(p, radix));
}

export const RADIX_RABENSEIFNER_DEMANDS: Demands = {
  messages: (sizes) => exchangeMessages(sizes) + activeRanks(sizes) * partnerCount(sizes),
  // Each piece is summed in an order of its own. With too few elements, the last piece has them all.
  sumRanges: (sizes) =>
    sizes.n / sizes.elementBytes < activeRanks(sizes)
      ? 0
      : (sizes.p - 1) * activeRanks(sizes),
};
