import {
  copy,
  phase,
  recv,
  reduce,
  send,
  within,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import type { Call, Parameters } from '../../algorithm.ts';
import { leaderGroup, nodeGroup } from '../../shared/nodes.ts';
import { onLayer } from '../shared/layers.ts';
import type { Nested } from '../variant.ts';
import { INT_BYTES } from '../shared/c-int.ts';

/** The leaders scan the totals of their nodes, and each passes its result on to the next. */
function* passTotals(call: Call, before: Span, nested: Nested): Program {
  const { rank, size, output } = call;
  yield* nested('scan', { ...call, ranksPerNode: 1 }, 'auto');
  if (rank < size - 1) yield send(rank + 1, output);
  if (rank > 0) yield recv(rank - 1, before);
}

export function* layeredScan(call: Call, _: Parameters, nested: Nested): Program {
  const { rank, input, output, scratch } = call;
  const node = nodeGroup(call);
  const [leader, last] = [node.at(0), node.at(node.size - 1)];
  const before = scratch('lower nodes', input);
  yield phase('within nodes');
  if (leader === last) yield copy(input, output);
  yield* onLayer(node, 'scan', call, nested);

  yield phase('to the leader');
  if (rank === leader) {
    const total = scratch('node total', input);
    yield leader === last ? copy(output, total) : recv(last, total);
    yield phase('between nodes');
    yield* within(leaderGroup(call), { ...call, input: total, output: total }, (part) =>
      passTotals(part, before, nested),
    );
  } else if (rank === last) yield send(leader, output);

  yield phase('from the leader');
  const flag = scratch('flag', INT_BYTES).byteSlice(0, INT_BYTES);
  yield* onLayer(node, 'bcast', { ...call, root: 0, output: flag }, nested);
  if (leader === 0) return;
  yield* onLayer(node, 'bcast', { ...call, root: 0, output: before }, nested);
  yield reduce(before, output);
}
