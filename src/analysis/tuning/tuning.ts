import { sum } from 'd3-array';
import { PROGRAM, type Workload } from '../../collectives/collective.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { loadLibrary } from '../../libraries/loader.ts';
import { STEERED, type Steered } from '../../libraries/openmpi/rules/collectives.ts';
import { withRanks } from '../../scenario/edits.ts';
import { RULES } from '../../scenario/rules.ts';
import { buildPlan, type Choice, type FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { withCount } from '../fitting/switches.ts';
import type { SweepPlan, SweepRequest } from '../sweep/plan.ts';
import type { SweepPoint } from '../sweep/sweep.ts';
import { callsWithInnerHan } from './against-han.ts';
import { BUILT_IN, PREFIX, screenCandidates, type Candidate, type Rejection } from './candidates.ts';
import { findForced } from './forcing.ts';
import { CallTimer } from './call-timer.ts';

/* Chooses among Open MPI's own algorithms, as far as a rules file for 4.1 can. */

/** An algorithm that can cut its data into segments is tried without them and with these. */
const SEGMENT_BYTES = 131_072;

export interface TuningOptions {
  /** Promises that every operation commutes. That allows rules that are wrong or slow for one that does not. */
  reorder?: boolean | undefined;
  onProgress?: (share: number) => void;
}

export interface TunedRule {
  bytes: number;
  /** Left out for the built-in choice. */
  forced?: Candidate | undefined;
}

export interface TunedBlock {
  ranks: number;
  rules: TunedRule[];
}

export interface Tuning {
  /** The collective's id in a rules file, and what its rules' sizes mean. */
  id: number;
  sizeLabel: string;
  blocks: TunedBlock[];
  rejected: Rejection[];
  /** The rules hold only for operations that commute. */
  needsCommutative: boolean;
}

function requireSteered(collective: Workload): Steered {
  const steered = collective !== PROGRAM && STEERED[collective];
  if (steered) return steered;
  throw new ScenarioError(
    `Open MPI has one ${collective} and no rules for it. Choose another collective.`,
    'collective',
  );
}

/** The sweep to make a rules file from: the built-in choice, the scenario's own Open MPI algorithms, and all others. */
export async function tuningRequest(scenario: FullScenario): Promise<SweepRequest> {
  requireSteered(scenario.collective);
  const entries = (await loadLibrary(PREFIX))?.entries ?? [];
  const usual = entries
    .filter(({ collective, number }) => collective === scenario.collective && number !== undefined)
    .flatMap(({ name, parameters = {} }): Choice[] => {
      const id = `${PREFIX}:${name}`;
      return 'segmentBytes' in parameters ? [{ id }, { id, segmentBytes: SEGMENT_BYTES }] : [{ id }];
    });
  const own = scenario.algorithms.filter(
    ({ id, ...settings }) => id.startsWith(`${PREFIX}:`) && id !== RULES && Object.keys(settings).length > 0,
  );
  return {
    kind: 'library',
    selector: BUILT_IN.id,
    all: false,
    scenario: { ...scenario, algorithms: [...own, ...usual] },
  };
}

/** The scenario on some ranks, with the times that the sweep has for it. */
function sweptTimer(plan: SweepPlan, points: readonly SweepPoint[], ranks: number): CallTimer {
  const timer = new CallTimer(withRanks(plan.scenario, ranks), plan);
  // A sweep rounds uneven counts in its own way.
  for (const { bytes, times } of points.filter((point) => point.ranks === ranks && !plan.scenario.counts))
    for (const [index, { choice }] of plan.series.entries())
      timer.remember(
        choice.id === BUILT_IN.id ? BUILT_IN : choice,
        bytes / timer.elementBytes,
        times[index].seconds,
      );
  return timer;
}

/** How much a rule's size grows with each byte of MPI's count: 0 if a rule does not see the count. */
function sizeFactor({ scenario, elementBytes }: CallTimer): number {
  const { collective } = scenario;
  if (collective === PROGRAM || COLLECTIVES[collective].sized === 'none') return 0;
  const [one, two] = [1, 2].map((count) => {
    const { rootCall } = buildPlan(withCount(scenario, count));
    return requireSteered(collective).size.of(rootCall, collective);
  });
  return (two - one) / elementBytes;
}

/** The calls that are to gain from a rule, and those that it governs too and must not slow. */
async function affectedCalls(own: CallTimer, reorder: boolean): Promise<Parameters<typeof findForced>[0]> {
  const { collective, op } = own.scenario;
  const bystanders = await callsWithInnerHan(own);
  if (!COLLECTIVES[collective].reduces || reorder) return { timers: [own], bystanders };
  return op === 'noncommutative'
    ? { timers: [own, own.with({ op: 'sum' })], bystanders }
    : { timers: [own], bystanders: [own.with({ op: 'noncommutative' }), ...bystanders] };
}

async function tuneRanks(
  timer: CallTimer,
  candidates: Candidate[],
  sizes: number[],
  reorder: boolean,
): Promise<TunedRule[]> {
  const factor = sizeFactor(timer);
  const choices = candidates.map(({ choice }) => choice);
  const rules: TunedRule[] = [{ bytes: 0 }];
  for (const lead of await findForced(await affectedCalls(timer, reorder), choices, sizes, factor > 0)) {
    const forced = candidates[choices.indexOf(lead.choice)];
    const bytes = lead.from * factor;
    if (rules.at(-1)?.bytes === bytes) rules.pop();
    if (rules.at(-1)?.forced !== forced) rules.push({ bytes, forced });
    if (lead.to < Infinity) rules.push({ bytes: lead.to * factor });
  }
  return rules;
}

/** A block governs every rank count up to the next, and the first also those below it. So untimed ones get their own. */
function fenced(timed: TunedBlock[]): TunedBlock[] {
  const builtIn = (ranks: number): TunedBlock => ({ ranks, rules: [{ bytes: 0 }] });
  const forcing = timed.filter(({ rules }) => rules.some(({ forced }) => forced));
  const blocks = forcing.flatMap((block, index) =>
    forcing[index + 1]?.ranks === block.ranks + 1 ? [block] : [block, builtIn(block.ranks + 1)],
  );
  return [builtIn(1), ...blocks];
}

/**
 * For each rank count of a sweep, the fastest safe algorithm at each size, where no call is slower for it. Any `points`
 * of the sweep only spare it runs.
 */
export async function tune(
  plan: SweepPlan,
  points: readonly SweepPoint[],
  { reorder = false, onProgress }: TuningOptions = {},
): Promise<Tuning> {
  const { collective, op } = plan.scenario;
  const { id, size } = requireSteered(collective);
  if (plan.kind === 'segment')
    throw new ScenarioError('A rules file needs a sweep over ranks and sizes. Run the winner map first.');
  const needsCommutative = reorder && COLLECTIVES[collective].reduces && op !== 'noncommutative';
  const { candidates, rejected } = await screenCandidates(plan, needsCommutative);
  if (candidates.length === 0)
    throw new ScenarioError(
      `This sweep has none of Open MPI’s algorithms that are always right for this ${collective}. Add Open MPI’s names to it.`,
    );
  const rankCounts = plan.ranks.filter((ranks) => ranks > 1);
  const timed: TunedBlock[] = [];
  for (const ranks of rankCounts) {
    const timer = sweptTimer(plan, points, ranks);
    timed.push({ ranks, rules: await tuneRanks(timer, candidates, plan.sizes, needsCommutative) });
    onProgress?.(sum(timed, (block) => block.ranks) / sum(rankCounts));
  }
  return { id, sizeLabel: size.label, blocks: fenced(timed), rejected, needsCommutative };
}
