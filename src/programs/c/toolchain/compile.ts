import { loadAssets, type Assets, type Progress } from './assets.ts';
import { parseLog, splitLines, toDiagnostics, type Report } from './diagnostics.ts';
import { normalizePath, type Files } from './file-tree.ts';
import { finishProgram } from './finish.ts';
import { CHECK_HANDLERS, compileFlags, LIBRARY_FOLDER, linkFlags, SOURCE_FOLDER } from './flags.ts';
import { explainLinkLog } from './link-errors.ts';
import { matchLinux } from './linux/ir.ts';
import { macroHeaders } from './linux/macros.ts';
import { Widening } from './linux/widening.ts';
import { Llvm } from './llvm.ts';
import type { Compilation, Library, Sources } from './program.ts';
import { applyEdits, reviewReports } from './repairs.ts';
import { findLeadingIncludes, findUnits } from './source-text.ts';

/** Each takes some tens of megabytes. */
const KEPT_PREAMBLES = 3;
/** One repair may show the need for another. */
const MOST_ROUNDS = 4;
const COMMON_HEADERS = [
  'stdio',
  'stdlib',
  'string',
  'strings',
  'math',
  'time',
  'ctype',
  'unistd',
  'sys/time',
  'assert',
];

const inFolder = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, data]) => [folder + normalizePath(name), data]));

/** Makes a value once, and keeps those that were used last. A failure is not kept. */
function remember<T>(
  kept: Map<string, Promise<T>>,
  inputs: unknown,
  make: () => Promise<T>,
  most = 16,
): Promise<T> {
  const key = JSON.stringify(inputs);
  const value = kept.get(key) ?? make();
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > most) kept.delete([...kept.keys()][0]);
  value.catch(() => kept.delete(key));
  return value;
}

interface Unit {
  reports: Report[];
  /** LLVM's, as text. There is none after an error. */
  ir?: Uint8Array;
}

class Compiler {
  private readonly assets: Assets;
  private readonly llvm: Llvm;
  private readonly preambles = new Map<string, Promise<Files | undefined>>();

  constructor(assets: Assets) {
    this.assets = assets;
    this.llvm = new Llvm(assets);
  }

  async compile(sources: Sources, library: Library): Promise<Compilation> {
    const units = findUnits(sources);
    if (units.length === 0) {
      const message = 'There is no file to compile. The name of a source file ends in .c or .cpp.';
      return {
        diagnostics: [
          { severity: 'error', file: Object.keys(sources.files)[0] ?? '', line: 1, column: 1, message },
        ],
      };
    }
    const widening = new Widening(sources);
    const compiled: Unit[] = [];
    for (const unit of units) compiled.push(await this.compileUnit(widening.sources, unit, library));
    const diagnostics = toDiagnostics(
      compiled.flatMap(({ reports }) => reports.map((report) => widening.asWritten(report))),
    );
    if (diagnostics.some(({ severity }) => severity === 'error')) return { diagnostics };

    const objects: Record<string, Uint8Array> = {};
    for (const [index, { ir }] of compiled.entries()) {
      const { output, log } = await this.llvm.run(sources.language, ['clang', '-c', '/unit.ll'], {
        'unit.ll': matchLinux(new TextDecoder().decode(ir), sources.language, (text) =>
          widening.respell(text),
        ),
      });
      if (!output) return { diagnostics: toDiagnostics(parseLog(log, sources, units[index])) };
      objects[`${index}.o`] = output;
    }
    const imports = [
      ...library.blocking,
      ...library.direct,
      ...CHECK_HANDLERS.map((name) => `__ubsan_handle_${name}`),
    ];
    const { output, log } = await this.llvm.run(
      sources.language,
      ['wasm-ld', ...Object.keys(objects), '--allow-undefined-file=/imports', ...linkFlags(sources.language)],
      { ...objects, imports: imports.join('\n') },
    );
    const errors = explainLinkLog(log, sources, units);
    if (errors.length > 0) return { diagnostics: [...diagnostics, ...errors] };
    if (!output) throw new Error(`The linker failed without an error: ${log}`);
    return { program: await finishProgram(output, sources, library, this.assets.binaryen), diagnostics };
  }

  private async compileUnit(sources: Sources, unit: string, library: Library): Promise<Unit> {
    const preamble =
      sources.language === 'c++'
        ? await this.precompile(findLeadingIncludes(sources, unit, library))
        : undefined;
    const attempt = async (
      version: Sources,
      prelude: string[],
    ): Promise<[Uint8Array | undefined, Report[]]> => {
      const { output, log } = await this.llvm.run(
        sources.language,
        [
          'clang',
          '-S',
          '-emit-llvm',
          ...compileFlags(sources.language),
          ...(preamble ? ['-include-pch', '/preamble.pch'] : []),
          '-include',
          '/prelude.h',
          `/${SOURCE_FOLDER}${normalizePath(unit)}`,
        ],
        {
          ...inFolder(SOURCE_FOLDER, version.files),
          ...inFolder(LIBRARY_FOLDER, { ...library.headers, ...macroHeaders(sources) }),
          ...preamble,
          'prelude.h': [...prelude, '#include <collex/wide.h>'].join('\n'),
        },
      );
      return [output, parseLog(log, version, unit)];
    };
    let version = sources;
    const prelude: string[] = [];
    let told: Report[] | undefined;
    for (let round = 1; ; round++) {
      const [ir, found] = await attempt(version, prelude);
      const review = reviewReports(found, version, (name) => this.findHeader(name), round < MOST_ROUNDS);
      // The warnings are those for the text as it was written, and the errors those that no repair took away.
      told ??= review.reports.filter(({ severity }) => severity === 'warning');
      const errors = review.reports.filter(({ severity }) => severity === 'error');
      if (!review.isWorthRepeating) return { reports: [...told, ...errors], ir };
      version = applyEdits(version, review.edits);
      prelude.push(...review.prelude);
    }
  }

  /** Reading the standard headers is most of the time that C++ takes, and an edit seldom changes which they are. */
  private precompile(headers: string[]): Promise<Files | undefined> {
    const make = async (): Promise<Files | undefined> => {
      const source = { 'preamble.h': headers.map((name) => `#include <${name}>\n`).join('') };
      const { output } = await this.llvm.run(
        'c++',
        ['clang', '-c', ...compileFlags('c++'), '-xc++-header', '/preamble.h'],
        source,
      );
      return output && { ...source, 'preamble.pch': output };
    };
    return remember(this.preambles, headers, make, KEPT_PREAMBLES);
  }

  private findHeader(name: string): string | undefined {
    const declaration = new RegExp(`^(#define |\\w[\\w *]*[ *])${name} ?\\(`, 'm');
    return COMMON_HEADERS.map((header) => `${header}.h`).find((header) =>
      declaration.test(this.llvm.readHeader(header)),
    );
  }
}

const compilers = new Map<string, Promise<Compiler>>();
const compilations = new Map<string, Promise<Compilation>>();
const listeners = new Set<(progress: Progress) => void>();

/**
 * The first call loads the toolchain, tells `onProgress`, and may reject with `ToolchainUnavailable`.
 * The same sources and library give the same object again, without compiling.
 */
export function compile(
  sources: Sources,
  library: Library,
  onProgress?: (progress: Progress) => void,
): Promise<Compilation> {
  const listener = (progress: Progress): void => onProgress?.(progress);
  listeners.add(listener);
  return remember(compilations, [sources, library], async () => {
    const compiler = await remember(
      compilers,
      'only',
      async () => new Compiler(await loadAssets((progress) => listeners.forEach((tell) => tell(progress)))),
    );
    const files = Object.entries(sources.files).map(([name, text]) => [
      name,
      splitLines(text.replace(/^\uFEFF/, '')).join('\n'),
    ]);
    return compiler.compile({ language: sources.language, files: Object.fromEntries(files) }, library);
  }).finally(() => listeners.delete(listener));
}

/** Lets go of some 150 MB. What has been compiled stays, and a new source loads the toolchain again. */
export function unloadToolchain(): void {
  compilers.clear();
}
