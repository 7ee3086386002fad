import { counted } from '../../text/phrases.ts';
import { MisuseError } from '../diagnosis/problems.ts';
import { isWhole, requireIndex, requireSlice, requireWhole } from './bounds.ts';
import { evenLayout, listedLayout, windowLayout, type Layout } from './layout.ts';
import { smallInteger } from './small-integer.ts';

/** Contiguous bytes in one of a rank's buffers. */
export interface Range {
  readonly buffer: number;
  readonly start: number;
  readonly bytes: number;
}

function end({ start, bytes }: Range): number {
  return start + bytes;
}

function meet(a: Range, b: Range): boolean {
  return a.buffer === b.buffer && Math.max(a.start, b.start) < Math.min(end(a), end(b));
}

function byPlace(a: Range, b: Range): number {
  return a.buffer - b.buffer || a.start - b.start;
}

/** Limits the cached blocks, so that their memory is proportional to the number of ranks. */
const KEPT_BLOCKS_A_USER = 8;

export function isSameList(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}

function wrapping(first: number, length: number, around: number): number[] {
  return Array.from({ length }, (_, index) => (first + index) % around);
}

/** For a span that ranks share: how many use it, its blocks, and the latest of its other cuts. Sharing them saves CPU cache. */
class Shared {
  users = 0;
  blocks: (Span | undefined)[] | undefined = undefined;
  slice: Span | undefined = undefined;
  split: Span | undefined = undefined;
  pick: [indices: number[], Span] | undefined = undefined;
  segments: [bytes: number, Span] | undefined = undefined;
}

/** Names a part of a rank's memory, as an address and a datatype do in MPI. It holds no data itself. */
export class Span implements Range {
  readonly buffer: number;
  readonly start: number;
  readonly bytes: number;
  readonly elementBytes: number;
  readonly layout: Layout | undefined;
  /** Set when the span gathers several ranges; `buffer` and `start` are then those of the first. */
  readonly parts: readonly Range[] | undefined;
  #shared: Shared | undefined;

  constructor(
    buffer: number,
    start: number,
    bytes: number,
    elementBytes: number,
    layout?: Layout,
    parts?: readonly Range[],
  ) {
    this.buffer = buffer;
    this.start = smallInteger(start);
    this.bytes = smallInteger(bytes);
    this.elementBytes = smallInteger(elementBytes);
    this.layout = layout;
    this.parts = parts;
  }

  /** Notes that one more rank uses a span. Once enough do, each block is made once, for all of them. */
  static share(span: Span): Span {
    const shared = (span.#shared ??= new Shared());
    if (++shared.users * KEPT_BLOCKS_A_USER >= span.blockCount)
      shared.blocks ??= Array.from({ length: span.blockCount }, () => undefined);
    return span;
  }

  /** The number of elements. */
  get count(): number {
    return this.bytes / this.elementBytes;
  }

  /** The number of blocks. A span that was never divided is one block. */
  get blockCount(): number {
    return this.layout?.length ?? 1;
  }

  get ranges(): readonly Range[] {
    return this.parts ?? [this];
  }

  /** `count` elements from element `first` on; by default, all the rest. */
  slice(first: number, count = this.count - first): Span {
    if (first === 0 && count === this.count && this.layout === undefined) return this;
    const latest = this.#shared?.slice;
    return first === 0 && latest?.count === count ? latest : this.cutSlice(first, count);
  }

  /** Like `slice`, in bytes. Only a reduction needs whole elements. */
  byteSlice(offset: number, bytes = this.bytes - offset): Span {
    requireWhole(offset, 0, this.bytes, 'the first byte of a slice');
    requireWhole(bytes, 0, this.bytes - offset, 'the length in bytes of a slice');
    return this.cut(offset, bytes);
  }

  block(index: number): Span {
    const kept = typeof index === 'number' ? this.#shared?.blocks?.[index] : undefined;
    return kept ?? this.cutBlock(index);
  }

  /** `length` blocks from `first` on, wrapping around past the last, without any gaps between them. */
  blocks(first: number, length: number): Span {
    const layout = this.layout ?? listedLayout([this.bytes]);
    requireWhole(length, 0, layout.length, 'a number of blocks');
    if (length === 0) return this.cut(0, 0);
    requireWhole(first, 0, layout.length - 1, 'a block number');
    if (layout.starts) return this.pick(wrapping(first, length, layout.length));

    const start = layout.before(first);
    const wrapped = first + length - layout.length;
    const bytes = layout.before(wrapped > 0 ? layout.length : first + length) - start;
    const window = windowLayout(layout, first, length);
    if (wrapped > 0)
      return this.gathered(
        [...this.cut(start, bytes).ranges, ...this.cut(0, layout.before(wrapped)).ranges],
        window,
      );
    return this.cut(start, bytes, window);
  }

  /** The given blocks in the given order, as MPI's indexed types gather them. */
  pick(indices: readonly number[]): Span {
    const shared = this.#shared;
    if (shared?.pick && isSameList(shared.pick[0], indices)) return shared.pick[1];
    const picked = this.joined(indices.map((index) => this.block(index)));
    if (shared) shared.pick = [[...indices], picked];
    return picked;
  }

  /** The same memory as `length` blocks of whole elements, the first ones larger by one where it does not divide. */
  split(length: number): Span {
    requireWhole(length, 1, Number.MAX_SAFE_INTEGER, 'a number of blocks');
    const shared = this.#shared;
    if (shared?.split?.blockCount === length) return Span.share(shared.split);
    const split = this.divided(evenLayout(length, this.count, this.elementBytes));
    if (shared) shared.split = split;
    return split;
  }

  /** The same memory as blocks of at most `bytes`, in whole elements. 0 leaves it in one piece. */
  segments(bytes: number): Span {
    requireWhole(bytes, 0, Number.MAX_SAFE_INTEGER, 'a segment size');
    const shared = this.#shared;
    if (shared?.segments?.[0] === bytes) return Span.share(shared.segments[1]);
    const each = bytes === 0 ? this.bytes : Math.max(this.elementBytes, bytes - (bytes % this.elementBytes));
    const length = this.bytes === 0 ? 1 : Math.ceil(this.bytes / each);
    const segments = this.divided({ length, before: (index) => Math.min(index * each, this.bytes) });
    if (shared) shared.segments = [bytes, segments];
    return segments;
  }

  /** The same memory divided by any layout, such as another span's. */
  divided(layout: Layout | undefined): Span {
    if (layout && layout.before(layout.length) > this.bytes)
      throw new MisuseError(
        'out-of-bounds',
        `divides ${counted(this.bytes, 'byte')} into blocks that need more`,
      );
    return new Span(this.buffer, this.start, this.bytes, this.elementBytes, layout, this.parts);
  }

  /** Whether the two share a byte, as input and output do in an in-place call. */
  overlaps(other: Span): boolean {
    if (this.parts === undefined && other.parts === undefined) return meet(this, other);
    const [mine, theirs] = [this, other].map(({ ranges }) => ranges.toSorted(byPlace));
    for (let i = 0, j = 0; i < mine.length && j < theirs.length;) {
      if (meet(mine[i], theirs[j])) return true;
      if ((mine[i].buffer - theirs[j].buffer || end(mine[i]) - end(theirs[j])) < 0) i++;
      else j++;
    }
    return false;
  }

  /** Whether the two name the same bytes in the same order. */
  equals(other: Span): boolean {
    if (this.buffer !== other.buffer || this.start !== other.start || this.bytes !== other.bytes)
      return false;
    if (!this.parts && !other.parts) return true;
    const mine = this.ranges;
    const theirs = other.ranges;
    return (
      mine.length === theirs.length &&
      mine.every(
        (a, index) =>
          a.buffer === theirs[index].buffer &&
          a.start === theirs[index].start &&
          a.bytes === theirs[index].bytes,
      )
    );
  }

  /** This span and then the others as one span, with a block for each. */
  concat(...others: Span[]): Span {
    return this.joined([this, ...others]);
  }

  private joined(spans: readonly Span[]): Span {
    // Several times as fast as `flatMap`.
    const ranges: Range[] = [];
    for (const span of spans)
      if (span.parts === undefined) ranges.push(span);
      else for (const part of span.parts) ranges.push(part);
    return this.gathered(ranges, listedLayout(spans.map((span) => span.bytes)));
  }

  private cut(offset: number, bytes: number, layout?: Layout): Span {
    if (this.parts !== undefined) return this.cutParts(this.parts, offset, bytes, layout);
    return new Span(this.buffer, this.start + offset, bytes, this.elementBytes, layout);
  }

  private cutSlice(first: number, count: number): Span {
    const total = this.count;
    // Building the error message costs far more than the slice, so it is built only on an error.
    if (!isWhole(first, 0, total) || !isWhole(count, 0, total - first)) requireSlice(first, count, total);
    const slice = this.cut(first * this.elementBytes, count * this.elementBytes);
    if (first === 0 && this.#shared) this.#shared.slice = slice;
    return slice;
  }

  private cutBlock(index: number): Span {
    const { layout } = this;
    requireIndex(index, this.blockCount, 'a block number');
    if (layout === undefined) return this;
    const before = layout.before(index);
    const block = this.cut(layout.starts?.[index] ?? before, layout.before(index + 1) - before);
    if (this.#shared?.blocks) this.#shared.blocks[index] = block;
    return block;
  }

  private cutParts(parts: readonly Range[], offset: number, bytes: number, layout?: Layout): Span {
    const kept: Range[] = [];
    let at = 0;
    for (const part of parts) {
      const from = Math.max(offset, at);
      const to = Math.min(offset + bytes, at + part.bytes);
      if (from < to) kept.push({ buffer: part.buffer, start: part.start + from - at, bytes: to - from });
      at += part.bytes;
      if (at >= offset + bytes) break;
    }
    return this.gathered(kept, layout);
  }

  private gathered(ranges: readonly Range[], layout: Layout | undefined): Span {
    const parts: Range[] = [];
    let total = 0;
    for (const { buffer, start, bytes } of ranges) {
      if (bytes === 0) continue;
      const last = parts.at(-1);
      if (last?.buffer === buffer && last.start + last.bytes === start)
        parts[parts.length - 1] = { buffer, start: last.start, bytes: last.bytes + bytes };
      else parts.push({ buffer, start, bytes });
      total += bytes;
    }
    const { buffer, start } = parts[0] ?? this;
    return new Span(buffer, start, total, this.elementBytes, layout, parts.length > 1 ? parts : undefined);
  }
}

export function requireSpan(value: unknown): Span {
  // Several times as fast as `instanceof`.
  return value?.constructor === Span ? (value as Span) : refuseSpan();
}

function refuseSpan(): never {
  throw new MisuseError(
    'bad-operation',
    'passes something that is not a buffer; use input, output, scratch or a part of one',
  );
}

/** All of a new buffer: `like` elements long, or with the size and the blocks of another span, packed. */
export function scratchSpan(buffer: number, like: Span | number, elementBytes: number): Span {
  if (like instanceof Span) {
    const layout = like.layout && { length: like.layout.length, before: like.layout.before };
    return new Span(buffer, 0, layout?.before(layout.length) ?? like.bytes, like.elementBytes, layout);
  }
  requireWhole(like, 0, Number.MAX_SAFE_INTEGER, 'the length of a scratch buffer');
  return new Span(buffer, 0, like * elementBytes, elementBytes);
}

/** No data: the payload of a message that only signals. */
export const NOTHING = new Span(0, 0, 0, 1);
