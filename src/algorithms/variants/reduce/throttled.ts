import type { Call, Parameters } from '../../algorithm.ts';
import { treeReduce } from '../../reduce/tree-reduce.ts';
import { relayToRoot } from '../../shared/relay.ts';
import { inOrderBinaryTree, type Tree } from '../../shared/trees.ts';
import { vectorToFill } from '../../shared/workspace.ts';
import {
  issend,
  phase,
  wait,
  waitAll,
  type Program,
  type Request,
  type Span,
} from '../../../engine/api.ts';

function* throttledLeaf(parent: number, segments: Span, maxRequests: number): Program {
  yield phase('up the tree');
  const open: Request[] = [];
  for (let s = 0; s < segments.blockCount; s++) {
    if (s >= maxRequests) yield wait(open[s % maxRequests]);
    open[s % maxRequests] = yield issend(parent, segments.block(s));
  }
  yield waitAll(open);
}

/** The tree reduce, in which a leaf keeps at most `maxRequests` segments under way so as not to flood its parent. */
export function throttledReduce(
  call: Call,
  tree: Tree,
  { segmentBytes, maxRequests }: Parameters,
): Program {
  const { parent, children } = tree;
  if (maxRequests > 0 && parent !== undefined && children.length === 0) {
    const segments = call.input.segments(segmentBytes);
    if (segments.blockCount > maxRequests)
      return throttledLeaf(parent, segments, maxRequests);
  }
  return treeReduce(call, tree, segmentBytes);
}

export function* throttledInOrderReduce(call: Call, parameters: Parameters): Program {
  const output = vectorToFill(call);
  yield* throttledReduce({ ...call, output }, inOrderBinaryTree(call), parameters);
  yield* relayToRoot(call, call.size - 1, output);
}
