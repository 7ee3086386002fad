import type { Call } from '../collectives/collective.ts';
import { findMismatch, type CallLog } from '../collectives/mismatch.ts';
import type { Plan } from '../collectives/plan.ts';
import { plannedCalls } from '../collectives/signature.ts';
import { onCommunicator, type Communicator, type Program } from '../engine/index.ts';
import { CUSTOM, splitLibraryId } from '../scenario/choice.ts';
import type { Choice, Override } from '../scenario/scenario.ts';
import { BuiltIns } from './built-ins.ts';
import { algorithmRefusal } from './refusal.ts';
import { select } from './select.ts';
import type { Selection } from './selection.ts';

const MOST_EXPLAINED = 4;

/** Lets some ranks call differently. Each chooses its algorithm from its own arguments, as it would in a real library. */
export async function withOverrides(
  usual: Selection,
  plan: Plan,
  choice: Choice,
  overrides: readonly Override[],
): Promise<Selection> {
  const builtIns = await BuiltIns.load();
  const absent = new Set(overrides.filter((override) => override.absent).map(({ rank }) => rank));
  const selectFor = async (own: Plan): Promise<Selection> => {
    if (own.name === plan.name) return choice.id === CUSTOM ? usual : select(own, choice);
    return builtIns.select(own, choice.id) ?? builtIns.selectDefault(own, splitLibraryId(choice.id)?.prefix);
  };

  const selections = new Map<number, Selection>();
  let refusal = usual.refusal;
  for (const [rank, own] of plan.overridden) {
    const selection = await selectFor(own);
    selections.set(rank, selection);
    refusal ??= algorithmRefusal(own, selection)?.message;
    Object.assign(usual.phases, { ...selection.phases, ...usual.phases });
    if ((selection.ran !== usual.ran || own.name !== plan.name) && selections.size <= MOST_EXPLAINED)
      usual.reasons.push({
        kind: 'choice',
        text: `From its own arguments, rank ${rank} runs the ${own.name} ${selection.ran}.`,
      });
  }

  function* program(call: Call, world: Communicator): Program {
    if (absent.has(call.rank)) return;
    const { name } = plan.calledBy(call.rank);
    const part = (selections.get(call.rank) ?? usual).program(call, world);
    // Each collective has tags of its own.
    yield* name === plan.name ? part : onCommunicator(world.derive(name), part);
  }

  const usualCall = plannedCalls(plan);
  const callLog = (rank: number): CallLog => {
    const ownPlan = plan.overridden.get(rank);
    const call = (ownPlan ? plannedCalls(ownPlan) : usualCall)(rank);
    return { rank, calls: absent.has(rank) ? [] : [call], hasEnded: true };
  };
  return {
    ...usual,
    refusal,
    program,
    mismatches: () => {
      const found = findMismatch(
        Array.from({ length: plan.args.ranks }, (_, rank) => callLog(rank)),
        'the world',
      );
      return found ? [found] : (usual.mismatches?.() ?? []);
    },
  };
}
