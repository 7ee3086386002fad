import { create } from 'zustand';
import type { Diagnostic, Progress } from '../../programs/c/toolchain/index.ts';
import type { ProgramSource } from '../../programs/custom-program.ts';

interface Compiling {
  isLoaded: boolean;
  /** What the compiler is busy with. */
  task: Progress | 'compiling' | undefined;
  /** Of the sources that were last compiled, by `sourceKey`. */
  diagnostics: ReadonlyMap<string, Diagnostic[]>;
}

export const useCompiling = create<Compiling>(() => ({
  isLoaded: false,
  task: undefined,
  diagnostics: new Map(),
}));

/** Equal for two programs exactly if they compile alike. */
export function sourceKey({ language, source, files }: ProgramSource): string {
  return JSON.stringify([language, source, files]);
}
