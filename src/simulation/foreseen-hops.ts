import type { Plan } from '../collectives/plan.ts';
import { excessMessage, FEWER_RANKS, type Limits, type Problem } from '../engine/index.ts';
import { buildFabric, type Flow } from '../network/models/flow/transfers.ts';
import { nodeIndex } from '../network/timing.ts';
import { counted } from '../text/phrases.ts';
import { rehearser } from './rehearsal.ts';
import type { Selection } from './selection.ts';

const SAMPLE = { oneIn: 64, most: 16 };
/** Steps of this part of the ranks spread a sample over them, whatever their pattern. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/**
 * The refusal of a built-in whose routes are sure to be too long in all. A sample of ranks only spares most runs the
 * full count, which is several times as fast as the run.
 */
export function foreseenHops(
  plan: Plan,
  selection: Selection,
  network: Flow,
  limits: Limits,
): Problem | undefined {
  const { ranks, ranksPerNode } = plan.args;
  const fabric = buildFabric(network, plan.args);
  const rehearse = rehearser(plan, selection);
  const hopsFrom = (from: number): number => {
    let hops = 0;
    rehearse(from, (to, channel) => {
      const route = fabric.joinsRanks
        ? fabric.route(from, to, channel?.inSwitch)
        : fabric.route(nodeIndex(from, ranksPerNode), nodeIndex(to, ranksPerNode));
      return (hops += route.length) <= limits.hops;
    });
    return hops;
  };

  const samples = Math.min(SAMPLE.most, Math.ceil(ranks / SAMPLE.oneIn));
  let estimate = 0;
  for (let sample = 1; sample <= samples; sample++)
    estimate += (ranks / samples) * hopsFrom(Math.floor(((sample * GOLDEN_RATIO) % 1) * ranks));
  if (estimate <= limits.hops) return undefined;
  for (let rank = 0, total = 0; rank < ranks; rank++) {
    if ((total += hopsFrom(rank)) <= limits.hops) continue;
    const fewer = Math.max(2, Math.floor(Math.min((ranks * limits.hops) / estimate, rank, 0.9 * ranks)));
    const advice = `${FEWER_RANKS} About ${counted(fewer, 'rank')} should fit.`;
    return {
      kind: 'limit',
      message: excessMessage('hops', limits.hops).replace(FEWER_RANKS, advice),
      ranks: [],
    };
  }
  return undefined;
}
