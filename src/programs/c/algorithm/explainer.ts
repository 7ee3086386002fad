import { copy, reduce, type Span } from '../../../engine/index.ts';
import { changedStretches, UNNAMED, type Area, type Part } from './areas.ts';
import type { Values } from './formats.ts';
import type { Term } from './history.ts';
import type { Holdings, LocalSteps } from './holdings.ts';

/** A search in vain is slow. After so many in a row, the values between two that are no data count as none too. */
const MOST_MISSES = 32;
/** One value may fit by chance, so terms are tried on so many. */
const COMPARED_VALUES = 3;

/** Finds what a rank's program has copied and added in its own memory, and repeats that on the engine. */
export class Explainer {
  /** The places that receives have begun to fill, and that therefore cannot be read. */
  readonly posted = new Set<Span>();
  private readonly holdings: Holdings;
  private readonly each: number;

  constructor(holdings: Holdings) {
    this.holdings = holdings;
    this.each = holdings.setting.codes.format.bytes;
  }

  *follow([area, at, bytes]: Part): LocalSteps {
    const { rank, setting } = this.holdings;
    const now = rank.memory.borrow(area.start + at, bytes);
    for (const [from, to] of changedStretches(now, area.seen.subarray(at, at + bytes), this.each))
      yield* this.explain(area, at + from, rank.memory.read(area.start + at + from, to - from));
    setting.spend(bytes / this.each);
  }

  /** Repeats on the engine how the program came to hold some bytes. */
  private *explain(area: Area, start: number, data: Uint8Array): LocalSteps {
    const { holdings, each } = this;
    const { codes, reduces } = holdings.setting;
    const values = codes.format.toValues(data);
    const replaced = codes.format.toValues(area.seen.subarray(start, start + data.length));
    const isChanged = (index: number): boolean => index < values.length && values[index] !== replaced[index];
    let expected: number | undefined;
    let misses = 0;
    for (let first = 0, count = 1; first < values.length; first += count) {
      count = 1;
      if (!isChanged(first)) continue;
      const at = start + first * each;
      while (count < COMPARED_VALUES && isChanged(first + count)) count++;
      const terms = this.findTerms(
        values.subarray(first, first + count),
        [area, at, each],
        replaced[first],
        expected,
      );
      count = terms ? holdings.history.reach(terms, values, first) : runLength(values, first);
      misses = terms || !codes.mayBeData(values[first]) ? 0 : misses + 1;
      if (reduces && misses > MOST_MISSES) {
        const far = Math.min(first + misses, values.length - 1);
        if (far >= first + count && !holdings.history.findSum(values.subarray(far, far + 1)))
          misses += count = far + 1 - first;
      }
      const part: Part = [area, at, count * each];
      if (!terms) {
        if (area.span) yield* holdings.unset(area.span.byteSlice(at, count * each));
        continue;
      }
      const into = holdings.areas.span([part], UNNAMED);
      yield* this.repeat(terms, into);
      holdings.see([part], into, data.subarray(first * each, (first + count) * each));
      expected = terms[0].chunk.offset + (terms[0].index + count) * each;
    }
    const rest = data.length % each;
    if (area.span && rest > 0) yield* holdings.unset(area.span.byteSlice(start + data.length - rest, rest));
    area.seen.set(data, start);
  }

  /** `place` is that of the first value, and held `replaced` before. */
  private findTerms(values: Values, place: Part, replaced: number, expected?: number): Term[] | undefined {
    const { setting, history } = this.holdings;
    if (!setting.codes.mayBeData(values[0])) return undefined;
    if (!setting.reduces) return history.findCopy(values);
    const [{ span }, at, bytes] = place;
    const old = span && this.holdings.held(span.byteSlice(at, bytes)).at(0);
    const wasData = old && setting.codes.isData(old[0]);
    return history.findSum(values, wasData ? { value: replaced, offset: old[1] } : undefined, expected);
  }

  private *repeat(terms: Term[], into: Span): LocalSteps {
    if (terms.length > 1 && !this.holdings.setting.codes.isSum)
      this.holdings.reportOperation('has added values with its own +');
    // The term that lies there already must be used before it is overwritten.
    const isThere = (term: Term): number => Number(this.placeOfTerm(term, into.bytes).equals(into));
    const [first, second, ...rest] = terms.toSorted((a, b) => isThere(b) - isThere(a));
    if (!second) return void (yield copy(this.operand(first, into.bytes, 0), into));
    yield reduce(this.operand(second, into.bytes, 1), this.operand(first, into.bytes, 0), into);
    for (const term of rest) yield reduce(this.operand(term, into.bytes, 1), into);
  }

  private placeOfTerm({ chunk, index }: Term, bytes: number): Span {
    return chunk.place.byteSlice(index * this.each, bytes);
  }

  /** Where a term can be read: where the rank held it, unless that place has changed or is being received into. */
  private operand(term: Term, bytes: number, slot: number): Span {
    const { node } = term.chunk;
    const offset = term.chunk.offset + term.index * this.each;
    const place = this.placeOfTerm(term, bytes);
    const isIntact = this.holdings
      .held(place)
      .every(([found, from, , at]) => found === node && from === offset + at);
    if (isIntact && ![...this.posted].some((target) => target.overlaps(place))) return place;
    return this.holdings.variable(slot, node, offset, bytes);
  }
}

function runLength(values: Values, first: number): number {
  let end = first + 1;
  while (end < values.length && Object.is(values[end], values[first])) end++;
  return end - first;
}
