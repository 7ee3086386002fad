import type { Call } from '../../algorithm.ts';
import { linearAlltoall } from '../../alltoall/index.ts';
import { upTo } from '../../shared/arithmetic.ts';
import { separateInput } from '../../shared/in-place.ts';
import type { Variant } from '../variant.ts';
import { copy, irecv, isend, phase, waitAll, type Program } from '../../../engine/api.ts';

function* inRankOrder(call: Call): Program {
  const { rank, size, output } = call;
  const input = yield* separateInput(call);
  yield copy(input.block(rank), output.block(rank));

  yield phase('exchange');
  const others = upTo(size).filter((peer) => peer !== rank);
  const open = [];
  for (const from of others) open.push(yield irecv(from, output.block(from)));
  for (const to of others) open.push(yield isend(to, input.block(to)));
  yield waitAll(open);
}

/** Open MPI's linear alltoallv, which SimGrid copies. */
export const RANK_ORDER = {
  summary:
    'All receives and sends at once, empty ones included. They are posted in rank order, so every rank turns to rank 0 first.',
  textbook: linearAlltoall,
  program: inRankOrder,
  messages: linearAlltoall.messages,
  pending: ({ p }) => 2 * p * (p - 1),
} satisfies Variant;
