import type { Collective, Workload } from './collective.ts';
import { program } from './program.ts';
import { alltoall } from './alltoall.ts';
import { allgather, barrier, bcast, gather, scatter } from './movements.ts';
import { allreduce, exscan, reduce, reduceScatter, scan } from './reductions.ts';

const MOVES = { rooted: false, reduces: false, displaced: false, allowsInPlace: true };
const REDUCES = { ...MOVES, reduces: true };

export const COLLECTIVES: Record<Workload, Collective> = {
  program,
  barrier: {
    ...MOVES,
    title: 'Barrier',
    summary: 'No rank leaves until every rank has entered.',
    sized: 'none',
    allowsInPlace: false,
    meaning: barrier,
  },
  bcast: {
    ...MOVES,
    title: 'Bcast',
    summary: 'Every rank gets the root’s vector.',
    sized: 'vector',
    rooted: true,
    allowsInPlace: false,
    meaning: bcast,
  },
  scatter: {
    ...MOVES,
    title: 'Scatter',
    summary: 'Rank i gets block i of the root’s vector.',
    sized: 'block',
    rooted: true,
    meaning: scatter,
  },
  scatterv: {
    ...MOVES,
    title: 'Scatterv',
    summary: 'Rank i gets block i of the root’s vector; the blocks may differ in size.',
    sized: 'counts',
    rooted: true,
    displaced: true,
    meaning: scatter,
  },
  gather: {
    ...MOVES,
    title: 'Gather',
    summary: 'The root gets every rank’s block.',
    sized: 'block',
    rooted: true,
    meaning: gather,
  },
  gatherv: {
    ...MOVES,
    title: 'Gatherv',
    summary: 'The root gets every rank’s block; the blocks may differ in size.',
    sized: 'counts',
    rooted: true,
    displaced: true,
    meaning: gather,
  },
  allgather: {
    ...MOVES,
    title: 'Allgather',
    summary: 'Every rank gets every rank’s block.',
    sized: 'block',
    meaning: allgather,
  },
  allgatherv: {
    ...MOVES,
    title: 'Allgatherv',
    summary: 'Every rank gets every rank’s block; the blocks may differ in size.',
    sized: 'counts',
    displaced: true,
    meaning: allgather,
  },
  alltoall: {
    ...MOVES,
    title: 'Alltoall',
    summary: 'Every rank has a block for every rank, and delivers it.',
    sized: 'block',
    meaning: alltoall,
  },
  alltoallv: {
    ...MOVES,
    title: 'Alltoallv',
    summary: 'Every rank has a block for every rank, and delivers it; the blocks may differ in size.',
    sized: 'matrix',
    displaced: true,
    meaning: alltoall,
  },
  reduce: {
    ...REDUCES,
    title: 'Reduce',
    summary: 'The root gets all vectors combined, element by element.',
    sized: 'vector',
    rooted: true,
    meaning: reduce,
  },
  allreduce: {
    ...REDUCES,
    title: 'Allreduce',
    summary: 'Every rank gets all vectors combined, element by element.',
    sized: 'vector',
    meaning: allreduce,
  },
  reduce_scatter: {
    ...REDUCES,
    title: 'Reduce-scatter',
    summary: 'Rank i gets block i of all vectors combined; the blocks may differ in size.',
    sized: 'counts',
    meaning: reduceScatter,
  },
  reduce_scatter_block: {
    ...REDUCES,
    title: 'Reduce-scatter block',
    summary: 'Rank i gets block i of all vectors combined.',
    sized: 'block',
    meaning: reduceScatter,
  },
  scan: {
    ...REDUCES,
    title: 'Scan',
    summary: 'Rank i gets the vectors of ranks 0 to i combined.',
    sized: 'vector',
    meaning: scan,
  },
  exscan: {
    ...REDUCES,
    title: 'Exscan',
    summary: 'Rank i gets the vectors of ranks 0 to i − 1 combined.',
    sized: 'vector',
    meaning: exscan,
  },
};
