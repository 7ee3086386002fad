import { NONE } from '../../../engine/index.ts';
import type { Drains } from './drains.ts';

/*
 * A group's members are a pairing heap by mark, named by its root. It lives in the drains' own rows, so a link needs
 * no room for it, and any member can leave at once.
 */

type Columns = Drains['columns'];

/** Returns the new root. */
export function insert(columns: Columns, root: number, drain: number): number {
  columns.child[drain] = NONE;
  return root === NONE ? drain : meld(columns, root, drain);
}

/** Returns the new root. */
export function remove(columns: Columns, root: number, drain: number): number {
  const { child, left, right } = columns;
  const below = child[drain] === NONE ? NONE : meldSiblings(columns, child[drain]);
  if (drain === root) return below;
  const before = left[drain];
  const after = right[drain];
  if (child[before] === drain) child[before] = after;
  else right[before] = after;
  if (after !== NONE) left[after] = before;
  return below === NONE ? root : meld(columns, root, below);
}

/** A root's `left` and `right` mean nothing. */
function meld({ mark, child, left, right }: Columns, one: number, other: number): number {
  const top = mark[other] < mark[one] ? other : one;
  const under = one + other - top;
  const first = child[top];
  right[under] = first;
  if (first !== NONE) left[first] = under;
  left[under] = top;
  child[top] = under;
  return top;
}

/** In pairs from the left, and then those pairs from the right. */
function meldSiblings(columns: Columns, first: number): number {
  const { right } = columns;
  let pairs = NONE;
  for (let one = first; one !== NONE;) {
    const other = right[one];
    const rest = other === NONE ? NONE : right[other];
    const pair = other === NONE ? one : meld(columns, one, other);
    right[pair] = pairs;
    pairs = pair;
    one = rest;
  }
  let root = pairs;
  for (let pair = right[root]; pair !== NONE;) {
    const rest = right[pair];
    root = meld(columns, root, pair);
    pair = rest;
  }
  return root;
}
