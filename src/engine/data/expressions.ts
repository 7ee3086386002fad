import { Table } from './table.ts';

/*
 * A byte of data is a node and an offset: "byte `offset` of the vector that `node` stands for".
 * The first nodes are leaves. Every later one is the operation applied to two earlier nodes.
 */

/** Garbage that was read from a place that nobody had set. */
export const UNSET = 0;
/** A place that nobody has written. Reading it gives UNSET, so even a write of garbage shows. */
export const UNTOUCHED = 1;
/** One vector made of every rank's block, which lets neighbouring blocks merge into one range. */
export const SHARED = 2;
/** Node FIRST_RANK + r is rank r's own input vector. */
export const FIRST_RANK = 3;

export function holdsData(node: number): boolean {
  return node > UNTOUCHED;
}

/** One input in an expression: a leaf, read at the expression's offset plus `shift`. */
export interface Term {
  leaf: number;
  shift: number;
}

export class Expressions {
  /** Row i is node `leaves + i`. Its right operand is read `shift` bytes further on than its left. */
  readonly table = new Table({ left: Int32Array, right: Int32Array, shift: Float64Array });
  readonly leaves: number;
  /** May give an earlier node that is as good as a new result. */
  simplify: ((node: number) => number) | undefined = undefined;
  /** The latest node that each node became an operand of. */
  private readonly uses = new Table({ latest: Int32Array });

  constructor(ranks: number) {
    this.leaves = FIRST_RANK + ranks;
    this.uses.append({ latest: new Int32Array(this.leaves) });
  }

  get length(): number {
    return this.leaves + this.table.length;
  }

  reserve(combinations: number): void {
    this.table.reserve(combinations);
    this.uses.reserve(this.leaves + combinations);
  }

  isLeaf(node: number): boolean {
    return node < this.leaves;
  }

  left(node: number): number {
    return this.table.columns.left[node - this.leaves];
  }

  right(node: number): number {
    return this.table.columns.right[node - this.leaves];
  }

  shift(node: number): number {
    return this.table.columns.shift[node - this.leaves];
  }

  /**
   * The node for `left ⊕ right`. Segments of one vector repeat an operand's latest use, so they get
   * one node and merge again. Equal expressions may still be distinct nodes.
   */
  combine(left: number, right: number, shift: number): number {
    const uses = this.uses.columns;
    if (this.isCombination(uses.latest[left], left, right, shift)) return uses.latest[left];
    if (this.isCombination(uses.latest[right], left, right, shift)) return uses.latest[right];
    const row = this.table.add();
    const { columns } = this.table;
    columns.left[row] = left;
    columns.right[row] = right;
    // Nearly always 0, and a page that is never written takes no memory.
    if (shift !== 0) columns.shift[row] = shift;
    const node = this.leaves + row;
    this.uses.add();
    uses.latest[left] = uses.latest[right] = node;
    return node;
  }

  /** The inputs of a node from left to right, at most `most` of them: repeated doubling can make 2^n. */
  terms(node: number, most: number): Term[] {
    const terms: Term[] = [];
    const stack: Term[] = [{ leaf: node, shift: 0 }];
    for (let top = stack.pop(); top && terms.length < most; top = stack.pop()) {
      if (this.isLeaf(top.leaf)) terms.push(top);
      else
        stack.push(
          { leaf: this.right(top.leaf), shift: top.shift + this.shift(top.leaf) },
          { leaf: this.left(top.leaf), shift: top.shift },
        );
    }
    return terms;
  }

  private isCombination(node: number, left: number, right: number, shift: number): boolean {
    return node !== 0 && this.left(node) === left && this.right(node) === right && this.shift(node) === shift;
  }
}
