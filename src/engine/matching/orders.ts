import { ByChoice, type Option } from './choice-keys.ts';
import { Choices, type Guide } from './choices.ts';
import { GuidedMatcher } from './guided-matching.ts';

/*
 * Tries the orders that MPI allows a program, by running it again and again, as ISP and DAMPI do.
 *
 * Each pick splits the remaining orders in two: those in which the choice has that value, and those in which it has
 * not. The run goes on with the first part. The second is a fork, left for a later run, so no order is tried twice.
 */

export const PASSES = 0;
export const WARNS = 1;
export const FAILS = 2;

/** A run that has been judged. */
export interface Trial {
  choices: Choices;
  /** PASSES, WARNS or FAILS. Undefined for a run that outgrew a limit, or that its guide stopped. */
  grade: number | undefined;
  /** What it cost, in operations. */
  work: number;
}

export interface Exploration<Run extends Trial> {
  /** The first of the worst runs. */
  worst: Run;
  /** If another order does better: that run, and the key of the first choice that the two make differently. */
  turn?: { key: number; better: Run } | undefined;
  tried: number;
  /** Whether no order is left untried. */
  isComplete: boolean;
}

/** A pick, and through `parent` all that was settled before it. */
interface Fork extends Option {
  parent: Fork | undefined;
  /** The value is ruled out, not taken. */
  isExcluded: boolean;
  /** Whether the orders that avoid this value are already queued, or are known not to exist. */
  isHandled: boolean;
}

function ancestry(last: Fork | undefined): Fork[] {
  const forks: Fork[] = [];
  for (let fork = last; fork; fork = fork.parent) forks.push(fork);
  return forks.toReversed();
}

/** A set of options. Nearly every choice has one value in it. */
class OptionSet {
  private readonly firsts = new Map<number, number>();
  private readonly others = new Set<string>();

  constructor(options: readonly Option[] = []) {
    for (const option of options) this.add(option);
  }

  get isEmpty(): boolean {
    return this.firsts.size === 0;
  }

  add({ key, value }: Option): void {
    if (this.firsts.has(key)) this.others.add(`${key}=${value}`);
    else this.firsts.set(key, value);
  }

  has(key: number, value: number): boolean {
    const first = this.firsts.get(key);
    if (first === undefined || first === value) return first === value;
    return this.others.size > 0 && this.others.has(`${key}=${value}`);
  }
}

function hasOther({ key, value }: Option, values: Iterable<number>, ruledOut: OptionSet): boolean {
  for (const other of values) if (other !== value && !ruledOut.has(key, other)) return true;
  return false;
}

/** Follows the decisions of an earlier run. Where they say nothing, or do not apply, it takes the oldest option. */
export function following(given: Iterable<Option>, preferred: Iterable<Option> = []): Guide {
  const wanted = ByChoice.of(preferred);
  return {
    matcher: GuidedMatcher,
    given: ByChoice.of(given),
    pick: (options) => options.find(({ key, value }) => wanted.get(key) === value) ?? options[0],
  };
}

function scramble(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b), 0xc2b2ae35);
  return Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 1;
}

/**
 * The budget may end long before the orders do, so runs should differ widely. The first reverses the usual order.
 * The others take turns: some ranks are always slow, or each pick is made by a hash.
 */
function spread(options: readonly Option[], run: number, depth: number): Option | undefined {
  if (run === 0) return options.at(-1);
  if (run % 2 === 0) return options[scramble(run, depth) % options.length];
  return options.toSorted((a, b) => scramble(run, a.value) - scramble(run, b.value)).at(0);
}

/** The parts of the space of orders that are still to be tried, the earliest found first. */
class Frontier {
  private readonly queue: (Fork | undefined)[] = [undefined];
  private runs = 0;

  get isEmpty(): boolean {
    return this.runs === this.queue.length;
  }

  /** `budget` is what is left of it. */
  runNext<Run extends Trial>(attempt: (choices: Choices) => Run, budget: number): Run {
    const run = this.runs++;
    const path = ancestry(this.queue[run]);
    const inherited = path.length;
    const excluded = new OptionSet(path.filter(({ isExcluded }) => isExcluded));
    const choices = new Choices({
      matcher: GuidedMatcher,
      given: ByChoice.of(path.filter(({ isExcluded }) => !isExcluded)),
      pick: (all) => {
        const options = excluded.isEmpty ? all : all.filter(({ key, value }) => !excluded.has(key, value));
        const option = spread(options, run, path.length);
        if (!option) return undefined;
        const { key, value } = option;
        // If this is the only option, nothing else can happen first, so no other option can appear.
        path.push({ key, value, parent: path.at(-1), isExcluded: false, isHandled: options.length === 1 });
        return option;
      },
    });
    const trial = attempt(choices);
    this.queueForks(path, inherited, choices, trial.work >= budget);
    return trial;
  }

  /** Queues a fork once some run through it shows that its choice could have another value. After the last run, one is enough. */
  private queueForks(path: Fork[], inherited: number, choices: Choices, isLast: boolean): void {
    const ruledOut = new OptionSet();
    for (let place = 0; place < path.length && (!isLast || this.isEmpty); place++) {
      const fork = path[place];
      const { key, value, parent, isHandled } = fork;
      // The run's own picks settle a choice once each, so no later fork asks about them.
      if (place < inherited) ruledOut.add(fork);
      if (isHandled || !hasOther(fork, choices.candidates(key), ruledOut)) continue;
      fork.isHandled = true;
      this.queue.push({ key, value, parent, isExcluded: true, isHandled: true });
    }
  }
}

/** The same for all runs that make the same decisions, in whichever order. */
function nameOrder({ choices }: Trial): string {
  return ByChoice.of(choices.made).toString();
}

function firstDifference<Run extends Trial>(worse: Run, better: Run): Exploration<Run>['turn'] {
  const others = ByChoice.of(better.choices.made);
  for (const { key, value } of worse.choices.made)
    if ((others.get(key) ?? value) !== value) return { key, better };
  return undefined;
}

/** Bisects between two orders, so that the choice that is blamed is one that changes the result. */
function narrowed<Run extends Trial>(
  worse: Run,
  better: Run,
  attempt: (choices: Choices) => Run,
  budget: number,
): [worse: Run, better: Run] {
  const [bad, good] = [[...worse.choices.made], better.choices.made];
  const pair: [Run, Run] = [worse, better];
  for (let [low, high, spent] = [0, bad.length, 0]; high - low > 1 && spent < budget;) {
    const middle = (low + high) >> 1;
    const trial = attempt(new Choices(following(bad.slice(0, middle), good)));
    spent += trial.work;
    if (trial.grade === undefined) break;
    if (trial.grade >= (worse.grade ?? FAILS)) [high, pair[0]] = [middle, trial];
    else [low, pair[1]] = [middle, trial];
  }
  return pair;
}

/**
 * Goes on from the `usual` run until one order fails and another does not, no order is left, or `budget` operations
 * are spent. It always makes one more run.
 */
export function exploreOrders<Run extends Trial>(
  usual: Run,
  attempt: (choices: Choices) => Run,
  budget: number,
): Exploration<Run> {
  const frontier = new Frontier();
  const seen = new Set([nameOrder(usual)]);
  const gradeOrPass = ({ grade = PASSES }: Run): number => grade;
  let [worst, best, spent, hasGaps] = [usual, usual, 0, false];
  do {
    const trial = frontier.runNext(attempt, budget - spent);
    spent += trial.work;
    hasGaps ||= trial.grade === undefined && !trial.choices.isCutShort;
    if (trial.grade === undefined) continue;
    seen.add(nameOrder(trial));
    if (trial.grade > gradeOrPass(worst)) worst = trial;
    if (trial.grade < gradeOrPass(best)) best = trial;
  } while (!frontier.isEmpty && spent < budget && !(worst.grade === FAILS && best.grade !== FAILS));

  const count = { tried: seen.size, isComplete: frontier.isEmpty && !hasGaps };
  if (worst.grade === best.grade) return { worst, ...count };
  const [worse, better] = narrowed(worst, best, attempt, budget);
  // The usual order stays on screen if it fails.
  const shown = worst === usual ? usual : worse;
  return { worst: shown, turn: firstDifference(shown, shown === worse ? better : best), ...count };
}
