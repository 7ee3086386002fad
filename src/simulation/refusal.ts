import { formulaSizes } from '../algorithms/cost.ts';
import type { Precondition } from '../algorithms/preconditions.ts';
import type { Plan } from '../collectives/plan.ts';
import { excessMessage, LIMITS, type Limits, type Problem, type RunSize } from '../engine/index.ts';
import { allPairsCompete, allPairsShares } from '../network/models/flow/all-pairs.ts';
import { counted, grouped } from '../text/phrases.ts';
import type { Selection } from './selection.ts';
import type { Sizes } from '../algorithms/algorithm.ts';

function problem(kind: string, message: string): Problem {
  return { kind, message, ranks: [] };
}

/** The rank count closest to `ranks` that meets all the preconditions, the lower of two equally close. */
export function nearestRanks(
  requires: readonly Precondition[],
  ranks: number,
  ranksPerNode: number,
): number | undefined {
  const works = (other: number): boolean =>
    other >= 1 && other <= LIMITS.ranks && requires.every(({ holds }) => holds(other, ranksPerNode));
  for (let distance = 0; distance < LIMITS.ranks; distance++) {
    const found = [ranks - distance, ranks + distance].find(works);
    if (found) return found;
  }
  return undefined;
}

export function unmetPrecondition(
  name: string,
  requires: readonly Precondition[],
  plan: Plan,
): string | undefined {
  const { ranks, ranksPerNode } = plan.args;
  const unmet = requires.find(({ holds }) => !holds(ranks, ranksPerNode));
  if (!unmet) return undefined;
  const nearest = nearestRanks(requires, ranks, ranksPerNode);
  const fix = nearest ? `Use ${counted(nearest, 'rank')}, or another algorithm.` : 'Use another algorithm.';
  return `${name} needs ${unmet.needs}, and there are ${grouped(ranks)}. ${fix}`;
}

/** Whether sums that differ only in their order may become one, since nothing shows that order. */
export function mergesSums({ args, overridden }: Plan, { demands }: Selection, isDrawn: boolean): boolean {
  return (
    demands?.sumRanges !== undefined && !isDrawn && args.commutative && !args.inputs && overridden.size === 0
  );
}

export function leastSize(
  plan: Plan,
  selection: Selection,
  isDrawn = false,
): RunSize & Pick<Limits, 'recordedWrites'> {
  const { messages, pending, ranges, sumRanges, writes } = selection.demands ?? {};
  const sizes = formulaSizes(plan, selection.parameters);
  const ifFilled = (demand?: (sizes: Sizes) => number): number =>
    (sizes.filled === sizes.p && demand?.(sizes)) || 0;
  const sums = mergesSums(plan, selection, isDrawn) ? 0 : ifFilled(sumRanges);
  return {
    messages: messages?.(sizes) ?? 0,
    pending: pending?.(sizes) ?? 0,
    ranges: Math.max(plan.meaning.resultRanges ?? 0, ifFilled(ranges), sums),
    recordedWrites: isDrawn ? Math.max(ifFilled(writes), sums) : 0,
  };
}

/** Known only where all pairs exchange at once, and compete. Any other run is judged by its pace. */
function foreseenShares(plan: Plan, { parameters }: Selection, { pending }: RunSize): number {
  const { ranks, dims } = plan.args;
  const pairs = ranks * (ranks - 1);
  if (!dims || pending < 2 * pairs) return 0;
  const { n, filledPairs } = formulaSizes(plan, parameters);
  return allPairsCompete(plan.args, filledPairs < pairs ? 0 : n / ranks) ? allPairsShares(plan.args) : 0;
}

/** The limit that the run is sure to pass, or for sharing is likely to. */
export function foreseenExcess(
  plan: Plan,
  selection: Selection,
  limits: Limits,
  isDrawn: boolean,
): Problem | undefined {
  const least = leastSize(plan, selection, isDrawn);
  const needs = { ...least, linkSharesAhead: foreseenShares(plan, selection, least) };
  const passed = (['messages', 'pending', 'ranges', 'recordedWrites', 'linkSharesAhead'] as const).find(
    (name) => needs[name] > limits[name],
  );
  return passed && problem('limit', excessMessage(passed, limits[passed]));
}

/** Why this algorithm cannot run the call, if that shows before it starts. */
export function algorithmRefusal(
  plan: Plan,
  selection: Selection,
  limits: Limits = LIMITS,
  isDrawn = false,
): Problem | undefined {
  const requires = (selection.isTextbookProgram && selection.textbook?.requires) || [];
  const refusal = selection.refusal || unmetPrecondition(selection.ran, requires, plan);
  return refusal ? problem('precondition', refusal) : foreseenExcess(plan, selection, limits, isDrawn);
}
