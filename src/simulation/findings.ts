import { findCause } from '../collectives/cause.ts';
import { numberTexts } from '../collectives/numbers.ts';
import type { Plan } from '../collectives/plan.ts';
import { verifySynchrony } from '../collectives/synchrony.ts';
import { verify } from '../collectives/verify.ts';
import { lineNote, Piece, type Problem, type Scheduler, type Trace } from '../engine/index.ts';
import { MOST_OUTPUTS, type Output } from './result.ts';

/** What is wrong with the buffers, or with a barrier's order, at the end of a run. */
export function resultFaults(plan: Plan, scheduler: Scheduler): Problem[] {
  // A mix of collectives has no required result.
  if ([...plan.overridden.values()].some(({ name }) => name !== plan.name)) return [];
  if (plan.name === 'barrier') return verifySynchrony(scheduler.trace);
  return verify(plan, scheduler.trace.expressions, scheduler.memory);
}

/** Adds the write at fault, from a trace that has kept its writes. */
export function withCause(problem: Problem, trace: Trace): Problem {
  const { kind, message, data } = problem;
  const cause = data && findCause(trace, kind, data);
  if (!cause) return problem;
  const { rank, step, site } = cause;
  const when = `${step < 0 ? 'at the start' : `in step ${step}`} on rank ${rank}${lineNote(site)}`;
  const note =
    kind === 'missing-contribution' ? `The value was last changed ${when}.` : `It went wrong ${when}.`;
  // The note is about the first sentence's cell.
  return {
    ...problem,
    message: message.replace(/\.(?= |$)/, `. ${note}`),
    step,
    site,
    data: { ...data, cause },
  };
}

/** The numbers that the first ranks end with. */
export function readOutputs(plan: Plan, scheduler: Scheduler): Output[] {
  return Array.from({ length: Math.min(plan.args.ranks, MOST_OUTPUTS.ranks) }, (_, rank) => {
    const { output } = plan.rank(rank);
    const texts = Array.from(
      { length: Math.min(output.count, MOST_OUTPUTS.elements) },
      (_unused, element) => {
        const held = new Piece();
        return scheduler.memory.read(rank, output.slice(element, 1), held) === 1
          ? numberTexts(plan, scheduler.trace.expressions, held.node, held.offset)
          : { value: '?' };
      },
    );
    return { values: texts.map(({ value }) => value), exact: texts.map(({ value, exact = value }) => exact) };
  });
}

const UNCHECKED = {
  deadlock: 'hang.',
  failed: 'fail.',
  wrong: 'end silently, with wrong data.',
  ends: 'end with no error, and nothing would warn of it.',
};

/** The first mismatch goes on to tell what happened, since the run was made unchecked. */
export function asMismatch(
  [first, ...others]: Problem[],
  verdict: keyof typeof UNCHECKED,
  problems: Problem[],
): Problem[] {
  const message = [
    first.message,
    `Unchecked, the run would ${UNCHECKED[verdict]}`,
    ...problems.slice(0, 1).map((problem) => problem.message),
  ];
  return [{ ...first, message: message.join(' '), unchecked: { outcome: verdict, problems } }, ...others];
}
