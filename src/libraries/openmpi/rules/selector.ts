import type { Parameters } from '../../../algorithms/parameters.ts';
import type { Quantity } from '../../conditions.ts';
import type { Entry, Library, Rule } from '../../library.ts';
import { ranks } from '../../quantities.ts';
import { SPARBIT_ENTRIES } from '../five/tuned.ts';
import { STEERED } from './collectives.ts';
import type { RulesFile, SizeRule } from './file.ts';
import { takesRequests } from './traps.ts';

const BUILT_IN = 'auto';
const DEFAULT_RADIX = 4;

/** Open MPI's scan: an item holds until the quantity reaches a later key, and the first holds below its own too. */
function scanned<Item>(
  quantity: Quantity,
  items: Item[],
  getKey: (item: Item) => number,
  toRule: (item: Item) => Rule,
): Rule[] {
  let limit = items.length > 0 ? getKey(items[0]) : 0;
  return items.map((item, index) => {
    if (index === items.length - 1) return toRule(item);
    limit = Math.max(limit, getKey(items[index + 1]));
    return { when: [[quantity, '<', limit]], ...toRule(item) };
  });
}

function toRule(
  { line, algorithm, fanout, segmentBytes, maxRequests }: SizeRule,
  entries: Entry[],
): Rule {
  const note = `The rule in line ${line} of the file names algorithm ${algorithm}`;
  if (algorithm === 0)
    return { use: BUILT_IN, note: `${note}, the built-in choice.`, line };
  const entry = entries.find(({ number }) => number === algorithm);
  if (!entry)
    return {
      refuse: `${note}, which Open MPI lacks, so the call fails. Correct that line.`,
    };
  const { name, parameters = {} } = entry;
  const settings = {
    ...('segmentBytes' in parameters && { segmentBytes }),
    ...('fanout' in parameters && { fanout: Math.max(1, fanout) }),
    ...(takesRequests(entry) && { maxRequests }),
  };
  return { use: name, with: settings, note: `${note}.`, line };
}

function compileRules(file: RulesFile, entries: Entry[]): Rule[] {
  const { collective } = entries[0];
  const fatal = file.warnings.find(({ kind }) => kind === 'ignored');
  if (fatal)
    return [
      {
        use: BUILT_IN,
        note: `Open MPI ignores the whole file, because of its line ${fatal.line}.`,
      },
    ];
  const blocks =
    file.collectives.findLast((rules) => rules.collective === collective)?.blocks ?? [];
  const size = STEERED[collective]?.size;
  const none: Rule = {
    use: BUILT_IN,
    note: `The file has no rule for this ${collective}.`,
  };
  if (!size || blocks.length === 0) return [none];
  return scanned(
    ranks,
    blocks,
    (block) => block.ranks,
    ({ rules }) =>
      rules.length === 0
        ? none
        : {
            rules: scanned(
              size,
              rules,
              ({ bytes }) => bytes,
              (rule) => toRule(rule, entries),
            ),
          },
  );
}

/** What a rule can name: the algorithms of 4.1, and those that 5.0 adds, under its prefix. */
export function steerableEntries({ entries }: Library): Entry[] {
  return [
    ...entries,
    ...SPARBIT_ENTRIES.map((entry) => ({ ...entry, prefix: 'openmpi5' })),
  ];
}

/** The library as it is with a rules file: one more selector, `name`, which inner calls obey too. */
export function withRules(
  library: Library,
  name: string,
  file: RulesFile,
  { radix = DEFAULT_RADIX }: Partial<Parameters>,
): Library {
  // The radix is one setting for the whole program, whoever chooses the k-nomial tree.
  const entries = steerableEntries(library).map((entry) =>
    entry.parameters?.radix === undefined
      ? entry
      : { ...entry, parameters: { ...entry.parameters, radix } },
  );
  const selectors = entries
    .filter((entry) => entry.name === BUILT_IN)
    .map(({ collective }) => ({
      collective,
      name,
      summary: 'Chooses as a rules file says, by the rank count and the size.',
      parameters: { radix },
      rules: compileRules(
        file,
        entries.filter((entry) => entry.collective === collective),
      ),
    }));
  return {
    ...library,
    selectors: [name, ...library.selectors],
    entries: [...entries, ...selectors],
    // The file also chooses the inner calls, and no flag could force those alone.
    command: (asked, chosen) =>
      chosen.length > 1 ? undefined : library.command?.(asked, chosen),
  };
}
