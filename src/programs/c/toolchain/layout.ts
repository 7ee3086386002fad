import type { Site } from './program.ts';

/*
 * A process's memory, from address 0: the cells below, the frames of a suspended call, the stack, static
 * data, the heap. A program may touch only the range from the deepest point that its stack has reached
 * to the end of its heap. So a null pointer misses that range even with a large index.
 */

/** Addresses of the 32-bit cells that instrumented code shares with the host. */
export const CELL = {
  site: 16,
  fuel: 20,
  validStart: 24,
  validBytes: 28,
  framesEnd: 32,
  framesLimit: 36,
  /** A store outside this range calls the host. It is the valid range, unless writes are watched. */
  freeStart: 40,
  freeBytes: 44,
  /** Whether the host is told of each new frame of the user's. */
  fillsFrames: 48,
  isSuspended: 52,
  /** What the call returns that the process is suspended in. */
  result: 56,
};
export const FRAMES_START = 60;
export const STACK_LIMIT = 2 ** 20;
export const STACK_BYTES = 8 * 2 ** 20;
export const STACK_TOP = STACK_LIMIT + STACK_BYTES;
/** A function that calls no other may use this much below the stack pointer without moving it. */
export const RED_ZONE_BYTES = 128;
export const PAGE_BYTES = 2 ** 16;
/** Keeps every address positive as a signed 32-bit number. */
export const MOST_MEMORY_BYTES = 2 ** 31 - PAGE_BYTES;

/** The kinds of the arguments for a `...`, as linux/ir.ts marks them. A pointer counts as an int. */
export const ARGUMENT = { end: 0, int: 1, long: 2, double: 3, longDouble: 4 };

const LINES_PER_FILE = 2 ** 20;

/** A site as one number. Code that is not the user's has 0. */
export const encodeSite = (fileIndex: number, line: number): number =>
  fileIndex < 0 || line === 0 ? 0 : fileIndex * LINES_PER_FILE + line;

export const decodeSite = (code: number, files: readonly string[]): Site | undefined =>
  code === 0 ? undefined : { file: files[Math.floor(code / LINES_PER_FILE)], line: code % LINES_PER_FILE };
