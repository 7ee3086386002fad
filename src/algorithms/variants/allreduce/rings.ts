import {
  apart,
  copy,
  phase,
  reduce,
  sendrecv,
  type Program,
} from '../../../engine/api.ts';
import type { Call, Parameters, Sizes } from '../../algorithm.ts';
import { ring } from '../../allreduce/ring.ts';
import { cutIntoPieces } from '../../bcast/scatter-allgather.ts';
import { mod } from '../../shared/arithmetic.ts';
import { piecewiseRing } from '../allgather/piecewise-ring.ts';
import { splitWithLargeLast } from '../shared/large-last.ts';
import type { Nested } from '../variant.ts';

/** SimGrid's rings start one chunk further back than the textbook's, and the last chunk takes the remainder. */
export function shiftedRing(call: Call): Program {
  const { size, output } = call;
  return ring(call, splitWithLargeLast(output, size).blocks(size - 1, size));
}

export function* logicalRing(call: Call, _: Parameters, nested: Nested): Program {
  const { size, input, output } = call;
  const even = input.count - (input.count % size);
  yield* shiftedRing({
    ...call,
    input: input.slice(0, even),
    output: output.slice(0, even),
  });

  if (even === input.count) return;
  yield phase('remainder');
  yield* nested('allreduce', {
    ...call,
    input: input.slice(even),
    output: output.slice(even),
  });
}

/** The chunks are rounded up, so the last ones may be empty. The finished ones go round in segments. */
export function* ringThenSegments(call: Call, parameters: Parameters): Program {
  const { rank, size, input, output, scratch } = call;
  const [left, right] = [mod(rank - 1, size), mod(rank + 1, size)];
  const chunks = cutIntoPieces(call, output.elementBytes);
  const inbox = scratch('incoming', chunks.block(0));
  yield copy(input, output);

  yield phase('reduce-scatter');
  for (let i = 1; i < size; i++) {
    const mine = chunks.block(mod(left - i, size));
    const theirs = inbox.slice(0, mine.count);
    yield sendrecv(right, chunks.block(mod(rank - i, size)), left, theirs);
    yield reduce(theirs, mine);
  }

  yield phase('allgather');
  yield* apart(
    piecewiseRing({ ...call, input: chunks.block(rank), output: chunks }, parameters),
  );
}

export function ringThenSegmentsMessages({
  p,
  n,
  elementBytes,
  segmentBytes,
}: Sizes): number {
  const chunk = Math.ceil(n / elementBytes / p) * elementBytes;
  const segments = n > 0 ? Math.floor(n / chunk) * Math.ceil(chunk / segmentBytes) : 0;
  return (p - 1) * (p + segments);
}
