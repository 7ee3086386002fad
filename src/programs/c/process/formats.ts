import { ARGUMENT } from '../toolchain/layout.ts';
import { Fault } from './fault.ts';
import type { Memory } from './memory.ts';

/*
 * The user's long has 8 bytes, and the arguments for a `...` lie as toolchain/linux/ir.ts has put them. These turn a call
 * of printf or scanf into one with which the library, that knows neither, does what glibc does.
 */

/** A format, and each argument as the library reads it. */
interface FormatCall {
  format: string;
  values: Uint8Array[];
}

interface Argument {
  kind: number;
  bytes: Uint8Array;
}

const WANTED = {
  integer: 'an integer',
  double: 'a double',
  longDouble: 'a long double',
  pointer: 'a pointer',
};
const IS_LONG = /[lqLjzt]/;

/** Integers, doubles and long doubles travel apart on x86-64, so each is read in its own order. */
class Arguments {
  private readonly all: Argument[] = [];
  private readonly unread: Argument[];

  constructor(memory: Memory, address: number) {
    address = Math.ceil(address / 8) * 8;
    for (let kind; (kind = memory.readInt(address)) !== ARGUMENT.end;) {
      const size = kind === ARGUMENT.longDouble ? 16 : 8;
      const start = Math.ceil((address + 8) / size) * size;
      this.all.push({ kind, bytes: memory.read(start, size) });
      address = start + size;
    }
    this.unread = [...this.all];
  }

  /** `position` is the `2$` of `%2$d`. */
  take(wanted: keyof typeof WANTED, conversion: string, position?: string): Argument {
    const fits = ({ kind }: Argument): boolean =>
      wanted === 'double' || wanted === 'longDouble'
        ? kind === ARGUMENT[wanted]
        : kind === ARGUMENT.int || kind === ARGUMENT.long;
    const next = position ? -1 : this.unread.findIndex(fits);
    const argument = next < 0 ? this.all[parseInt(position ?? '') - 1] : this.unread.splice(next, 1)[0];
    if (argument && fits(argument)) return argument;
    const remedy = conversion.startsWith('% ')
      ? 'Write %% for a percent sign'
      : 'Check the types of the arguments';
    throw new Fault(
      'bad-format',
      `The ${conversion} of a format needs ${WANTED[wanted]}, and none is given for it. ${remedy}.`,
    );
  }
}

const lowerHalf = ({ bytes }: Argument): Uint8Array => bytes.subarray(0, 4);
const toInt = ({ bytes }: Argument): number =>
  bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24);

const PRINTED = /%(\d+\$)?([-+ #0']*)(\*(?:\d+\$)?|\d*)(\.(?:\*(?:\d+\$)?|\d*))?(hh|ll|[hlqLjzt])?([^]?)/g;

export function fitPrint(format: string, memory: Memory, list: number): FormatCall {
  const given = new Arguments(memory, list);
  const values: Uint8Array[] = [];
  const fit = (whole: string, ...parts: (string | undefined)[]): string => {
    const [position, flags = '', width = '', precision = '', length = '', letter = ''] = parts;
    if (letter === '%' || letter === '') return letter.repeat(2);
    // The library would print nothing at all.
    if (!/[diouxXaAeEfFgGcCsSpnm]/.test(letter)) return `%${whole}`;
    const start = `%${flags}${width}${precision}`.replace(/\*(\d+\$)?/g, (_, own?: string) => {
      values.push(lowerHalf(given.take('integer', whole, own)));
      return '*';
    });
    if (letter === 'm') return start + letter;
    if (/[aefg]/i.test(letter)) {
      const isLong = /L|ll|q/.test(length);
      values.push(given.take(isLong ? 'longDouble' : 'double', whole, position).bytes);
      return start + (isLong ? 'L' : '') + letter;
    }
    const argument = given.take(/[sSpn]/.test(letter) ? 'pointer' : 'integer', whole, position);
    const isLong = IS_LONG.test(length) && /[diouxXn]/.test(letter);
    // A difference of pointers has 4 bytes here, but may be negative.
    if (argument.kind === ARGUMENT.int && /[di]/.test(letter) && toInt(argument) < 0)
      argument.bytes.fill(255, 4);
    values.push(isLong && letter !== 'n' ? argument.bytes : lowerHalf(argument));
    if (letter !== 'p' || toInt(argument) !== 0 || start.includes('*'))
      return start + (isLong ? 'll' : length) + letter;
    const padding = `%${Math.max(0, (parseInt(width) || 0) - 5)}.0s`;
    return flags.includes('-') ? `(nil)${padding}` : `${padding}(nil)`;
  };
  return { format: format.replace(PRINTED, fit), values };
}

const SCANNED = /%(\d+\$)?(\*?\d*m?)(hh|ll|[hlqLjzt])?(\[\^?\]?[^\]]*\]|[^])/g;

export function fitScan(format: string, memory: Memory, list: number): FormatCall {
  const given = new Arguments(memory, list);
  const values: Uint8Array[] = [];
  const fit = (
    whole: string,
    position: string | undefined,
    width: string,
    length = '',
    letter = '',
  ): string => {
    if (letter !== '%' && !width.startsWith('*')) {
      const target = given.take('pointer', whole, position);
      // The library passes over a null pointer, and so would hide a missing &.
      memory.space.check(toInt(target), 1);
      values.push(lowerHalf(target));
    }
    return `%${width}${IS_LONG.test(length) && /^[diouxXn]/.test(letter) ? 'll' : length}${letter}`;
  };
  return { format: format.replace(SCANNED, fit), values };
}

/** `letterBytes` is 4 for wprintf and its like. Each letter stays one code, so that any bytes pass through. */
export function readFormat(memory: Memory, address: number, letterBytes: number): string {
  const { bytes, view } = memory.space.check(address, 1);
  let format = '';
  for (
    let code;
    (code = letterBytes === 1 ? bytes[address] : view.getUint32(address, true));
    address += letterBytes
  )
    format += String.fromCodePoint(Math.min(code, 0x10ffff));
  return format;
}

/** Writes the arguments from `address` on, and then the format, whose address it returns. */
export function writeCall(
  memory: Memory,
  { format, values }: FormatCall,
  address: number,
  letterBytes: number,
): number {
  for (const value of values) {
    address = Math.ceil(address / value.length) * value.length;
    memory.write(address, value);
    address += value.length;
  }
  const codes = Array.from(`${format}\0`, (letter) => letter.codePointAt(0) ?? 0);
  memory.write(address, new Uint8Array((letterBytes === 1 ? Uint8Array : Uint32Array).from(codes).buffer));
  return address;
}
