import { typedScratch } from '../../../collectives/plan.ts';
import { phase, type Program } from '../../../engine/api.ts';
import type { Call, Parameters } from '../../algorithm.ts';
import type { Nested } from '../variant.ts';
import { splitLevels } from './levels.ts';
import { INT_BYTES } from '../shared/c-int.ts';

export const NODE_CHECK_PHASES = {
  'compare the nodes':
    'The leaders compare the sizes of their nodes, and tell their ranks that they differ.',
  reduce: 'All ranks reduce on one level.',
};

/** han finds that the nodes are unequal, and leaves the reduce to the tuned component. */
export function* checkNodesThenReduce(
  call: Call,
  _: Parameters,
  nested: Nested,
): Program {
  const scratch = typedScratch(call.scratch, INT_BYTES);
  const { onNode, amongLeaders } = splitLevels({ ...call, root: 0, scratch }, nested);
  const sizes = scratch('node sizes', 3);
  const answer = sizes.slice(0, 2);

  yield phase('compare the nodes');
  yield* amongLeaders('allreduce', 'tuned', sizes, sizes);
  yield* onNode('bcast', 'tuned', answer, answer);

  yield phase('reduce');
  yield* nested('reduce', call, 'tuned');
}
