import { LIMITS, type Limits } from '../engine/index.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import type { Execution } from './result.ts';

/** The page keeps a run's whole trace. These hold the tab under a gigabyte, as the page's benchmark shows. */
const PAGE_LIMITS = {
  messages: 2_120_000,
  operations: 7_000_000,
  pending: 1_000_000,
  ranges: 3_300_000,
  recordedWrites: 3_300_000,
} satisfies Partial<Limits>;

/** What a C program may keep in the page: its memory, its messages under way and its trace. */
export const PROGRAM_BYTES = 450 * 2 ** 20;

/** The shares of that memory that go to other things: each further worker, the most ranks, and a topology's loads. */
const TAKEN_BY = { pane: 0.04, ranks: 0.7, topology: 0.15 };
/** Ranks count in such steps, so that all small runs have the same limits. */
const RANKS_A_STEP = 4096;

/** The limits of one of so many runs that are drawn side by side. */
export function paneLimits(panes: number, { ranks, network }: FullScenario): Limits {
  const mostRanks = Math.floor(LIMITS.ranks / panes);
  const allRanks = Math.floor((Math.min(ranks, mostRanks) * panes) / RANKS_A_STEP) * RANKS_A_STEP;
  const left =
    (1 - TAKEN_BY.pane * (panes - 1)) *
    (1 - (TAKEN_BY.ranks * allRanks) / LIMITS.ranks) *
    (network.topology ? 1 - TAKEN_BY.topology : 1);
  const shares = Object.entries(PAGE_LIMITS).map(([name, most]) => [
    name,
    1000 * Math.round((most * left) / panes / 1000),
  ]);
  return { ...LIMITS, ...(Object.fromEntries(shares) as typeof PAGE_LIMITS), ranks: mostRanks };
}

/** Whether a run may fare better with more room. */
export function isPastLimit(result: Pick<Execution, 'problems'> | undefined): boolean {
  return ['limit', 'out-of-memory'].includes(result?.problems[0]?.kind ?? '');
}
