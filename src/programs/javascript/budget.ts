import type { Call } from '../../collectives/collective.ts';
import { LimitError, MisuseError } from '../../engine/index.ts';
import { counted, formatBytes } from '../../text/phrases.ts';
import { SANDBOX_LIMITS } from './limits.ts';

/** More than any algorithm yields on a rank for each peer and each element, and beyond those. */
const PLAUSIBLE_OPERATIONS = { each: 32, besides: 1000 };

export function ranksOutgrowMemory(): LimitError {
  return new LimitError(
    `The ranks together need more than the limit of ${formatBytes(SANDBOX_LIMITS.memoryBytes)} for the program’s own variables. Lower the number of ranks, or keep fewer and shorter lists on each.`,
  );
}

/** The work of one run. */
export class Budget {
  work = 0;
  private readonly turns: number[] = [];

  /** Counts a rank's turn, which has ended at a yield. `mayBeEndless` says whether a loop around that might never end. */
  spend({ rank, size, input, output }: Call, fuel: number, mayBeEndless: boolean): void {
    const turns = (this.turns[rank] = (this.turns[rank] ?? 0) + 1);
    this.work += Math.max(1, fuel / SANDBOX_LIMITS.fuelAnOperation);
    if (this.work <= SANDBOX_LIMITS.patience) return;

    const elements = Math.max(input.count, output.count);
    const { each, besides } = PLAUSIBLE_OPERATIONS;
    if (mayBeEndless && turns > each * (size + elements) + besides)
      throw new MisuseError(
        'operation-limit',
        `is still yielding after ${counted(turns, 'operation')}, far more than ${counted(size, 'rank')} and ${counted(elements, 'element')} call for; look for a loop that never ends`,
      );
    if (this.work <= SANDBOX_LIMITS.work) return;

    const yielded = this.turns.reduce((sum, count) => sum + count, 0);
    const fix =
      2 * yielded < this.work
        ? 'Most of it is computing: do less between the yields, or lower the number of ranks.'
        : turns > each * size
          ? 'Move the data in fewer and larger pieces, or lower the count or the number of repeats.'
          : 'Lower the number of ranks: a ring allreduce fits on 1,100, and an algorithm with fewer steps on more.';
    throw new LimitError(
      `The program needs more work than the limit of ${counted(SANDBOX_LIMITS.work, 'operation')}, for all ranks together. ${fix}${mayBeEndless ? ' Make sure, too, that its loops end.' : ''}`,
    );
  }
}
