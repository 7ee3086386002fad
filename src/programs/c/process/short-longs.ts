import type { CHECK_HANDLERS } from '../toolchain/flags.ts';
import { CELL } from '../toolchain/layout.ts';
import { SIZE_ADVICE } from '../toolchain/longs.ts';
import type { AddressSpace } from './address-space.ts';
import { Fault } from './fault.ts';
import type { Memory } from './memory.ts';

type Handlers = Record<
  (typeof CHECK_HANDLERS)[number],
  (data: number, left: number, right: number) => void
> & {
  /** The upper half of the 8 bytes that 4 unsigned ones become. */
  upperHalf: (value: number, isSearch: number) => bigint;
};

interface NumberType {
  /** As it was written. */
  name: string;
  isLong: boolean;
  isSigned: boolean;
  isWide: boolean;
  /** size_t and its like. */
  isSize: boolean;
}

/** A check's data starts with a source location, which its types follow. */
const LOCATION_BYTES = 12;
const MOST_NEGATIVES = 256;

function overflowFault(value: string, name: string): Fault {
  return new Fault('long-overflow', `${value} overflows the type ${name}. ${SIZE_ADVICE}`);
}

/** A small negative number passes as unsigned, since arithmetic brings it back. */
export function checkFitsLong(
  value: bigint,
  isSigned: boolean,
  name = isSigned ? 'ssize_t' : 'size_t',
): void {
  if (value < -(2n ** 31n) || value >= 2n ** (isSigned ? 31n : 32n))
    throw overflowFault(`The value ${value}`, name);
}

/**
 * Answers clang's checks of arithmetic. Only the library's long, which is short (toolchain/longs.ts), is a fault.
 * Other types overflow here as they do there.
 */
export function longChecks(space: AddressSpace, memory: Memory): Handlers {
  const types = new Map<number, NumberType>();
  /** Unsigned values that stand for negative numbers, as the -1 in `size + -1`. They wrap alike at any width. Each has the site that made it. */
  const negatives = new Map<number, number>();
  space.setCell(CELL.leastNegative, -1);

  /** std::string::npos is -1 from the start. */
  const isNegative = (value: number): boolean => value === -1 || negatives.has(value);

  function noteNegative(value: number): void {
    negatives.delete(value);
    negatives.set(value, space.cell(CELL.site));
    space.setCell(CELL.leastNegative, Math.min(value, space.cell(CELL.leastNegative)));
    if (negatives.size > MOST_NEGATIVES) negatives.delete(negatives.keys().next().value ?? 0);
  }

  function readType(data: number, position = 0): NumberType {
    const address = memory.readInt(data + LOCATION_BYTES + 4 * position);
    let type = types.get(address);
    if (!type) {
      const text = memory.readString(address + 4);
      const info = memory.readInt(address) >>> 16;
      const name = text.split("'")[1].replace(/^(__|const |volatile )+/, '');
      const isLong = /'(const |volatile )*(unsigned )?long'\)?$/.test(text);
      type = { name, isLong, isSigned: (info & 1) === 1, isWide: info >> 1 > 5, isSize: /size_t/.test(name) };
      types.set(address, type);
    }
    return type;
  }

  /** A value of more than 32 bits is passed by its address. */
  function readValue({ isWide, isSigned }: NumberType, handle: number): bigint {
    if (!isWide) return BigInt(isSigned ? handle : handle >>> 0);
    return (BigInt(memory.readInt(handle + 4)) << 32n) | BigInt(memory.readInt(handle) >>> 0);
  }

  const arithmetic =
    (sign: string, apply: (left: number, right: number) => number) =>
    (data: number, left: number, right: number): void => {
      const type = readType(data);
      if (!type.isLong) return;
      const [a, b] = [left, right].map((value) => (type.isSigned || isNegative(value) ? value : value >>> 0));
      const exact = apply(a, b);
      const mayBeNegative = type.isSize || a < 0 || b < 0;
      if (type.isSigned || exact >= 2 ** 32 || exact < (mayBeNegative ? -(2 ** 31) : 0))
        throw overflowFault(`${a} ${sign} ${b}`, type.name);
      if (exact < 0) noteNegative(exact);
    };
  const subtract = arithmetic('-', (a, b) => a - b);

  return {
    upperHalf(value, isSearch) {
      const site = negatives.get(value);
      if (site === space.cell(CELL.site)) return -1n << 32n;
      if (site === undefined && !(isSearch && value === -1)) return 0n;
      throw new Fault(
        'long-overflow',
        `A size_t that holds ${value === -1 ? 'npos or -1' : value} is used as a number of 8 bytes, but has 4 here. Test it as a size_t first.`,
      );
    },
    add_overflow: arithmetic('+', (a, b) => a + b),
    sub_overflow: subtract,
    mul_overflow: arithmetic('*', (a, b) => a * b),
    negate_overflow: (data, value) => subtract(data, 0, value),
    divrem_overflow(data, left, right) {
      const type = readType(data);
      if (readValue(type, right) === 0n)
        throw new Fault('division-by-zero', 'An integer was divided by zero.');
      if (type.isLong) throw overflowFault(`${left} / ${right}`, type.name);
    },
    shift_out_of_bounds(data, left, right) {
      const type = readType(data);
      if (!type.isLong) return;
      const [value, count] = [readValue(type, left), readValue(readType(data, 1), right)];
      // Clang also reports a negative value that is shifted left, which may well fit.
      if (value >= 0n || count < 0n || count >= 32n || value << count < -(2n ** 31n))
        throw overflowFault(`A shift of ${value} by ${count} bits`, type.name);
    },
    implicit_conversion(data, handle) {
      const [from, to] = [readType(data), readType(data, 1)];
      if (!to.isLong) return;
      const value = from.isLong && isNegative(handle) ? BigInt(handle) : readValue(from, handle);
      checkFitsLong(value, to.isSigned, to.name);
      if (value < 0n) noteNegative(Number(value));
    },
    float_cast_overflow(data) {
      const to = readType(data, 1);
      if (to.isLong) throw overflowFault('A floating-point value', to.name);
    },
  };
}
