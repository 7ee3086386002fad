import type { Parameters } from '../algorithms/parameters.ts';
import type { Call, CollectiveName } from '../collectives/collective.ts';
import type { Datatype, Op } from '../collectives/datatypes.ts';
import type { Plan } from '../collectives/plan.ts';
import type { Memory, Problem, RankSetup, Trace } from '../engine/index.ts';
import type { Timing } from '../network/timing.ts';
import type { MpiProgram } from './mpi/operations.ts';
import type { ProgramLog } from './program-log.ts';

/** A line that a rank printed. */
export interface Printed {
  rank: number;
  text: string;
  /** It went to standard error. */
  isError?: true;
}

/** The fields of a scenario's choice that hold a program. */
export interface ProgramSource {
  source?: string;
  language?: string;
  files?: Record<string, string>;
  arguments?: string[];
  stdin?: string;
}

/** What an algorithm must perform. */
export interface CollectiveJob {
  collective: CollectiveName;
  op: Op;
  datatype: Datatype;
  plan: Plan;
}

/** Makes every byte that some ranks receive the same, to see whether a program uses what it receives. */
export interface Garbling {
  ranks: ReadonlySet<number>;
  byte: number;
}

/** The engine of one run, for a program that works on real values. */
export interface Machine {
  memory: Memory;
  trace: Trace;
  isDrawn: boolean;
  garbling?: Garbling | undefined;
}

/** What such a program has to tell after a run. */
export interface Report {
  /** What MPI forbids, though the run went on. */
  problems: Problem[];
  warnings: Problem[];
  printed: Printed[];
  log: ProgramLog | undefined;
  /** Of a run that read its clock: takes the true times for later runs, and says whether they differ from what it read. */
  retime: ((timing: Timing) => boolean) | undefined;
}

export interface CompilerNote {
  severity: 'error' | 'warning';
  file: string;
  line: number;
  column: number;
  message: string;
}

export interface EntryPoint {
  name: string;
  line: number;
  others: string[];
  /** How to choose another, if not by naming it main. */
  choose?: string;
}

/** A user's program, ready to be supervised once. */
export interface CustomProgram {
  (call: Call, parameters: Parameters): MpiProgram;
  /** Wraps all its runs. It throws a `SourceError` if the program cannot be read. */
  supervise?: <Result>(run: () => Result) => Result;
  /** Called before each run. The program starts afresh, with its whole budget and nothing printed. */
  restart?: () => void;
  /** What the present run has used, in units of about one yielded operation. */
  work?: () => number;
  /** After a run that went wrong, and before the next: an operation that a rank never yields, and so the likely cause. */
  findUnyielded?: () => Problem | undefined;
  printed?: Printed[];
  /** In place of the scenario's input and output. */
  buffers?: (rank: number) => Omit<RankSetup, 'program'>;
  /** Called before and after each run. */
  begin?: (machine: Machine) => void;
  report?: () => Report;
  /** The function of MPI that a rank of a C program is in. */
  currentCall?: (rank: number) => string;
  /** The compiler's warnings and errors. */
  diagnostics?: CompilerNote[];
  /** The function that runs, where the source holds others that could. */
  entry?: EntryPoint | undefined;
}
