import type { ProgramSource } from '../custom-program.ts';
import type { Compilation } from './toolchain/index.ts';

export type Compile = (given: ProgramSource) => Promise<Compilation>;

/** What a host may take over. */
export const delegate: {
  /** A host that will compile nothing else says so, and the run then has the toolchain's memory. */
  hasOneSource?: boolean;
  /** A thread that may be ended at any time has another one compile for it, which keeps the toolchain loaded. */
  compile?: Compile;
  /** A host that owns its process may tune the JavaScript engine for Clang. */
  beforeCompiling?: () => void;
  /** A host that is short of memory limits all that one run keeps, and is told when one grows large. */
  room?: { mostBytes: number; onLarge: () => void };
} = {};
