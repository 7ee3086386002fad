import type { Cost, Parameters } from '../../algorithms/algorithm.ts';
import { formulaSizes, unmetAssumptions } from '../../algorithms/cost.ts';
import { asAlphaBeta } from '../../network/network.ts';
import { buildPlan, type FullScenario } from '../../scenario/scenario.ts';
import { uniformParameters } from '../../simulation/metrics.ts';
import { counted, formatBytes, grouped, listed } from '../../text/phrases.ts';
import { formatRate, formatSeconds } from '../../text/units.ts';

export interface CostSheet {
  /** The formula and its value here. */
  formula: string | undefined;
  /** What its letters are, and why it may differ from the run. */
  remark: string;
}

/** An algorithm's formula, worked out for a scenario. */
export function costSheet(scenario: FullScenario, cost: Cost | undefined, parameters: Parameters): CostSheet {
  if (!cost) return { formula: undefined, remark: 'No closed formula is given for this program.' };
  const plan = buildPlan(scenario);
  const uniform = uniformParameters(scenario);
  const between = asAlphaBeta(scenario.network);
  const [alpha, beta, gamma] = uniform ?? [between.alpha, between.beta, between.gamma];
  const sizes = formulaSizes(plan, parameters);
  const unmet = [
    ...unmetAssumptions(cost, plan, parameters, gamma),
    ...(uniform ? [] : [scenario.network.topology ? 'the network is α–β' : 'all links are alike']),
    ...(scenario.arrivals ? ['no rank is late'] : []),
  ];
  const [a, b, g] = cost.terms(sizes);
  const letters = [
    `p = ${counted(sizes.p, 'rank')}`,
    sizes.n > 0 && `vector n = ${formatBytes(sizes.n)}`,
    /\bs\b/.test(cost.formula) && `s = ${grouped(sizes.s)}`,
    `latency α = ${formatSeconds(alpha)}`,
    beta > 0 && `bandwidth 1/β = ${formatRate(beta)}`,
    plan.collective.reduces && (gamma > 0 ? `1/γ = ${formatRate(gamma)}` : 'γ = 0'),
    /\blg\b/.test(cost.formula) && 'lg = log₂',
  ].filter((letter) => typeof letter === 'string');

  return {
    // A line may break before the value, but not inside it.
    formula: `${cost.formula} ${[unmet.length > 0 ? '≈' : '=', ...formatSeconds(a * alpha + b * beta + g * gamma).split(' ')].join('\u00A0')}`,
    remark: `${letters.map((letter) => letter.replaceAll(' ', '\u00a0').replace('/β', '/\u2060β')).join(', ')}.${unmet.length > 0 ? ` Exact when ${listed(unmet)}.` : ''}`,
  };
}
