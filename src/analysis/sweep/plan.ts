import { followsSize } from '../../algorithms/parameters.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { LIMITS } from '../../engine/index.ts';
import { loadLibrary } from '../../libraries/loader.ts';
import { DEFAULT_SELECTORS, SELECTOR_TITLES } from '../../libraries/registry.ts';
import { withRanks } from '../../scenario/edits.ts';
import type { TimeMeaning } from '../../scenario/measurement.ts';
import { ELEMENT_BYTES, type Choice, type FullScenario, type Scenario } from '../../scenario/scenario.ts';
import { findLibraryEntry } from '../../simulation/selection.ts';
import { checkScenario } from '../../simulation/simulate.ts';
import { ScenarioError } from '../../text/errors.ts';
import { grouped, quoted } from '../../text/phrases.ts';
import { allChoices, type RankingOptions } from '../ranking.ts';
import { choiceTitle } from '../../scenario/titles.ts';
import { ascending, defaultRanks, defaultSegments, defaultSizes, sweptBytes } from './axes.ts';

/** Each kind of sweep, and what it varies. */
const AXES = {
  size: ['sizes'],
  ranks: ['ranks'],
  segment: ['segments'],
  winner: ['sizes', 'ranks'],
  library: ['sizes', 'ranks'],
  libraries: ['sizes'],
} as const;
type Axis = (typeof AXES)[SweepKind][number];
export type SweepKind = keyof typeof AXES;
export const SWEEP_KINDS = Object.keys(AXES) as SweepKind[];

export const DEFAULT_MOST_MESSAGES = 40_000;
const DEFAULT_SELECTOR = 'openmpi:auto';
const MOST_POINTS = 10_000;

/** Plain data, so that it can be posted to a worker. */
export interface SweepRequest extends RankingOptions {
  kind: SweepKind;
  scenario: Scenario;
  /** The values of an axis, in place of the usual ones. Sizes and segments are in bytes. */
  sizes?: number[] | undefined;
  ranks?: number[] | undefined;
  segments?: number[] | undefined;
  /** Whether every textbook algorithm joins the scenario's own. By default it does on the two maps. */
  all?: boolean | undefined;
  /** Whose picks a `library` sweep shows. By default the scenario's first selector, or Open MPI's. */
  selector?: string | undefined;
  /** The budget of one run. */
  mostMessages?: number | undefined;
  /** By default when the last rank ends. */
  time?: TimeMeaning | undefined;
}

export interface SweepSeries {
  choice: Choice;
  title: string;
  /** Whether a `segment` sweep sets its segment size. */
  segmented: boolean;
}

/** What a sweep will compute. Plain data too. */
export interface SweepPlan {
  kind: SweepKind;
  scenario: FullScenario;
  /** In a `library` sweep the selector is first. */
  series: SweepSeries[];
  /** Ascending. Where sizes or ranks do not vary, they have the scenario's one value, and segments none. */
  sizes: number[];
  ranks: number[];
  segments: number[];
  /** How many points there are. */
  total: number;
  mostMessages: number;
  time?: TimeMeaning | undefined;
}

function checkWhole(name: string, values: readonly number[], least: number, most: number): void {
  if (values.length === 0) throw new ScenarioError(`${name} is empty. Give at least one value.`, name);
  const bad = values.find((value) => !Number.isInteger(value) || value < least || value > most);
  if (bad !== undefined)
    throw new ScenarioError(
      `${name} must be whole numbers from ${least} to ${grouped(most)}, not ${quoted(bad)}.`,
      name,
    );
}

function buildAxes(request: SweepRequest, scenario: FullScenario): Record<Axis, number[]> {
  const varied: readonly Axis[] = AXES[request.kind];
  const isCoarse = varied.length > 1 || request.kind === 'libraries';
  const elementBytes = ELEMENT_BYTES[scenario.datatype];
  const axis = (name: Axis, fixed: number[], usual: () => number[]): number[] => {
    const given = request[name];
    if (!varied.includes(name)) {
      if (!given) return fixed;
      throw new ScenarioError(`A ${request.kind} sweep does not vary ${name}. Leave them out.`, name);
    }
    if (!given) return usual();
    if (name === 'ranks') checkWhole(name, given, 1, LIMITS.ranks);
    else checkWhole(name, given, name === 'sizes' ? 0 : 1, LIMITS.bufferBytes);
    const unit = name === 'sizes' ? elementBytes : 1;
    return ascending(given.map((value) => Math.ceil(value / unit) * unit));
  };
  return {
    sizes: axis('sizes', [sweptBytes(scenario)], () => defaultSizes(scenario, isCoarse)),
    ranks: axis('ranks', [scenario.ranks], () => defaultRanks(scenario, isCoarse)),
    segments: axis('segments', [], () => defaultSegments(scenario)),
  };
}

/** The scenario's selectors, its rules files among them. */
async function ownSelectors({ collective, algorithms }: FullScenario): Promise<Choice[]> {
  const found = await Promise.all(algorithms.map((choice) => findLibraryEntry(collective, choice)));
  return algorithms.filter((_, index) => {
    const [library, entry] = found[index] ?? [];
    return entry && library?.selectors.includes(entry.name);
  });
}

/** The scenario's other selectors, then the default of each library that has the collective. */
async function listLibraries(scenario: FullScenario): Promise<SweepSeries[]> {
  const own = (await ownSelectors(scenario)).filter(({ id }) => !DEFAULT_SELECTORS.includes(id));
  const defaults: Choice[] = [];
  for (const id of DEFAULT_SELECTORS) {
    const library = await loadLibrary(id.split(':')[0]);
    if (library?.entries.some(({ collective }) => collective === scenario.collective)) defaults.push({ id });
  }
  return [...own, ...defaults].map((choice) => ({
    choice,
    title: SELECTOR_TITLES[choice.id] ?? 'Your rules file',
    segmented: false,
  }));
}

async function chooseSelector({ selector }: SweepRequest, scenario: FullScenario): Promise<Choice> {
  const { collective } = scenario;
  const own = (await ownSelectors(scenario)).find(({ id }) => id === (selector ?? id));
  if (own) return own;
  const choice = { id: selector ?? DEFAULT_SELECTOR };
  if (await findLibraryEntry(collective, choice)) return choice;
  throw new ScenarioError(
    `${quoted(selector)} is not a library’s name. Give one such as ${DEFAULT_SELECTOR}.`,
  );
}

async function listSeries(request: SweepRequest, scenario: FullScenario): Promise<SweepSeries[]> {
  const { kind, all = AXES[kind].length > 1 || request.libraries !== undefined } = request;
  if (kind === 'libraries') return listLibraries(scenario);
  let choices = all ? await allChoices(scenario, request) : scenario.algorithms;
  if (kind === 'library') {
    const selector = await chooseSelector(request, scenario);
    choices = [selector, ...choices.filter(({ id }) => id !== selector.id)];
  }
  return Promise.all(
    choices.map(async (choice) => {
      const [, entry] = (await findLibraryEntry(scenario.collective, choice)) ?? [];
      const { segmentBytes, ...rest } = choice;
      const hasSegments =
        followsSize(choice.id) || (segmentBytes ?? entry?.parameters?.segmentBytes) !== undefined;
      const segmented = kind === 'segment' && hasSegments;
      return { choice, title: choiceTitle(scenario, segmented ? rest : choice), segmented };
    }),
  );
}

/** Checks a request and fills in its axes. Rejects with a `ScenarioError` if it makes no sense. */
export async function planSweep(request: SweepRequest): Promise<SweepPlan> {
  const { kind, mostMessages = DEFAULT_MOST_MESSAGES } = request;
  if (!SWEEP_KINDS.includes(kind))
    throw new ScenarioError(`There is no sweep ${quoted(kind)}. Choose from ${SWEEP_KINDS.join(', ')}.`);
  checkWhole('mostMessages', [mostMessages], 0, LIMITS.messages);
  const scenario = await checkScenario(request.scenario);
  const { collective } = scenario;
  checkWhole('ranks', [scenario.ranks], 1, LIMITS.ranks);
  if (COLLECTIVES[collective].sized === 'none' && (kind === 'size' || request.sizes))
    throw new ScenarioError(`A ${collective} has no size to vary. Sweep its ranks instead.`);
  const series = await listSeries(request, scenario);
  if (kind === 'segment' && !series.some(({ segmented }) => segmented))
    throw new ScenarioError(
      'None of these algorithms has a segment size. Add one that has, such as a pipeline or a segmented ring.',
    );

  const axes = buildAxes(request, scenario);
  const total = axes.sizes.length * axes.ranks.length * Math.max(1, axes.segments.length);
  if (total > MOST_POINTS)
    throw new ScenarioError(
      `This sweep has ${grouped(total)} points, past the limit of ${grouped(MOST_POINTS)}. Give fewer values.`,
    );
  // A matrix of counts cannot grow without end, which is better said now than half-way.
  for (const ranks of scenario.counts ? axes.ranks.slice(-2) : []) withRanks(scenario, ranks);
  return {
    kind,
    scenario,
    series,
    ...axes,
    total,
    mostMessages,
    ...(request.time && { time: request.time }),
  };
}
