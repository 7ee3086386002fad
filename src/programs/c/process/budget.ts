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

/** How much of one resource a job may use, and has used. */
class Allowance {
  spent = 0;
  private readonly resource: keyof Limits;
  private readonly limit: number;

  constructor(resource: keyof Limits, limits: Limits) {
    this.resource = resource;
    this.limit = limits[resource];
  }

  spend(amount: number): void {
    if (this.spent + amount > this.limit) throw EXCEEDED[this.resource](this.limit);
    this.spent += amount;
  }
}

export type Budget = Record<keyof Limits, Allowance>;

export const makeBudget = (limits: Limits): Budget => ({
  work: new Allowance('work', limits),
  memoryBytes: new Allowance('memoryBytes', limits),
  outputBytes: new Allowance('outputBytes', limits),
  fileBytes: new Allowance('fileBytes', limits),
});
