import { differingResults } from '../collectives/agreement.ts';
import { mergeFullSums } from '../collectives/full-sums.ts';
import type { Plan } from '../collectives/plan.ts';
import {
  type Choices,
  LimitError,
  LIMITS,
  Scheduler,
  SourceError,
  type Limits,
  type Problem,
  type RunSetup,
  type RunSize,
  type Trace,
} from '../engine/index.ts';
import type { TimeTrace } from '../network/network.ts';
import type { ReplayOptions } from '../network/replay.ts';
import type { CustomProgram, Garbling } from '../programs/custom-program.ts';
import { CUSTOM } from '../scenario/choice.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { asMismatch, readOutputs, resultFaults, withCause } from './findings.ts';
import type { Attempt, Variation, worstOrder } from './orders.ts';
import { hasEnded, type Ending, type Execution } from './result.ts';
import type { Selection } from './selection.ts';

/** A wrong run up to this size is made again, keeping its writes, to find the step at fault. */
const MOST_RETRACED = { events: 200_000, ranks: 1024, recordedWrites: 1_000_000 };
/** A program that reads its clock runs until the times that it read are its true ones, but no more often than this. */
const MOST_TIMED_RUNS = 4;

export interface Watcher {
  /** Called each time the trace holds whole steps. */
  onStep?: (trace: Trace) => void;
}

export interface ExecutionOptions extends ReplayOptions {
  timeTrace: TimeTrace;
  watcher?: Watcher | undefined;
  limits?: Limits | undefined;
  expected?: RunSize;
  mergesSums?: boolean;
  judgeEnding?: ((ending: Ending) => Problem | undefined) | undefined;
  garbling?: Garbling | undefined;
  /** For a user's program, whose messages may match in several orders. */
  tryOrders?: typeof worstOrder | undefined;
}

export interface Runnable
  extends
    Pick<Selection, 'program' | 'mismatches'>,
    Pick<
      CustomProgram,
      'supervise' | 'restart' | 'work' | 'findUnyielded' | 'printed' | 'buffers' | 'begin' | 'report'
    > {
  ran?: string;
  /** After the run: the built-in calls that give a result of another operation or datatype. */
  faults?: () => Problem[];
}

function buildSetup(
  scenario: FullScenario,
  plan: Plan,
  { program, buffers }: Runnable,
  limits: Limits,
): RunSetup {
  return {
    ranks: scenario.ranks,
    eagerBytes: scenario.eagerBytes,
    elementBytes: plan.args.elementBytes,
    limits,
    rank: (rank) => {
      const own = plan.rank(rank);
      return {
        bufferBytes: own.bufferBytes,
        fills: own.fills,
        ...buffers?.(rank),
        program: (scratch, world) => program(plan.call(rank, own, scratch), world),
      };
    },
  };
}

/** Makes a wrong run again, keeping its writes, to find the step at fault. */
function withCauses(problems: Problem[], setup: RunSetup, runnable: Runnable, made?: Choices): Problem[] {
  runnable.restart?.();
  const again = new Scheduler(
    { ...setup, limits: { ...setup.limits, recordedWrites: MOST_RETRACED.recordedWrites } },
    'writes',
    made?.again(),
  );
  return again.run().status === 'ended'
    ? problems.map((problem) => withCause(problem, again.trace))
    : problems;
}

function runAndJudge(
  scenario: FullScenario,
  plan: Plan,
  runnable: Runnable,
  { watcher, limits = LIMITS, expected, mergesSums, judgeEnding, garbling }: ExecutionOptions,
  { choices, isShown, eagerBytes = scenario.eagerBytes, mostOperations = Infinity }: Partial<Variation>,
): ReturnType<Attempt> {
  const setup = buildSetup({ ...scenario, eagerBytes }, plan, runnable, {
    ...limits,
    operations: Math.min(limits.operations, mostOperations),
  });
  runnable.restart?.();
  const scheduler = new Scheduler(setup, watcher && isShown ? 'writes' : 'events', choices);
  const { trace } = scheduler;
  if (expected) scheduler.expect(expected);
  if (mergesSums) trace.expressions.simplify = mergeFullSums(trace.expressions);
  runnable.begin?.({ memory: scheduler.memory, trace, isDrawn: Boolean(watcher && isShown), garbling });
  // Which of a program's orders is shown is known only at the end.
  const outcome = scheduler.run(() => choices ?? (isShown && watcher?.onStep?.(trace)));
  const report = runnable.report?.();
  const { status } = outcome;
  const warnings = [...outcome.warnings, ...(report?.warnings ?? [])];
  const cost = {
    operations: scheduler.operations,
    work: Math.max(scheduler.operations, runnable.work?.() ?? 0),
  };
  const printed = report?.printed ?? runnable.printed?.slice();
  if (status === 'refused')
    return { execution: { verdict: status, problems: outcome.problems, warnings, printed }, ...cost };

  // A rank that ends is checked for this as it does, so only ranks that were left waiting need asking.
  const unyielded = status === 'ended' ? undefined : runnable.findUnyielded?.();
  if (unyielded)
    return {
      execution: {
        verdict: 'failed',
        problems: [unyielded],
        warnings,
        trace,
        printed,
        totals: scheduler.totals,
      },
      ...cost,
    };

  const mismatches = runnable.mismatches?.() ?? [];
  const isStandalone = scenario.standalone === true && runnable.ran === CUSTOM;
  const isJudged = status === 'ended' && !isStandalone;
  let problems = isJudged
    ? [...resultFaults(plan, scheduler), ...(runnable.faults?.() ?? [])]
    : outcome.problems;
  const isRight = isJudged && problems.length + mismatches.length === 0;
  if (
    isShown &&
    problems.some(({ data }) => data) &&
    trace.events.length <= MOST_RETRACED.events &&
    trace.ranks <= MOST_RETRACED.ranks
  )
    problems = withCauses(problems, setup, runnable, choices);
  const run = {
    warnings: isRight
      ? [...warnings, ...differingResults(plan, trace.expressions, scheduler.memory)]
      : warnings,
    trace,
    printed,
    totals: scheduler.totals,
    log: report?.log,
    retime: report?.retime,
    outputs: scenario.inputs && status === 'ended' ? readOutputs(plan, scheduler) : undefined,
  };
  if (watcher) scheduler.discardMemory();
  const forbidden = report?.problems ?? [];
  const fault =
    status === 'ended' && isStandalone && forbidden.length + mismatches.length === 0
      ? judgeEnding?.({ printed, outputs: run.outputs, bytes: run.totals.bytes })
      : undefined;
  if (fault) problems = [fault];
  const end =
    status !== 'ended' ? status : problems.length > 0 ? 'wrong' : forbidden.length > 0 ? 'failed' : 'ends';
  problems = [...problems, ...forbidden];
  const execution: Execution =
    mismatches.length > 0
      ? { ...run, verdict: 'mismatch', problems: asMismatch(mismatches, end, problems) }
      : { ...run, verdict: end === 'ends' ? 'correct' : end, problems };
  return { execution, ...cost };
}

/** A trace shows a hang only for the requests that each waitAny took. With no buffering, it may take others. */
function runBuiltIn(attempt: (variation: Partial<Variation>) => ReturnType<Attempt>): Execution {
  const { execution } = attempt({ isShown: true });
  const warnings = execution.warnings.filter(
    ({ kind }) => kind !== 'needs-buffering' || !hasEnded(attempt({ eagerBytes: 0 }).execution),
  );
  return { ...execution, warnings };
}

function isEndless({ problems }: Execution): boolean {
  return problems.some(({ kind }) => kind === 'out-of-work');
}

/** Runs a program on all ranks, verifies it and times it. With a watcher, the trace keeps what drawing needs. */
export function execute(
  scenario: FullScenario,
  plan: Plan,
  runnable: Runnable,
  options: ExecutionOptions,
): Execution {
  const { timeTrace, watcher, limits = LIMITS, totalsOnly } = options;
  const { supervise = (run) => run() } = runnable;
  let execution: Execution | undefined;
  try {
    const attempt = (variation: Partial<Variation>): ReturnType<Attempt> =>
      runAndJudge(scenario, plan, runnable, options, variation);
    return supervise(() => {
      for (let runs = 1; ; runs++) {
        execution = options.tryOrders ? options.tryOrders(attempt, scenario.ranks) : runBuiltIn(attempt);
        const { trace, retime } = execution;
        if (!trace) return execution;
        const timing = timeTrace(trace, scenario, {
          recordsLoads: watcher !== undefined,
          limits,
          totalsOnly: totalsOnly && !retime,
        });
        const isRepeated = runs < MOST_TIMED_RUNS && !isEndless(execution) && retime?.(timing);
        if (!isRepeated) return { ...execution, seconds: timing.seconds, timing };
      }
    });
  } catch (error) {
    const warnings = execution?.warnings ?? [];
    if (error instanceof LimitError)
      return {
        verdict: 'refused',
        problems: [{ kind: 'limit', message: error.message, ranks: [] }],
        warnings,
      };
    if (!(error instanceof SourceError)) throw error;
    const { kind, message, diagnosis } = error;
    return { verdict: 'failed', problems: [{ kind, message, ranks: [], ...diagnosis }], warnings };
  }
}
