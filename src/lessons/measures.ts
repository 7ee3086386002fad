import { choiceTitle } from '../scenario/titles.ts';
import { sweptBytes, withSize } from '../analysis/sweep/axes.ts';
import { isFaster } from '../analysis/winner.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { nodeParameters } from '../network/models/flow/transfers.ts';
import { nodeCount } from '../network/timing.ts';
import { ELEMENT_BYTES, type Choice, type FullScenario } from '../scenario/scenario.ts';
import { boundsOf, type Metrics } from '../simulation/metrics.ts';
import type { RunResult } from '../simulation/simulate.ts';
import type { Amount, Unit } from './amounts.ts';

/** Runs a scenario's first algorithm, with metrics. The host chooses the thread. */
export type Runner = (scenario: FullScenario) => Promise<RunResult>;
export type Value = Amount | string;
type MeasureFunction = (scenario: FullScenario, run: Runner) => Promise<Value> | Value;

export const TIE = 'They tie';
const LARGEST_SWITCH_BYTES = 2 ** 24;

function alone(scenario: FullScenario, index: number): FullScenario {
  return { ...scenario, algorithms: [scenario.algorithms[index]] };
}

export async function measureRun(scenario: FullScenario, run: Runner): Promise<Metrics> {
  const { metrics, problems } = await run(alone(scenario, 0));
  if (!metrics) throw new Error(problems[0]?.message ?? 'The run has no metrics.');
  return metrics;
}

function given(unit: Unit, read: (scenario: FullScenario) => number): MeasureFunction {
  return (scenario) => ({ unit, amount: read(scenario) });
}

function measured(unit: Unit, read: (metrics: Metrics) => number): MeasureFunction {
  return async (scenario, run) => ({ unit, amount: read(await measureRun(scenario, run)) });
}

/** Time as a + bn in the size n, from two sizes that divide evenly among the ranks. */
async function fitCostLine(scenario: FullScenario, run: Runner): Promise<[a: number, b: number]> {
  const bytes = scenario.ranks * ELEMENT_BYTES[scenario.datatype];
  const once = (await measureRun(withSize(scenario, bytes), run)).seconds;
  const twice = (await measureRun(withSize(scenario, 2 * bytes), run)).seconds;
  return [2 * once - twice, (twice - once) / bytes];
}

/** The algorithms that take the least time. */
async function findWinners(scenario: FullScenario, run: Runner): Promise<Choice[]> {
  const times: number[] = [];
  for (const index of scenario.algorithms.keys())
    times.push((await measureRun(alone(scenario, index), run)).seconds);
  return scenario.algorithms.filter((_, index) => !isFaster(Math.min(...times), times[index]));
}

/** The least size at which a selector no longer runs what it runs at the scenario's own, by bisection. */
async function nextSwitch(scenario: FullScenario, run: Runner): Promise<Amount> {
  const elementBytes = ELEMENT_BYTES[scenario.datatype];
  const ranAt = async (count: number): Promise<string> =>
    (await run(withSize(alone(scenario, 0), count * elementBytes))).ran;
  let [low, high] = [sweptBytes(scenario) / elementBytes, LARGEST_SWITCH_BYTES / elementBytes];
  const first = await ranAt(low);
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if ((await ranAt(middle)) === first) low = middle;
    else high = middle;
  }
  return { unit: 'bytes', amount: high * elementBytes };
}

/** All that a lesson can quote. Unless it compares them, a measure is of the scenario's first algorithm. */
export const MEASURES: Partial<Record<string, MeasureFunction>> = {
  collective: ({ collective }) => COLLECTIVES[collective].title,
  title: (scenario) => choiceTitle(scenario, scenario.algorithms[0]),
  ranks: given('count', ({ ranks }) => ranks),
  nodes: given('count', nodeCount),
  ranksPerNode: given('count', ({ ranksPerNode }) => ranksPerNode),
  count: given('count', ({ count }) => count ?? NaN),
  size: given('bytes', sweptBytes),
  segment: given('bytes', ({ algorithms }) => algorithms[0].segmentBytes ?? 0),
  segments: given('count', (own) =>
    Math.ceil(sweptBytes(own) / (own.algorithms[0].segmentBytes || sweptBytes(own))),
  ),
  radix: given('count', ({ algorithms }) => algorithms[0].radix ?? NaN),
  eager: given('bytes', ({ eagerBytes }) => eagerBytes),
  alpha: given('seconds', ({ network }) => (network.topology ? NaN : network.alpha)),
  beta: given('seconds', ({ network }) => (network.topology ? NaN : network.beta)),
  rate: given('rate', ({ network }) => (network.topology ? network.linkBandwidth : 1 / network.beta)),
  nodeRate: given('rate', ({ network }) => (network.topology ? nodeParameters(network)[1] : NaN)),
  leastSteps: given('count', (scenario) => boundsOf(scenario).steps),
  leastSent: given('bytes', (scenario) => boundsOf(scenario).sentBytes),

  steps: measured('count', ({ steps }) => steps),
  messages: measured('count', ({ messages }) => messages),
  seconds: measured('seconds', ({ seconds }) => seconds),
  sent: measured('bytes', ({ sentBytes }) => sentBytes),
  leaving: measured('bytes', ({ busiestNodeBytes }) => busiestNodeBytes),
  algorithmBandwidth: measured('rate', ({ algorithmBandwidth }) => algorithmBandwidth ?? NaN),
  busBandwidth: measured('rate', ({ busBandwidth }) => busBandwidth ?? NaN),
  ran: async (scenario, run) => (await run(alone(scenario, 0))).ran,
  /** The verdict, or the warning on a correct run. */
  outcome: async (scenario, run) => {
    const { verdict, warnings } = await run(alone(scenario, 0));
    return verdict === 'correct' ? (warnings[0]?.kind ?? verdict) : verdict;
  },

  fastest: async (scenario, run) => {
    const winners = await findWinners(scenario, run);
    return winners.length > 1 ? TIE : choiceTitle(scenario, winners[0]);
  },
  bestSegment: async (scenario, run) => ({
    unit: 'bytes',
    amount: (await findWinners(scenario, run))[0].segmentBytes ?? NaN,
  }),
  switch: nextSwitch,
  /** The size at which latency is half of the time. */
  halfway: async (scenario, run) => {
    const [a, b] = await fitCostLine(scenario, run);
    return { unit: 'bytes', amount: Math.round(a / b), isEstimate: true };
  },
  /** The size at which the first two algorithms take the same time. */
  crossover: async (scenario, run) => {
    const [a, b] = await fitCostLine(alone(scenario, 0), run);
    const [c, d] = await fitCostLine(alone(scenario, 1), run);
    return { unit: 'bytes', amount: Math.round((c - a) / (b - d)), isEstimate: true };
  },
};
