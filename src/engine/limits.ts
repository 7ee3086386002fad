/** The largest run that the engine accepts. */
export const LIMITS = {
  ranks: 65_536,
  messages: 10_000_000,
  bufferBytes: 2 ** 40,
  /** Stops a program that loops without sending. */
  operations: 60_000_000,
  /** Sends and receives that are posted and not yet delivered. */
  pending: 3_000_000,
  /** Byte ranges held at one time by all buffers and undelivered messages. */
  ranges: 24_000_000,
  /** Byte ranges written in a run that records its writes for drawing. */
  recordedWrites: 16_000_000,
  buffersPerRank: 65_536,
  /** Links of a topology, counting each direction. */
  links: 2 ** 21,
  /** The links that messages cross, all together. */
  hops: 40_000_000,
  /** How often the flow model works out a share of one link: in all, and in what it foresees of the rest of a run. */
  linkShares: 10_000_000_000,
  linkSharesAhead: 2_000_000_000,
} as const;

export type Limits = Record<keyof typeof LIMITS, number>;
