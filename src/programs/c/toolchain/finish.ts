import type Binaryen from 'binaryen';
import { findFile } from './diagnostics.ts';
import { decodeSite } from './layout.ts';
import type { DefinedFunction, Library, Program, Sources } from './program.ts';
import { readFunctions } from './wasm/debug-functions.ts';
import { readLineTables } from './wasm/debug-lines.ts';
import { Instrumenter, type CallGraph } from './wasm/instrument.ts';
import { LinkedModule } from './wasm/linked-module.ts';

/** Whether a call through a pointer can reach one of `imports`. If not, printf and its like stay as they are. */
function blocksThroughPointer(linked: LinkedModule, callers: CallGraph, imports: string[]): boolean {
  const blocking = new Set(imports.map((name) => linked.imports.indexOf(name)));
  for (const callee of blocking) for (const caller of callers.get(callee) ?? []) blocking.add(caller);
  return linked.tableEntries.some((index) => blocking.has(index));
}

/** Lets a call of one of `imports` unwind the stack, and rewind it later. */
function makeResumable(
  binaryen: typeof Binaryen,
  bytes: Uint8Array,
  imports: string[],
  throughPointers: boolean,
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
    // Optimizing doubles the time to compile, and gains nothing for a message.
    binaryen.setOptimizeLevel(0);
    binaryen.setPassArgument('asyncify-imports', imports.join(','));
    binaryen.setPassArgument('asyncify-ignore-indirect', throughPointers ? null : '1');
    module.runPasses(['asyncify']);
    return new Uint8Array(module.emitBinary());
  } finally {
    module.dispose();
  }
}

/** From the linker's output to a module that counts its work, guards its memory, knows its line and can wait. */
export async function finishProgram(
  bytes: Uint8Array,
  sources: Sources,
  library: Library,
  binaryen: typeof Binaryen,
): Promise<Program> {
  const linked = new LinkedModule(bytes);
  const files = Object.keys(sources.files);
  const lines = readLineTables(linked.custom('.debug_line'), (path) =>
    files.findIndex((name) => name === findFile(sources, path)),
  );

  const exports = new Map<string, number>();
  const functions = readFunctions(linked, lines.fileIndices).flatMap(
    ({ address, site: code, ...signature }): DefinedFunction[] => {
      const site = decodeSite(code, files);
      const body = linked.bodies.find(({ start }) => start === address);
      if (!site || !body) return [];
      const exportName = `${signature.name}#${body.index}`;
      exports.set(exportName, body.index);
      return [{ ...site, ...signature, exportName }];
    },
  );
  functions.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);

  const instrumenter = new Instrumenter(linked, lines.sites);
  const instrumented = linked.rebuild(instrumenter.rewriteCode(), exports);
  const imports = ['collex.sleep', ...library.blocking.map((name) => `env.${name}`)].filter((name) =>
    linked.imports.includes(name),
  );
  const resumable = makeResumable(
    binaryen,
    instrumented,
    ['collex.sleep', ...imports],
    blocksThroughPointer(linked, instrumenter.callers, imports),
  );
  return {
    module: await WebAssembly.compile(resumable),
    functions,
    files,
    blocking: new Set(library.blocking),
    heapStart: linked.heapStart,
  };
}
