import {
  copy,
  irecv,
  isend,
  phase,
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
  type Order,
} from '../shared/radix.ts';

/** The shares of `count` consecutive ranks, from the rank `first` on. */
export type Shares = (first: number, count: number) => Span;

/** An allgather on a power of the radix. */
export function* exchangeShares(
  { rank, size }: Call,
  shares: Shares,
  radix: number,
  order: Order,
): Program {
  for (let d = 1; d < size; d *= radix) {
    yield phase(`distance ${d}`);
    const heldBy = (member: number): Span => shares(member - (member % d), d);
    const peers = partners(rank, d, radix, order);
    const open = [];
    for (const from of peers) open.push(yield irecv(from, heldBy(from)));
    for (const to of peers) open.push(yield isend(to, heldBy(rank)));
    yield waitAll(open);
  }
}

/** Runs an allgather that needs a power of the radix, on any number of ranks. A share is a host's block and its guests'. */
export function* withFoldedBlocks(
  call: Call,
  radix: number,
  part: (call: Call, shares: Shares) => Program,
): Program {
  const { rank, size, input, output } = call;
  const folding = foldRuns(size, radix);
  const { group, host, guests } = folding;
  yield copy(input, output.block(rank));

  if (host(rank) !== rank || guests(rank).length > 0) {
    yield phase('fold');
    const open = [];
    if (host(rank) !== rank) yield send(host(rank), output.block(rank));
    else
      for (const from of guests(rank)) open.push(yield irecv(from, output.block(from)));
    yield waitAll(open);
    yield phase('');
  }
  const start = (index: number): number => group.at(index - 1) + 1;
  const shares: Shares = (first, count) =>
    output.blocks(start(first), start(first + count) - start(first));
  yield* within(group, call, (active) => part(active, shares));
  yield* unfold(rank, folding, output.blocks(0, size));
}

export function recursiveExchange(call: Call, radix: number, order: Order): Program {
  const r = usableRadix(call.size, radix);
  return withFoldedBlocks(call, r, (part, shares) =>
    exchangeShares(part, shares, r, order),
  );
}

export const recursiveExchangeAllgather: Algorithm = {
  id: 'recursive-exchange',
  collectives: ['allgather', 'allgatherv'],
  title: 'Recursive exchange',
  idea: 'Recursive doubling with any radix r. In each round, groups of r ranks send each other all the blocks that they hold, so each then holds r times as many. Ranks beyond a power of r hand their blocks to a neighbour, and get the whole vector back.',
  wins: 'Short blocks on a power of r of ranks, where a rank can have several messages under way at once.',
  parameters: { radix: 4 },
  phases: {
    fold: 'The rank count is not a power of the radix, so some ranks hand their blocks to a neighbour and sit out.',
    distance: 'Each rank swaps all that it holds with all the others in its group.',
    ...UNFOLD_PHASES,
  },
  cost: {
    formula: '(r−1) logᵣ p · α + (p−1)/p · nβ',
    terms: (sizes) => [partnerCount(sizes), sizes.f * sizes.n, 0],
    assumes: ['power-of-radix'],
  },
  messages: exchangeMessages,
  pending: exchangePending,
  program: (call, { radix }) => recursiveExchange(call, radix, inTurn),
};
