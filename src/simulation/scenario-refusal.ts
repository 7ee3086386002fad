import { excessMessage, FEWER_RANKS, LIMITS, type Limits, type Problem } from '../engine/index.ts';
import { mostLinks } from '../network/topologies/registry.ts';
import { buildPlan, type FullScenario } from '../scenario/scenario.ts';
import { counted, formatBytes, grouped } from '../text/phrases.ts';

/* The page checks this before its first picture, so it must not import what knows the algorithms. */

function pastLimit(message: string): Problem {
  return { kind: 'limit', message, ranks: [] };
}

/** Why no algorithm can run this scenario, if that shows before it starts. */
export function scenarioRefusal(scenario: FullScenario, limits: Limits = LIMITS): Problem | undefined {
  const { ranks, collective, root, network } = scenario;
  if (ranks > limits.ranks)
    return pastLimit(
      `${grouped(ranks)} ranks are past the limit of ${grouped(limits.ranks)}. ${FEWER_RANKS}`,
    );
  if (network.topology && mostLinks(network.topology, scenario) > limits.links)
    return pastLimit(
      `This topology has more than the limit of ${counted(limits.links, 'link')}. Make it smaller.`,
    );

  const plan = buildPlan(scenario);
  if ((plan.meaning.resultRanges ?? 0) > limits.ranges / 2)
    return pastLimit(excessMessage('ranges', limits.ranges));
  const largest = (collective === 'alltoallv' ? Array.from({ length: ranks }, (_, rank) => rank) : [root])
    .map((rank) => plan.largestBuffer(rank))
    .concat([...plan.overridden.values()].map((own) => own.largestBuffer(own.args.root)))
    .reduce((a, b) => Math.max(a, b));
  if (largest <= limits.bufferBytes) return undefined;
  return pastLimit(
    `A buffer ${Number.isSafeInteger(largest) ? `of ${counted(largest, 'byte')}` : 'of this size'} is past the limit of ${formatBytes(limits.bufferBytes)}. Lower the count.`,
  );
}
