import { copy, irecv, isend, phase, waitAll, type Program } from '../../../engine/api.ts';
import type { Call, Parameters } from '../../algorithm.ts';
import { bruckAlltoall, withDigit } from '../../alltoall/bruck.ts';
import { mod, upTo } from '../../shared/arithmetic.ts';
import type { Variant } from '../variant.ts';

function* bruckAtOnce(call: Call, { radix }: Parameters): Program {
  const { rank, size, input, output, scratch } = call;
  const work = scratch('rotated', input);
  const outbox = scratch('packed', input);

  yield phase('rotate');
  yield copy(input.blocks(rank, size), work);

  for (let unit = 1; unit < size; unit *= radix) {
    yield phase(`distance ${unit}`);
    const open = [];
    let filled = 0;
    for (let d = unit; d < Math.min(size, unit * radix); d += unit) {
      const moving = work.pick(withDigit(d, unit, radix, size));
      const packed = outbox.slice(filled, moving.count);
      filled += moving.count;
      yield copy(moving, packed);
      open.push(yield irecv(mod(rank - d, size), moving));
      open.push(yield isend(mod(rank + d, size), packed));
    }
    yield waitAll(open);
  }

  yield phase('rotate back');
  yield copy(work.pick(upTo(size).map((i) => mod(rank - i, size))), output);
}

export const BRUCK_AT_ONCE = {
  summary: 'Bruck’s algorithm with a radix. The messages of one digit travel together.',
  textbook: bruckAlltoall,
  program: bruckAtOnce,
  phases: {
    distance:
      'Each block hops as far as this digit of its slot number says. Blocks with the same digit share a message.',
  },
  messages: bruckAlltoall.messages,
  pending: ({ p, radix }) => 2 * p * (Math.min(radix, p) - 1),
  writes: bruckAlltoall.writes,
} satisfies Variant;
