import { mean } from 'd3-array';
import { levenbergMarquardt } from 'ml-levenberg-marquardt';
import { COLLECTIVES } from '../../collectives/index.ts';
import type { Trace } from '../../engine/index.ts';
import { loadTimer, timeModel, type Network, type TimeTrace } from '../../network/network.ts';
import type { Measurement, TimeMeaning } from '../../scenario/measurement.ts';
import type { Choice, FullScenario } from '../../scenario/scenario.ts';
import { checkScenario, runChoice } from '../../simulation/simulate.ts';
import { ScenarioError } from '../../text/errors.ts';
import { measureAccuracy, short, withSharedLinks, type Accuracy, type Calibration } from './fit.ts';
import { atSize, isEmptyCall, measuredScenario, overlayPoints, PREDICTION_LIMITS } from './prediction.ts';

/** Each step of the search replays every size, so a log is thinned to this many. */
const MOST_SIZES = 10;
const STEPS = 8;
/** Where the search starts, in the range of today's CPU nodes. */
const FIRST_GAMMA = 1 / 4e9;
/** How hard a parameter is held to its start, against a weight of 1 for a measured time. It settles what a log leaves open. */
const PULL = 0.2;
/** A parameter stays within this factor of its start. */
const REACH = 1000;

type Parameters = Calibration['parameters'];

/** A measured time with the run that stands for it. */
interface Sample {
  scenario: FullScenario;
  /** The network before the fit, at this run's size. */
  givenNetwork: Network;
  trace: Trace;
  bytes: number;
  seconds: number;
  time: TimeMeaning;
}

async function runSamples(given: FullScenario, measurement: Measurement, choice?: Choice): Promise<Sample[]> {
  const call = await checkScenario(measuredScenario(withSharedLinks(given), measurement, choice));
  const givenNetwork = measuredScenario(given, measurement, choice).network;
  const timed = overlayPoints(measurement).filter((point) => point.seconds > 0 && !isEmptyCall(call, point));
  const stride = Math.ceil(timed.length / MOST_SIZES);
  const samples: Sample[] = [];
  for (const point of timed.filter((_, index) => (timed.length - 1 - index) % stride === 0)) {
    const scenario = atSize(call, point.bytes);
    const { result, trace } = await runChoice(scenario, scenario.algorithms[0], {
      limits: PREDICTION_LIMITS,
    });
    if (result.verdict === 'correct' && trace?.messages.length)
      samples.push({ ...point, scenario, givenNetwork, trace, time: measurement.time });
  }
  return samples;
}

function modelSeconds(timeTrace: TimeTrace, { scenario, trace, time }: Sample, network: Network): number {
  const { seconds, rankEnd } = timeTrace(trace, { ...scenario, network }, { totalsOnly: true });
  return time === 'mean' ? (mean(rankEnd) ?? seconds) : seconds;
}

function sampleAccuracy(samples: Sample[], model: (sample: Sample, row: number) => number): Accuracy {
  return measureAccuracy(
    samples.map((sample, row) => ({ ...sample, modelSeconds: model(sample, row) })),
  ) as Accuracy;
}

/** Ranks share their node's link in the fit, which takes it further from the log if that link is only a guess. */
async function requireCloser(fit: Accuracy, { network }: FullScenario, samples: Sample[]): Promise<void> {
  const timeTrace = await loadTimer(network);
  const before = sampleAccuracy(samples, (sample) => modelSeconds(timeTrace, sample, sample.givenNetwork));
  const [fitted, given] = [fit, before].map(({ meanError }) => Math.round(100 * meanError));
  if (fitted > given)
    throw new ScenarioError(
      `The best fit is off by ${fitted}% on this log, and the model as it is by ${given}%. Fit the links to a ping-pong first, such as the output of osu_latency.`,
    );
}

/** The parameters that these runs depend on, at their first values. */
function firstParameters({ network }: FullScenario, samples: Sample[]): Parameters {
  const calls = samples.map(({ scenario }) => scenario);
  const sharesNodes = calls.some(({ ranksPerNode }) => ranksPerNode > 1);
  return {
    ...(sharesNodes && timeModel(network).busyNodeGuess?.(network)),
    ...(calls.some(({ collective }) => COLLECTIVES[collective].reduces) && { gamma: FIRST_GAMMA }),
  };
}

/**
 * Fits what a ping-pong cannot show to the logs of collectives: the latency and the memory bandwidth of a busy node,
 * and the cost of reducing. It is least squares on the logarithms of the times. The links stay as they are.
 */
export async function calibrate(
  given: FullScenario,
  measurements: readonly Measurement[],
  choice?: Choice,
): Promise<Calibration> {
  const base = withSharedLinks(given);
  const samples: Sample[] = [];
  for (const measurement of measurements) samples.push(...(await runSamples(given, measurement, choice)));
  if (samples.length === 0)
    throw new ScenarioError(
      'The model cannot run any size of this log. Give a log with fewer ranks, or name the algorithm that ran.',
    );
  const first = Object.entries(firstParameters(base, samples));
  if (first.length === 0)
    throw new ScenarioError(
      'This log shows neither the inside of a CPU node nor a reduction. Give one of allreduce with several ranks a node.',
    );

  // The unknowns are the logarithms of factors on the first values. After the samples, each has a row that pulls it to 0.
  const scaled = (logs: number[]): Parameters =>
    Object.fromEntries(first.map(([name, value], index) => [name, short(value * Math.exp(logs[index]))]));
  const y = [...samples.map(({ seconds }) => Math.log(seconds)), ...first.map(() => 0)];
  const timeTrace = await loadTimer(base.network);
  const known = new Map<string, number[]>();
  const curve = (logs: number[]): ((row: number) => number) => {
    const key = JSON.stringify(scaled(logs));
    const times =
      known.get(key) ??
      samples.map((sample) =>
        Math.log(modelSeconds(timeTrace, sample, { ...sample.scenario.network, ...scaled(logs) })),
      );
    known.set(key, times);
    return (row) => times[row] ?? PULL * logs[row - samples.length];
  };
  const { parameterValues } = levenbergMarquardt({ x: [...y.keys()], y }, curve, {
    initialValues: first.map(() => 0),
    minValues: first.map(() => -Math.log(REACH)),
    maxValues: first.map(() => Math.log(REACH)),
    gradientDifference: 0.05,
    damping: 0.1,
    maxIterations: STEPS,
  });
  const fitted = curve(parameterValues);
  const accuracy = sampleAccuracy(samples, (_, row) => Math.exp(fitted(row)));
  await requireCloser(accuracy, given, samples);
  return { parameters: scaled(parameterValues), ...accuracy };
}
