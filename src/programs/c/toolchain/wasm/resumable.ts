import type Binaryen from 'binaryen';
import { CELL } from '../layout.ts';

/*
 * Binaryen's Asyncify lets a call of an import unwind the stack, and rewind it later. Its host must usually steer
 * that with four more calls into the module, and answer the import twice. Here the module does it by itself.
 */

/** Asyncify's globals, and the values of its state. */
const [STATE, FRAMES] = ['__asyncify_state', '__asyncify_data'];
const [RUNNING, UNWINDING, REWINDING] = [0, 1, 2];

export interface Waits {
  /** The imports that suspend the process, as `module.name`, with their function indices. */
  imports: Map<string, number>;
  /** The exports that may be suspended. Calling one again resumes it. */
  entries: string[];
  throughPointers: boolean;
}

class Wrapper {
  private readonly binaryen: typeof Binaryen;
  private readonly module: Binaryen.Module;

  constructor(binaryen: typeof Binaryen, module: Binaryen.Module) {
    this.binaryen = binaryen;
    this.module = module;
  }

  /** The host only notes the call. What it returns is in a cell by the time that the process is resumed. */
  wrapImport({ name, module: from, base, params, results }: Binaryen.FunctionInfo): void {
    const { module, binaryen } = this;
    const host = `host ${name}`;
    module.removeFunction(name);
    module.addFunctionImport(host, from ?? '', base ?? '', params, binaryen.none);
    const given = this.parameters(params);
    const locals = results === binaryen.none ? [] : [results];
    const suspend = [
      module.call(host, given, binaryen.none),
      this.setCell(CELL.isSuspended, 1),
      module.global.set(FRAMES, module.i32.const(CELL.framesEnd)),
      this.setState(UNWINDING),
    ];
    const resume = [this.setCell(CELL.isSuspended, 0), this.setState(RUNNING)];
    // The cell would not do: it is also set while MPI calls back a function of a suspended process.
    const isRewinding = module.i32.eq(module.global.get(STATE, binaryen.i32), module.i32.const(REWINDING));
    const body = [
      module.if(isRewinding, module.block(null, resume), module.block(null, suspend)),
      // A program that declares the function itself may give it another type, and then gets 0.
      ...locals.map((type) =>
        type === binaryen.i32 ? this.cell(CELL.result) : module.local.get(given.length, type),
      ),
    ];
    module.addFunction(name, params, results, locals, module.block(null, body, results));
  }

  wrapEntry(exportName: string): void {
    const { module, binaryen } = this;
    const { value: inner } = binaryen.getExportInfo(module.getExport(exportName));
    const { params, results } = binaryen.getFunctionInfo(module.getFunction(inner));
    const locals = results === binaryen.none ? [] : [results];
    const given = this.parameters(params);
    const call = module.call(inner, given, results);
    const hasOverflowed = module.i32.gt_u(this.cell(CELL.framesEnd), this.cell(CELL.framesLimit));
    const body = [
      module.if(this.cell(CELL.isSuspended), this.setState(REWINDING)),
      locals.length > 0 ? module.local.set(given.length, call) : call,
      this.setState(RUNNING),
      module.if(hasOverflowed, module.unreachable()),
      ...locals.map((type) => module.local.get(given.length, type)),
    ];
    const name = `entry ${exportName}`;
    module.addFunction(name, params, results, locals, module.block(null, body, results));
    module.removeExport(exportName);
    module.addFunctionExport(name, exportName);
  }

  private parameters(types: Binaryen.Type): Binaryen.ExpressionRef[] {
    return this.binaryen.expandType(types).map((type, index) => this.module.local.get(index, type));
  }

  private cell(address: number): Binaryen.ExpressionRef {
    const { i32 } = this.module;
    return i32.load(0, 4, i32.const(address));
  }

  private setCell(address: number, value: number): Binaryen.ExpressionRef {
    const { i32 } = this.module;
    return i32.store(0, 4, i32.const(address), i32.const(value));
  }

  private setState(state: number): Binaryen.ExpressionRef {
    return this.module.global.set(STATE, this.module.i32.const(state));
  }
}

export function makeResumable(
  binaryen: typeof Binaryen,
  bytes: Uint8Array,
  { imports, entries, throughPointers }: Waits,
): Uint8Array<ArrayBuffer> {
  const { Features } = binaryen;
  const module = binaryen.readBinary(bytes);
  try {
    // With more features than clang uses, binaryen writes a module that Node 20 rejects.
    module.setFeatures(
      Features.BulkMemory |
        Features.BulkMemoryOpt |
        Features.SignExt |
        Features.MutableGlobals |
        Features.NontrappingFPToInt,
    );
    const waiting = [...imports.values()].map((index) =>
      binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
    );
    // Optimizing doubles the time to compile, and gains nothing for a message.
    binaryen.setOptimizeLevel(0);
    // An empty list would mean every import.
    binaryen.setPassArgument('asyncify-imports', ['collex.sleep', ...imports.keys()].join(','));
    binaryen.setPassArgument('asyncify-ignore-indirect', throughPointers ? null : '1');
    module.runPasses(['asyncify']);
    const wrapper = new Wrapper(binaryen, module);
    for (const waits of waiting) wrapper.wrapImport(waits);
    for (const entry of entries) wrapper.wrapEntry(entry);
    return new Uint8Array(module.emitBinary());
  } finally {
    module.dispose();
  }
}
