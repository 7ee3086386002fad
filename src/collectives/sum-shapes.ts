import { FIRST_RANK, Table, type Expressions } from '../engine/index.ts';

const UNKNOWN = 0;
const ONE_RANK = 1;
/** Of whatever holds unset data, or operands from different positions. */
const SPOILT = 2;
/** More than a Map can hold. */
const MOST_SHAPES = 2 ** 26;

/**
 * Ranks often build the same sum in mirrored ways, or the same one turned round the ring of ranks. So a node has a
 * shape and an anchor. Two nodes of one shape combine ranks that lie at the same distances from their anchors, each
 * as often, and only one of them needs a walk.
 */
export class SumShapes {
  private readonly expressions: Expressions;
  private readonly nodes = new Table({ shape: Int32Array, anchor: Uint16Array });
  /** A shape by the distance between its operands' anchors, and by their shapes. */
  private readonly known: Map<number, number>[] = [];
  /** For each shape, a turn of the ring that leaves its ranks as they are. Anchors lie below it. */
  private readonly periods: number[];

  constructor(expressions: Expressions) {
    this.expressions = expressions;
    const ranks = expressions.leaves - FIRST_RANK;
    this.periods = [ranks, ranks, ranks];
  }

  find(root: number): [shape: number, anchor: number] {
    const { expressions, nodes } = this;
    nodes.reserve(expressions.length);
    nodes.length = expressions.length;
    const { shape, anchor } = nodes.columns;
    const stack = [root];
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      if (shape[node] !== UNKNOWN) continue;
      if (expressions.isLeaf(node)) {
        shape[node] = node >= FIRST_RANK ? ONE_RANK : SPOILT;
        anchor[node] = Math.max(0, node - FIRST_RANK);
        continue;
      }
      const left = expressions.left(node);
      const right = expressions.right(node);
      if (shape[left] === UNKNOWN || shape[right] === UNKNOWN) stack.push(node, left, right);
      else if (shape[left] === SPOILT || shape[right] === SPOILT || expressions.shift(node) !== 0)
        shape[node] = SPOILT;
      else if (this.precedes(left, right)) this.join(node, left, right);
      else this.join(node, right, left);
    }
    return [shape[root], anchor[root]];
  }

  private period(node: number): number {
    return this.periods[this.nodes.columns.shape[node]];
  }

  /** Of any two periods, the shorter divides the longer. */
  private distance(from: number, to: number): number {
    const { anchor } = this.nodes.columns;
    const period = Math.min(this.period(from), this.period(to));
    return ((anchor[to] % period) - (anchor[from] % period) + period) % period;
  }

  /** An order of two operands that does not depend on which is the left one. The longer period comes first. */
  private precedes(a: number, b: number): boolean {
    const { shape } = this.nodes.columns;
    return (
      (this.period(b) - this.period(a) || shape[a] - shape[b] || this.distance(a, b) - this.distance(b, a)) <
      0
    );
  }

  private join(node: number, first: number, second: number): void {
    const { shape, anchor } = this.nodes.columns;
    const distance = this.distance(first, second);
    const known = (this.known[distance] ??= new Map());
    const key = shape[second] * MOST_SHAPES + shape[first];
    if ((shape[node] = known.get(key) ?? UNKNOWN) === UNKNOWN) {
      const areOpposite = shape[first] === shape[second] && 2 * distance === this.period(first);
      known.set(key, (shape[node] = this.periods.push(areOpposite ? distance : this.period(first)) - 1));
    }
    anchor[node] = anchor[first] % this.period(node);
  }
}
