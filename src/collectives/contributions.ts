import { FIRST_RANK, holdsData, Table, type Expressions } from '../engine/index.ts';
import { SumShapes } from './sum-shapes.ts';

/** Who has contributed to a value. */
export interface Tally {
  /** Ascending, each once. */
  ranks: number[];
  doubled: number[];
  /** Left to right, the ranks ascend. */
  ordered: boolean;
  /** All inputs are read at the same offset. */
  aligned: boolean;
  hasUnset: boolean;
}

/**
 * Tells which ranks an expression combines. Most are a range of consecutive ranks, perhaps wrapping
 * around, which follows from the operands in constant time; only the others are walked.
 */
export class Contributions {
  private readonly expressions: Expressions;
  private readonly size: number;
  /**
   * For each node: the range's first rank, its length (0 if its ranks are not consecutive), and whether it is in
   * order.
   */
  private readonly summaries = new Table({ first: Uint16Array, length: Int32Array, ordered: Uint8Array });
  private readonly shapes: SumShapes;
  /** For a shape, and its anchor where that matters: n if it holds ranks 0 to n - 1 once each, and else 0. */
  private readonly prefixes = new Map<string, number>();
  private latest: { node: number; tally: Tally } | undefined;

  constructor(expressions: Expressions) {
    this.expressions = expressions;
    this.size = expressions.leaves - FIRST_RANK;
    this.shapes = new SumShapes(expressions);
  }

  /** Whether the node is ranks 0 to `count` - 1, each once, and in that order if `inOrder`. */
  isFirst(node: number, count: number, inOrder: boolean): boolean {
    this.summarize(node);
    const run = this.summaries.columns;
    if (run.length[node] > 0)
      return (
        run.length[node] === count &&
        (run.first[node] === 0 || count === this.size) &&
        (run.ordered[node] === 1 || !inOrder)
      );
    // In rank order, every part of an expression would be a range.
    if (inOrder) return false;
    const [shape, anchor] = this.shapes.find(node);
    // All ranks are still all ranks when they are turned round the ring.
    const key = count === this.size ? `${shape}` : `${shape} from ${anchor}`;
    const prefix = this.prefixes.get(key) ?? this.countPrefix(node);
    this.prefixes.set(key, prefix);
    return prefix === count;
  }

  /** Visits a shared node at most twice, which is enough to see that everything below it is counted twice. */
  tally(node: number): Tally {
    if (this.latest?.node === node) return this.latest.tally;
    const { expressions } = this;
    const tally: Tally = { ranks: [], doubled: [], ordered: true, aligned: true, hasUnset: false };
    const visits = new Map<number, number>();
    const stack = [node];
    for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
      const visit = (visits.get(top) ?? 0) + 1;
      visits.set(top, visit);
      if (visit > 2) continue;
      if (!expressions.isLeaf(top)) {
        tally.aligned &&= expressions.shift(top) === 0;
        stack.push(expressions.right(top), expressions.left(top));
      } else if (!holdsData(top)) tally.hasUnset = true;
      else {
        tally.ordered &&= top - FIRST_RANK > (tally.ranks.at(-1) ?? -Infinity);
        (visit === 1 ? tally.ranks : tally.doubled).push(top - FIRST_RANK);
      }
    }
    tally.ranks.sort((a, b) => a - b);
    tally.doubled.sort((a, b) => a - b);
    this.latest = { node, tally };
    return tally;
  }

  /** The contributors as ascending [first, end) ranges. */
  rankRanges(node: number): [number, number][] {
    this.summarize(node);
    const run = this.summaries.columns;
    const first = run.first[node];
    const end = first + run.length[node];
    if (run.length[node] === this.size) return [[0, this.size]];
    if (end > this.size)
      return [
        [0, end - this.size],
        [first, this.size],
      ];
    if (end > first) return [[first, end]];
    const ranges: [number, number][] = [];
    for (const rank of this.tally(node).ranks) {
      const last = ranges.at(-1);
      if (last?.[1] === rank) last[1]++;
      else ranges.push([rank, rank + 1]);
    }
    return ranges;
  }

  /** Computes the rank ranges of all nodes up to `upTo`. The other methods call it when they need to. */
  summarize(upTo: number): void {
    const { expressions, size, summaries } = this;
    if (upTo < summaries.length) return;
    summaries.reserve(expressions.length);
    const { first, length, ordered } = summaries.columns;
    while (summaries.length <= upTo) {
      const node = summaries.add();
      if (expressions.isLeaf(node)) {
        first[node] = Math.max(0, node - FIRST_RANK);
        length[node] = node >= FIRST_RANK ? 1 : 0;
        ordered[node] = 1;
        continue;
      }
      const left = expressions.left(node);
      const right = expressions.right(node);
      const forward = (first[left] + length[left]) % size === first[right];
      const backward = (first[right] + length[right]) % size === first[left];
      const total = length[left] + length[right];
      const isRun =
        length[left] > 0 &&
        length[right] > 0 &&
        total <= size &&
        (forward || backward) &&
        expressions.shift(node) === 0;
      first[node] = forward ? first[left] : first[right];
      length[node] = isRun ? total : 0;
      ordered[node] = first[left] + length[left] === first[right] ? ordered[left] & ordered[right] : 0;
    }
  }

  private countPrefix(node: number): number {
    const { ranks, doubled, aligned, hasUnset } = this.tally(node);
    return ranks.at(-1) === ranks.length - 1 && doubled.length === 0 && aligned && !hasUnset
      ? ranks.length
      : 0;
  }
}
