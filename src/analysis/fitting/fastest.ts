import { COLLECTIVES } from '../../collectives/index.ts';
import { LIBRARY_PREFIXES, selectorNames } from '../../libraries/registry.ts';
import type { Measurement } from '../../scenario/measurement.ts';
import type { Choice, FullScenario } from '../../scenario/scenario.ts';
import { checkScenario, runChoice } from '../../simulation/simulate.ts';
import { ScenarioError } from '../../text/errors.ts';
import { formatBytes } from '../../text/phrases.ts';
import { formatSeconds } from '../../text/units.ts';
import { applicableChoices } from '../ranking.ts';
import { fastestFirst, isFaster } from '../winner.ts';
import { atSize, measuredScenario, PREDICTION_LIMITS } from './prediction.ts';

/** The fastest algorithm that the measured library can be made to run, in the model. */
export interface Fastest {
  text: string;
  /** The flags that force it. Left out if nothing beats what ran. */
  command?: string | undefined;
}

/** `bytes` is MPI's count in bytes. */
export async function findFastest(
  base: FullScenario,
  measurement: Measurement,
  bytes: number,
  choice?: Choice,
): Promise<Fastest> {
  const scenario = atSize(await checkScenario(measuredScenario(base, measurement, choice)), bytes);
  const [own] = scenario.algorithms;
  const prefix = LIBRARY_PREFIXES.find((known) => own.id.startsWith(`${known}:`));
  if (!prefix)
    throw new ScenarioError(
      `${own.id} belongs to no library, so it has no flags. Name the library that ran, such as openmpi:auto.`,
    );
  const options = { limits: PREDICTION_LIMITS, metrics: true };
  const selectors = selectorNames(prefix).map((name) => `${prefix}:${name}`);
  const finishers: { choice: Choice; seconds: number; command: string | undefined }[] = [];
  for (const rival of await applicableChoices(scenario, { libraries: [prefix] })) {
    if (rival.id !== own.id && (!rival.id.startsWith(`${prefix}:`) || selectors.includes(rival.id))) continue;
    const { result, selection } = await runChoice(scenario, rival, options);
    const seconds = measurement.time === 'mean' ? result.metrics?.meanSeconds : result.seconds;
    if (result.verdict === 'correct' && seconds !== undefined)
      finishers.push({ choice: rival, seconds, command: selection?.library?.command });
  }
  const ran = finishers.find((finisher) => finisher.choice.id === own.id);
  const best = fastestFirst(
    finishers.filter(({ command }) => command),
    ({ seconds }) => seconds,
  ).at(0);
  const where = scenario.collective === 'barrier' ? 'In the model' : `In the model, at ${formatBytes(bytes)}`;
  if (!ran) throw new ScenarioError(`${where}, ${own.id} does not run. Choose another size.`);
  if (!best || !isFaster(best.seconds, ran.seconds))
    return { text: `${where}, no algorithm that flags can force is faster than ${own.id}.` };
  const reorders =
    COLLECTIVES[scenario.collective].reduces &&
    (await runChoice({ ...scenario, op: 'noncommutative' }, best.choice, options)).result.verdict !==
      'correct';
  return {
    text: `${where}, ${best.choice.id} is fastest: ${formatSeconds(best.seconds, 3)} against ${formatSeconds(ran.seconds, 3)}. These flags force it at every size, also where another collective calls it${reorders ? '. It is wrong for an operation that does not commute' : ''}.`,
    command: best.command,
  };
}
