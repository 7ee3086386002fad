import type { Algorithm, Call, Parameters } from '../algorithms/algorithm.ts';
import {
  NEUTRAL,
  NUMBER_NAMES,
  PARAMETER_NAMES,
  PROTOCOL_TITLES,
} from '../algorithms/parameters.ts';
import type { CollectiveName } from '../collectives/collective.ts';
import { apart, LimitError } from '../engine/index.ts';
import { counted, grouped, listed } from '../text/phrases.ts';
import { describe, evaluateOperand, holds } from './conditions.ts';
import type { Entry, Library, Reason, Rule } from './library.ts';
import type { LibraryProgram, Nested } from '../algorithms/variants/variant.ts';
import { allBlocksBytes } from './quantities.ts';

/** The line of a rules file that chose the outer algorithm, if one did. */
export function findRuleLine(reasons: readonly Reason[]): number | undefined {
  return reasons.find(({ line, inner }) => line && !inner)?.line;
}

export interface Decision {
  /** The catalogue id that runs. */
  id: string;
  entry: Entry | undefined;
  textbook: Algorithm | undefined;
  parameters: Parameters;
  refusal?: string;
  /** Nothing runs, since the call is empty. */
  isSkipped?: boolean;
}

const EMPTY_CALL: Rule = {
  note: 'There is nothing to move, so the call returns without a message.',
};

export function findEntry(
  library: Library,
  collective: CollectiveName,
  name: string,
): Entry | undefined {
  return library.entries.find(
    (entry) => entry.collective === collective && entry.name === name,
  );
}

function requireEntry(library: Library, collective: CollectiveName, name: string): Entry {
  const entry = findEntry(library, collective, name);
  if (!entry) throw new Error(`${library.title} has no ${collective} named ${name}`);
  return entry;
}

function entryId(library: Library, { prefix = library.prefix, name }: Entry): string {
  return `${prefix}:${name}`;
}

function firstRule(
  rules: readonly Rule[],
  call: Call,
  collective: CollectiveName,
  reasons?: Reason[],
): Rule | undefined {
  for (const rule of rules) {
    const conditions = rule.when ?? [];
    const unmet = conditions.find((condition) => !holds(condition, call, collective));
    for (const condition of unmet ? [unmet] : conditions) {
      const text = reasons && describe(condition, call, collective);
      if (text && !reasons.some((reason) => reason.text === text))
        reasons.push({ kind: unmet ? 'unmet' : 'met', text });
    }
    const found = unmet
      ? undefined
      : rule.rules
        ? firstRule(rule.rules, call, collective, reasons)
        : rule;
    if (found) return found;
  }
  return undefined;
}

function ruleParameters(
  rule: Rule | undefined,
  call: Call,
  collective: CollectiveName,
): Partial<Parameters> {
  const parameters: Partial<Parameters> = {};
  if (rule?.with?.protocol) parameters.protocol = rule.with.protocol;
  for (const name of NUMBER_NAMES)
    if (rule?.with?.[name] !== undefined)
      parameters[name] = evaluateOperand(rule.with[name], call, collective);
  return parameters;
}

function describeParameters({
  segmentBytes,
  fanout,
  radix,
  maxRequests,
  channels,
  protocol,
}: Partial<Parameters>): string {
  const parts = [
    segmentBytes === 0 && 'no segments',
    segmentBytes && `segments of ${grouped(segmentBytes)} bytes`,
    fanout && `a fan-out of ${fanout}`,
    radix && `radix ${radix}`,
    maxRequests && `at most ${maxRequests} open requests`,
    protocol && `the ${PROTOCOL_TITLES[protocol]} protocol`,
    channels && counted(channels, 'channel'),
  ].filter((part) => typeof part === 'string');
  return parts.length > 0 ? ` with ${listed(parts)}` : '';
}

/** What runs, with the settings that it takes and has. */
export function describeDecision({ id, entry, textbook, parameters }: Decision): string {
  const declared = (entry ?? textbook)?.parameters ?? {};
  const set = PARAMETER_NAMES.filter((name) => name in declared && parameters[name]);
  return (
    id +
    describeParameters(Object.fromEntries(set.map((name) => [name, parameters[name]])))
  );
}

/** Walks selectors and fallbacks from one name to the program that runs. Pass `reasons` to have the way explained. */
export function decide(
  library: Library,
  entry: Entry,
  given: Partial<Parameters>,
  call: Call,
  reasons?: Reason[],
): Decision {
  const { collective } = entry;
  const id = entryId(library, entry);
  const isSkipped = entry.skipsEmpty && allBlocksBytes.of(call, collective) === 0;
  const rule = isSkipped
    ? EMPTY_CALL
    : (entry.choose?.(call, given) ??
      firstRule(entry.rules ?? [], call, collective, reasons));
  const set = ruleParameters(rule, call, collective);
  const use = rule?.use;

  reasons?.push(...(rule?.explain?.() ?? []));
  if (rule?.note) reasons?.push({ kind: 'note', text: rule.note, line: rule.line });
  if (use) {
    const target =
      typeof use === 'string'
        ? entryId(library, requireEntry(library, collective, use))
        : use.id;
    reasons?.push({
      kind: 'choice',
      text: `${id} runs ${target}${describeParameters(set)}.`,
    });
    if (typeof use === 'string')
      return decide(library, requireEntry(library, collective, use), set, call, reasons);
    return {
      id: use.id,
      entry: undefined,
      textbook: use,
      parameters: { ...NEUTRAL, ...set },
    };
  }
  if (reasons && describeParameters(set))
    reasons.push({ kind: 'choice', text: `${id} runs${describeParameters(set)}.` });
  return {
    id,
    entry,
    textbook: entry.textbook,
    parameters: { ...NEUTRAL, ...entry.parameters, ...given, ...set },
    refusal: rule?.refuse,
    isSkipped,
  };
}

export function buildProgram({
  id,
  entry,
  textbook,
  isSkipped,
}: Decision): LibraryProgram {
  if (isSkipped) return function* () {};
  const program = entry?.program ?? textbook?.program;
  if (!program) throw new Error(`${id} has no program, and none of its rules applies`);
  return program;
}

/** Chooses for a call inside an algorithm, which may fix the `name`. Pass `reasons` to have the way explained. */
export type InnerDecider = (
  collective: CollectiveName,
  call: Call,
  name: string | undefined,
  reasons?: Reason[],
) => Decision;

/** For a run that asked for `asked`. A forced name also holds for inner calls of the same collective, and a selector for all of them. */
export function innerDecider(
  library: Library,
  asked: Entry,
  given: Partial<Parameters>,
): InnerDecider {
  const { selectors } = library;
  const selector = selectors.includes(asked.name) ? asked.name : selectors[0];
  return (collective, call, name, reasons) => {
    // A component that is asked by name for its own choice obeys a forced number all the same.
    const isOpen =
      name === undefined || (asked.number !== undefined && selectors.includes(name));
    const forced = isOpen && collective === asked.collective;
    const entry = forced ? asked : requireEntry(library, collective, name ?? selector);
    reasons?.push({
      kind: 'inner-call',
      text: `Inside, it calls ${collective} on ${counted(call.size, 'rank')}, by ${entryId(library, entry)}.`,
    });
    return decide(library, entry, forced ? given : {}, call, reasons);
  };
}

/** Serves the inner calls of a run. `onDecision` hears of each distinct choice once, and whether the algorithm fixed it by name. */
export function nestedCalls(
  decideInner: InnerDecider,
  onDecision: (decision: Decision, reasons: Reason[], isFixed: boolean) => void,
): Nested {
  const told = new Set<string>();
  const tell = (
    collective: CollectiveName,
    call: Call,
    name: string | undefined,
  ): void => {
    const reasons: Reason[] = [];
    const decision = decideInner(collective, call, name, reasons);
    const key = reasons.map(({ text }) => text).join();
    if (!told.has(key))
      onDecision(
        decision,
        reasons.map((reason) => ({ ...reason, inner: true })),
        name !== undefined,
      );
    told.add(key);
  };
  // Every node and every segment makes the same call, and words cost more than the call itself.
  const seen = new Set<string>();
  const nested: Nested = (collective, call, name) => {
    const decision = decideInner(collective, call, name);
    if (decision.refusal) throw new LimitError(decision.refusal);
    if (call.rank === 0) {
      const { size, ranksPerNode, input, output } = call;
      const key = `${collective} ${name} ${decision.id} ${size} ${ranksPerNode} ${input.bytes} ${output.bytes}`;
      if (!seen.has(key)) tell(collective, call, name);
      seen.add(key);
    }
    return apart(buildProgram(decision)(call, decision.parameters, nested));
  };
  return nested;
}
