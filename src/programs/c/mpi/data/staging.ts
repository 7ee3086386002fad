import {
  FIRST_RANK,
  holdsData,
  INPUT,
  OUTPUT,
  scratchSpan,
  Span,
  type Expressions,
  type Memory,
  type Range,
  type Scratch,
} from '../../../../engine/index.ts';
import { recycle, release, takeBytes, type Copy, type Job } from '../../process/index.ts';
import type { Combine } from './operations.ts';

/*
 * The engine moves names of data, not bytes. So a rank's real bytes stay here, and the engine sends ranges of the
 * rank's input that stand for them. What a receive ends up holding is then worked out into bytes.
 */

/** The size of the engine's input and output buffers for a C program. */
export const STAGING_BYTES = 2 ** 44;

/** Places in one rank's output buffer, which are used again once they are given back. */
export class Places {
  /** The starts of free places, by the logarithm of their room. */
  private readonly spare: (number[] | undefined)[] = [];
  private top = 0;

  take(bytes: number, elementBytes = 1): Span {
    const order = roomOrder(bytes);
    const start = this.spare[order]?.pop() ?? this.extend(order < 30 ? 1 << order : 2 ** order);
    return new Span(OUTPUT, start, bytes, elementBytes);
  }

  giveBack({ start, bytes }: Span): void {
    (this.spare[roomOrder(bytes)] ??= []).push(start);
  }

  /** Scratch buffers for one call, which are added to `taken`. */
  scratch(taken: Span[]): Scratch {
    return (_name, like) => {
      const { bytes, elementBytes, layout } = scratchSpan(OUTPUT, like, 1);
      const span = this.take(bytes, elementBytes).divided(layout);
      taken.push(span);
      return span;
    };
  }

  private extend(room: number): number {
    return (this.top += room) - room;
  }
}

function roomOrder(bytes: number): number {
  return bytes < 2 ** 32 ? 32 - Math.clz32(bytes) : Math.ceil(Math.log2(bytes));
}

export function inputSpan(start: number, bytes: number, elementBytes = 1): Span {
  return new Span(INPUT, start, bytes, elementBytes);
}

/** Visits what a span holds: so many bytes of a node from `offset` on, at a place in the span. */
export function eachHeld(
  memory: Memory,
  rank: number,
  { buffer, start, bytes }: Range,
  visit: (node: number, offset: number, bytes: number, at: number) => void,
): void {
  memory
    .contents(rank, buffer)
    .each(start, start + bytes, (from, to, node, shift) =>
      visit(node, from + shift, to - from, from - start),
    );
}

/** Where in its sender's input the first byte of a span came from. */
export function findOffset(memory: Memory, rank: number, { buffer, start }: Range): number {
  let offset = 0;
  memory.contents(rank, buffer).each(start, start + 1, (from, _to, _node, shift) => (offset = from + shift));
  return offset;
}

/** Some bytes of a node, worked out. */
interface Result {
  node: number;
  offset: number;
  data: Uint8Array;
  /** With the same hash. */
  other: Result | undefined;
}

/** The bytes of one collective call. Each member's data stands at the start of its input. */
export class Contributions {
  /** By rank in the world. */
  private readonly inputs = new Map<number, Copy>();
  private results: Map<number, Result> | undefined = undefined;
  private readonly job: Job;

  constructor(job: Job) {
    this.job = job;
  }

  add(rank: number, input: Copy): void {
    this.inputs.set(rank, input);
  }

  /** Once every member has its result. Returns how many bytes the inputs had. */
  release(): number {
    let bytes = 0;
    for (const input of this.inputs.values()) {
      bytes += input.data.length;
      release(input);
    }
    for (const first of this.results?.values() ?? [])
      for (let result: Result | undefined = first; result; result = result.other) {
        this.job.keep(-result.data.length);
        recycle(result.data);
      }
    return bytes;
  }

  /** Combines in the order that the algorithm did, so that rounding is as in the real library. Do not change the result. */
  evaluate(
    expressions: Expressions,
    node: number,
    offset: number,
    bytes: number,
    combine?: Combine,
  ): Uint8Array {
    if (expressions.isLeaf(node)) {
      const input = holdsData(node) ? this.inputs.get(node - FIRST_RANK)?.data : undefined;
      // Only calls that do not match read what nobody gave.
      if (!input || offset + bytes > input.length) return new Uint8Array(bytes);
      return bytes === input.length ? input : input.subarray(offset, offset + bytes);
    }
    const results = (this.results ??= new Map<number, Result>());
    const hash = (node + Math.imul(offset, 40_503)) & 0x3fff_ffff;
    const other = results.get(hash);
    for (let known = other; known; known = known.other)
      if (known.node === node && known.offset === offset && known.data.length === bytes) return known.data;
    const left = this.evaluate(expressions, expressions.left(node), offset, bytes, combine);
    const shifted = offset + expressions.shift(node);
    const right = this.evaluate(expressions, expressions.right(node), shifted, bytes, combine);
    this.job.keep(bytes);
    const data = takeBytes(bytes);
    data.set(right);
    combine?.(left, data);
    results.set(hash, { node, offset, data, other });
    return data;
  }
}
