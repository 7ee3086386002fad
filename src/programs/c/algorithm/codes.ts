import { FIRST_RANK, holdsData, SHARED, UNSET, type Expressions } from '../../../engine/index.ts';
import type { Combine } from '../mpi/data/operations.ts';
import type { Format } from './formats.ts';

/*
 * A C algorithm works on real numbers, while the engine follows names of data. So each input element gets a number
 * that looks random, its code. From a number that turns up later, one can tell which inputs it was copied or added from.
 */

/** What memory holds that nobody has set. */
export const GARBAGE = 0x5a;

/** Fewer bytes of an input are sooner made again than found. */
const LEAST_LOOKED_UP_BYTES = 1024;

const FACTORS = Int32Array.of(0x9e3779b1, 0x85ebca6b, 0xc2b2ae35);

/** Scrambles the numbers of so many bits, and gives no two the same result. */
function scramble(number: number, bits: number): number {
  const mask = -1 >>> (32 - bits);
  let mixed = number;
  for (let round = 0; round < FACTORS.length; round++) {
    mixed = Math.imul(mixed, FACTORS[round]) & mask;
    mixed ^= mixed >>> (bits >> 1);
  }
  return mixed >>> 0;
}

/** The real bytes of all data in one run. */
export class Codes {
  readonly format: Format;
  readonly isSum: boolean;
  private readonly expressions: Expressions;
  private readonly bits: number;
  private readonly garbage: number;
  /** The bytes of the nodes that have been worked out, and of those that stand for plain values. */
  private readonly known = new Map<number, { offset: number; data: Uint8Array }[]>();
  private readonly plain = new Set<number>();

  /** `terms` is the most inputs that must add up exactly. */
  constructor(format: Format, expressions: Expressions, isSum: boolean, terms: number) {
    this.format = format;
    this.expressions = expressions;
    this.isSum = isSum;
    this.bits = Math.min(32, format.bits - Math.ceil(Math.log2(terms)));
    this.garbage = format.toValues(new Uint8Array(format.bytes).fill(GARBAGE))[0];
  }

  /** Whether a value often fits by chance. */
  get areFew(): boolean {
    return this.bits < 32;
  }

  /** Whether a value could be a code, or a sum of codes. */
  mayBeData(value: number): boolean {
    return value !== 0 && value !== this.garbage && Number.isInteger(value);
  }

  /** A sum as the program's arithmetic gives it. */
  wrap(sum: number): number {
    return this.format.bits === Infinity ? sum | 0 : sum;
  }

  /** The scenario's operation. Any but the sum gives a new code, since a maximum would look like a copy. */
  readonly combine: Combine = (left, right) => {
    const { toValues, toBytes } = this.format;
    const [a, b] = [toValues(left), toValues(right)];
    if (this.isSum) for (let at = 0; at < b.length; at++) b[at] += a[at];
    else for (let at = 0; at < b.length; at++) b[at] = scramble(scramble(a[at], 32) + b[at], this.bits);
    if (b.buffer !== right.buffer) right.set(toBytes(b));
  };

  /** Whether a call's operation does on so many bytes what the scenario's does. */
  isOperation(combine: Combine, bytes: number): boolean {
    const [own, other] = [this.combine, combine].map((each) => {
      const result = this.inputBytes(SHARED, bytes, bytes);
      each(this.inputBytes(SHARED, 0, bytes), result);
      return result;
    });
    return own.every((byte, at) => byte === other[at]);
  }

  /** A new node for bytes that are no data of the collective, such as a count that ranks tell each other. */
  namePlain(data: Uint8Array): number {
    const node = this.expressions.combine(UNSET, UNSET, this.plain.size + 1);
    this.plain.add(node);
    this.remember(node, 0, data);
    return node;
  }

  /** Whether a node is made of the collective's inputs. */
  isData(node: number): boolean {
    return holdsData(node) && !this.plain.has(node);
  }

  remember(node: number, offset: number, data: Uint8Array): void {
    if (!this.known.get(node)?.push({ offset, data })) this.known.set(node, [{ offset, data }]);
  }

  /** Do not change the result. */
  evaluate(node: number, offset: number, bytes: number, combine = this.combine): Uint8Array {
    const { expressions } = this;
    if (!holdsData(node)) return new Uint8Array(bytes).fill(GARBAGE);
    if (expressions.isLeaf(node) && bytes < LEAST_LOOKED_UP_BYTES)
      return this.inputBytes(node, offset, bytes);
    const part = this.known
      .get(node)
      ?.findLast((each) => each.offset <= offset && offset + bytes <= each.offset + each.data.length);
    if (part) return part.data.subarray(offset - part.offset, offset - part.offset + bytes);
    if (expressions.isLeaf(node)) return this.inputBytes(node, offset, bytes);
    const [left, right] = [expressions.left(node), expressions.right(node)];
    const result = this.evaluate(right, offset + expressions.shift(node), bytes, combine).slice();
    combine(this.evaluate(left, offset, bytes, combine), result);
    if (!this.isData(left) && !this.isData(right)) this.plain.add(node);
    this.remember(node, offset, result);
    return result;
  }

  private inputBytes(leaf: number, offset: number, bytes: number): Uint8Array {
    const { toValues, toBytes, bytes: each } = this.format;
    const { bits } = this;
    const first = Math.floor(offset / each);
    const values = toValues(new Uint8Array((Math.ceil((offset + bytes) / each) - first) * each));
    const [owner, owners] =
      leaf === SHARED ? [0, 1] : [leaf - FIRST_RANK, this.expressions.leaves - FIRST_RANK];
    // Where the codes run out they are used again, in no order. None may be 0, since adding that would leave no trace.
    const codes = 2 ** bits - 1;
    for (let at = 0, serial = owner + owners * first; at < values.length; at++, serial += owners)
      values[at] = serial < codes ? scramble(1 + serial, bits) : 1 + (scramble(serial, 32) % codes);
    return toBytes(values).subarray(offset - first * each, offset - first * each + bytes);
  }
}
