import variant from '@jitl/quickjs-wasmfile-release-sync';
import type { QuickJSFFI } from '@jitl/quickjs-wasmfile-release-sync/ffi';
import meteredQuickJs from 'virtual:metered-quickjs';
import { SANDBOX_LIMITS } from '../limits.ts';

const PAGE_BYTES = 2 ** 16;
/** QuickJS and the guest fit in this much at their start. */
const START_BYTES = 8 * 2 ** 20;
/** As the package was linked. The stack lies between the static data and the heap. */
const STACK_BYTES = 5 * 2 ** 20;

/** Where a value of QuickJS lies: two words, its content and then its tag. Whoever is given one must free it. */
export type Pointer = number;

/** From quickjs.h. Any tag outside `first` to `last` is the upper half of a float. */
export const TAG = {
  first: -9,
  string: -7,
  rope: -6,
  object: -1,
  integer: 0,
  boolean: 1,
  null: 2,
  undefined: 3,
  exception: 6,
  last: 7,
} as const;

export const VALUE_BYTES = 8;

/** From quickjs.c: the words of an object. The last two are an array's, and any other plain object leaves them unused. */
export const OBJECT = { references: 0, kind: 1, items: 9, length: 10 } as const;
/** The class and the flag in `kind` that say that an object is an array with its items in a row. */
export const DENSE_ARRAY = { mask: 0xffff_0800, kind: 0x2_0800 } as const;

type Module = ConstructorParameters<typeof QuickJSFFI>[0];

/** The C functions of QuickJS. The package's objects around them would take most of a run's time. */
export interface QuickJs {
  ffi: Record<keyof QuickJSFFI, (...args: (number | string)[]) => number>;
  module: Module;
  /** All of its memory. */
  words: Int32Array;
  /** What scripts/fuel.ts adds. */
  gauges: Record<'fuel' | 'stack', { value: number }>;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL(meteredQuickJs, import.meta.url);
  return url.protocol === 'file:'
    ? WebAssembly.compile(process.getBuiltinModule('node:fs').readFileSync(url))
    : WebAssembly.compile(await (await fetch(url)).arrayBuffer());
}

export async function startQuickJs(fuel: number): Promise<QuickJs> {
  const code = await (compiled ??= compile());
  // QuickJS's own limit does not bound the total. A memory that grew would run out at a point that depends on its past.
  const pages = SANDBOX_LIMITS.memoryBytes / PAGE_BYTES;
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  let gauges!: QuickJs['gauges'];
  const [load, Ffi] = await Promise.all([variant.importModuleLoader(), variant.importFFI()]);
  const module = await (load as Extract<typeof load, () => unknown>)({
    wasmMemory,
    async instantiateWasm(imports, done) {
      const instance = await WebAssembly.instantiate(code, imports);
      gauges = instance.exports as unknown as QuickJs['gauges'];
      gauges.fuel.value = fuel;
      done(instance);
      return instance.exports;
    },
  });
  const ffi = new Ffi(module) as unknown as QuickJs['ffi'];
  return { ffi, module, words: new Int32Array(wasmMemory.buffer), gauges };
}

/** The function that it gives goes back to the very bytes of now, whatever has happened since. */
export function snapshot({ words, gauges }: QuickJs): () => void {
  let used = START_BYTES / words.BYTES_PER_ELEMENT;
  while (words[used - 1] === 0) used--;
  const stack = gauges.stack.value;
  // The stack is empty now, and is most of the memory in use.
  const [statics, heap] = [words.slice(0, (stack - STACK_BYTES) >> 2), words.slice(stack >> 2, used)];
  return () => {
    words.set(statics);
    words.set(heap, stack >> 2);
    gauges.stack.value = stack;
  };
}
