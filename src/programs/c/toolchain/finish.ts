import type Binaryen from 'binaryen';
import { findFile } from './diagnostics.ts';
import { decodeSite } from './layout.ts';
import type { DefinedFunction, Library, Program, Sources } from './program.ts';
import { readFunctions } from './wasm/debug-functions.ts';
import { readLineTables } from './wasm/debug-lines.ts';
import { Instrumenter, type CallGraph } from './wasm/instrument.ts';
import { LinkedModule } from './wasm/linked-module.ts';
import { makeResumable } from './wasm/resumable.ts';

/** Whether a call through a pointer can reach one of `imports`. If not, printf and its like stay as they are. */
function blocksThroughPointer(linked: LinkedModule, callers: CallGraph, imports: Iterable<number>): boolean {
  const blocking = new Set(imports);
  for (const callee of blocking) for (const caller of callers.get(callee) ?? []) blocking.add(caller);
  return linked.tableEntries.some((index) => blocking.has(index));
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
  const blocking = new Set(['collex.sleep', ...library.blocking.map((name) => `env.${name}`)]);
  const imports = new Map(
    linked.imports.flatMap((name, index) => (blocking.has(name) ? [[name, index]] : [])),
  );
  const resumable = makeResumable(binaryen, instrumented, {
    imports,
    entries: ['_initialize', 'exit', ...exports.keys()],
    throughPointers: blocksThroughPointer(linked, instrumenter.callers, imports.values()),
  });
  return {
    module: await WebAssembly.compile(resumable),
    functions,
    files,
    blocking: new Set(library.blocking),
    heapStart: linked.heapStart,
  };
}
