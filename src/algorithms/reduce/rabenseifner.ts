import { copy, phase, recv, send, within, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { THAKUR_2005 } from '../papers.ts';
import {
  foldHalves,
  HALF_FOLD_PHASES,
  halfFoldedGroup,
  HAND_OVER_PHASES,
  handOverToRoot,
} from '../shared/half-fold.ts';
import {
  HALVING_PHASES,
  halvings,
  nearestFirst,
  recursiveHalving,
} from '../shared/halving.ts';
import { vectorToFill } from '../shared/workspace.ts';
import { doublingMessages } from '../shared/fold.ts';

/** Retraces the halving. A rank is done once it has passed its pieces towards the root. */
function* gatherHalves(call: Call): Program {
  for (const step of halvings(call).toReversed()) {
    yield phase(`distance ${step.distance}`);
    if ((call.rank ^ call.root) & step.distance) {
      yield send(step.partner, step.kept);
      return;
    }
    yield recv(step.partner, step.given);
  }
}

export function* rabenseifner(
  whole: Call,
  { fold = foldHalves, pairing = nearestFirst, gather = gatherHalves } = {},
): Program {
  const { size, root, input, scratch } = whole;
  const call = { ...whole, output: vectorToFill(whole) };
  const inbox = scratch('incoming', input);
  yield copy(input, call.output);
  yield* fold(call, inbox);

  yield phase('reduce-scatter');
  const active = halfFoldedGroup(size);
  yield* within(active, call, (part) => recursiveHalving(part, inbox, pairing));
  yield* handOverToRoot(call);

  yield phase('gather');
  const holders = halfFoldedGroup(size, root);
  const top = holders.indexOf(root);
  yield* within(holders, { ...call, root: top }, gather);
}

export const rabenseifnerReduce: Algorithm = {
  id: 'rabenseifner',
  collectives: ['reduce'],
  title: 'Rabenseifner',
  idea: 'Partners 1, 2, 4, … apart swap halves of what they hold, until each rank has reduced one piece of the vector. A binomial tree then gathers the pieces at the root. All ranks share the arithmetic, and on a power of two of them the root receives less than two vectors instead of lg p.',
  wins: 'Long vectors, above all on a power of two of ranks.',
  paper: THAKUR_2005,
  phases: {
    ...HALF_FOLD_PHASES,
    ...HALVING_PHASES,
    ...HAND_OVER_PHASES,
    gather:
      'Of two partners, the one on the root’s side takes the other’s finished pieces, and the other is done.',
  },
  cost: {
    formula: '2 lg p · α + (p−1)/p · n(2β + γ)',
    terms: ({ lg, f, n }) => [2 * lg, 2 * f * n, f * n],
    assumes: ['power-of-two', 'divisible-count'],
  },
  messages: ({ p }) => doublingMessages(p) + p - 1,
  program: (call) => rabenseifner(call),
};
