import type { Plan } from '../collectives/plan.ts';
import type { Limits, Problem } from '../engine/index.ts';
import { estimateHops, excessHops } from '../network/models/flow/hops.ts';
import { buildFabric, type Flow } from '../network/models/flow/transfers.ts';
import { nodeIndex } from '../network/timing.ts';
import { rehearser } from './rehearsal.ts';
import type { Selection } from './selection.ts';

const MOST_SAMPLED_RANKS = 16;

/** The refusal of a built-in whose routes are sure to be too long in all. Counting is several times as fast as the run. */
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

  const routes = { parts: ranks, hops: hopsFrom };
  const estimate = estimateHops(routes, MOST_SAMPLED_RANKS);
  const message = estimate > limits.hops && excessHops(routes, estimate, ranks, limits);
  return message ? { kind: 'limit', message, ranks: [] } : undefined;
}
