import type { Algorithm, Call, Demands, Parameters } from '../algorithms/algorithm.ts';
import type { NumberName } from '../algorithms/parameters.ts';
import type { LibraryProgram } from '../algorithms/variants/variant.ts';
import type { CollectiveName } from '../collectives/collective.ts';
import type { Condition, Quantity } from './conditions.ts';

/** One sentence on the way from what was asked for to what ran. */
export interface Reason {
  kind: 'met' | 'unmet' | 'choice' | 'note' | 'inner-call' | 'estimate';
  text: string;
  /** Of an estimate: the same as a row of a table. */
  row?: {
    label: string;
    cells: { column: string; text: string | undefined; isChosen: boolean }[];
  };
  /** It concerns a collective that the algorithm calls inside. */
  inner?: boolean;
  /** The line of a user's rules file that it is about. */
  line?: number | undefined;
}

/** The line of a rules file that chose the outer algorithm, if one did. */
export function findRuleLine(reasons: readonly Reason[]): number | undefined {
  return reasons.find(({ line, inner }) => line && !inner)?.line;
}

/** The first rule whose conditions all hold decides. A rule with none of `use`, `rules` and `refuse` runs the entry's own program. */
export interface Rule {
  when?: Condition[];
  /** Another name of this library for this collective, or a textbook algorithm. */
  use?: string | Algorithm;
  /** Further rules. If none of them holds, the search goes on after this rule. */
  rules?: Rule[];
  /** Why the run is refused: what the library does here, and what would work. */
  refuse?: string;
  with?: Partial<Record<NumberName, number | Quantity>> & Pick<Parameters, 'protocol'>;
  /** How a rule that was worked out came about. */
  explain?: () => Reason[];
  /** A sentence for the reader, such as what the real library does instead. */
  note?: string;
  /** Where the rule stands in a user's file. */
  line?: number;
}

/** What a library runs under one name: a selector's rules, or a program with its fallbacks. The demands are those of `program`. */
export interface Entry extends Demands {
  collective: CollectiveName;
  name: string;
  /** Of a name that is borrowed from another release: that release's prefix. */
  prefix?: string;
  /** One or two sentences on what runs. */
  summary: string;
  /** A sentence for whoever asks for this name. Inner calls do not repeat it. */
  advice?: string;
  /** The library's own number for it. */
  number?: number;
  /** The nearest textbook algorithm. Its program runs unless `program` is given. */
  textbook?: Algorithm;
  program?: LibraryProgram;
  /** A call with no data returns before any rule is tried. Only for collectives whose sizes every rank knows. */
  skipsEmpty?: boolean;
  /** The parameters that a user can set, with the library's defaults. */
  parameters?: Partial<Parameters>;
  rules?: Rule[];
  /** In place of `rules`, for a library that decides by a model of time. */
  choose?: (call: Call, given: Partial<Parameters>) => Rule;
  /** Where all links are alike, roots of one class take the same time. Tests hold it to that. */
  rootClass?: (root: number, size: number) => number;
  /** Sentences for phases that the textbook algorithm does not have. */
  phases?: Algorithm['phases'];
}

export type Name = Omit<Entry, 'collective'>;

/** A name that only stands for another one, or for a textbook algorithm as it is. */
export function alias(name: string, target: string | Algorithm, summary: string): Name {
  return typeof target === 'string'
    ? { name, summary, rules: [{ use: target }] }
    : { name, summary, textbook: target };
}

export function entriesFor(collective: CollectiveName, names: Name[]): Entry[] {
  return names.map((name) => ({ ...name, collective }));
}

/** For the collectives from which a library returns at once when the count is 0, whatever is forced. */
export function skippingEmpty(names: Name[]): Name[] {
  return names.map((name) => ({ ...name, skipsEmpty: true }));
}

/** An entry with its settings. */
export interface Configured {
  entry: Entry;
  parameters: Parameters;
}

export interface Library {
  prefix: string;
  title: string;
  /** The names that stand for the library's own choice. Inner calls use the first unless another was asked for. */
  selectors: string[];
  entries: Entry[];
  /**
   * The command line that makes the real library send the same messages, if one does. `chosen` is what ran,
   * and then what the library chose for each inner call.
   */
  command?: (asked: Configured, chosen: Configured[]) => string | undefined;
}
