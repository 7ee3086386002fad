import type { Call } from '../../algorithm.ts';
import {
  recursiveHalvingReduceScatter,
  ringReduceScatter,
} from '../../reduce-scatter/index.ts';
import { foldedShares } from '../../reduce-scatter/shares.ts';
import { mod } from '../../shared/arithmetic.ts';
import { fold, foldedGroup, surplus } from '../../shared/fold.ts';
import {
  copy,
  irecv,
  phase,
  recv,
  reduce,
  send,
  wait,
  within,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import type { Variant } from '../variant.ts';

/** Recursive halving that sends no empty message. */
function* sparingHalving(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);
  yield* fold({ ...call, output: partial }, inbox);
  yield* within(foldedGroup(size), call, (part) =>
    halve(part, foldedShares(partial), foldedShares(inbox)),
  );

  if (rank < 2 * surplus(size)) {
    const owed = partial.block(rank - (rank % 2));
    yield phase('unfold');
    if (owed.bytes > 0)
      yield rank % 2 === 0 ? recv(rank + 1, owed) : send(rank - 1, owed);
  }
  yield copy(partial.block(rank), output);
}

function* halve({ rank, size }: Call, shares: Span, inbox: Span): Program {
  for (let d = size / 2; d >= 1; d /= 2) {
    const first = rank - (rank % d);
    const given = shares.blocks(first ^ d, d);
    const theirs = inbox.blocks(first, d);
    yield phase(`distance ${d}`);
    const request = theirs.bytes > 0 ? yield irecv(rank ^ d, theirs) : undefined;
    if (given.bytes > 0) yield send(rank ^ d, given);
    if (request) yield wait(request);
    yield reduce(theirs, shares.blocks(first, d));
  }
}

/** The ring, with the next receive posted before the last one is reduced. */
function* receiveAheadRing({ rank, size, input, output, scratch }: Call): Program {
  const [left, right] = [mod(rank - 1, size), mod(rank + 1, size)];
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);

  yield phase('round the ring');
  let pending;
  for (let i = 1; i <= size; i++) {
    const block = mod(rank - i, size);
    const next =
      i < size ? yield irecv(left, inbox.block(mod(block - 1, size))) : undefined;
    if (pending) {
      yield wait(pending);
      yield reduce(inbox.block(block), partial.block(block));
    }
    if (next) yield send(right, partial.block(block));
    pending = next;
  }
  yield copy(partial.block(rank), output);
}

export const RECEIVE_AHEAD_RING = {
  textbook: ringReduceScatter,
  program: receiveAheadRing,
  messages: ringReduceScatter.messages,
  writes: (sizes) => 2 * ringReduceScatter.messages(sizes),
} satisfies Partial<Variant>;

export const SPARING_HALVING = {
  textbook: recursiveHalvingReduceScatter,
  program: sparingHalving,
  skipsEmpty: true,
};
