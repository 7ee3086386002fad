import { copy, phase, sendrecvReplace, type Program } from '../../engine/api.ts';
import type { Algorithm, Call, Parameters, Sizes } from '../algorithm.ts';
import { BRUCK_1997 } from '../papers.ts';
import { mod, upTo } from '../shared/arithmetic.ts';
import { digitCount } from '../shared/radix.ts';

function* bruck(call: Call, { radix }: Parameters): Program {
  const { rank, size, input, output, scratch } = call;

  // Slot i gets the block that has i ranks to go.
  yield phase('rotate');
  const work = scratch('rotated', input);
  yield copy(input.blocks(rank, size), work);

  for (let unit = 1; unit < size; unit *= radix) {
    const end = Math.min(size, unit * radix);
    for (let d = unit; d < end; d += unit) {
      yield phase(`distance ${d}`);
      const slots = withDigit(d, unit, radix, size);
      const moving = work.pick(slots);
      const to = mod(rank + d, size);
      const from = mod(rank - d, size);
      yield sendrecvReplace(to, moving, from);
    }
  }

  // Slot i now holds the block from i ranks below.
  yield phase('rotate back');
  const order = upTo(size).map((i) => mod(rank - i, size));
  yield copy(work.pick(order), output);
}

/** The numbers below `size` whose digit at the place `unit` is worth `value`. */
export function withDigit(
  value: number,
  unit: number,
  radix: number,
  size: number,
): number[] {
  const found = [];
  for (let first = value; first < size; first += unit * radix)
    for (let i = first; i < Math.min(size, first + unit); i++) found.push(i);
  return found;
}

/** A block moves once for each digit of its distance that is not 0. */
function countMoves({ p, radix }: Sizes): number {
  let moves = 0;
  for (let unit = 1; unit < p; unit *= radix)
    moves +=
      p - Math.floor(p / (unit * radix)) * unit - Math.min(unit, p % (unit * radix));
  return moves;
}

export const bruckAlltoall: Algorithm = {
  id: 'bruck',
  collectives: ['alltoall'],
  title: 'Bruck',
  idea: 'Each block’s distance to go is written in base r, and the block makes one hop for every digit that is not 0. Blocks with the same hop share a message, so there are few messages, but a block is sent several times.',
  wins: 'Short blocks, where the number of messages matters most.',
  paper: BRUCK_1997,
  parameters: { radix: 2 },
  phases: {
    rotate:
      'Each rank turns its blocks so that slot i holds the one that must travel i ranks up.',
    distance:
      'The blocks whose slot number includes this distance hop that far together.',
    'rotate back': 'Each rank puts the blocks in the order of their senders.',
  },
  cost: {
    formula: '(r−1) logᵣ p · (α + nβ/r)',
    terms: (sizes) => [digitCount(sizes), (digitCount(sizes) * sizes.n) / sizes.radix, 0],
    assumes: ['power-of-radix'],
  },
  messages: (sizes) => sizes.p * digitCount(sizes),
  writes: (sizes) => sizes.p * (countMoves(sizes) + sizes.p - 1),
  program: bruck,
};
