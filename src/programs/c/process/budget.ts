import { LimitError } from '../../../engine/index.ts';
import { delegate } from '../delegate.ts';
import { Fault, megabytes } from './fault.ts';

/** Each is for all the processes of a job together. */
export interface Limits {
  /** Roughly, WebAssembly instructions. */
  work: number;
  /** Static data, heaps, and the parts of the stacks that are used. */
  memoryBytes: number;
  /** What is printed. */
  outputBytes: number;
  /** What is added to files. */
  fileBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  work: 5e10,
  memoryBytes: 768 * 2 ** 20,
  outputBytes: 4 * 2 ** 20,
  fileBytes: 64 * 2 ** 20,
};

const EXCEEDED: Record<keyof Limits, (limit: number) => Fault> = {
  work: (limit) =>
    new Fault(
      'out-of-work',
      `The program did not end within ${limit.toLocaleString('en')} instructions. Look for an endless loop, or make the problem smaller.`,
    ),
  memoryBytes: (limit) =>
    new Fault(
      'out-of-memory',
      `The ranks need more than ${megabytes(limit)} of memory in all. Look for a wrong size or a missing free, or make the problem smaller.`,
    ),
  outputBytes: (limit) =>
    new Fault(
      'too-much-output',
      `The ranks printed more than ${megabytes(limit)}. Look for an endless loop, or print less.`,
    ),
  fileBytes: (limit) =>
    new Fault(
      'too-much-output',
      `The ranks wrote more than ${megabytes(limit)} to files. Look for an endless loop, or write less.`,
    ),
};

/** The share of the host's room from which a job is large. */
const LARGE_SHARE = 0.2;
/** The processes' own memory may not take all of that room, so that a leak is stopped at its line. */
const OWN_SHARE = 8 / 9;

/** The host's memory that a job takes: its processes', and all that is kept for them. */
class Room {
  private taken = 0;
  private isLarge = false;
  /** What the job has used of each slot. */
  private readonly extents = new Map<object, [start: number, end: number]>();

  /** Processes that take turns in a slot use the same pages. */
  occupy(slot: object, start: number, end: number): void {
    const [first, last] = this.extents.get(slot) ?? [start, start];
    this.take(Math.max(0, first - start) + Math.max(0, end - last));
    this.extents.set(slot, [Math.min(first, start), Math.max(last, end)]);
  }

  /** With a minus, it gives bytes back. Throws a `LimitError` past the host's limit. */
  take(bytes: number): void {
    const { room } = delegate;
    if (!room || (this.taken += bytes) <= LARGE_SHARE * room.mostBytes) return;
    if (!this.isLarge) room.onLarge();
    this.isLarge = true;
    if (this.taken > room.mostBytes)
      throw new LimitError(
        `The ranks’ memory and messages need more than the limit of ${megabytes(room.mostBytes)}. Look for a wrong size, a missing free or an endless loop, or make the problem smaller.`,
      );
  }
}

/** How much of one resource a job may use, and has used. */
class Allowance {
  spent = 0;
  private readonly resource: keyof Limits;
  private readonly limit: number;
  private readonly room: Room | undefined;

  constructor(resource: keyof Limits, limits: Limits, room?: Room) {
    this.room = room;
    this.resource = resource;
    this.limit = limits[resource];
  }

  spend(amount: number): void {
    if (this.spent + amount > this.limit) throw EXCEEDED[this.resource](this.limit);
    this.room?.take(amount);
    this.spent += amount;
  }
}

export type Budget = Record<keyof Limits, Allowance> & { room: Room };

export function makeBudget(given: Limits): Budget {
  const room = new Room();
  const ownBytes = OWN_SHARE * (delegate.room?.mostBytes ?? Infinity);
  const limits = { ...given, memoryBytes: Math.min(given.memoryBytes, ownBytes) };
  return {
    room,
    work: new Allowance('work', limits),
    memoryBytes: new Allowance('memoryBytes', limits),
    outputBytes: new Allowance('outputBytes', limits),
    fileBytes: new Allowance('fileBytes', limits, room),
  };
}
