import type { CHECK_HANDLERS } from '../toolchain/flags.ts';
import { SIZE_ADVICE } from '../toolchain/linux/macros.ts';
import { Fault } from './fault.ts';
import type { Memory } from './memory.ts';

export type Check = (data: number, left: number, right: number) => void;

interface NumberType {
  /** As it was written. */
  name: string;
  isLong: boolean;
  isSigned: boolean;
  isWide: boolean;
}

/** A check's data starts with a source location, which its types follow. */
const LOCATION_BYTES = 12;

function overflowFault(value: string, name: string): Fault {
  return new Fault('long-overflow', `${value} overflows the type ${name}. ${SIZE_ADVICE}`);
}

/** A small negative number passes as unsigned, as npos does. */
export function checkFitsLong(
  value: bigint,
  isSigned: boolean,
  name = isSigned ? 'ssize_t' : 'size_t',
): void {
  if (value < -(2n ** 31n) || value >= 2n ** (isSigned ? 31n : 32n))
    throw overflowFault(`The value ${value}`, name);
}

/**
 * Answers clang's checks of arithmetic. Only the library's long, which is short (toolchain/linux/macros.ts), is a fault.
 * Other types overflow here as they do there.
 */
export function longChecks(memory: Memory): Record<(typeof CHECK_HANDLERS)[number], Check> {
  const types = new Map<number, NumberType>();

  function readType(data: number, position = 0): NumberType {
    const address = memory.readInt(data + LOCATION_BYTES + 4 * position);
    let type = types.get(address);
    if (!type) {
      const text = memory.readString(address + 4);
      const info = memory.readInt(address) >>> 16;
      const name = text.split("'")[1].replace(/^(__(?:short_)?|const |volatile )+/, '');
      const isLong = /'(const |volatile )*(unsigned )?long'\)?$/.test(text);
      type = { name, isLong, isSigned: (info & 1) === 1, isWide: info >> 1 > 5 };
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
    (sign: string): Check =>
    (data, left, right) => {
      const type = readType(data);
      if (type.isLong)
        throw overflowFault(`${readValue(type, left)} ${sign} ${readValue(type, right)}`, type.name);
    };

  return {
    add_overflow: arithmetic('+'),
    sub_overflow: arithmetic('-'),
    mul_overflow: arithmetic('*'),
    negate_overflow: (data, value) => arithmetic('-')(data, 0, value),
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
      if (to.isLong) checkFitsLong(BigInt.asIntN(64, readValue(from, handle)), to.isSigned, to.name);
    },
    float_cast_overflow(data) {
      const to = readType(data, 1);
      if (to.isLong) throw overflowFault('A floating-point value', to.name);
    },
  };
}
