import type { Problem, Totals, Trace } from '../engine/index.ts';
import type { Timing } from '../network/timing.ts';
import type { Printed, Report } from '../programs/custom-program.ts';

export type Verdict = 'correct' | 'wrong' | 'deadlock' | 'mismatch' | 'failed' | 'refused';

export const MOST_OUTPUTS = { ranks: 64, elements: 16 };

/** The first elements of a rank's output, as text. `exact` differs from `values` where rounding has changed them. */
export interface Output {
  values: string[];
  exact: string[];
}

/** How many orders of a program's wildcard receives and waitAny calls were tried, and whether MPI allows no others. */
export interface Orders {
  tried: number;
  isComplete: boolean;
}

/** What a whole program leaves behind. `bytes` are those of all its messages. */
export type Ending = Pick<Execution, 'printed' | 'outputs'> & { bytes: number };

export interface Execution extends Partial<Pick<Report, 'log' | 'retime'>> {
  verdict: Verdict;
  problems: Problem[];
  warnings: Problem[];
  /** These are missing for a refused run, and for a program that cannot be read. */
  totals?: Totals;
  seconds?: number;
  trace?: Trace;
  timing?: Timing | undefined;
  /** Of the first ranks, where the scenario has `inputs`. */
  outputs?: Output[] | undefined;
  printed?: Printed[] | undefined;
  orders?: Orders;
}

/** Whether every rank reached its end, whatever its result. */
export function hasEnded({ verdict }: Execution): boolean {
  return verdict === 'correct' || verdict === 'wrong';
}
