import { FIRST_RANK } from '../../src/engine/data/expressions.ts';
import { OUTPUT } from '../../src/engine/data/memory.ts';
import { upTo } from './scenarios.ts';

/** An observer makes a run record its writes. */
export const WATCHING = { onStart() {}, onStep() {} };

/** What was last written to one byte of a rank's output, if rank r holds `inputs[r]` and the operation is `combine`. */
export function valueAt(trace, rank, byte, inputs, combine) {
  const { writes, expressions } = trace;
  const { event, buffer, start, bytes, node } = writes.columns;
  const last = upTo(writes.length).findLast(
    (row) =>
      trace.rank(event[row]) === rank &&
      buffer[row] === OUTPUT &&
      start[row] <= byte &&
      byte < start[row] + bytes[row],
  );
  const valueOf = (at) =>
    expressions.isLeaf(at)
      ? inputs[at - FIRST_RANK]
      : combine(valueOf(expressions.left(at)), valueOf(expressions.right(at)));
  return valueOf(node[last]);
}

/** The operands at one byte of a rank's output, with rank r as the digit r + 1. */
export function digits(trace, rank, byte = 0) {
  const inputs = upTo(trace.ranks).map((owner) => String(owner + 1));
  return valueAt(trace, rank, byte, inputs, (left, right) => left + right);
}
