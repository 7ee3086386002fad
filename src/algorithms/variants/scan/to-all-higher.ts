import {
  copy,
  irecv,
  isend,
  phase,
  reduce,
  wait,
  waitAll,
  type Program,
} from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { upTo } from '../../shared/arithmetic.ts';
import { separateInput } from '../../shared/in-place.ts';

export function* toAllHigher(call: Call, inclusive: boolean): Program {
  const { rank, size, output, scratch } = call;
  const input = yield* separateInput(call);
  if (inclusive) yield copy(input, output);

  yield phase('to all higher ranks');
  const all = scratch('incoming', rank * input.count);
  const inboxes = upTo(rank).map((from) => all.slice(from * input.count, input.count));
  const receives = [];
  const sends = [];
  for (const [from, inbox] of inboxes.entries()) receives.push(yield irecv(from, inbox));
  for (let to = rank + 1; to < size; to++) sends.push(yield isend(to, input));
  for (let arrived = 0; arrived < rank; arrived++) {
    // They are reduced as they arrive, which is from the nearest rank down.
    const source = rank - 1 - arrived;
    yield wait(receives[source]);
    if (inclusive || arrived > 0) yield reduce(inboxes[source], output);
    else yield copy(inboxes[source], output);
  }
  yield waitAll(sends);
}
