import type { Plan } from '../collectives/plan.ts';
import { isSend, LIMITS, type Limits, type Problem, type Trace } from '../engine/index.ts';
import { describeBottleneck } from '../network/bottleneck.ts';
import { loadTimer } from '../network/network.ts';
import type { ReplayOptions } from '../network/replay.ts';
import type { CompilerNote, Printed } from '../programs/custom-program.ts';
import { CUSTOM } from '../scenario/choice.ts';
import { programName } from '../scenario/declarations.ts';
import { rulesWarnings } from '../scenario/rules.ts';
import { buildPlan, type Choice, type FullScenario, type Scenario } from '../scenario/scenario.ts';
import { withSegment } from '../scenario/segments.ts';
import { formatBytes } from '../text/phrases.ts';
import type { CallName } from './allowed-calls.ts';
import { execute, type ExecutionOptions, type Watcher } from './execution.ts';
import type { Execution, Orders, Output, Verdict } from './result.ts';
import { computeMetrics, type Metrics } from './metrics.ts';
import { algorithmRefusal, leastSize, mergesSums } from './refusal.ts';
import { scenarioRefusal } from './scenario-refusal.ts';
import { select } from './select.ts';
import { findLibraryEntry, type CustomLoader, type Selection } from './selection.ts';

export interface RunResult {
  /** The id asked for. */
  algorithm: string;
  /** Of a user's program that has one. */
  name?: string;
  /** The catalogue id that ran. */
  ran: string;
  /** The rules and fallbacks between the two. */
  why: string[];
  verdict: Verdict;
  problems: Problem[];
  warnings: Problem[];
  steps: number;
  /** When the last rank ends. */
  seconds: number;
  messages: number;
  bytes: number;
  /** On a topology: which link limits the run, in words. */
  bottleneck?: string;
  /** For each rank, its `[to, bytes]` in program order. */
  sends?: [number, number][][];
  metrics?: Metrics;
  /** What a user's program printed, if anything. */
  printed?: Printed[];
  /** The C compiler's warnings and errors, if any. */
  diagnostics?: CompilerNote[];
  /** With `inputs`: the first elements that the first ranks end with. */
  outputs?: Output[];
  /** Of a user's program with wildcard receives or waitAny. The rest of the result is that of its worst order. */
  orders?: Orders;
}

export interface SimulateOptions {
  /** Include each rank's sends in the result. */
  sends?: boolean | undefined;
  /** Include the metrics of each run that was not refused. */
  metrics?: boolean | undefined;
  /** Runs `custom` programs in place of the sandbox. */
  loadCustom?: CustomLoader | undefined;
  /** The only calls that a user's program may make. Any other fails with `forbidden-call`. */
  calls?: readonly CallName[] | undefined;
  /** Lower limits than the usual, for a caller that makes many runs. */
  limits?: Limits | undefined;
}

/** `judgeEnding` finds a fault in what a whole program leaves behind, in each order that is tried. */
type RunOptions = SimulateOptions & ReplayOptions & Pick<ExecutionOptions, 'judgeEnding' | 'garbling'>;

export interface Simulation {
  runs: RunResult[];
}

/** For a host that draws the run as it goes. */
export interface Observer extends Watcher {
  onStart?: (selection: Selection) => void;
}

export interface Run extends Pick<Execution, 'totals' | 'trace' | 'timing' | 'log'> {
  result: RunResult;
  selection?: Selection;
}

function listSends(trace: Trace): [number, number][][] {
  const sends = Array.from({ length: trace.ranks }, (): [number, number][] => []);
  const { target } = trace.events.columns;
  for (let event = 0; event < trace.events.length; event++)
    if (isSend(trace.kind(event)) && target[event] !== trace.rank(event))
      sends[trace.rank(event)].push([target[event], trace.bytes(event)]);
  return sends;
}

function summarize(
  choice: Choice,
  selection: Selection | undefined,
  execution: Execution,
  options: SimulateOptions,
): Run {
  const { verdict, problems, warnings, totals, trace, timing, outputs, printed, orders } = execution;
  const bottleneck = describeBottleneck(timing?.busiest);
  const name = programName(choice);
  const result: RunResult = {
    algorithm: choice.id,
    ...(name && { name }),
    ran: selection?.ran ?? choice.id,
    why: selection?.reasons.map(({ text }) => text) ?? [],
    verdict,
    problems,
    warnings,
    steps: totals?.steps ?? 0,
    seconds: execution.seconds ?? 0,
    messages: totals?.messages ?? 0,
    bytes: totals?.bytes ?? 0,
    ...(bottleneck && { bottleneck }),
    ...(options.sends && { sends: trace ? listSends(trace) : [] }),
    ...(printed?.length && { printed }),
    ...(selection?.diagnostics?.length && { diagnostics: selection.diagnostics }),
    ...(orders && { orders }),
    ...(outputs && { outputs }),
  };
  return { result, selection, totals, trace, timing, log: execution.log };
}

function refused(problem: Problem): Execution {
  return { verdict: 'refused', problems: [problem], warnings: [] };
}

/** What only users' programs and overrides need loads on demand. */
export async function selectAny(
  scenario: FullScenario,
  plan: Plan,
  written: Choice,
  loadCustom?: CustomLoader,
  calls?: readonly CallName[],
): Promise<Selection> {
  const choice = withSegment(scenario, written);
  const usual =
    choice.id === CUSTOM
      ? await (await import('./custom.ts')).selectCustom(plan, choice, loadCustom, calls)
      : await select(plan, choice);
  if (choice !== written)
    usual.reasons.push({
      kind: 'note',
      text: `Segments of ${formatBytes(choice.segmentBytes ?? 0)} suit this size and network. Set segmentBytes for others.`,
    });
  if (!scenario.overrides) return usual;
  return (await import('./overrides.ts')).withOverrides(usual, plan, choice, scenario.overrides);
}

/** From so many messages on, a run takes too long to learn only at its end that its routes are past their limit. */
const REHEARSED_MESSAGES = 200_000;

async function hopsRefusal(
  scenario: FullScenario,
  choice: Choice,
  limits: Limits = LIMITS,
): Promise<Problem | undefined> {
  const { network, overrides } = scenario;
  if (network.model !== 'flow' || overrides) return undefined;
  const { foreseenHops } = await import('./foreseen-hops.ts');
  // A plan and a selection note what is done with them, so these are not the run's.
  const plan = buildPlan(scenario);
  return foreseenHops(plan, await selectAny(scenario, plan, choice), network, limits);
}

/** The fewest messages that a choice declares that it sends. 0 for a user's program, and for a drawn run that is refused. */
export async function leastMessages(scenario: FullScenario, choice: Choice): Promise<number> {
  if (choice.id === CUSTOM || scenario.overrides || scenarioRefusal(scenario)) return 0;
  const plan = buildPlan(scenario);
  const selection = await selectAny(scenario, plan, choice);
  return algorithmRefusal(plan, selection, LIMITS, true) ? 0 : leastSize(plan, selection).messages;
}

async function runOrRefuse(
  scenario: FullScenario,
  choice: Choice,
  options: RunOptions,
  observer?: Observer,
): Promise<Run> {
  const tooLarge = scenarioRefusal(scenario, { ...LIMITS, ranks: (options.limits ?? LIMITS).ranks });
  if (tooLarge) return summarize(choice, undefined, refused(tooLarge), options);
  const plan = buildPlan(scenario);
  const [selection, timeTrace] = await Promise.all([
    selectAny(scenario, plan, choice, options.loadCustom, options.calls),
    loadTimer(scenario.network),
  ]);
  const isDrawn = observer !== undefined;
  const unfit = algorithmRefusal(plan, selection, options.limits, isDrawn);
  if (unfit) return summarize(choice, selection, refused(unfit), options);
  const expected = leastSize(plan, selection, isDrawn);
  const tooFar =
    expected.messages >= REHEARSED_MESSAGES && (await hopsRefusal(scenario, choice, options.limits));
  if (tooFar) return summarize(choice, selection, refused(tooFar), options);
  const ordering = choice.id === CUSTOM ? await import('./orders.ts') : undefined;
  observer?.onStart?.(selection);
  const execution = execute(scenario, plan, selection, {
    timeTrace,
    watcher: observer,
    tryOrders: ordering?.worstOrder,
    limits: options.limits,
    judgeEnding: options.judgeEnding,
    garbling: options.garbling,
    expected,
    mergesSums: mergesSums(plan, selection, isDrawn),
    totalsOnly: options.totalsOnly && !options.metrics && !options.sends,
  });
  if (ordering && execution.orders)
    selection.reasons.push({ kind: 'note', text: ordering.describeOrders(execution.orders) });
  const run = summarize(choice, selection, execution, options);
  run.result.warnings = [...(await rulesWarnings(choice)), ...run.result.warnings];
  if (options.metrics && run.trace && run.timing)
    run.result.metrics = computeMetrics(scenario, run.trace, run.timing);
  return run;
}

/** Chooses, runs, verifies and times one of a scenario's algorithms. */
export async function runChoice(
  scenario: FullScenario,
  choice: Choice,
  options: RunOptions = {},
  observer?: Observer,
): Promise<Run> {
  const run = await runOrRefuse(scenario, choice, options, observer);
  const { result } = run;
  if (result.verdict === 'refused') {
    const { withAdvice } = await import('./advice.ts');
    result.problems = await Promise.all(
      result.problems.map((problem) =>
        withAdvice(problem, scenario, choice, options.limits, observer !== undefined),
      ),
    );
  }
  return run;
}

/** Like `parseScenario`, and also checks library names, for which the library must load. */
export async function checkScenario(input: unknown): Promise<FullScenario> {
  // The page's worker is given scenarios that are parsed already, and should not wait for the schema.
  const { parseScenario } = await import('../scenario/parse.ts');
  const scenario = parseScenario(input);
  await Promise.all(scenario.algorithms.map((choice) => findLibraryEntry(scenario.collective, choice)));
  return scenario;
}

/** Runs every algorithm of a scenario that has passed `checkScenario`. */
export async function runScenario(scenario: FullScenario, options: SimulateOptions): Promise<Simulation> {
  const runs: RunResult[] = [];
  // One at a time, so that only one trace is in memory.
  for (const choice of scenario.algorithms)
    runs.push((await runChoice(scenario, choice, { ...options, totalsOnly: true })).result);
  return { runs };
}

/** Runs every algorithm of a scenario. Rejects with a `ScenarioError` if the scenario makes no sense. */
export async function simulate(scenario: Scenario, options: SimulateOptions = {}): Promise<Simulation> {
  return runScenario(await checkScenario(scenario), options);
}
