import type { Span } from '../../../engine/index.ts';
import type { Codes } from './codes.ts';
import type { Values } from './formats.ts';

/** Values that a rank has held: those of a node from `offset` on, and the place where it held them. */
export interface Chunk {
  values: Values;
  node: number;
  offset: number;
  place: Span;
}

/** One value of a chunk. */
export interface Term {
  chunk: Chunk;
  index: number;
}

/** Short sums are looked for among so many of the latest values, and sums of any length among so many in all. */
const FEW = 12;
/** A sum in a place that held no data is looked for at so many positions of the vector. */
const MOST_POSITIONS = 4096;

const termValue = ({ chunk, index }: Term): number => chunk.values[index];

/** A search for the terms of a value. */
interface Search {
  value: number;
  /** Takes terms that add up to it, and gives them back if they also give the values that follow. */
  confirm: (terms: Term[]) => Term[] | undefined;
  /** The first terms that gave it alone. */
  unconfirmed?: Term[];
}

/** What one rank has held, and so can have copied or added. */
export class History {
  private readonly chunks: Chunk[] = [];
  private readonly codes: Codes;
  private readonly spend: (values: number) => void;

  constructor(codes: Codes, spend: History['spend']) {
    this.codes = codes;
    this.spend = spend;
  }

  add(chunk: Chunk): void {
    this.chunks.push(chunk);
  }

  /** The term that the first of some values is a copy of. The others help to tell it from one that fits by chance. */
  findCopy(values: Values): Term[] | undefined {
    const search = this.startSearch(values);
    return this.copy(search) ?? search.unconfirmed;
  }

  /**
   * The same for terms that add up to it. Likely sums are tried first, so that an unlikely one seldom fits by chance.
   * `replaced` is what its place held, and `expected` the position in the vector that its neighbour suggests.
   */
  findSum(
    values: Values,
    replaced?: { value: number; offset: number },
    expected?: number,
  ): Term[] | undefined {
    const search = this.startSearch(values);
    const likely = [replaced?.offset, expected, this.chunks.at(-1)?.offset];
    const groups = [...new Set(likely)].flatMap((offset) =>
      offset === undefined ? [] : [this.termsAt(offset)],
    );
    const first = (find: (terms: Term[]) => Term[] | undefined): Term[] | undefined =>
      groups.reduce<Term[] | undefined>((found, terms) => found ?? find(terms), undefined);
    return (
      first((terms) => this.shortSum(search, terms, 2)) ??
      this.copy(search) ??
      first((terms) => this.shortSum(search, terms, 3) ?? this.longSum(search, terms)) ??
      (replaced && this.misplacedSum(search, replaced.value)) ??
      // Among few codes, a long history holds a copy of almost any value.
      (this.codes.areFew && search.unconfirmed?.length === 1 ? undefined : search.unconfirmed) ??
      this.sumAnywhere(search) ??
      search.unconfirmed
    );
  }

  /** How many of the values, from `first` on, the terms give as they move along with them. */
  reach(terms: Term[], values: Values, first: number): number {
    const most = Math.min(
      values.length - first,
      ...terms.map(({ chunk, index }) => chunk.values.length - index),
    );
    for (let step = 1; step < most; step++) {
      let sum = 0;
      for (let term = 0; term < terms.length; term++)
        sum += terms[term].chunk.values[terms[term].index + step];
      if (this.codes.wrap(sum) !== values[first + step]) return step;
    }
    return most;
  }

  private startSearch(values: Values): Search {
    const search: Search = {
      value: values[0],
      confirm: (terms) => {
        const count = this.reach(terms, values, 0);
        const isWhole =
          count === values.length || terms.some(({ chunk, index }) => index + count === chunk.values.length);
        if (isWhole) return terms;
        search.unconfirmed ??= terms;
        return undefined;
      },
    };
    return search;
  }

  private copy({ value, confirm }: Search): Term[] | undefined {
    for (let at = this.chunks.length - 1; at >= 0; at--) {
      const chunk = this.chunks[at];
      for (
        let index = chunk.values.indexOf(value);
        index >= 0;
        index = chunk.values.indexOf(value, index + 1)
      ) {
        const found = confirm([{ chunk, index }]);
        if (!found) continue;
        this.spend(1 + index);
        return found;
      }
      this.spend(1 + chunk.values.length);
    }
    return undefined;
  }

  /** One term for each node that the rank has held at a position of the vector, the latest first. */
  private termsAt(offset: number): Term[] {
    const terms = new Map<number, Term>();
    for (let at = this.chunks.length - 1; at >= 0; at--) {
      const chunk = this.chunks[at];
      const index = (offset - chunk.offset) / this.codes.format.bytes;
      if (index >= 0 && index < chunk.values.length && !terms.has(chunk.node))
        terms.set(chunk.node, { chunk, index });
    }
    this.spend(this.chunks.length);
    return [...terms.values()];
  }

  /** A sum of at most so many terms, of which some may be the same. */
  private shortSum({ value, confirm }: Search, all: Term[], most: number): Term[] | undefined {
    // The oldest is the rank's own input.
    const terms = all.length > FEW ? [...all.slice(0, FEW - 1), ...all.slice(-1)] : all;
    const chosen: Term[] = [];
    const extend = (left: number, from: number, sum: number): Term[] | undefined => {
      if (left === 0) return this.codes.wrap(sum) === value ? confirm(chosen.toReversed()) : undefined;
      for (let at = from; at < terms.length; at++) {
        chosen.push(terms[at]);
        const found = extend(left - 1, at, sum + termValue(terms[at]));
        chosen.pop();
        if (found) return found;
      }
      return undefined;
    };
    this.spend(terms.length ** most);
    for (let length = 1; length <= most; length++) {
      const found = extend(length, 0, 0);
      if (found) return found;
    }
    return undefined;
  }

  /** A row of neighbours, in the order of their coming or of their ranks, and perhaps one more. Of a few terms, any set. */
  private longSum({ value, confirm }: Search, terms: Term[]): Term[] | undefined {
    const byValue = new Map(terms.map((term) => [termValue(term), term]));
    for (const row of [terms.toReversed(), terms.toSorted((a, b) => a.chunk.node - b.chunk.node)])
      for (let first = 0; first < row.length; first++) {
        this.spend(row.length);
        for (let end = first + 1, sum = 0; end <= row.length; end++) {
          const rest = this.codes.wrap(value - (sum += termValue(row[end - 1])));
          const extra = byValue.get(rest);
          const found =
            (rest === 0 || extra) && confirm([...row.slice(first, end), ...(extra ? [extra] : [])]);
          if (found) return found;
        }
      }
    if (terms.length > FEW) return undefined;
    this.spend(terms.length << terms.length);
    for (let set = 1; set < 1 << terms.length; set++) {
      const chosen = terms.filter((_, at) => set & (1 << at));
      if (
        this.codes.wrap(chosen.reduce((sum, term) => sum + termValue(term), 0)) === value &&
        confirm(chosen)
      )
        return chosen;
    }
    return undefined;
  }

  /** What was there, and a value from another position: a wrong index. */
  private misplacedSum({ value, confirm }: Search, replaced: number): Term[] | undefined {
    const [own, added] = [replaced, this.codes.wrap(value - replaced)].map((each) =>
      this.findCopy(Float64Array.of(each)),
    );
    return own && added && confirm([...own, ...added]);
  }

  private sumAnywhere(search: Search): Term[] | undefined {
    const tried = new Set<number>();
    for (const { offset, values } of this.chunks.toReversed())
      for (let index = 0; index < values.length && tried.size < MOST_POSITIONS; index++) {
        const position = offset + index * this.codes.format.bytes;
        if (tried.has(position)) continue;
        const terms = this.termsAt(position);
        const found =
          this.shortSum(search, terms, 2) ??
          (tried.size < FEW ** 2 ? this.longSum(search, terms) : undefined);
        if (found) return found;
        tried.add(position);
      }
    return undefined;
  }
}
