import {
  copy,
  phase,
  reduce,
  sendrecv,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { mod } from '../shared/arithmetic.ts';
import { doublingMessages, FOLD_PHASES, folded, surplus } from '../shared/fold.ts';
import { halvings, piecesEverywhere, type Pairing } from '../shared/halving.ts';
import { rabenseifnerAllreduce } from './rabenseifner.ts';

/** 1, −1, 3, −5, 11, …: the sums of the powers of −2. */
function swingBy(step: number): number {
  return (1 - (-2) ** (step + 1)) / 3;
}

function swingPartner(rank: number, size: number, step: number): number {
  return mod(rank + (rank % 2 === 0 ? swingBy(step) : -swingBy(step)), size);
}

/**
 * Ranks that will still meet must keep the same half. After this step, their even members agree in
 * bit `step + 1`, and the partner's side has the other value there. So every half is contiguous.
 */
const swinging: Pairing = (rank, size, step) => {
  const bit = 2 ** (step + 1);
  const isEven = rank % 2 === 0;
  const evenMember = isEven ? rank : swingPartner(rank, size, step + 1);
  return {
    distance: Math.abs(swingBy(step)),
    partner: swingPartner(rank, size, step),
    keepsLower: bit < size ? (evenMember & bit) === 0 : isEven,
    theirsFirst: true,
  };
};

function* halveAndDouble(part: Call, inbox: Span): Program {
  // Even ranks go +1, −1, +3, −5, +11, …
  // round the ring; odd ranks the other way.
  const steps = halvings(part, swinging);

  yield phase('reduce-scatter');
  for (const { partner, kept, given } of steps) {
    const theirs = inbox.slice(0, kept.count);
    yield sendrecv(partner, given, partner, theirs);
    yield reduce(theirs, kept);
  }

  yield phase('allgather');
  for (const { partner, kept, given } of steps.toReversed())
    yield sendrecv(partner, kept, partner, given);
}

function* swing(call: Call): Program {
  const { input, output, scratch } = call;
  const inbox = scratch('incoming', output);
  yield copy(input, output);
  yield* folded(call, inbox, (part) => halveAndDouble(part, inbox));
}

export const swingAllreduce: Algorithm = {
  id: 'swing',
  collectives: ['allreduce'],
  title: 'Swing',
  idea: 'It halves and doubles the vector as Rabenseifner’s algorithm does, but a rank’s partners lie to its left and its right in turn, 1, 1, 3, 5, 11, … away in place of 1, 2, 4, 8, 16, …. On a ring of links its messages travel less far, so fewer of them share a link. This is the form for one dimension and one port.',
  wins: 'Medium and long vectors on a torus, where distant partners congest the links.',
  paper: {
    authors: 'De Sensi, Bonato, Saam and Hoefler',
    title: 'Swing: Short-cutting Rings for Higher Bandwidth Allreduce',
    year: 2024,
  },
  needsCommutative: true,
  phases: {
    ...FOLD_PHASES,
    'reduce-scatter':
      'A rank swaps halves with a partner on the other side from its last one, and reduces the half that it keeps.',
    allgather: rabenseifnerAllreduce.phases.allgather,
  },
  cost: rabenseifnerAllreduce.cost,
  messages: ({ p }) => 2 * doublingMessages(p) + 2 * surplus(p),
  // Each piece is summed in an order of its own.
  sumRanges: piecesEverywhere,
  program: swing,
};
