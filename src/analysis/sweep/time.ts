import { formulaSizes, unmetAssumptions } from '../../algorithms/cost.ts';
import { LIMITS, type Limits } from '../../engine/index.ts';
import { EXHAUSTION } from '../../programs/javascript/limits.ts';
import { findRuleLine } from '../../libraries/library.ts';
import type { TimeMeaning } from '../../scenario/measurement.ts';
import { buildPlan, type Choice, type FullScenario } from '../../scenario/scenario.ts';
import { uniformParameters } from '../../simulation/metrics.ts';
import { algorithmRefusal } from '../../simulation/refusal.ts';
import type { CustomLoader, Selection } from '../../simulation/selection.ts';
import { runChoice, selectAny } from '../../simulation/simulate.ts';
import { counted } from '../../text/phrases.ts';

/** One algorithm at one point of a sweep. */
export interface SweepTime {
  /** The catalogue id that ran, or would. */
  ran: string;
  /** The line of a rules file that chose it. */
  ruleLine?: number;
  source: 'simulation' | 'formula' | 'absent';
  /** Left out when absent. */
  seconds?: number;
  /** Why it is absent, in a word and in a sentence. */
  absence?: 'too-large' | 'not-applicable' | 'not-correct';
  reason?: string;
}

/**
 * A run with few messages can still be slow in other ways, so each of these limits is set per message of the budget.
 */
const FOR_A_MESSAGE = { operations: 20, ranges: 10, linkShares: 50 };

export function limitsFor(messages: number): Limits {
  const limits: Limits = { ...LIMITS, messages: Math.min(LIMITS.messages, messages) };
  for (const name of ['operations', 'ranges', 'linkShares'] as const)
    limits[name] = Math.min(LIMITS[name], messages * FOR_A_MESSAGE[name]);
  return limits;
}

/** The time by the algorithm's formula, only where tests hold that equal to the simulation. */
export function formulaSeconds(scenario: FullScenario, selection: Selection): number | undefined {
  const cost = selection.isTextbookProgram ? selection.textbook?.cost : undefined;
  const uniform = uniformParameters(scenario);
  if (!cost || !uniform || scenario.arrivals || scenario.overrides || scenario.op === 'noncommutative')
    return undefined;
  const plan = buildPlan(scenario);
  const sizes = formulaSizes(plan, selection.parameters);
  // Some algorithms send nothing for an empty vector, and others send empty messages.
  if (sizes.n === 0 && plan.name !== 'barrier') return undefined;
  if (unmetAssumptions(cost, plan, selection.parameters, uniform[2]).length > 0) return undefined;
  return cost.terms(sizes).reduce((sum, factor, term) => sum + factor * uniform[term], 0);
}

/** Simulates within a budget of messages. Past it, the formula stands in where it holds. */
export async function timeWithin(
  scenario: FullScenario,
  choice: Choice,
  { mostMessages, time }: { mostMessages: number; time?: TimeMeaning | undefined },
  loadCustom?: CustomLoader,
): Promise<SweepTime> {
  const run = await runChoice(scenario, choice, {
    metrics: time === 'mean',
    loadCustom,
    limits: limitsFor(mostMessages),
    totalsOnly: true,
  });
  const { ran, verdict, seconds, metrics, problems } = run.result;
  const ruleLine = findRuleLine(run.selection?.reasons ?? []);
  if (verdict === 'correct')
    return {
      ran,
      ...(ruleLine && { ruleLine }),
      source: 'simulation',
      seconds: metrics?.meanSeconds ?? seconds,
    };
  const reason = problems[0]?.message;
  if (EXHAUSTION.has(problems[0].kind)) return { ran, source: 'absent', absence: 'too-large', reason };
  if (verdict !== 'refused') return { ran, source: 'absent', absence: 'not-correct', reason };
  if (problems[0].kind !== 'limit') return { ran, source: 'absent', absence: 'not-applicable', reason };

  // A scenario past a limit is refused before anything is chosen, or any precondition looked at.
  const plan = buildPlan(scenario);
  const selection = run.selection ?? (await selectAny(scenario, plan, choice, loadCustom));
  const absent = { ran: selection.ran, source: 'absent' } as const;
  const unfit = algorithmRefusal(plan, selection);
  if (unfit?.kind === 'precondition') return { ...absent, absence: 'not-applicable', reason: unfit.message };
  const byFormula = time === 'mean' ? undefined : formulaSeconds(scenario, selection);
  if (byFormula !== undefined) return { ran: selection.ran, source: 'formula', seconds: byFormula };
  const overBudget = `It takes more work than the sweep’s budget of ${counted(mostMessages, 'message')} a run, and no tested formula holds here.`;
  return { ...absent, absence: 'too-large', reason: run.selection ? overBudget : reason };
}
