import { formulaSizes } from '../algorithms/cost.ts';
import { findAlgorithm } from '../algorithms/registry.ts';
import { isMatrix } from '../collectives/blocks.ts';
import type { PerRank } from '../collectives/collective.ts';
import type { Plan } from '../collectives/plan.ts';
import { FEWER_RANKS, firstIndex, LIMITS, type Limits, type Problem } from '../engine/index.ts';
import { allPairsShares } from '../network/models/flow/all-pairs.ts';
import { buildPlan, type Choice, type FullScenario } from '../scenario/scenario.ts';
import { withSegment } from '../scenario/segments.ts';
import { counted, formatBytes, grouped } from '../text/phrases.ts';
import { algorithmRefusal, foreseenExcess } from './refusal.ts';
import { scenarioRefusal } from './scenario-refusal.ts';
import { findLibraryEntry, selectTextbook, type Selection } from './selection.ts';

/** A built-in choice: what it runs on any plan, and whether the user can set its segments and its open requests. */
interface AdvisedChoice {
  choice: Choice;
  select: (plan: Plan, choice: Choice) => Selection;
  parameters?: Partial<Selection['parameters']> | undefined;
}

const FEW_REQUESTS = 16;
/** Algorithms declare their ranges and writes only roughly, so advice leaves room. */
const SAFE_SHARE = 0.75;
/** The search for a rank count that also meets the preconditions lays out at most so many blocks. */
const MOST_BLOCKS_TRIED = 20_000_000;

function advisedTextbook({ collective }: FullScenario, choice: Choice): AdvisedChoice | undefined {
  const textbook = findAlgorithm(collective, choice.id);
  return (
    textbook && { choice, select: (_, own) => selectTextbook(own, textbook), parameters: textbook.parameters }
  );
}

async function advisedEntry(
  { collective }: FullScenario,
  choice: Choice,
): Promise<AdvisedChoice | undefined> {
  const found = await findLibraryEntry(collective, choice);
  const { selectFromLibrary } = await import('./library-selection.ts');
  return (
    found && {
      choice,
      select: (plan, own) => selectFromLibrary(plan, own, ...found),
      parameters: found[1].parameters,
    }
  );
}

const largestCount = (rows: number[][]): number => Math.max(1, ...rows.map((row) => Math.max(...row)));

/** A matrix of counts is slow to lay out, so it gives way to equal blocks, which take at least as much. */
function onFirstRanks(scenario: FullScenario, ranks: number): FullScenario {
  const cut = (values: PerRank | undefined): number[] | undefined =>
    values && !isMatrix(values) ? values.slice(0, ranks) : undefined;
  return {
    ...scenario,
    ranks,
    root: 0,
    overrides: undefined,
    count: scenario.counts && isMatrix(scenario.counts) ? largestCount(scenario.counts) : scenario.count,
    counts: cut(scenario.counts),
    displacements: cut(scenario.displacements),
    receiveDisplacements: cut(scenario.receiveDisplacements),
  };
}

function prepared(
  scenario: FullScenario,
  algorithm: AdvisedChoice,
  changes?: Partial<Choice>,
): [Plan, Selection] {
  const plan = buildPlan(scenario);
  return [plan, algorithm.select(plan, withSegment(scenario, { ...algorithm.choice, ...changes }))];
}

/** A library's own program, and a count of ranges, are known beforehand only from below. */
function hasExactBounds({ isTextbookProgram, textbook }: Selection, isDrawn: boolean): boolean {
  return isTextbookProgram && !(textbook?.ranges ?? textbook?.sumRanges ?? (isDrawn && textbook?.writes));
}

/** Tries changes to a scenario against every limit and precondition that shows before a run. */
class Adviser {
  private readonly scenario: FullScenario;
  private readonly algorithm: AdvisedChoice | undefined;
  private readonly limits: Limits;
  private readonly isDrawn: boolean;

  constructor(
    scenario: FullScenario,
    algorithm: AdvisedChoice | undefined,
    limits: Limits,
    isDrawn: boolean,
  ) {
    this.scenario = scenario;
    this.algorithm = algorithm;
    this.limits = limits;
    this.isDrawn = isDrawn;
  }

  /** Each completes "Use …". */
  remedies(): string[] {
    if (this.fits(this.scenario)) {
      if (!this.algorithm) return ['fewer ranks', 'check that the program’s loops end'];
      return ['fewer ranks', ...(this.hasSegments() ? ['larger segments'] : [])];
    }
    const found = [this.mostRanks(), this.leastSegments(), this.fewRequests()].filter(
      (text) => text !== undefined,
    );
    return found.length > 0 ? found : [this.mostElements() ?? 'another algorithm'];
  }

  private fits(scenario: FullScenario, changes?: Partial<Choice>): boolean {
    const { algorithm, limits } = this;
    if (scenarioRefusal(scenario, limits)) return false;
    const safe = {
      ...limits,
      ranges: SAFE_SHARE * limits.ranges,
      recordedWrites: SAFE_SHARE * limits.recordedWrites,
    };
    return !algorithm || !foreseenExcess(...prepared(scenario, algorithm, changes), safe, this.isDrawn);
  }

  private hasSegments(): boolean {
    const { algorithm } = this;
    if (algorithm?.parameters?.segmentBytes === undefined) return false;
    const [plan, { parameters }] = prepared(this.scenario, algorithm);
    return formulaSizes(plan, parameters).s > 1;
  }

  private mostRanks(): string | undefined {
    const { scenario, algorithm, limits } = this;
    const tried = Math.min(scenario.ranks, limits.ranks);
    const most = firstIndex(tried, (index) => !this.fits(onFirstRanks(scenario, index + 1)));
    for (let ranks = most, blocks = 0; ranks > 1 && blocks < MOST_BLOCKS_TRIED; ranks--) {
      const run = algorithm && prepared(onFirstRanks(scenario, ranks), algorithm);
      if (!run || !algorithmRefusal(...run, limits, this.isDrawn))
        return `at most ${counted(ranks, 'rank')}${run && hasExactBounds(run[1], this.isDrawn) ? '' : ' (this algorithm may need fewer)'}`;
      blocks += ranks;
    }
    return undefined;
  }

  private leastSegments(): string | undefined {
    if (this.algorithm?.parameters?.segmentBytes === undefined) return undefined;
    const sizes = Array.from({ length: Math.log2(LIMITS.bufferBytes) + 1 }, (_, power) => 2 ** power);
    const bytes = sizes.at(
      firstIndex(sizes.length, (at) => this.fits(this.scenario, { segmentBytes: sizes[at] })),
    );
    return bytes === undefined ? undefined : `segments of ${formatBytes(bytes)} or more`;
  }

  private fewRequests(): string | undefined {
    const helps =
      this.algorithm?.parameters?.maxRequests !== undefined &&
      this.fits(this.scenario, { maxRequests: FEW_REQUESTS }) &&
      // On a grid, batches drift apart and end one by one, which also costs the flow model too much.
      allPairsShares(buildPlan(this.scenario).args) <= this.limits.linkSharesAhead;
    return helps ? `a cap of ${FEW_REQUESTS} open requests` : undefined;
  }

  private mostElements(): string | undefined {
    const { scenario } = this;
    const tried = Math.min(scenario.count ?? 0, LIMITS.bufferBytes);
    const most = firstIndex(tried, (index) => !this.fits({ ...scenario, count: index + 1 }));
    return most > 0 ? `a count of at most ${grouped(most)}` : undefined;
  }
}

function advised(problem: Problem, adviser: Adviser): Problem {
  const advice = `Use ${adviser.remedies().join(', or ')}.`;
  return { ...problem, message: problem.message.replace(FEWER_RANKS, advice) };
}

/** Replaces a refusal's general advice by what works for this algorithm, as far as that shows before a run. */
export async function withAdvice(
  problem: Problem,
  scenario: FullScenario,
  choice: Choice,
  limits: Limits = LIMITS,
  isDrawn = false,
): Promise<Problem> {
  if (!problem.message.includes(FEWER_RANKS)) return problem;
  const algorithm = advisedTextbook(scenario, choice) ?? (await advisedEntry(scenario, choice));
  return advised(problem, new Adviser(scenario, algorithm, limits, isDrawn));
}

/** `scenarioRefusal` with advice for the first algorithm, for the page, which cannot wait for a library to load. */
export function advisedScenarioRefusal(scenario: FullScenario, limits: Limits = LIMITS): Problem | undefined {
  const problem = scenarioRefusal(scenario);
  if (!problem?.message.includes(FEWER_RANKS)) return problem;
  const algorithm = advisedTextbook(scenario, scenario.algorithms[0]);
  return advised(problem, new Adviser(scenario, algorithm, limits, true));
}
