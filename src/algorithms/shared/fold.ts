import {
  apart,
  phase,
  recv,
  reduce,
  send,
  within,
  type Group,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Call } from '../algorithm.ts';
import { floorPowerOfTwo } from './arithmetic.ts';

/** How many ranks there are beyond the largest power of two. */
export function surplus(size: number): number {
  return size - floorPowerOfTwo(size);
}

/** The messages of recursive doubling or halving among the largest power of two of `size` ranks. */
export function doublingMessages(size: number): number {
  const active = floorPowerOfTwo(size);
  return active * Math.log2(active);
}

/** A power of two of the ranks, in order: the first ones pair up, and the odd rank of each pair stays. */
export function foldedGroup(size: number): Group {
  const pairs = surplus(size);
  return {
    size: size - pairs,
    key: 'folded',
    at: (index) => (index < pairs ? 2 * index + 1 : index + pairs),
    indexOf: (rank) => {
      if (rank >= 2 * pairs) return rank - pairs;
      return rank % 2 === 1 ? (rank - 1) / 2 : -1;
    },
  };
}

export const FOLD_PHASES = {
  fold: 'The rank count is not a power of two, so the first ranks pair up: each even one hands its vector to its neighbour and sits out.',
  unfold: 'The ranks that sat out get the result from their neighbours.',
};

/** Brings the ranks down to `foldedGroup`: the odd rank of each pair combines the `output` of both. */
export function* fold({ rank, size, output }: Call, incoming: Span): Program {
  if (rank >= 2 * surplus(size)) return;
  yield phase('fold');
  if (rank % 2 === 0) yield send(rank + 1, output);
  else {
    yield recv(rank - 1, incoming);
    yield reduce(incoming, output);
  }
  yield phase('');
}

function* foldAround(call: Call, incoming: Span, part: (call: Call) => Program): Program {
  const { rank, size, output } = call;
  yield* fold(call, incoming);
  yield* within(foldedGroup(size), call, part);

  if (rank >= 2 * surplus(size)) return;
  yield phase('unfold');
  if (rank % 2 === 0) yield recv(rank + 1, output);
  else yield send(rank - 1, output);
}

/** Runs an allreduce on `output` that needs a power of two of ranks, on any number of them. */
export function folded(
  call: Call,
  incoming: Span,
  part: (call: Call) => Program,
): Program {
  return surplus(call.size) === 0 ? apart(part(call)) : foldAround(call, incoming, part);
}
