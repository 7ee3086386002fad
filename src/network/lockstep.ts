import type { Totals } from '../engine/recorder.ts';
import { pairFigures } from './alpha-beta.ts';
import type { Setting } from './network.ts';

/** The α and β of every transfer, if they are the same for all and nothing else takes time. */
export function evenFigures({ network, ranksPerNode, arrivals }: Setting): [number, number] | undefined {
  if (network.model !== 'alpha-beta' || network.gamma > 0 || arrivals?.length) return undefined;
  const [inside, between] = [true, false].map((sameNode) => pairFigures(network, sameNode));
  return ranksPerNode === 1 || inside.every((figure, at) => figure === between[at]) ? between : undefined;
}

/**
 * The steps are the run timed with every message taking one unit. So where all messages take equally long
 * and nothing else takes time, the steps give the time, with no replay. Undefined where that is not so.
 * Every message must have been received and waited for.
 */
export function lockstepSeconds({ steps, evenBytes }: Totals, setting: Setting): number | undefined {
  const figures = evenFigures(setting);
  if (!figures || evenBytes === undefined) return undefined;
  // Summed as the replay sums, so that the two agree to the last digit.
  let seconds = 0;
  for (let step = 0; step < steps; step++) seconds += figures[0] + evenBytes * figures[1];
  return seconds;
}
