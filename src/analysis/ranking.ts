import { outlinesFor } from '../algorithms/outlines.ts';
import { LIMITS } from '../engine/index.ts';
import { LIBRARY_PREFIXES } from '../libraries/registry.ts';
import type { Entry } from '../libraries/library.ts';
import { loadLibrary } from '../libraries/loader.ts';
import { CUSTOM } from '../scenario/choice.ts';
import { parseScenario } from '../scenario/parse.ts';
import { buildPlan, type Choice, type FullScenario, type Scenario } from '../scenario/scenario.ts';
import { choiceLabel, choiceTitle } from '../scenario/titles.ts';
import { algorithmRefusal } from '../simulation/refusal.ts';
import { select } from '../simulation/select.ts';
import { checkScenario, runChoice, type RunResult, type SimulateOptions } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { quoted } from '../text/phrases.ts';
import { fastestFirst } from './winner.ts';

export interface RankingOptions {
  /** Prefixes, such as `openmpi`, whose names join the textbook algorithms. On GPU nodes, NCCL's always do. */
  libraries?: readonly string[] | undefined;
}

export interface Entrant {
  choice: Choice;
  title: string;
  /** With its metrics, unless it was refused. */
  result: RunResult;
}

/** An entry that several releases share is listed once, under the first of them. */
async function libraryIds({ collective }: FullScenario, prefixes: readonly string[]): Promise<string[]> {
  const ids = new Map<Entry, string>();
  for (const prefix of prefixes) {
    const library = await loadLibrary(prefix);
    if (!library)
      throw new ScenarioError(
        `There is no library ${quoted(prefix)}. Choose from ${LIBRARY_PREFIXES.join(', ')}.`,
      );
    for (const entry of library.entries)
      if (entry.collective === collective && !ids.has(entry)) ids.set(entry, `${prefix}:${entry.name}`);
  }
  return [...ids.values()];
}

/** The scenario's own algorithms, then every other one of its collective with default parameters. */
export async function allChoices(
  scenario: FullScenario,
  { libraries = [] }: RankingOptions = {},
): Promise<Choice[]> {
  const isGpuMachine = scenario.network.topology?.kind === 'rails';
  const named = await libraryIds(scenario, isGpuMachine ? [...libraries, 'nccl'] : libraries);
  const ids = [...outlinesFor(scenario.collective).map(({ id }) => id), ...named];
  const { algorithms } = parseScenario({ ...scenario, algorithms: [...scenario.algorithms, ...ids] });
  const keys = algorithms.map((choice) =>
    choice.source === undefined ? choiceLabel(choice) : JSON.stringify(choice),
  );
  return algorithms.filter((_, index) => keys.indexOf(keys[index]) === index);
}

/** Those of `allChoices` whose preconditions hold, less those known to need an operation that commutes where it does not. */
export async function applicableChoices(scenario: FullScenario, field?: RankingOptions): Promise<Choice[]> {
  const choices = await allChoices(scenario, field);
  if (scenario.ranks > LIMITS.ranks) return choices;
  const plan = buildPlan(scenario);
  const applies = await Promise.all(
    choices.map(async (choice) => {
      if (choice.id === CUSTOM) return true;
      const selection = await select(plan, choice);
      const misorders =
        !plan.args.commutative && selection.isTextbookProgram && selection.textbook?.needsCommutative;
      return !misorders && algorithmRefusal(plan, selection)?.kind !== 'precondition';
    }),
  );
  return choices.filter((_, index) => applies[index]);
}

/** Runs every applicable algorithm, and yields each as it ends. Order them with `ranked`. */
export async function* rankAll(
  written: Scenario,
  options: SimulateOptions &
    RankingOptions & { onStart?: (choice: Choice, index: number, all: number) => void } = {},
): AsyncGenerator<Entrant> {
  const scenario = await checkScenario(written);
  const choices = await applicableChoices(scenario, options);
  for (const [index, choice] of choices.entries()) {
    options.onStart?.(choice, index, choices.length);
    const { result } = await runChoice(scenario, choice, { ...options, metrics: true });
    yield { choice, title: choiceTitle(scenario, choice), result };
  }
}

/** The correct ones from the fastest on, then the others. Ties keep their order. */
export function ranked<Item extends { result: RunResult }>(entrants: readonly Item[]): Item[] {
  return fastestFirst(entrants, ({ result }) => (result.verdict === 'correct' ? result.seconds : Infinity));
}
