import type { Plan } from '../../../collectives/plan.ts';
import { Judge } from '../../../collectives/verify.ts';
import { copy, FIRST_RANK, type Expressions } from '../../../engine/index.ts';
import type { Holdings, LocalSteps } from './holdings.ts';

/**
 * Has the last word on a result: the right numbers are right. The way to them may have been mistaken, as when two
 * floats share a code, or not understood, as when a rank subtracts its own input from a scan.
 */
export class Results {
  private readonly plan: Plan;
  private readonly expressions: Expressions;
  private readonly judge: Judge;
  /** The sums of the first ranks, by the last of them. */
  private readonly sums = [FIRST_RANK];

  constructor(plan: Plan, expressions: Expressions) {
    this.plan = plan;
    this.expressions = expressions;
    this.judge = new Judge(plan, expressions);
  }

  /** `addresses` tells where the rank's buffers lie in C memory. */
  *confirm(holdings: Holdings, addresses: readonly number[]): LocalSteps {
    const { rank, setting } = holdings;
    const { codes } = setting;
    for (const want of this.plan.rank(rank.index).wants() ?? []) {
      const { span, offset } = want;
      // The codes of another operation depend on how its operands were grouped.
      if ('ranks' in want && want.ranks > 1 && !codes.isSum) continue;
      const wanted = 'leaf' in want ? want.leaf : -want.ranks;
      const doubted = holdings
        .held(span)
        .filter(([node, from, , at]) => !this.judge.accepts(wanted, offset + at, node, from));
      if (doubted.length === 0) continue;
      const [[, , , start], [, , lastBytes, last]] = [doubted[0], doubted[doubted.length - 1]];
      const node = 'leaf' in want ? want.leaf : this.sum(want.ranks);
      const isRight = (bytes: number): boolean => {
        const right = codes.evaluate(node, offset + start, bytes);
        let next = 0;
        return span
          .byteSlice(start, bytes)
          .ranges.every((range) =>
            rank.memory.holds(
              addresses[range.buffer] + range.start,
              right.subarray(next, (next += range.bytes)),
            ),
          );
      };
      const bytes = last + lastBytes - start;
      if (isRight(Math.min(bytes, codes.format.bytes)) && isRight(bytes))
        yield copy(holdings.variable(0, node, offset + start, bytes), span.byteSlice(start, bytes));
    }
  }

  private sum(ranks: number): number {
    const { sums } = this;
    while (sums.length < ranks)
      sums.push(this.expressions.combine(sums[sums.length - 1], FIRST_RANK + sums.length, 0));
    return sums[ranks - 1];
  }
}
