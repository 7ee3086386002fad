import guestCode, { guestExports } from 'virtual:guest';
import { MisuseError, OWN_SOURCE } from '../../../engine/index.ts';
import { NOUNS } from '../guest/host.ts';
import type * as guest from '../guest/main.ts';
import { SANDBOX_LIMITS } from '../limits.ts';
import { explain, outOfFuel, outOfMemory, outOfStack } from './faults.ts';
import { snapshot, VALUE_BYTES, type Pointer, type QuickJs } from './quickjs.ts';
import { GuestValue, Values } from './values.ts';

/** On this fuel a turn that has burnt its own reaches QuickJS's next check, which tells the line. Past it, it traps. */
const RESERVE_FUEL = 80_000_000;
export const FULL_TANK = SANDBOX_LIMITS.fuelATurn + RESERVE_FUEL;
/** Kept free, to make the error that says that the memory is full. */
const RESERVE_BYTES = 2 ** 16;
const MOST_ARGUMENTS = 4;
const NO_RESULT = 0;
const [SCRIPT, MODULE] = [0, 1];

/** A function of the host that the guest can call. It must trust none of its arguments. */
export type Native<Caller> = (args: unknown[], self: unknown, caller: Caller) => unknown;

/** One QuickJS context with the guest and a user's script in it. It reaches only the natives that it is given. */
export class Interpreter<Caller extends { rank: number }> extends Values {
  /** Two numbers that both sides read and write without a call. */
  readonly marks: Int32Array;
  /** The rank that natives work for. */
  caller: Caller | undefined;
  /** All that the running native has been charged, and so the weight of an operation that it makes. */
  charged = 0;
  private readonly natives: Native<Caller>[] = [];
  private readonly functions = new Map<string, Pointer>();
  private readonly argumentList: number;
  private readonly restore: () => void;
  private reserve = 0;
  private burntOnHost = 0;
  private latestError: MisuseError | undefined;

  constructor(quickJs: QuickJs, api: object) {
    const { ffi, module, words } = quickJs;
    const runtime = ffi.QTS_NewRuntime();
    ffi.QTS_RuntimeSetMaxStackSize(runtime, SANDBOX_LIMITS.stackBytes);
    ffi.QTS_RuntimeEnableInterruptHandler(runtime);
    super(quickJs, ffi.QTS_NewContext(runtime, 0));
    module.callbacks = {
      callFunction: (_, __, self, count, args, id) =>
        this.dispatch(this.natives[id], self, count, args) as never,
      shouldInterrupt: () => (this.isSpent ? 1 : 0),
      freeHostRef() {},
    } as Partial<typeof module.callbacks> as typeof module.callbacks;
    this.argumentList = module._malloc(MOST_ARGUMENTS * words.BYTES_PER_ELEMENT) >> 2;
    this.marks = new Int32Array(words.buffer, module._malloc(VALUE_BYTES), 2).fill(0);

    const exported = this.evaluate(guestCode, '/guest', MODULE) as GuestValue;
    const marks = new GuestValue(ffi.QTS_NewArrayBuffer(this.context, this.marks.byteOffset, VALUE_BYTES));
    for (const name of guestExports)
      this.functions.set(name, (this.get(exported, name) as GuestValue).pointer);
    const prototypes = this.call('install', api, marks) as GuestValue;
    for (const noun of Object.values(NOUNS))
      this.prototypes.set(noun, this.get(prototypes, noun) as GuestValue);
    this.restore = snapshot(quickJs);
  }

  /** The fuel that the last turn burnt. */
  get burnt(): number {
    return FULL_TANK - this.quickJs.gauges.fuel.value + this.burntOnHost;
  }

  private get isSpent(): boolean {
    return this.burnt > SANDBOX_LIMITS.fuelATurn;
  }

  protected get owner(): number {
    return this.caller?.rank ?? 0;
  }

  /** Counts byte ranges or items that the running native copies. */
  charge(weight: number): void {
    this.charged += weight;
    this.burn(weight);
  }

  protected burn(weight: number): void {
    if ((this.burntOnHost += weight * SANDBOX_LIMITS.fuelARange) > SANDBOX_LIMITS.fuelATurn)
      throw outOfFuel();
  }

  /** Goes back to how it started, and lets go of all that the last run made. */
  reset(): void {
    this.restore();
    this.quickJs.gauges.fuel.value = FULL_TANK;
    this.forget();
    this.reserve = this.quickJs.module._malloc(RESERVE_BYTES);
    this.caller = this.latestError = undefined;
  }

  load(script: string): void {
    this.reset();
    this.turn(() => this.evaluate(script, OWN_SOURCE, SCRIPT));
  }

  /** Does some work on a full tank. Whatever goes wrong inside the sandbox becomes a `MisuseError`. */
  turn<Result>(work: () => Result): Result {
    this.quickJs.gauges.fuel.value = FULL_TANK;
    this.burntOnHost = 0;
    try {
      this.freeTemporaries(0);
      return work();
    } catch (error) {
      if (error instanceof MisuseError) throw error;
      // The interpreter itself gave way: inside a built-in, or where the host's stack ended, or an allocation failed.
      if (this.isSpent) throw outOfFuel();
      if (error instanceof WebAssembly.RuntimeError) throw outOfMemory();
      throw error instanceof Error && /stack|recursion/.test(error.message) ? outOfStack() : error;
    }
  }

  call(name: keyof typeof guest, ...args: unknown[]): unknown {
    const { ffi, argumentList } = this;
    const pointers = args.map((value) => this.lend(value));
    for (let at = 0; at < pointers.length; at++) this.quickJs.words[argumentList + at] = pointers[at];
    const callee = this.functions.get(name) as Pointer;
    return this.take(ffi.QTS_Call(this.context, callee, callee, args.length, argumentList << 2));
  }

  /** Undefined for what is not a list. */
  items(value: unknown): unknown[] | undefined {
    const length = value instanceof GuestValue && this.call('listLength', value);
    if (typeof length !== 'number' || !(length >= 0)) return undefined;
    this.charge(length);
    // A proxy may give any length.
    const items = Array<unknown>(Math.ceil(length));
    for (let index = 0; index < length; index++) items[index] = this.item(value as GuestValue, index);
    return items;
  }

  /** Whether half of the memory is free without this rank's handles. */
  isHalfFree(rank: number): boolean {
    this.handles.sweep(rank);
    const { ranges, memoryBytes } = SANDBOX_LIMITS;
    return this.handles.weight <= ranges / 2 && this.call('canAllocate', memoryBytes / 2) === true;
  }

  protected newFunction(native: unknown): Pointer {
    return this.ffi.QTS_NewFunction(this.context, '', 0, 0, this.natives.push(native as Native<Caller>) - 1);
  }

  protected exception(pointer: Pointer): MisuseError {
    const thrown = this.take(this.ffi.QTS_ResolveException(this.context, pointer));
    // With no memory left even for an error, QuickJS throws null.
    if (thrown === null) return outOfMemory();
    const field = (name: string): string => {
      const value =
        thrown instanceof GuestValue ? this.get(thrown, name) : name === 'name' ? thrown : undefined;
      return typeof value === 'object' || value === undefined ? '' : String(value);
    };
    return explain(field, this.latestError, this.isSpent);
  }

  private evaluate(code: string, name: string, type: number): unknown {
    const { ffi, context } = this;
    return this.take(this.withText(code, (text, bytes) => ffi.QTS_Eval(context, text, bytes, name, 0, type)));
  }

  /** A `MisuseError` is thrown again inside the sandbox, where its stack tells the line. Any other ends the turn. */
  private dispatch(native: Native<Caller>, self: Pointer, count: number, first: Pointer): Pointer {
    const kept = this.temporaries.length;
    let result: Pointer;
    try {
      this.charged = 0;
      this.charge(1);
      const args = Array<unknown>(count);
      for (let at = 0; at < count; at++) args[at] = this.read(first + at * VALUE_BYTES);
      const value = native(args, this.read(self), this.caller as Caller);
      result = value === undefined ? NO_RESULT : this.write(value);
    } catch (error) {
      if (!(error instanceof MisuseError)) throw error;
      this.latestError = error;
      if (error.kind === 'memory-limit') {
        this.quickJs.module._free(this.reserve);
        this.reserve = 0;
      }
      const thrown = this.call('makeError', error.kind, error.message);
      result = this.ffi.QTS_Throw(this.context, this.lend(thrown));
    }
    this.freeTemporaries(kept);
    return result;
  }
}
