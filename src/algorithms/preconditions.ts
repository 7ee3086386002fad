import { isPowerOfTwo } from './shared/arithmetic.ts';

/** Something that an algorithm's idea asks of the rank count. */
export interface Precondition {
  /** Completes "It needs …". */
  needs: string;
  holds: (ranks: number, ranksPerNode: number) => boolean;
}

export const POWER_OF_TWO: Precondition = {
  needs: 'a rank count that is a power of two',
  holds: isPowerOfTwo,
};

export const EVEN_RANKS: Precondition = {
  needs: 'an even rank count',
  holds: (ranks) => ranks % 2 === 0,
};

export const FULL_NODES: Precondition = {
  needs: 'a rank count that fills every node',
  holds: (ranks, ranksPerNode) => ranks < ranksPerNode || ranks % ranksPerNode === 0,
};
