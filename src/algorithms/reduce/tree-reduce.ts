import {
  copy,
  irecv,
  phase,
  reduce,
  send,
  wait,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { PJESIVAC_GRBOVIC_2007 } from '../papers.ts';
import type { Tree } from '../shared/trees.ts';
import { vectorToFill } from '../shared/workspace.ts';

/** Reduces up any tree into the top rank's output. With two inboxes, the next segment arrives while this one is reduced. */
export function* treeReduce(
  call: Call,
  { parent, children }: Tree,
  segmentBytes: number,
): Program {
  const { input, scratch } = call;
  const sum = vectorToFill(call).segments(segmentBytes);
  yield copy(input, sum);

  // Arrival i is a segment from a child, in turn.
  const arrivals = sum.blockCount * children.length;
  const child = (i: number): number => children[i % children.length];
  const inboxes = ['incoming A', 'incoming B']
    .slice(0, arrivals)
    .map((name) => scratch(name, sum.block(0)));
  const inbox = (i: number): Span =>
    inboxes[i % 2].slice(0, sum.block(Math.floor(i / children.length)).count);

  yield phase('up the tree');
  const requests = arrivals > 0 ? [yield irecv(child(0), inbox(0))] : [];
  for (let s = 0, i = 0; s < sum.blockCount; s++) {
    const segment = sum.block(s);
    for (; i < (s + 1) * children.length; i++) {
      if (i + 1 < arrivals)
        requests[(i + 1) % 2] = yield irecv(child(i + 1), inbox(i + 1));
      yield wait(requests[i % 2]);
      yield reduce(inboxes[i % 2].slice(0, segment.count), segment);
    }
    if (parent !== undefined) yield send(parent, segment);
  }
}

/** What the tree reduces declare alike. A child's share goes on the left, which is rank order only in the in-order tree. */
export const TREE_REDUCE = {
  collectives: ['reduce'],
  paper: PJESIVAC_GRBOVIC_2007,
  needsCommutative: true,
  phases: {
    'up the tree':
      'A rank combines what its children send with its own data, and passes the result to its parent.',
  },
  messages: ({ p, s }) => (p - 1) * s,
  writes: ({ p, s }) => 2 * (p - 1) * s,
} satisfies Partial<Algorithm>;
