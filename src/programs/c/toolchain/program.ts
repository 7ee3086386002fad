export type Language = 'c' | 'c++';

export interface Sources {
  language: Language;
  /** Text by file name. Those that end in .c, .cc, .cpp or .cxx are compiled, unless another includes them. */
  files: Readonly<Record<string, string>>;
}

/** What programs are compiled against. Its imports take and return ints, pointers and doubles. */
export interface Library {
  /** Text by name, such as `mpi.h`. They may include <collex/buffer.h>. */
  headers: Readonly<Record<string, string>>;
  /** Functions without a body at which a process yields. */
  blocking: readonly string[];
  /** Functions without a body that a job's `serve` answers at once. */
  direct: readonly string[];
}

/** A line of one of the user's files, from 1. */
export interface Site {
  file: string;
  line: number;
}

export interface Diagnostic extends Site {
  severity: 'error' | 'warning';
  /** From 1, in the units of a JavaScript string. */
  column: number;
  message: string;
  /** The function, variable or type that is not declared or not defined, if that is the trouble. */
  missing?: string;
}

export interface DefinedFunction extends Site {
  name: string;
  /** Types keep their typedef names: `const void *`, `MPI_Comm`. */
  returns: string;
  parameters: { name: string; type: string }[];
  /** What `Process.call` takes. Unlike the name, it is unique. */
  exportName: string;
}

export interface Program {
  module: WebAssembly.Module;
  /** The user's functions, without methods. If one is `main`, those that nothing calls may be left out. */
  functions: DefinedFunction[];
  /** The file names, in the order that site codes count them. */
  files: string[];
  blocking: ReadonlySet<string>;
  /** The address at which static data ends. */
  heapStart: number;
}

/** There is a program unless some diagnostic is an error. */
export interface Compilation {
  program?: Program;
  diagnostics: Diagnostic[];
}
