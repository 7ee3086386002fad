import { cross } from 'd3-array';
import type { Workload } from '../../collectives/collective.ts';
import { loadLibrary } from '../../libraries/loader.ts';
import { withRanks } from '../../scenario/edits.ts';
import type { Choice } from '../../scenario/scenario.ts';
import { withSize } from '../sweep/axes.ts';
import type { SweepPlan } from '../sweep/plan.ts';
import { timeWithin } from '../sweep/time.ts';
import { isFaster } from '../winner.ts';
import type { CallTimer } from './call-timer.ts';

const OPEN_MPI_5: Choice = { id: 'openmpi5:auto' };

export interface HanLead {
  ranks: number;
  bytes: number;
  /** The rules file's time over that of Open MPI 5's default. */
  factor: number;
}

async function hasHan(collective: Workload): Promise<boolean> {
  const entries = (await loadLibrary('openmpi5'))?.entries ?? [];
  return entries.some((entry) => entry.collective === collective && entry.name === 'han');
}

const sharesNodes = (ranks: number, ranksPerNode: number): boolean =>
  ranksPerNode > 1 && ranks > ranksPerNode;

/** A collective that han lacks obeys the rules, but its default may call one that han has. No rule may lose to that. */
export async function callsWithInnerHan(own: CallTimer): Promise<CallTimer[]> {
  const { collective, ranks, ranksPerNode } = own.scenario;
  return sharesNodes(ranks, ranksPerNode) && !(await hasHan(collective)) ? [own.against(OPEN_MPI_5)] : [];
}

/**
 * Where Open MPI 5's han, which takes the call on shared nodes, is faster than a rules file. Undefined if han does
 * not have the collective.
 */
export async function findHanLeads(plan: SweepPlan, file: Choice): Promise<HanLead[] | undefined> {
  const { collective, ranksPerNode } = plan.scenario;
  if (!(await hasHan(collective))) return undefined;
  const rankCounts = plan.ranks.filter((ranks) => sharesNodes(ranks, ranksPerNode));
  const leads: HanLead[] = [];
  for (const [ranks, bytes] of cross(rankCounts, plan.sizes)) {
    const scenario = withRanks(withSize(plan.scenario, bytes), ranks);
    const { seconds: usual } = await timeWithin(scenario, OPEN_MPI_5, plan);
    if (!usual) continue;
    const { seconds } = await timeWithin(scenario, file, plan);
    if (seconds !== undefined && isFaster(usual, seconds))
      leads.push({ ranks, bytes, factor: seconds / usual });
  }
  return leads;
}
