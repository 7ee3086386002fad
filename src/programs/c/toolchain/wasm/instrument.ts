import { CELL, RED_ZONE_BYTES } from '../layout.ts';
import { concat, padded, Reader, unsigned, withLength } from './bytes.ts';
import {
  constant,
  countOperands,
  get,
  isLoad,
  isStore,
  loadCell,
  OP,
  readInstruction,
  set,
  STORED_TYPES,
  storeCell,
  tee,
  TYPE,
  when,
  type Instruction,
} from './instructions.ts';
import type { Body, LinkedModule } from './linked-module.ts';

/** The callers of each function. */
export type CallGraph = Map<number, number[]>;

const STACK_POINTER = 0;
/** Added to every function: two for addresses, then one for a value of each type. */
const SCRATCH_TYPES = [TYPE.i32, TYPE.i32, TYPE.i32, TYPE.i64, TYPE.f32, TYPE.f64];
/** What the count itself costs, which is all that an empty loop does. */
const LEAST_WORK_PER_PASS = 30;
/** A long body has branches, and one pass takes only some of them. */
const MOST_WORK_PER_PASS = 400;

/** Turns the address on the stack into whether it is outside the range in two cells. */
const isOutside = (start: number, bytes: number): number[] => [
  ...loadCell(start),
  OP.subtract,
  ...loadCell(bytes),
  OP.atLeastUnsigned,
];
const IS_INVALID = isOutside(CELL.validStart, CELL.validBytes);
const IS_NOT_FREE = isOutside(CELL.freeStart, CELL.freeBytes);

/** A function or a loop, which pays for its own instructions at the start of each pass. */
interface Meter {
  /** Where in the output the amount stands. */
  at: number;
  work: number;
}

/** Follows which values on the stack are the frame pointer. Most accesses go through it, and need no check. */
class FrameTracker {
  private stack: boolean[] = [];
  private frame = -1;
  private recent: number[] = [];

  isFrame(depth: number): boolean {
    return this.stack.at(-1 - depth) ?? false;
  }

  step({ op, operand }: Instruction): void {
    const operands = countOperands(op);
    if (operands !== undefined) {
      this.stack.length = Math.max(0, this.stack.length - operands);
      this.stack.push(op === OP.localGet && operand === this.frame);
    } else if (op === OP.localSet || op === OP.localTee) {
      if (operand === this.frame) this.frame = -1;
      if (this.recent.join() === [OP.globalGet, OP.i32Const, OP.subtract].join()) this.frame = operand;
      if (op === OP.localSet) this.stack.pop();
    } else this.stack = [];
    if (this.recent.length <= 3) this.recent.push(op);
  }
}

/** Rewrites every function, libc's too, to count work, check addresses and the stack, and note the user's line. */
export class Instrumenter {
  readonly callers: CallGraph = new Map();
  private readonly linked: LinkedModule;
  private readonly sites: Map<number, number>;
  private output: number[] = [];
  private site = 0;
  private scratch = 0;

  /** `sites` is by address. */
  constructor(linked: LinkedModule, sites: Map<number, number>) {
    this.linked = linked;
    this.sites = sites;
  }

  rewriteCode(): Uint8Array {
    const { bodies } = this.linked;
    return concat([unsigned(bodies.length), ...bodies.map((body) => withLength(this.rewrite(body)))]);
  }

  private rewrite({ index, parameterCount, start, end }: Body): number[] {
    const code = new Reader(this.linked.code, start);
    const locals = code.list(() => [code.unsigned(), code.byte()]);
    this.scratch = locals.reduce((sum, [count]) => sum + count, parameterCount);
    locals.push(...SCRATCH_TYPES.map((type) => [1, type]));
    this.output = [
      ...unsigned(locals.length),
      ...locals.flatMap(([count, type]) => [...unsigned(count), type]),
    ];
    this.site = this.sites.get(start) ?? 0;

    const frames = new FrameTracker();
    const blocks = [this.startMeter()];
    while (code.at < end) {
      const from = code.at;
      this.site = this.sites.get(from) ?? this.site;
      const instruction = readInstruction(code);
      const { op, operand } = instruction;
      const meter = blocks[blocks.length - 1];
      meter.work++;
      this.guard(instruction, frames);
      frames.step(instruction);
      for (let at = from; at < code.at; at++) this.output.push(code.bytes[at]);

      if (op === OP.call) {
        const callers = this.callers.get(operand) ?? [];
        callers.push(index);
        this.callers.set(operand, callers);
      } else if (op === OP.block || op === OP.if) blocks.push(meter);
      else if (op === OP.loop) {
        this.site = this.sites.get(code.at) ?? this.site;
        blocks.push(this.startMeter());
      } else if (op === OP.end && blocks.pop() !== blocks.at(-1))
        this.output.splice(meter.at, 5, ...padded(Math.min(meter.work, MOST_WORK_PER_PASS)));
    }
    return this.output;
  }

  private startMeter(): Meter {
    this.emit(constant(CELL.fuel), loadCell(CELL.fuel), [OP.i32Const]);
    const at = this.output.length;
    this.emit(padded(0), [OP.subtract], tee(this.scratch), [OP.i32Store, 2, 0]);
    this.emit(get(this.scratch), constant(0), [OP.lessSigned], when(...this.callHost('refuel')));
    return { at, work: LEAST_WORK_PER_PASS };
  }

  /** Writes what must come before an instruction, and leaves its operands on the stack. */
  private guard({ op, operand }: Instruction, frames: FrameTracker): void {
    const address = this.scratch;
    if (isLoad(op)) {
      if (!frames.isFrame(0)) this.checkAddress(operand, 'badAccess');
    } else if (isStore(op)) {
      if (frames.isFrame(1)) return;
      const value = this.valueLocal(STORED_TYPES[op - OP.i32Store]);
      this.emit(set(value));
      this.checkAddress(operand, 'store', IS_NOT_FREE);
      this.emit(get(value));
    } else if (op === OP.globalSet && operand === STACK_POINTER) {
      this.checkAddress(-RED_ZONE_BYTES, 'growStack');
      if (this.site === 0) return;
      const frame = [...get(address), OP.globalGet, STACK_POINTER];
      this.emit(loadCell(CELL.fillsFrames), when(...frame, ...this.callHost('newFrame')));
    } else if (op === OP.call || op === OP.callIndirect || op === OP.unreachable) this.emit(this.noteSite());
    else if (op === OP.memoryCopy || op === OP.memoryFill) {
      const [source, length] = [address + 1, this.valueLocal(TYPE.i32)];
      this.emit(set(length), set(source), tee(address), get(length), constant(1), this.callHost('touch'));
      if (op === OP.memoryCopy) this.emit(get(source), get(length), constant(0), this.callHost('touch'));
      this.emit(get(address), get(source), get(length));
    }
  }

  private checkAddress(offset: number, handler: string, isOut = IS_INVALID): void {
    const addOffset = offset === 0 ? [] : [...constant(offset), OP.add];
    const address = get(this.scratch);
    this.emit(
      tee(this.scratch),
      addOffset,
      isOut,
      when(...address, ...addOffset, ...this.callHost(handler)),
      address,
    );
  }

  private valueLocal(type: number): number {
    return this.scratch + SCRATCH_TYPES.lastIndexOf(type);
  }

  /** Code that is not the user's leaves the line of the call that led to it. */
  private noteSite(): number[] {
    return this.site === 0 ? [] : storeCell(CELL.site, ...constant(this.site));
  }

  private callHost(name: string): number[] {
    return [...this.noteSite(), OP.call, ...unsigned(this.linked.imports.indexOf(`collex.${name}`))];
  }

  private emit(...parts: number[][]): void {
    for (const part of parts) this.output.push(...part);
  }
}
