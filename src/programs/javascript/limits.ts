/** What one run of a user's program may take. All of it is counted and none timed, so it is the same on any machine. */
export const SANDBOX_LIMITS = {
  sourceCharacters: 200_000,
  /** For all ranks together, in operations. Computing counts too. */
  work: 4_000_000,
  /** Turns of the interpreter's inner loops that count as one operation. A step of a ring takes about 350. */
  fuelAnOperation: 2000,
  /** What the host's work on one byte range, or one item of a list, counts as. */
  fuelARange: 32,
  /** What one rank may burn between two yields. */
  fuelATurn: 240_000_000,
  /** From this much work on, a rank that has yielded far more than its job calls for is taken never to end. */
  patience: 500_000,
  /** From this much work on, a run stops if its text proves it endless or too long. Until then it may show a plainer fault. */
  shortPatience: 20_000,
  /** It also waits for a rank to yield more often than this, since on many ranks that work is spent on starting. */
  firstTurns: 12,
  memoryBytes: 128 * 2 ** 20,
  /** The byte ranges and items that the ranks' spans and operations keep on the host. */
  ranges: 4_000_000,
  stackBytes: 128 * 2 ** 10,
  /** Operations that a rank has made and not yet yielded. */
  unyielded: 100_000,
  /** How far a waiting rank is run on, to see whether it yields what it has made. */
  rehearsedOperations: 10_000,
  /** How deep `within` and `apart` may nest. */
  depth: 64,
  printedLines: 200,
  /** Longer names and printed lines are cut. */
  textCharacters: 200,
  messageCharacters: 500,
} as const;

/** The kinds of problem that a rank meets by being endless. A run that is merely too large is refused instead. */
export const EXHAUSTION = new Set(['time-limit', 'memory-limit', 'operation-limit']);
