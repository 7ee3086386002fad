import type { Inode } from '@bjorn3/browser_wasi_shim';
import type { Program, Site } from '../toolchain/index.ts';
import { CELL, decodeSite } from '../toolchain/layout.ts';
import { AddressSpace } from './address-space.ts';
import type { Budget } from './budget.ts';
import { Fault, toFault } from './fault.ts';
import { Memory } from './memory.ts';
import { takeSlot } from './pool.ts';
import { burn, runtimeImports } from './runtime.ts';
import { longChecks, type Check } from './short-longs.ts';
import { Exit, systemCalls, type ProcessOptions } from './system-calls.ts';

/** A call of a blocking import. `sleep`, `usleep` and `nanosleep` all come as `sleep`, with seconds. */
interface BlockingCall {
  name: string;
  args: number[];
}

export type Ending =
  /** The function returned. For `main`, this is the exit status. */
  | { kind: 'returned'; value: number }
  /** The program called `exit`. */
  | { kind: 'exited'; status: number; site: Site | undefined }
  | { kind: 'fault'; fault: Fault };

/** Resume it with the value that the blocking call returns. */
export type Execution = Iterator<BlockingCall, Ending, number | undefined>;

/** Answers a direct import. A `Fault` that it throws ends the process; any other error comes out of `next`. */
export type Served = (process: Process, ...args: number[]) => number | void;

/** What the processes of a job share. */
export interface Shared {
  program: Program;
  serve: Readonly<Record<string, Served>>;
  budget: Budget;
  files: Map<string, Inode>;
  sites: Map<number, Site | undefined>;
  /** By address. */
  literals: Map<number, string>;
}

type Callable = (...args: number[]) => number | undefined;
type Exports = Record<string, Callable> & { __indirect_function_table: WebAssembly.Table };

/** The work that one call of the host counts as, so that an endless loop of them ends as soon as any other. */
const WORK = { check: 300, direct: 500, system: 2000, blocking: 2000 };

const ended = (value: Ending): IteratorReturnResult<Ending> => ({ value, done: true });

/** One rank. After a fault or an exit, only its memory is of use. */
export class Process {
  /** Counts the processes of a job from 0. */
  readonly index: number;
  readonly memory: Memory;
  private readonly shared: Shared;
  private readonly space: AddressSpace;
  private readonly exports: Exports;
  private readonly argv: readonly string[];
  private isInitialized = false;
  private isInCallback = false;
  /** The call that the process is suspended in. */
  private waitingIn: BlockingCall | undefined;

  constructor(shared: Shared, index: number, options: ProcessOptions) {
    const { program, budget, files } = shared;
    this.shared = shared;
    this.index = index;
    this.argv = options.arguments ?? ['a.out'];
    const space = (this.space = new AddressSpace(takeSlot(index), budget, program.heapStart));
    const memory = (this.memory = new Memory(space, program.heapStart, shared.literals));
    const system = systemCalls({ index, space, memory, budget, files }, options);
    const checks: Partial<Record<string, Check>> = longChecks(memory);
    const imports: Record<string, WebAssembly.ModuleImports> = {
      collex: {
        ...runtimeImports(space, memory, budget, index, options.hostname ?? 'localhost'),
        memory: space.slot.memory,
        sleep: this.suspending('sleep'),
      },
      env: {},
      wasi_snapshot_preview1: {},
    };
    for (const { module, name } of WebAssembly.Module.imports(program.module)) {
      if (module === 'collex') continue;
      const check = checks[name.replace('__ubsan_handle_', '')];
      if (module !== 'env') imports[module][name] = this.answering(WORK.system, system[name]);
      else if (check) imports.env[name] = this.answering(WORK.check, check);
      else if (program.blocking.has(name)) imports.env[name] = this.suspending(name);
      else if (shared.serve[name])
        imports.env[name] = this.answering(WORK.direct, shared.serve[name].bind(undefined, this));
    }
    this.exports = new WebAssembly.Instance(program.module, imports).exports as Exports;
  }

  /** The user's line that ran last. During a call of an import, that is the line of the call. One object for each line. */
  get site(): Site | undefined {
    const { sites, program } = this.shared;
    const code = this.space.cell(CELL.site);
    let site = sites.get(code);
    if (!site) sites.set(code, (site = decodeSite(code, program.files)));
    return site;
  }

  /** Runs constructors, `main`, and then destructors and what `atexit` was given. */
  main(): Execution {
    const main = this.shared.program.functions.find(({ name }) => name === 'main');
    if (!main) throw new Error('The program has no main.');
    return this.execute(this.exports[main.exportName]);
  }

  /** Runs one of `program.functions`. A process may run several, one after the other. */
  call(exportName: string, args: readonly number[]): Execution {
    if (!Object.hasOwn(this.exports, exportName)) throw new Error(`The program exports no ${exportName}.`);
    return this.execute(this.exports[exportName], args);
  }

  /** Calls a C function pointer, even while the process waits. It must not block. Throws a `Fault` if it fails. */
  callPointer(pointer: number, args: readonly number[]): number {
    const table = this.exports.__indirect_function_table;
    const { isInCallback } = this;
    const site = this.space.cell(CELL.site);
    this.isInCallback = true;
    try {
      if (!(pointer > 0 && pointer < table.length))
        throw new Fault('crash', 'A function pointer is null, or points to no function.');
      const value = (table.get(pointer) as Callable)(...args);
      this.space.setCell(CELL.site, site);
      return value ?? 0;
    } catch (error) {
      throw this.locate(
        error instanceof Exit ? new Fault('abort', 'A function that MPI called back called exit.') : error,
      );
    } finally {
      this.isInCallback = isInCallback;
    }
  }

  /** `Job.dispose` calls this. */
  release(): void {
    this.space.release();
  }

  /** Without arguments, `entry` is `main`. It is no generator, since each level of those slows every message. */
  private execute(entry: Callable, args?: readonly number[]): Execution {
    const { exports, space } = this;
    const stages = [entry];
    if (!this.isInitialized) stages.unshift(exports._initialize);
    if (!args) stages.push(exports.exit);
    this.isInitialized = true;
    let given = args;
    let value: number | undefined;
    const next: Execution['next'] = (result = 0) => {
      try {
        given ??= this.writeArguments();
        space.setCell(CELL.result, result);
        this.waitingIn = undefined;
        for (; stages.length > 0; stages.shift()) {
          const stage = stages[0];
          const returned = stage === entry ? stage(...given) : stage(value ?? 0);
          if (this.waitingIn) return { value: this.waitingIn, done: false };
          if (stage === entry) value = Number(returned ?? 0);
        }
      } catch (error) {
        if (!(error instanceof Exit)) return ended({ kind: 'fault', fault: this.locate(error) });
        if (value === undefined) return ended({ kind: 'exited', status: error.status, site: this.site });
      }
      return ended({ kind: 'returned', value: value ?? 0 });
    };
    return { next };
  }

  /** argc, argv and an empty environment. */
  private writeArguments(): number[] {
    const { memory, argv } = this;
    const list = memory.heap.allocate(4 * (argv.length + 1), undefined, true);
    for (const [position, text] of argv.entries()) {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const address = memory.malloc(bytes.length);
      memory.write(address, bytes);
      memory.writeInt(list + 4 * position, address);
    }
    return [argv.length, list, list + 4 * argv.length];
  }

  /** Throws again what is no fault of the program's. */
  private locate(error: unknown): Fault {
    const fault = toFault(error);
    if (!fault) throw error;
    fault.site ??= this.site;
    return fault;
  }

  private answering(work: number, answer: (...args: number[]) => unknown): (...args: number[]) => unknown {
    return (...args) => {
      const result = answer(...args);
      // This also takes the slot back, if the answer touched another process.
      burn(this.space, work);
      return result;
    };
  }

  /** The module unwinds its stack once such an import returns. */
  private suspending(name: string): (...args: number[]) => void {
    return (...args) => {
      if (this.isInCallback)
        throw new Fault('crash', 'A function that MPI calls back must not communicate or sleep.');
      burn(this.space, WORK.blocking);
      this.waitingIn = { name, args };
    };
  }
}
