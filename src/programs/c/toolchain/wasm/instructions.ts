import { signed, unsigned, type Reader } from './bytes.ts';

export const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branch: 0x0c,
  branchIf: 0x0d,
  branchTable: 0x0e,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  i32Load: 0x28,
  i32Store: 0x36,
  memorySize: 0x3f,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  lessSigned: 0x48,
  atLeastUnsigned: 0x4f,
  add: 0x6a,
  subtract: 0x6b,
  prefix: 0xfc,
  memoryCopy: 0xfc0a,
  memoryFill: 0xfc0b,
};
export const TYPE = { none: 0x40, i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
/** The type of the value that each store takes, from `OP.i32Store` on. */
export const STORED_TYPES = [
  TYPE.i32,
  TYPE.i64,
  TYPE.f32,
  TYPE.f64,
  TYPE.i32,
  TYPE.i32,
  TYPE.i64,
  TYPE.i64,
  TYPE.i64,
];

export const isLoad = (op: number): boolean => op >= OP.i32Load && op < OP.i32Store;
export const isStore = (op: number): boolean => op >= OP.i32Store && op < OP.memorySize;

const BINARY_RANGES = [
  [0x46, 0x4f],
  [0x51, 0x66],
  [0x6a, 0x78],
  [0x7c, 0x8a],
  [0x92, 0x98],
  [0xa0, 0xa6],
];

/** How many values an instruction takes to make one, if it is a constant, a read or arithmetic. */
export function countOperands(op: number): number | undefined {
  if (op === OP.localGet || op === OP.globalGet || (op >= OP.i32Const && op <= OP.f64Const)) return 0;
  if (isLoad(op)) return 1;
  if (op <= OP.f64Const || op >= OP.prefix) return undefined;
  return BINARY_RANGES.some(([first, last]) => op >= first && op <= last) ? 2 : 1;
}

export interface Instruction {
  op: number;
  /** An index, or the offset of a load or a store. */
  operand: number;
}

/** Knows the instructions that clang writes for its generic processor. */
export function readInstruction(code: Reader): Instruction {
  let op = code.byte();
  let operand = 0;
  if (op === OP.prefix) {
    op = (op << 8) | code.unsigned();
    code.take(op === OP.memoryCopy ? 2 : op === OP.memoryFill ? 1 : 0);
  } else if (isLoad(op) || isStore(op) || op === OP.callIndirect) {
    code.unsigned();
    operand = code.unsigned();
  } else if (op === OP.branchTable) {
    for (let count = code.unsigned(); count >= 0; count--) code.unsigned();
  } else if (op === OP.f32Const || op === OP.f64Const) code.take(op === OP.f32Const ? 4 : 8);
  else if (
    (op >= OP.block && op <= OP.if) ||
    op === OP.branch ||
    op === OP.branchIf ||
    op === OP.call ||
    (op >= OP.localGet && op <= OP.i64Const)
  )
    operand = code.unsigned();
  else if (op > 0xc4) throw new Error(`The compiled code has the unknown instruction 0x${op.toString(16)}.`);
  return { op, operand };
}

export const constant = (value: number): number[] => [OP.i32Const, ...signed(value | 0)];
export const get = (local: number): number[] => [OP.localGet, ...unsigned(local)];
export const set = (local: number): number[] => [OP.localSet, ...unsigned(local)];
export const tee = (local: number): number[] => [OP.localTee, ...unsigned(local)];
export const when = (...body: number[]): number[] => [OP.if, TYPE.none, ...body, OP.end];
export const loadCell = (address: number): number[] => [...constant(address), OP.i32Load, 2, 0];
export const storeCell = (address: number, ...value: number[]): number[] => [
  ...constant(address),
  ...value,
  OP.i32Store,
  2,
  0,
];
