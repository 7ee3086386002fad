import { phase, reduce, sendrecv, type Program, type Span } from '../../engine/api.ts';
import type { Call, Sizes } from '../algorithm.ts';
import { floorPowerOfTwo } from './arithmetic.ts';

/** Whom a rank meets in one step of recursive halving. The two hold the same part of the vector. */
interface Meeting {
  distance: number;
  partner: number;
  keepsLower: boolean;
  /** Whether what arrives is the left operand. */
  theirsFirst: boolean;
}

export type Pairing = (rank: number, size: number, step: number) => Meeting;

export interface Halving extends Meeting {
  kept: Span;
  given: Span;
}

/**
 * Partners differ in one bit. The lower rank keeps the lower half, and its share goes on the left. That also
 * gives all finished pieces one expression, so that they merge into one range.
 */
export function acrossBit(rank: number, distance: number): Meeting {
  const isLower = (rank & distance) === 0;
  return {
    distance,
    partner: rank ^ distance,
    keepsLower: isLower,
    theirsFirst: !isLower,
  };
}

export const nearestFirst: Pairing = (rank, _size, step) => acrossBit(rank, 2 ** step);

/**
 * How a power of two of ranks halve `output` among them. An output that is divided into a block a rank is
 * halved by blocks, any other by elements.
 */
export function halvings(
  { rank, size, output }: Call,
  pairing = nearestFirst,
): Halving[] {
  const byBlocks = output.blockCount > 1;
  const cut = (first: number, length: number): Span =>
    byBlocks ? output.blocks(first, length) : output.slice(first, length);

  const steps = [];
  let [low, high] = [0, byBlocks ? output.blockCount : output.count];
  for (let step = 0; 2 ** step < size; step++) {
    const { distance, partner, keepsLower, theirsFirst } = pairing(rank, size, step);
    const middle = Math.floor((low + high) / 2);
    const lower = cut(low, middle - low);
    const upper = cut(middle, high - middle);
    const kept = keepsLower ? lower : upper;
    const given = keepsLower ? upper : lower;
    steps.push({ distance, partner, keepsLower, theirsFirst, kept, given });
    if (keepsLower) high = middle;
    else low = middle;
  }
  return steps;
}

/** Leaves each rank with one finished piece of `output`: the last one that it kept. */
export function* recursiveHalving(
  call: Call,
  incoming: Span,
  pairing?: Pairing,
): Program {
  for (const step of halvings(call, pairing)) {
    const { partner, kept, given } = step;
    yield phase(`distance ${step.distance}`);
    const theirs = incoming.slice(0, kept.count);
    yield sendrecv(partner, given, partner, theirs);
    if (step.theirsFirst) yield reduce(theirs, kept);
    else yield reduce(kept, theirs, kept);
  }
}

/** Retraces the halving, so that every rank ends with all the pieces. */
export function* allgatherHalves(call: Call): Program {
  const backwards = halvings(call).toReversed();
  for (const { distance, partner, kept, given } of backwards) {
    yield phase(`distance ${distance}`);
    yield sendrecv(partner, kept, partner, given);
  }
}

/** About how many pieces all ranks hold together, once each has every finished piece. */
export function piecesEverywhere({ p, n, elementBytes }: Sizes): number {
  return (p - 1) * Math.min(floorPowerOfTwo(p), n / elementBytes);
}

export const HALVING_PHASES = {
  'reduce-scatter':
    'Partners swap halves of what they still hold, and each reduces the half that it keeps.',
};
