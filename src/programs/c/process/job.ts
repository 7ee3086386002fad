import { buildTree, type Files } from '../toolchain/file-tree.ts';
import type { Program } from '../toolchain/index.ts';
import { makeBudget, DEFAULT_LIMITS, type Limits } from './budget.ts';
import { dropSpares } from './copies.ts';
import { dropLargeSlots } from './pool.ts';
import { Process, type Served, type Shared } from './process.ts';
import type { ProcessOptions } from './system-calls.ts';

interface JobOptions {
  /** A function for each of the library's direct imports. */
  serve?: Readonly<Record<string, Served>>;
  /** The working directory, which all processes share. */
  files?: Files;
  limits?: Partial<Limits>;
}

/** One run of a program: its processes, with their files and their limits. */
export class Job {
  private readonly shared: Shared;
  private readonly processes: Process[] = [];

  constructor(program: Program, { serve = {}, files = {}, limits }: JobOptions = {}) {
    this.shared = {
      program,
      serve,
      budget: makeBudget({ ...DEFAULT_LIMITS, ...limits }),
      files: buildTree(files),
      sites: new Map(),
      literals: new Map(),
    };
  }

  /** The instructions that its processes have used. */
  get work(): number {
    return this.shared.budget.work.spent;
  }

  /** Counts work that the host does for the processes. Throws a `Fault` past the limit. */
  spendWork(instructions: number): void {
    this.shared.budget.work.spend(instructions);
  }

  /** Counts bytes that the host keeps for the processes, or with a minus frees. Throws a `LimitError` past its room. */
  keep(bytes: number): void {
    this.shared.budget.room.take(bytes);
  }

  /** Makes the next process, which runs nothing yet. Throws a `Fault` if its static data is past the limit on memory. */
  spawn(options: ProcessOptions = {}): Process {
    const process = new Process(this.shared, this.processes.length, options);
    this.processes.push(process);
    return process;
  }

  /** Gives the processes' memory back. Nothing of them can be read afterwards. */
  dispose(): void {
    for (const process of this.processes) process.release();
    dropLargeSlots();
    dropSpares();
  }
}
