import {
  Fd,
  File,
  OpenFile,
  PreopenDirectory,
  WASI,
  wasi as abi,
  type Inode,
} from '@bjorn3/browser_wasi_shim';
import { growFile } from '../toolchain/file-tree.ts';
import type { AddressSpace } from './address-space.ts';
import type { Budget } from './budget.ts';
import type { Memory } from './memory.ts';

export interface ProcessOptions {
  /** argv, with the program's name first. */
  arguments?: readonly string[];
  stdin?: string;
  hostname?: string;
  /** The simulated seconds so far, for `time`, `clock` and their like. */
  now?: () => number;
  /** Gets text as soon as it is written, which may be less than a line. */
  onOutput?: (text: string, stream: 'stdout' | 'stderr') => void;
}

/** Thrown through the program's frames by `exit`. */
export class Exit {
  readonly status: number;

  constructor(status: number) {
    this.status = status;
  }
}

interface Surroundings {
  index: number;
  space: AddressSpace;
  memory: Memory;
  budget: Budget;
  files: Map<string, Inode>;
}

/** Large enough to make seeds differ, as in `time(NULL) * rank`. */
const START_SECONDS = 1000;
/** Each reading moves the clock on, so that a loop that waits for it ends. */
const TICK_SECONDS = 1e-6;

class Terminal extends Fd {
  private readonly decoder = new TextDecoder();
  private readonly print: (text: string, bytes: number) => void;

  constructor(print: (text: string, bytes: number) => void) {
    super();
    this.print = print;
  }

  override fd_fdstat_get(): ReturnType<Fd['fd_fdstat_get']> {
    return { ret: 0, fdstat: new abi.Fdstat(abi.FILETYPE_CHARACTER_DEVICE, 0) };
  }

  override fd_write(data: Uint8Array): ReturnType<Fd['fd_write']> {
    this.print(this.decoder.decode(data, { stream: true }), data.length);
    return { ret: 0, nwritten: data.length };
  }
}

/** WASI for one process: the shim's files, with a clock and random bytes that repeat. */
export function systemCalls(
  { index, space, memory, budget, files }: Surroundings,
  options: ProcessOptions,
): WASI['wasiImport'] {
  const terminals = (['stdout', 'stderr'] as const).map(
    (stream) =>
      new Terminal((text, bytes) => {
        budget.outputBytes.spend(bytes);
        if (text) options.onOutput?.(text, stream);
      }),
  );
  const stdin = new OpenFile(new File(new TextEncoder().encode(options.stdin), { readonly: true }));
  const shim = new WASI([], [], [stdin, ...terminals, new PreopenDirectory('/', files)], { debug: false });
  shim.inst = { exports: { memory: space.slot.memory } };
  let ticks = 0;
  let randomState = index;

  /** The address and length of each piece of a read or a write. */
  const readPieces = (list: number, count: number): number[][] =>
    Array.from({ length: count }, (_, piece) => [
      memory.readInt(list + 8 * piece),
      memory.readInt(list + 8 * piece + 4),
    ]);
  const unsupported = (): number => abi.ERRNO_NOTSUP;

  return {
    ...shim.wasiImport,
    fd_read(descriptor: number, list: number, count: number, result: number) {
      for (const [address, bytes] of readPieces(list, count)) space.checkWrite(address, bytes);
      return shim.wasiImport.fd_read(descriptor, list, count, result);
    },
    fd_write(descriptor: number, list: number, count: number, result: number) {
      const target = shim.fds[descriptor];
      if (!target) return abi.ERRNO_BADF;
      let written = 0;
      for (const [address, bytes] of readPieces(list, count)) {
        const data = memory.borrow(address, bytes);
        if (target instanceof OpenFile) {
          const end = Number(target.file_pos) + bytes;
          budget.fileBytes.spend(Math.max(0, end - target.file.data.length));
          growFile(target.file, end);
        }
        const { ret } = target.fd_write(data);
        if (ret !== 0) return ret;
        written += bytes;
      }
      memory.writeInt(result, written);
      return 0;
    },
    clock_time_get(clock: number, _precision: bigint, result: number) {
      const seconds =
        (clock === abi.CLOCKID_REALTIME ? START_SECONDS : 0) +
        (options.now?.() ?? 0) +
        ++ticks * TICK_SECONDS;
      space.check(result, 8).view.setBigUint64(result, BigInt(Math.round(seconds * 1e9)), true);
      return 0;
    },
    random_get(address: number, count: number) {
      const bytes = memory.lend(address, count);
      for (let at = 0; at < count; at++)
        bytes[at] = (randomState = Math.imul(randomState, 747796405) + 2891336453) >>> 24;
      return 0;
    },
    proc_exit(status: number) {
      throw new Exit(status);
    },
    sched_yield: () => 0,
    // In the shim, the first waits on the real clock, and the others would pass the limit on files.
    poll_oneoff: unsupported,
    fd_allocate: unsupported,
    fd_filestat_set_size: unsupported,
    fd_pwrite: unsupported,
  };
}
