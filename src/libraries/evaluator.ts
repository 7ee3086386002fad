import { index } from 'd3-array';
import type { Algorithm, Call, Parameters } from '../algorithms/algorithm.ts';
import {
  NEUTRAL,
  NUMBER_NAMES,
  PARAMETER_NAMES,
  PROTOCOL_TITLES,
} from '../algorithms/parameters.ts';
import type { CollectiveName } from '../collectives/collective.ts';
import { counted, grouped, listed } from '../text/phrases.ts';
import { describe, evaluateOperand, holds } from './conditions.ts';
import type { Entry, Library, Reason, Rule } from './library.ts';
import type { LibraryProgram } from '../algorithms/variants/variant.ts';
import { allBlocksBytes } from './quantities.ts';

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

/** Each library's entries by collective and name. An algorithm may make an inner call for every segment. */
const indexes = new WeakMap<Library, Map<CollectiveName, Map<string, Entry>>>();

export function findEntry(
  library: Library,
  collective: CollectiveName,
  name: string,
): Entry | undefined {
  if (!indexes.has(library))
    indexes.set(
      library,
      index(
        library.entries,
        (entry) => entry.collective,
        (entry) => entry.name,
      ),
    );
  return indexes.get(library)?.get(collective)?.get(name);
}

export function requireEntry(
  library: Library,
  collective: CollectiveName,
  name: string,
): Entry {
  const entry = findEntry(library, collective, name);
  if (!entry) throw new Error(`${library.title} has no ${collective} named ${name}`);
  return entry;
}

export function entryId(
  library: Library,
  { prefix = library.prefix, name }: Entry,
): string {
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

function choice(text: string, set: Partial<Parameters>): Reason {
  return { kind: 'choice', text: `${text}${describeParameters(set)}.` };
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
  if (typeof use === 'string') {
    const next = requireEntry(library, collective, use);
    reasons?.push(choice(`${id} runs ${entryId(library, next)}`, set));
    return decide(library, next, set, call, reasons);
  }
  if (use) {
    reasons?.push(choice(`${id} runs ${use.id}`, set));
    return {
      id: use.id,
      entry: undefined,
      textbook: use,
      parameters: { ...NEUTRAL, ...set },
    };
  }
  if (reasons && describeParameters(set)) reasons.push(choice(`${id} runs`, set));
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
