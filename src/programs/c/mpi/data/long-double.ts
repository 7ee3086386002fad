/* A long double has 128 bits here, and JavaScript has no such number. */

const FRACTION_BITS = 112n;
/** The significant bits of a long double on Linux. */
const X86_BITS = 64n;
const BIAS = 16_383;
const NOT_FINITE = 0x7fff;

/** mantissa × 2^exponent */
type Exact = [mantissa: bigint, exponent: number];

function decode(view: DataView, at: number): Exact | number {
  const bits = (view.getBigUint64(at + 8, true) << 64n) | view.getBigUint64(at, true);
  const field = Number(bits >> FRACTION_BITS) & NOT_FINITE;
  const fraction = BigInt.asUintN(Number(FRACTION_BITS), bits);
  const sign = bits >> 127n ? -1 : 1;
  if (field === NOT_FINITE) return fraction ? NaN : sign * Infinity;
  const mantissa = field ? fraction | (1n << FRACTION_BITS) : fraction;
  return [BigInt(sign) * mantissa, Math.max(field, 1) - BIAS - Number(FRACTION_BITS)];
}

/** Rounds to the nearest number that x86-64 has. What is too small for a normal number becomes 0. */
function encode(view: DataView, at: number, value: Exact | number): void {
  const [mantissa, exponent] = typeof value === 'number' ? [value < 0 ? -1n : 1n, Infinity] : value;
  const size = mantissa < 0n ? -mantissa : mantissa;
  const length = size.toString(2).length;
  const field = exponent + length - 1 + BIAS;
  const dropped = BigInt(length) - X86_BITS;
  const rounding = dropped > 0n ? (1n << (dropped - 1n)) - 1n + ((size >> dropped) & 1n) : 0n;
  let bits = 0n;
  if (field >= NOT_FINITE) bits = (BigInt(NOT_FINITE) << FRACTION_BITS) + BigInt(Number.isNaN(value));
  // The leading 1 adds itself to the exponent's field.
  else if (size > 0n && field > 0)
    bits =
      (BigInt(field - 1) << FRACTION_BITS) +
      (((size + rounding) >> dropped) << (FRACTION_BITS + 1n - X86_BITS));
  view.setBigUint64(at, bits, true);
  view.setBigUint64(at + 8, (bits >> 64n) | (mantissa < 0n ? 1n << 63n : 0n), true);
}

function toNumber(value: Exact | number): number {
  return typeof value === 'number' ? value : Number(value[0]) * 2 ** -112 * 2 ** (value[1] + 112);
}

export function readLongDouble(view: DataView, at: number): number {
  return toNumber(decode(view, at));
}

function exactSum([a, ofA]: Exact, [b, ofB]: Exact): Exact {
  const least = Math.min(ofA, ofB);
  return [(a << BigInt(ofA - least)) + (b << BigInt(ofB - least)), least];
}

/** Negative, zero or positive, as left − right. */
export function compareLongDoubles(left: DataView, right: DataView, at: number): number {
  const [a, b] = [decode(left, at), decode(right, at)];
  if (typeof a === 'number' || typeof b === 'number') return toNumber(a) - toNumber(b) || 0;
  return Number(exactSum(a, [-b[0], b[1]])[0]);
}

/** The result replaces the right operand. */
export function combineLongDoubles(isSum: boolean, left: DataView, right: DataView, at: number): void {
  const [a, b] = [decode(left, at), decode(right, at)];
  if (typeof a === 'number' || typeof b === 'number')
    encode(right, at, isSum ? toNumber(a) + toNumber(b) : toNumber(a) * toNumber(b));
  else encode(right, at, isSum ? exactSum(a, b) : [a[0] * b[0], a[1] + b[1]]);
}
