import { FIRST_RANK, Table, type Expressions } from '../engine/index.ts';
import { Contributions } from './contributions.ts';

/**
 * Gives one node for all that hold every rank once, in whichever order. The finished chunks of a vector then merge
 * into one range. It is for runs in which nobody sees the order: the operation commutes, and nothing is drawn or
 * worked out in numbers.
 */
export function mergeFullSums(expressions: Expressions): (node: number) => number {
  const ranks = expressions.leaves - FIRST_RANK;
  const contributions = new Contributions(expressions);
  /** How many inputs each node combines, up to one too many. */
  const counts = new Table({ terms: Int32Array });
  let fullSum: number | undefined;
  return (node) => {
    while (counts.length <= node) {
      const next = counts.add();
      const { terms } = counts.columns;
      terms[next] = expressions.isLeaf(next)
        ? 1
        : Math.min(ranks + 1, terms[expressions.left(next)] + terms[expressions.right(next)]);
    }
    const isFull = counts.columns.terms[node] === ranks && contributions.isFirst(node, ranks, false);
    return isFull ? (fullSum ??= node) : node;
  };
}
