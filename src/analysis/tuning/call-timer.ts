import { pairs } from 'd3-array';
import { COLLECTIVES } from '../../collectives/index.ts';
import { decide } from '../../libraries/evaluator.ts';
import { givenParameters } from '../../scenario/choice.ts';
import { buildPlan, ELEMENT_BYTES, type Choice, type FullScenario } from '../../scenario/scenario.ts';
import { uniformParameters } from '../../simulation/metrics.ts';
import { findLibraryEntry } from '../../simulation/selection.ts';
import { findSwitches, withCount } from '../fitting/switches.ts';
import type { SweepPlan } from '../sweep/plan.ts';
import { timeWithin } from '../sweep/time.ts';
import { BUILT_IN } from './candidates.ts';

/** Sizes as MPI's count in bytes, from `from` up to but not including `to`. */
export interface SizeRange {
  from: number;
  to: number;
}

/** Counts from `first` to `last`, both included. */
export type Counts = [first: number, last: number];

/** The class of the call's root, if the algorithm that runs has such classes and nothing else tells the ranks apart. */
async function findRootClass(scenario: FullScenario, choice: Choice): Promise<number | undefined> {
  const { collective, root, ranks, arrivals, overrides } = scenario;
  if (!uniformParameters(scenario) || arrivals || overrides) return undefined;
  const found = await findLibraryEntry(collective, choice);
  const entry = found && decide(...found, givenParameters(choice), buildPlan(scenario).rootCall).entry;
  return entry?.rootClass?.(root, ranks);
}

/** One kind of call on one rank count, timed at any count. No run is made twice. */
export class CallTimer {
  readonly scenario: FullScenario;
  readonly elementBytes: number;
  private readonly plan: SweepPlan;
  /** What the library runs without a rule. Its times stand for those of `BUILT_IN`. */
  private readonly usual: Choice;
  private readonly times = new Map<Choice, Map<number, number>>();
  /** Times by the class of the root and the count. Timers that differ only in their root share them. */
  private classTimes = new Map<Choice, Map<string, number>>();
  private switches = new Map<Choice, number[]>();

  constructor(scenario: FullScenario, plan: SweepPlan, usual = BUILT_IN) {
    this.usual = usual;
    this.scenario = scenario;
    this.elementBytes = ELEMENT_BYTES[scenario.datatype];
    this.plan = plan;
  }

  with(changes: Partial<FullScenario>): CallTimer {
    const other = new CallTimer({ ...this.scenario, ...changes }, this.plan, this.usual);
    // No choice of Open MPI's looks at the root, or at how a total is shared out.
    if (!changes.datatype && !changes.op) other.switches = this.switches;
    return other;
  }

  from(root: number): CallTimer {
    if (root === this.scenario.root) return this;
    const other = this.with({ root });
    other.classTimes = this.classTimes;
    return other;
  }

  /** The same call, where the library makes another choice by itself. */
  against(usual: Choice): CallTimer {
    return new CallTimer(this.scenario, this.plan, usual);
  }

  countsIn({ from, to }: SizeRange): Counts {
    return [Math.ceil(from / this.elementBytes), Math.ceil(to / this.elementBytes) - 1];
  }

  remember(choice: Choice, count: number, seconds = Infinity): number {
    this.times.set(choice, (this.times.get(choice) ?? new Map<number, number>()).set(count, seconds));
    return seconds;
  }

  /** Infinity for a run that fails or is too large. */
  async seconds(choice: Choice, count: number): Promise<number> {
    const known = this.times.get(choice)?.get(count);
    if (known !== undefined) return known;
    const run = choice === BUILT_IN ? this.usual : choice;
    return this.remember(choice, count, await this.timeClass(run, count));
  }

  /** The counts, cut wherever one of the choices changes algorithm within the swept sizes. */
  async pieces([first, last]: Counts, choices: Choice[]): Promise<Counts[]> {
    const starts = new Set([first, last + 1]);
    for (const choice of choices)
      for (const count of await this.switchCounts(choice))
        if (count > first && count <= last) starts.add(count);
    return pairs(
      [...starts].toSorted((a, b) => a - b),
      (start, next) => [start, next - 1],
    );
  }

  /** The ends of each piece of the built-in choice, and the swept sizes between. */
  async tellingCounts([first, last]: Counts, sizes: number[]): Promise<number[]> {
    const ends = first > last ? [] : (await this.pieces([first, last], [BUILT_IN])).flat();
    const swept = sizes.map((bytes) => bytes / this.elementBytes);
    return [...ends, ...swept.filter((count) => count > first && count < last)];
  }

  private async timeClass(choice: Choice, count: number): Promise<number> {
    const scenario = withCount(this.scenario, count);
    const time = async (): Promise<number> =>
      (await timeWithin(scenario, choice, this.plan)).seconds ?? Infinity;
    // A rank's own time, and so the mean, depends on whether it is the root.
    const hasClasses = COLLECTIVES[scenario.collective].rooted && this.plan.time !== 'mean';
    const rootClass = hasClasses ? await findRootClass(scenario, choice) : undefined;
    if (rootClass === undefined) return time();
    const times = this.classTimes.get(choice) ?? new Map<string, number>();
    const key = `${rootClass} ${count}`;
    const seconds = times.get(key) ?? (await time());
    this.classTimes.set(choice, times.set(key, seconds));
    return seconds;
  }

  private async switchCounts(choice: Choice): Promise<number[]> {
    const { scenario, elementBytes, plan } = this;
    const counts =
      this.switches.get(choice) ??
      (
        await findSwitches({ ...scenario, count: 1, counts: undefined }, choice, [0, Math.max(...plan.sizes)])
      ).map(({ bytes }) => bytes / elementBytes);
    this.switches.set(choice, counts);
    return counts;
  }
}

/**
 * The last count at which `gap` is at most 0, and the next, given that it is so at the first count and not at
 * the last. Times are nearly straight lines, so most guesses are made on one.
 */
export async function findCrossing(
  [low, high]: Counts,
  gap: (count: number) => Promise<number>,
): Promise<Counts> {
  for (let round = 1; high - low > 1; round++) {
    const [below, above] = [await gap(low), await gap(high)];
    const part = round % 3 === 0 || !Number.isFinite(above - below) ? 0.5 : below / (below - above) || 0;
    const middle = Math.min(high - 1, Math.max(low + 1, Math.floor(low + part * (high - low))));
    if ((await gap(middle)) <= 0) low = middle;
    else high = middle;
  }
  return [low, high];
}
