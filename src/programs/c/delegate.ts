import type { ProgramSource } from '../custom-program.ts';
import type { Compilation } from './toolchain/index.ts';

export type Compile = (given: ProgramSource) => Promise<Compilation>;

/** What a host may take over. */
export const delegate: {
  /** A thread that may be ended at any time has another one compile for it, which keeps the toolchain loaded. */
  compile?: Compile;
  /** A host that owns its process may tune the JavaScript engine for Clang. */
  beforeCompiling?: () => void;
} = {};
