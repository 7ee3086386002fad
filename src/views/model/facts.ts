import { PROGRAM } from '../../collectives/collective.ts';
import { numberTexts } from '../../collectives/numbers.ts';
import type { Plan, RankPlan } from '../../collectives/plan.ts';
import type { Expressions } from '../../engine/index.ts';
import { buildPlan, type FullScenario } from '../../scenario/scenario.ts';

/** What the views know of a run besides its trace. */
export interface RunFacts {
  ranks: number;
  ranksPerNode: number;
  elementBytes: number;
  /** A rank's input and output as the run starts. */
  buffers: (rank: number) => Pick<RankPlan, 'layouts' | 'bufferBytes' | 'fills'>;
  numberTexts: (expressions: Expressions, node: number, offset: number) => ReturnType<typeof numberTexts>;
  /** The collective call that the run carries out. A whole program has none. */
  call?: Plan | undefined;
  /** The same call, if it only moves data, so that each byte has one origin. */
  movement?: Plan | undefined;
}

export function gatherFacts(scenario: FullScenario): RunFacts {
  const plan = buildPlan(scenario);
  const { ranks, ranksPerNode, elementBytes } = plan.args;
  const call = scenario.collective === PROGRAM ? undefined : plan;
  return {
    ranks,
    ranksPerNode,
    elementBytes,
    buffers: (rank) => plan.rank(rank),
    numberTexts: (...element) => numberTexts(plan, ...element),
    call,
    movement: call?.collective.reduces ? undefined : call,
  };
}
