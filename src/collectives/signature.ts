import { sum } from 'd3-array';
import { rowForRank } from './blocks.ts';
import { PROGRAM, type CollectiveName } from './collective.ts';
import type { Plan } from './plan.ts';

/** One rank's arguments to a collective, as it gave them: they may make no sense. Sizes are in elements. */
export interface CallSignature {
  collective: CollectiveName;
  isNonblocking?: boolean | undefined;
  site: string;
  root: number;
  op: string;
  datatype: string;
  algorithm?: string | undefined;
  /** The length of the buffer that gives the call its count; for alltoall, of one of its blocks. */
  count: number;
  counts?: readonly number[] | undefined;
  receiveCounts?: readonly number[] | undefined;
  /** Left out where the buffers do not show it. */
  inPlace?: boolean | undefined;
}

/** One rank's call, as far as the others must agree with it. */
export type Signature = CallSignature | { collective: 'split'; site: string; name?: string | undefined };

/** As the program wrote it. A nonblocking call does not match a blocking one. */
export function callName(call: Signature): string {
  if (call.collective === 'split') return call.name ?? 'split';
  return call.isNonblocking ? `i${call.collective}` : call.collective;
}

/** But for their sites and `inPlace`. Lists of counts are alike only if they are one list. */
export function areAlike(a: CallSignature, b: CallSignature): boolean {
  return (
    a.collective === b.collective &&
    a.isNonblocking === b.isNonblocking &&
    a.root === b.root &&
    a.op === b.op &&
    a.datatype === b.datatype &&
    a.algorithm === b.algorithm &&
    a.count === b.count &&
    a.counts === b.counts &&
    a.receiveCounts === b.receiveCounts
  );
}

const COUNTS_OUTPUT = new Set<CollectiveName>(['bcast', 'scatter', 'scatterv', 'reduce_scatter_block']);

/** The buffer whose length is the call's count: the one that every rank has. */
export function countedBuffer(collective: CollectiveName): 'input' | 'output' {
  return COUNTS_OUTPUT.has(collective) ? 'output' : 'input';
}

/** Whether the counts divide the input, and so must add up to its length. */
export function countsWholeInput(collective: CollectiveName): boolean {
  return collective === 'reduce_scatter' || collective === 'alltoallv';
}

const totals = new WeakMap<readonly number[], number>();

/** Ranks share long lists, so each is added up once. */
export function totalCount(counts: readonly number[]): number {
  const total = totals.get(counts) ?? sum(counts);
  totals.set(counts, total);
  return total;
}

/** Gives each rank's call in a plan. The ranks share what lists of counts they can. */
export function plannedCalls(plan: Plan): (rank: number) => CallSignature {
  const { name: collective, args } = plan;
  if (collective === PROGRAM) throw new Error('A program is not one call');
  const { ranks, root, op = 'sum', datatype = 'int64', count = 0, counts } = args;
  const { sized } = plan.collective;
  const common = { collective, root, op, datatype, site: '' };
  if (sized !== 'counts' && sized !== 'matrix') return () => ({ ...common, count });
  const equal = Array.from({ length: ranks }, () => count);
  const row = (rank: number): number[] => rowForRank(counts, rank) ?? equal;
  return (rank) => ({
    ...common,
    count: countsWholeInput(collective) ? totalCount(row(rank)) : row(rank)[rank],
    counts: row(rank),
    receiveCounts: sized === 'matrix' ? equal.map((_, sender) => row(sender)[rank]) : undefined,
  });
}
