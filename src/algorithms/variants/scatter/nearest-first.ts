import { copy, phase, recv, send, type Program } from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { subtree } from '../../shared/subtree.ts';
import { binomialTree } from '../../shared/trees.ts';

export const NEAREST_FIRST_PHASES = {
  'down the tree':
    'A rank passes each child the blocks of that child’s subtree, the smallest subtree first, so the largest starts last.',
};

export function* nearestFirstScatter(call: Call): Program {
  const { rank, size, output, scratch } = call;
  const { parent, children } = binomialTree(call);
  let all = call.input;
  if (parent !== undefined) {
    all = scratch('subtree', size * output.count).split(size);
    yield phase('down the tree');
    yield recv(parent, subtree(call, all, rank));
  }
  yield copy(all.block(rank), output);

  yield phase('down the tree');
  for (const child of children) yield send(child, subtree(call, all, child));
}
