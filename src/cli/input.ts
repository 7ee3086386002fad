import { readScenarios } from '../formats/scenario-file.ts';
import type { Display } from '../scenario/links/display.ts';
import { readFields, type Fields } from '../scenario/links/fields.ts';
import { mergedNetwork } from '../scenario/links/network-fields.ts';
import { defaultDatatype } from '../scenario/choice.ts';
import { VERSION, type Choice, type FullScenario } from '../scenario/scenario.ts';
import { isRecord } from '../text/validation.ts';
import { upgraded } from '../scenario/upgrade.ts';
import { checkScenario } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { readSources, readText, type SourceFiles } from './files.ts';

const SCENARIO_FIX = 'Give a JSON file, "-" for standard input, or a link in quotes.';
const NO_SCENARIO =
  'This is not a scenario, which is JSON. Give a program with --program, an Open MPI rules file with --rules, and a benchmark log to "collex explain".';
const MOST_INVALID = 100;
const LINK = /^[\s<>("]{0,9}(#|v=\d|[a-z]+:\/\/)|(^|[#&])collective=/;

/** One scenario of the input, or why it is not valid. `place` is given where the input has several. */
export type Item = { place?: string | undefined } & (
  { scenario: FullScenario; display?: Display | undefined } | { error: string }
);

/** What the command line gives: fields, and the algorithms that are in files. */
type Flags = Fields & { sources: Choice[] };

/** What a preset leaves alone: a scenario's own topology, and its ranks a node if they share one. */
function chosenMachine(
  { network, ranksPerNode = 1 }: Record<string, unknown>,
  flags: Fields,
): Record<string, unknown> {
  const topology = flags.network === undefined && isRecord(network) && network.topology;
  return {
    topology: isRecord(topology) && topology.kind,
    ranksPerNode: ranksPerNode !== 1 && JSON.stringify(ranksPerNode),
  };
}

/** Flags replace the same fields of a scenario. Programs replace its algorithms, and run before those that flags name. */
function withFlags(written: unknown, { sources, ...flags }: Flags): unknown {
  if (!isRecord(written)) return written;
  const { collective, network, count, counts, ...rest } = written;
  // A count in bytes needs the datatype, whose default follows the algorithms that will run.
  const own = flags.algorithms === undefined ? [written.algorithms].flat().filter(isRecord) : [];
  const datatype = written.datatype ?? defaultDatatype(sources.length > 0 ? sources : own);
  const machine = flags.preset === undefined ? {} : chosenMachine(written, flags);
  const context = Object.entries({ collective, datatype, ...machine }).filter(
    ([, value]) => typeof value === 'string',
  );
  const given = readFields({ ...Object.fromEntries(context), ...flags });
  return {
    ...rest,
    collective,
    datatype,
    ...(!('count' in given || 'counts' in given) && { count, counts }),
    ...given,
    ...(sources.length > 0 && {
      algorithms: [...sources, ...[given.algorithms ?? []].flat()],
    }),
    network: mergedNetwork(network, given.network),
  };
}

async function check(
  read: () => { scenario: unknown; display?: Display },
  flags: Flags,
  place?: string,
): Promise<Item> {
  try {
    const { scenario, display } = read();
    return { place, scenario: await checkScenario(withFlags(upgraded(scenario), flags)), display };
  } catch (error) {
    if (error instanceof ScenarioError) return { place, error: error.message };
    throw error;
  }
}

/** The scenarios of a JSON or JSON Lines file, of standard input, of a link, or of the flags alone. */
export async function* readInput(
  input: string | undefined,
  fields: Fields,
  files: SourceFiles = {},
): AsyncGenerator<Item> {
  const flags = { ...fields, sources: await readSources(files) };
  if (input === undefined && Object.keys(fields).length + flags.sources.length === 0)
    yield {
      error:
        'There is no scenario. Give a file, a link, or flags such as --collective allreduce --algorithm ring --ranks 8.',
    };
  else if (input === undefined) yield await check(() => ({ scenario: { version: VERSION } }), flags);
  else if (LINK.test(input)) {
    const { decodeLink } = await import('../scenario/links/link.ts');
    yield await check(() => decodeLink(input), flags);
  } else
    try {
      let invalid = 0;
      const text = await readText(input, SCENARIO_FIX);
      // Code and logs often hold braces, but do not begin with one.
      if (/^\s*[^\s{[]/.test(text) && !/"collective"/.test(text)) throw new ScenarioError(NO_SCENARIO);
      for (const { place, read } of readScenarios(text)) {
        if (invalid === MOST_INVALID)
          throw new ScenarioError(
            `${place} and the rest were not read, after ${MOST_INVALID} errors in a row. Mend those first.`,
          );
        const item = await check(() => ({ scenario: read() }), flags, place);
        invalid = 'error' in item ? invalid + 1 : 0;
        yield item;
      }
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      yield { error: error.message };
    }
}
