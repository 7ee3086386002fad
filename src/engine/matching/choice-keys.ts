/** One way to settle a choice that MPI leaves open: a wildcard receive's sender, or the place of a request in a waitAny. */
export interface Option {
  /** From `choiceKey`. */
  key: number;
  value: number;
}

/** More than the bits of any rank. */
const WIDTHS = 32;

/**
 * Names a choice by its rank, and by how many that rank met before. Probes are counted apart. The rank takes only
 * the bits that it needs, since a number past 31 bits takes an object of its own.
 */
export function choiceKey(rank: number, before: number, isProbe = false): number {
  const width = 32 - Math.clz32(rank);
  return ((2 * before + Number(isProbe)) * (1 << width) + rank) * WIDTHS + width;
}

/** The rank whose choice it is. */
export function chooser(key: number): number {
  return Math.floor(key / WIDTHS) & ((1 << (key & (WIDTHS - 1))) - 1);
}

/** A map from keys of choices. With a million of them, lists by rank are several times as fast as a `Map`. */
export class ByChoice<Value> {
  /** Two for each rank, the second for its probes. */
  private readonly lists: ((Value | undefined)[] | undefined)[] = [];

  static of(options: Iterable<Option>): ByChoice<number> {
    const values = new ByChoice<number>();
    for (const { key, value } of options) values.set(key, value);
    return values;
  }

  get(key: number): Value | undefined {
    const turn = turnOf(key);
    return this.lists[2 * chooser(key) + (turn & 1)]?.[turn >> 1];
  }

  set(key: number, value: Value): void {
    const turn = turnOf(key);
    (this.lists[2 * chooser(key) + (turn & 1)] ??= [])[turn >> 1] = value;
  }

  /** The same for maps with the same entries, in whichever order they were set. */
  toString(): string {
    return this.lists.map((list) => list?.join()).join(' ');
  }
}

function turnOf(key: number): number {
  return Math.floor(key / (WIDTHS << (key & (WIDTHS - 1))));
}
