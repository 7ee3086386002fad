import { concat, encodeName, Reader, unsigned, withLength } from '../src/programs/c/toolchain/wasm/bytes.ts';
import { constant, OP, readInstruction, TYPE, when } from '../src/programs/c/toolchain/wasm/instructions.ts';

/*
 * QuickJS asks whether to stop only between a program's own statements, so a built-in such as `indexOf` could run for
 * ever. Here its WebAssembly is made to count all of its work, the same on every machine: each turn of each loop
 * burns one unit of the exported global `fuel`, and with none left the call traps.
 */

const SECTION = { global: 6, export: 7, code: 10 };
const HEADER_BYTES = 8;
const SHIFT_RIGHT = 0x76;
const MUTABLE_INTEGER = [TYPE.i32, 0x01, ...constant(0), OP.end];
const EXPORTED_GLOBAL = 0x03;
/** Copying 2^5 bytes burns one unit. */
const BYTES_A_UNIT_LOG = 5;

/** The globals. Emscripten's one is the stack pointer, and the last holds the length of a copy for a moment. */
const [STACK, FUEL, LENGTH] = [0, 1, 2];
const get = (global: number): number[] => [OP.globalGet, global];
const set = (global: number): number[] => [OP.globalSet, global];
const burn = (...amount: number[]): number[] => [...get(FUEL), ...amount, OP.subtract, ...set(FUEL)];

const ON_LOOP = [
  ...burn(...constant(1)),
  ...get(FUEL),
  ...constant(0),
  OP.lessSigned,
  ...when(OP.unreachable),
];
const ON_COPY = [
  ...set(LENGTH),
  ...burn(...get(LENGTH), ...constant(BYTES_A_UNIT_LOG), SHIFT_RIGHT),
  ...get(LENGTH),
];

/** The bytes that follow their own length. */
const readPart = (reader: Reader): Reader => new Reader(reader.take(reader.unsigned()));

function meteredBody(body: Reader): Uint8Array {
  // Skip the local variables.
  body.list(() => [body.unsigned(), body.byte()]);
  const code = [...body.bytes.subarray(0, body.at)];
  while (!body.isDone) {
    const start = body.at;
    const { op } = readInstruction(body);
    if (op === OP.memoryCopy || op === OP.memoryFill) code.push(...ON_COPY);
    code.push(...body.bytes.subarray(start, body.at));
    if (op === OP.loop) code.push(...ON_LOOP);
  }
  return withLength(code);
}

const exported = (name: string, global: number): number[] => [...encodeName(name), EXPORTED_GLOBAL, global];

function meteredSection(id: number, section: Reader): ArrayLike<number>[] {
  const count = section.unsigned();
  const withTwoMore = [unsigned(count + 2), section.bytes.subarray(section.at)];
  switch (id) {
    case SECTION.global:
      if (count !== 1)
        throw new Error(`QuickJS has ${count} globals, and should have only its stack pointer`);
      return [...withTwoMore, MUTABLE_INTEGER, MUTABLE_INTEGER];
    case SECTION.export:
      return [...withTwoMore, exported('stack', STACK), exported('fuel', FUEL)];
    case SECTION.code:
      return [unsigned(count), ...Array.from({ length: count }, () => meteredBody(readPart(section)))];
    default:
      return [section.bytes];
  }
}

/** Also exports the stack pointer as `stack`, which a trap leaves where it stood. */
export function withFuel(wasm: Uint8Array): Uint8Array {
  const module = new Reader(wasm);
  const parts: ArrayLike<number>[] = [module.take(HEADER_BYTES)];
  while (!module.isDone) {
    const id = module.byte();
    parts.push([id], withLength(concat(meteredSection(id, readPart(module)))));
  }
  return concat(parts);
}
