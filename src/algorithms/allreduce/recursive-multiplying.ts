import {
  copy,
  irecv,
  isend,
  phase,
  reduce,
  send,
  waitAll,
  within,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import {
  exchangeMessages,
  exchangePending,
  foldRuns,
  inTurn,
  partnerCount,
  partners,
  unfold,
  UNFOLD_PHASES,
  usableRadix,
  type Folding,
  type Order,
} from '../shared/radix.ts';

/** Sends `output` to the ranks `to`, and combines it in rank order with the vectors of the ranks `from`. */
function* combine(
  { rank, output: mine }: Call,
  to: number[],
  from: number[],
  room: Span,
): Program {
  const inbox = (i: number): Span => room.slice(i * mine.count, mine.count);
  const lower = from.filter((peer) => peer < rank).toSorted((a, b) => b - a);
  const higher = from.filter((peer) => peer > rank).toSorted((a, b) => a - b);
  const open = [];
  for (const [i, peer] of [...lower, ...higher].entries())
    open.push(yield irecv(peer, inbox(i)));
  for (const peer of to) open.push(yield isend(peer, mine));
  yield waitAll(open);

  for (let i = 0; i < from.length; i++) {
    if (i < lower.length) yield reduce(inbox(i), mine);
    else yield reduce(mine, inbox(i), mine);
  }
}

/** Runs an allreduce on `output` that needs a power of the radix, on any number of ranks. */
export function* foldedByRadix(
  call: Call,
  folding: Folding,
  part: (call: Call) => Program,
): Program {
  const { rank, input, output, scratch } = call;
  const host = folding.host(rank);
  const guests = host === rank ? folding.guests(rank) : [];
  yield copy(input, output);

  if (host !== rank || guests.length > 0) {
    yield phase('fold');
    if (host !== rank) yield send(host, output);
    else
      yield* combine(call, [], guests, scratch('folded', guests.length * output.count));
    yield phase('');
  }
  yield* within(folding.group, call, part);
  yield* unfold(rank, folding, output);
}

export function* multiply(call: Call, radix: number, order: Order): Program {
  const { rank, size, output, scratch } = call;
  const room = scratch('incoming', (Math.min(radix, size) - 1) * output.count);
  for (let d = 1; d < size; d *= radix) {
    yield phase(`distance ${d}`);
    const peers = partners(rank, d, radix, order);
    yield* combine(call, peers, peers, room);
  }
}

export function recursiveMultiplying(call: Call, radix: number, order: Order): Program {
  const r = usableRadix(call.size, radix);
  return foldedByRadix(call, foldRuns(call.size, r), (part) => multiply(part, r, order));
}

export const recursiveMultiplyingAllreduce: Algorithm = {
  id: 'recursive-multiplying',
  collectives: ['allreduce'],
  title: 'Recursive multiplying',
  idea: 'Recursive doubling with any radix r. In each round, groups of r ranks send each other their whole vectors at once, so a vector then covers r times as many ranks. There are fewer rounds, but more messages. Ranks beyond a power of r first fold into a neighbour.',
  wins: 'Short vectors, on networks where a rank can have several messages under way at once.',
  paper: {
    authors: 'Ruefenacht, Bull and Booth',
    title: 'Generalisation of Recursive Doubling for AllReduce',
    year: 2016,
  },
  parameters: { radix: 4 },
  phases: {
    fold: 'The rank count is not a power of the radix, so some ranks hand their vectors to another and sit out.',
    distance:
      'Each rank swaps vectors with all the others in its group, and combines them.',
    ...UNFOLD_PHASES,
  },
  cost: {
    formula: '(r−1) logᵣ p · (α + nβ + nγ)',
    terms: (sizes) => {
      const met = partnerCount(sizes);
      return [met, met * sizes.n, met * sizes.n];
    },
    assumes: ['power-of-radix'],
  },
  messages: exchangeMessages,
  pending: exchangePending,
  program: (call, { radix }) => recursiveMultiplying(call, radix, inTurn),
};
