import type { Site } from '../toolchain/index.ts';

type FaultKind =
  | 'null-pointer'
  | 'bad-address'
  | 'bad-free'
  | 'bad-format'
  | 'division-by-zero'
  | 'assertion'
  | 'abort'
  | 'exception'
  | 'long-overflow'
  | 'stack-overflow'
  | 'out-of-memory'
  | 'out-of-work'
  | 'too-much-output'
  | 'crash';

/** What ends a process against its will. The message is whole sentences, and names neither rank nor line. */
export class Fault extends Error {
  readonly kind: FaultKind;
  /** The last line of the user's that ran. The process sets it. */
  site: Site | undefined;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export const megabytes = (bytes: number): string =>
  `${Number((bytes / 2 ** 20).toPrecision(3)).toLocaleString('en')} MB`;

/** The fault that an error from running code stands for, unless it is an error of the host's own. */
export function toFault(error: unknown): Fault | undefined {
  if (error instanceof Fault) return error;
  if (!(error instanceof Error)) return undefined;
  if (/call stack size|too much recursion/.test(error.message))
    return new Fault(
      'stack-overflow',
      'Calls are nested too deeply: a thousand levels or so fit here. Check that the recursion ends.',
    );
  if (!(error instanceof WebAssembly.RuntimeError)) return undefined;
  if (/signature|table|null|indirect/.test(error.message))
    return new Fault(
      'crash',
      'A function was called through a pointer that is null, or that has another type than the function.',
    );
  return new Fault('crash', `The program crashed (${error.message}).`);
}
