import { NEUTRAL } from '../algorithms/parameters.ts';
import type { Plan } from '../collectives/plan.ts';
import { buildProgram, decide, describeDecision } from '../libraries/evaluator.ts';
import { innerDecider, nestedCalls } from '../libraries/inner-calls.ts';
import type { Entry, Library, Reason } from '../libraries/library.ts';
import { givenParameters } from '../scenario/choice.ts';
import type { Choice } from '../scenario/scenario.ts';
import type { Selection } from './selection.ts';
import { findDemands } from '../libraries/demands.ts';

export function selectFromLibrary(plan: Plan, choice: Choice, library: Library, asked: Entry): Selection {
  const given = givenParameters(choice);
  const reasons: Reason[] = [];
  const decision = decide(library, asked, given, plan.rootCall, reasons);
  if (asked.advice) reasons.push({ kind: 'note', text: asked.advice });
  const { entry, textbook, parameters } = decision;
  const phases = { ...textbook?.phases, ...entry?.phases };
  const picks = new Set([describeDecision(decision)]);
  const chosen = [{ entry: entry ?? asked, parameters }];
  const command = (): string | undefined =>
    library.command?.({ entry: asked, parameters: { ...NEUTRAL, ...asked.parameters, ...given } }, chosen);
  const about = { title: library.title, summary: (entry ?? asked).summary, command: command() };
  const decideInner = innerDecider(library, asked, given);
  const nested = nestedCalls(decideInner, (inner, innerReasons, isFixed) => {
    if (inner.entry && !isFixed) chosen.push({ entry: inner.entry, parameters: inner.parameters });
    about.command = command();
    reasons.push(...innerReasons);
    picks.add(describeDecision(inner));
    Object.assign(phases, { ...inner.textbook?.phases, ...inner.entry?.phases, ...phases });
  });
  const isTextbookProgram = !entry?.program && !decision.isSkipped;
  return {
    ran: decision.id,
    reasons,
    parameters,
    phases,
    textbook,
    isTextbookProgram,
    demands: findDemands(decision, plan.rootCall, decideInner),
    refusal: decision.refusal,
    picks,
    library: about,
    program: (call) => buildProgram(decision)(call, parameters, nested),
  };
}
