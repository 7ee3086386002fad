import type { Layout, Scratch, Span } from '../engine/index.ts';
import type { Datatype, Op } from './datatypes.ts';

export const COLLECTIVE_NAMES = [
  'barrier',
  'bcast',
  'scatter',
  'scatterv',
  'gather',
  'gatherv',
  'allgather',
  'allgatherv',
  'alltoall',
  'alltoallv',
  'reduce',
  'allreduce',
  'reduce_scatter',
  'reduce_scatter_block',
  'scan',
  'exscan',
] as const;
export type CollectiveName = (typeof COLLECTIVE_NAMES)[number];

export const PROGRAM = 'program';
/** What a scenario runs: algorithms for a collective, or whole programs. */
export type Workload = CollectiveName | typeof PROGRAM;

/** What a library that tunes itself knows of the hardware. Rates are in bytes a second. */
export interface Machine {
  /** Network cards in a node. */
  nics: number;
  cardBandwidth: number;
  nvlinkBandwidth: number;
  switchReduceBandwidth?: number | undefined;
}

/** One rank's arguments to a collective. To call another algorithm, spread it and replace what differs. */
export interface Call {
  readonly rank: number;
  readonly size: number;
  readonly root: number;
  /** MPI's send buffer, divided into a block a rank where the collective has blocks. Empty where MPI ignores it. */
  readonly input: Span;
  /** MPI's receive buffer, and the one buffer of bcast. It overlaps `input` in an in-place call. */
  readonly output: Span;
  readonly commutative: boolean;
  readonly ranksPerNode: number;
  /** The nodes along each side of the network, if it is a grid. */
  readonly dims?: readonly number[] | undefined;
  readonly machine?: Machine | undefined;
  readonly scratch: Scratch;
}

/** A number a rank, or for alltoallv a row of them a rank. */
export type PerRank = number[] | number[][];

/** The arguments that all ranks agree on. Counts and displacements are in elements. */
export interface Arguments {
  ranks: number;
  ranksPerNode: number;
  dims?: readonly number[] | undefined;
  /** What a link of the flow model carries in the time of its latency. */
  latencyBytes?: number | undefined;
  machine?: Machine | undefined;
  root: number;
  inPlace: boolean;
  commutative: boolean;
  elementBytes: number;
  count?: number | undefined;
  counts?: PerRank | undefined;
  displacements?: PerRank | undefined;
  receiveDisplacements?: PerRank | undefined;
  /** These give the symbolic data its numbers, and must match between ranks. No algorithm depends on them. */
  op?: Op | undefined;
  datatype?: Datatype | undefined;
  inputs?: PerRank | undefined;
}

/** What a part of the result must hold: a leaf's data, or the first `ranks` inputs reduced, from `offset` on. */
export type Want = { span: Span; offset: number } & ({ leaf: number } | { ranks: number });

/** One rank's side of a call. */
export interface Role {
  /** The input's blocks, and the leaf and offset that name their packed data. */
  input?: { layout: Layout; leaf: number; offset: number } | undefined;
  output?: Layout | undefined;
  /** Where input and output lie when they share one buffer. Left out on a rank that cannot call in place. */
  inPlace?: 'same' | 'input-is-own-block' | 'output-is-own-block' | 'output-starts-input' | undefined;
  /** Undefined where MPI leaves the output undefined. */
  wants: (output: Span) => Want[] | undefined;
}

/** The least that any algorithm needs, term by term. */
export interface LowerBound {
  /** The most ranks, itself included, that one rank must hear from or be heard by. A step at most doubles them. */
  reach: number;
  /** Bytes through the busiest rank's port. */
  sentBytes: number;
  /** Bytes reduced by the busiest rank. */
  reducedBytes: number;
}

/** A collective with its arguments. */
export interface Meaning {
  /** The n of cost formulas: the whole vector, or for alltoall what the busiest rank sends. */
  vectorBytes: number;
  lowerBound: LowerBound;
  /** How many ranges the results take together, where that can be far more than one a rank. */
  resultRanges?: number;
  /** The bytes of a rank's larger buffer, where they are known without the cost of its `role`. */
  largestBuffer?: ((rank: number) => number) | undefined;
  role: (rank: number) => Role;
  /** The blocks of a leaf, for naming and colouring data. Left out where inputs are whole vectors. */
  leafLayout?: (leaf: number) => Layout;
}

export interface Collective {
  title: string;
  /** What the call does, in one sentence. */
  summary: string;
  /** What `count` measures, or that the call takes `counts`. */
  sized: 'none' | 'vector' | 'block' | 'counts' | 'matrix';
  rooted: boolean;
  reduces: boolean;
  displaced: boolean;
  allowsInPlace: boolean;
  meaning: (args: Arguments) => Meaning;
}
