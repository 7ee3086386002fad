import type { Call } from '../../algorithm.ts';
import { recursiveHalvingReduceScatter } from '../../reduce-scatter/index.ts';
import type { Variant } from '../variant.ts';
import {
  copy,
  phase,
  recv,
  reduce,
  send,
  sendrecv,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import { doublingMessages } from '../../shared/fold.ts';

/** All blocks but those of the `length` ranks from `first` on, some of which may not exist. */
function allBut(vector: Span, first: number, length: number): Span {
  const size = vector.blockCount;
  const [low, high] = [Math.min(first, size), Math.min(first + length, size)];
  return vector.blocks(0, low).concat(vector.blocks(high, size - high));
}

function* doubling({ rank, size, input, output, commutative, scratch }: Call): Program {
  const partial = scratch('partial', input);
  const inbox = scratch('incoming', input);
  yield copy(input, partial);

  for (let d = 1; d < size; d *= 2) {
    const partner = rank ^ d;
    const first = rank - (rank % d);
    const other = first ^ d;
    if (other >= size) continue;
    const kept = allBut(partial, other, d);
    const theirs = allBut(inbox, other, d);
    yield phase(`distance ${d}`);
    if (partner < size)
      yield sendrecv(partner, allBut(partial, first, d), partner, theirs);
    if (other > first) yield* passOn(rank, d, size - other, theirs);
    if (commutative || other < first) yield reduce(theirs, kept);
    else yield reduce(kept, theirs, kept);
  }
  yield copy(partial.block(rank), output);
}

/** Only the first `served` ranks of a group of `length` had a partner. They pass its data on to the others. */
function* passOn(rank: number, length: number, served: number, data: Span): Program {
  for (let d = length / 2; d >= 1; d /= 2) {
    const lower = rank % d;
    if (lower >= served || lower + d < served) continue;
    yield phase('pass on');
    if (rank & d) yield recv(rank - d, data);
    else yield send(rank + d, data);
  }
}

/** MPICH's recursive doubling, which Open MPI and SimGrid copy. */
export const DOUBLING = {
  summary:
    'Partners 1, 2, 4, … apart swap all blocks but those of their own group. It keeps rank order, but sends nearly the whole vector in most steps.',
  textbook: recursiveHalvingReduceScatter,
  program: doubling,
  phases: {
    distance:
      'Partners swap and reduce all blocks but those of the sender’s own group of ranks.',
    'pass on':
      'A rank whose partner does not exist gets the other group’s data from a rank of its own.',
  },
  messages: ({ p }) => doublingMessages(p),
} satisfies Variant;
