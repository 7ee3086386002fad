import type { Call, CollectiveName } from '../collectives/collective.ts';
import type { Program } from '../engine/api.ts';
import type { Parameters } from './parameters.ts';
import type { Precondition } from './preconditions.ts';

export type { Call, Parameters };

/** The letters of cost formulas. */
export interface Sizes extends Parameters {
  /** Ranks. */
  p: number;
  /** The whole vector in bytes; for alltoall, what one rank sends. */
  n: number;
  /** (p - 1) / p. */
  f: number;
  /** ⌈lg p⌉. */
  lg: number;
  /** How many segments `segmentBytes` cuts the vector into. */
  s: number;
  /** How many blocks are not empty, where the vector has a block a rank. */
  filled: number;
  /** In an alltoall, how many blocks that are not empty go from one rank to another. */
  filledPairs: number;
  elementBytes: number;
  ranksPerNode: number;
  dims: Call['dims'];
}

export interface Cost {
  formula: string;
  /** The factors of α, β and γ. Tests hold them equal to the simulation wherever `assumes` holds. */
  terms: (sizes: Sizes) => [alpha: number, beta: number, gamma: number];
  assumes?: Assumption[];
}

/** Beyond these, every formula assumes equal blocks and one kind of link. */
export type Assumption =
  | 'power-of-two'
  | 'power-of-radix'
  | 'more-than-two'
  | 'divisible-count'
  | 'full-nodes'
  | 'one-segment'
  | 'equal-segments'
  | 'free-reduction'
  | 'commutative';

/**
 * What a run takes of the engine's limits, so that one past a limit is refused before it starts. Each is a lower bound,
 * and tests hold it close to the truth wherever it can pass its limit.
 */
export interface Demands {
  messages?: (sizes: Sizes) => number;
  /** The sends and receives that wait at one time. */
  pending?: (sizes: Sizes) => number;
  /** The separate ranges of bytes that all ranks hold at one time, when no block is empty. */
  ranges?: (sizes: Sizes) => number;
  /** The same for chunks that differ only in the order of their sums. They merge in a run that does not show it. */
  sumRanges?: (sizes: Sizes) => number;
  /** The ranges that are written in all, when no block is empty. A run that is drawn keeps them. */
  writes?: (sizes: Sizes) => number;
}

export interface Paper {
  authors: string;
  title: string;
  year: number;
}

/** What a scenario and the page's controls need to know of an algorithm. */
export interface Outline {
  id: string;
  collectives: CollectiveName[];
  title: string;
  /** The parameters that it takes, with their defaults. */
  parameters?: Partial<Parameters>;
  requires?: Precondition[];
}

export interface Algorithm extends Outline, Demands {
  /** A few sentences on how it works. */
  idea: string;
  /** One line on when to choose it. */
  wins: string;
  paper?: Paper;
  /** It still runs with a non-commutative operation, and then shows the wrong order. */
  needsCommutative?: boolean;
  /** A sentence for each phase, by the phase's name less any number at its end. */
  phases: Record<string, string>;
  cost?: Cost;
  messages: (sizes: Sizes) => number;
  program: (call: Call, parameters: Parameters) => Program;
}
