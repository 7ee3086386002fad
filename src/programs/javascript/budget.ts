import type { Call } from '../../collectives/collective.ts';
import { LimitError, MisuseError } from '../../engine/index.ts';
import { counted, formatBytes } from '../../text/phrases.ts';
import type { MpiOperation } from '../mpi/operations.ts';
import type { Compiled, YieldSite } from './compile.ts';
import { SANDBOX_LIMITS } from './limits.ts';

/** More than any algorithm yields on a rank for each peer and each piece of its data, and beyond those. */
const PLAUSIBLE_OPERATIONS = { each: 32, besides: 1000 };

export function ranksOutgrowMemory(): LimitError {
  return new LimitError(
    `The ranks together need more than the limit of ${formatBytes(SANDBOX_LIMITS.memoryBytes)} for the program’s own variables. Lower the number of ranks, or keep fewer and shorter lists on each.`,
  );
}

function tooMuchWork(fix: string): LimitError {
  return new LimitError(
    `The program needs more work than the limit of ${counted(SANDBOX_LIMITS.work, 'operation')}, for all ranks together. ${fix}`,
  );
}

function fewerTurns(turns: number, size: number): string {
  return turns > PLAUSIBLE_OPERATIONS.each * size
    ? 'Move the data in fewer and larger pieces, or lower the count or the number of repeats.'
    : 'Lower the number of ranks: a ring allreduce fits on 1,100, and an algorithm with fewer steps on more.';
}

/** Infinite for an operation that moves none. */
function movedBytes(operation: MpiOperation | undefined): number {
  if (!operation) return Infinity;
  if ('into' in operation) return operation.into.bytes || Infinity;
  if ('data' in operation) return operation.data.bytes || Infinity;
  return ('input' in operation && Math.max(operation.input.bytes, operation.output.bytes)) || Infinity;
}

/** The work of one run. */
export class Budget {
  work = 0;
  private readonly turns: number[] = [];
  /** The fewest bytes that any operation has moved. Only small pieces of a large buffer take many operations. */
  private leastBytes = Infinity;
  private leastTurns: number | undefined = undefined;
  private readonly leastYields: Compiled['leastYields'];

  constructor(leastYields: Budget['leastYields']) {
    this.leastYields = leastYields;
  }

  /** Counts a rank's turn. `site` is that of the yield that ended it. */
  spend(call: Call, yielded: MpiOperation | undefined, fuel: number, site: YieldSite | undefined): void {
    const { rank, size, input, output } = call;
    this.leastBytes = Math.min(this.leastBytes, movedBytes(yielded));
    const turns = (this.turns[rank] = (this.turns[rank] ?? 0) + 1);
    this.work += Math.max(1, fuel / SANDBOX_LIMITS.fuelAnOperation);
    if (this.work > SANDBOX_LIMITS.shortPatience && turns > SANDBOX_LIMITS.firstTurns)
      this.requireEnd(size, yielded && site);
    if (this.work <= SANDBOX_LIMITS.patience) return;

    // A rank may pass on the pieces of every other rank.
    const bytes = Math.max(input.bytes, output.bytes);
    const pieces = Math.min((size * bytes) / this.leastBytes, Math.max(input.count, output.count));
    const { each, besides } = PLAUSIBLE_OPERATIONS;
    if (site?.mayBeEndless && turns > each * (size + pieces) + besides)
      throw new MisuseError(
        'operation-limit',
        `is still yielding after ${counted(turns, 'operation')}, far more than ${counted(size, 'rank')} and their data call for; look for a loop that never ends, or write a long one as for (let i = 0; i < n; i++)`,
      );
    if (this.work <= SANDBOX_LIMITS.work) return;

    const allTurns = this.turns.reduce((sum, count) => sum + count, 0);
    const fix =
      2 * allTurns < this.work
        ? 'Most of it is computing: do less between the yields, or lower the number of ranks.'
        : fewerTurns(turns, size);
    throw tooMuchWork(site?.mayBeEndless ? `${fix} Make sure, too, that its loops end.` : fix);
  }

  /** Stops a run that the program's text proves to be endless or too long. */
  private requireEnd(size: number, site: YieldSite | undefined): void {
    if (site?.isTrapped)
      throw new MisuseError(
        'operation-limit',
        'is in a loop that never ends, since nothing changes its condition and nothing leaves it; step its counter, or write it as for (let i = 0; i < n; i++)',
      );
    this.leastTurns ??= this.leastYields(size);
    if (size * this.leastTurns > SANDBOX_LIMITS.work) throw tooMuchWork(fewerTurns(this.leastTurns, size));
  }
}
