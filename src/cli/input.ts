import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { PARAMETER_NAMES } from '../algorithms/parameters.ts';
import { readScenarios } from '../formats/scenario-file.ts';
import { decodeText, MOST_FILE_BYTES } from '../formats/text-file.ts';
import type { Display } from '../scenario/links/display.ts';
import { readFields, type Fields } from '../scenario/links/fields.ts';
import { mergedNetwork } from '../scenario/links/network-fields.ts';
import { defaultDatatype, CUSTOM, fileLanguage } from '../scenario/choice.ts';
import { declaredParameters } from '../scenario/declarations.ts';
import { RULES } from '../scenario/rules.ts';
import { VERSION, type Choice, type FullScenario } from '../scenario/scenario.ts';
import { isRecord } from '../text/validation.ts';
import { upgraded } from '../scenario/upgrade.ts';
import { checkScenario } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { formatBytes, listed, quoted } from '../text/phrases.ts';
import { parseAmount } from '../text/units.ts';

const SCENARIO_FIX = 'Give a JSON file, "-" for standard input, or a link in quotes.';
const NO_SCENARIO =
  'This is not a scenario, which is JSON. Give a program with --program, an Open MPI rules file with --rules, and a benchmark log to "collex explain".';
const MOST_INVALID = 100;
const LINK = /^[\s<>("]{0,9}(#|v=\d|[a-z]+:\/\/)|(^|[#&])collective=/;

/** One scenario of the input, or why it is not valid. `place` is given where the input has several. */
export type Item = { place?: string | undefined } & (
  { scenario: FullScenario; display?: Display | undefined } | { error: string }
);

export async function readBytes(
  path: string,
  fix = 'Give a file, or "-" for standard input.',
): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk as Buffer);
      length += (chunk as Buffer).length;
      if (length > MOST_FILE_BYTES) break;
    }
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new ScenarioError(`Cannot read ${path} (${cause}). ${fix}`);
  }
  if (length > MOST_FILE_BYTES)
    throw new ScenarioError(
      `The input is larger than the limit of ${formatBytes(MOST_FILE_BYTES)}. Split it into several files.`,
    );
  return Buffer.concat(chunks);
}

/** What the command line gives: fields, and the algorithms that are in files. */
type Flags = Fields & { sources: Choice[] };

/** The files of `--program` and `--rules`. */
export interface SourceFiles {
  program?: string[];
  rules?: string;
}

/** A C or C++ program of several files, the first being its source, with the headers that they include from their folder. */
export async function readCompiled(paths: string[]): Promise<Choice> {
  const folder = dirname(paths[0]);
  const texts = new Map<string, string>();
  const add = async (name: string, path: string): Promise<void> => {
    if (texts.has(name)) return;
    const text = decodeText(await readBytes(path, 'Give the files that hold the program.'));
    texts.set(name, text);
    for (const [, header] of text.matchAll(/^\s*#\s*include\s*"([^"]+)"/gm)) {
      const beside = join(dirname(path), header);
      const known = posix.join(posix.dirname(name), header);
      if (!known.startsWith('..') && existsSync(beside)) await add(known, beside);
    }
  };
  for (const path of paths) {
    const name = relative(folder, path).replaceAll(sep, '/');
    await add(name.startsWith('..') ? basename(path) : name, path);
  }
  const [[, source], ...others] = texts;
  const language = paths.some((path) => fileLanguage(path) === 'c++') ? 'c++' : 'c';
  return { id: CUSTOM, language, source, ...(others.length > 0 && { files: Object.fromEntries(others) }) };
}

async function readSource(id: string, path: string, holds: string): Promise<Choice> {
  return { id, source: decodeText(await readBytes(path, `Give the file that holds ${holds}.`)) };
}

/** A file, and values for the parameters that its program declares: `tree.js;depth=3`. */
async function readProgram(given: string): Promise<Choice> {
  const [path, ...settings] = existsSync(given) ? [given] : given.split(';');
  const choice = await (fileLanguage(path) === 'javascript'
    ? readSource(CUSTOM, path, 'the program')
    : readCompiled([path]));
  const declared = [...declaredParameters(choice).keys()];
  return settings.reduce((set: Choice, setting) => {
    const [name, text = ''] = setting.split('=').map((part) => part.trim());
    if (!declared.includes(name))
      throw new ScenarioError(
        `${path} declares no parameter ${quoted(name)}. ${declared.length > 0 ? `It has ${listed(declared)}.` : 'A JavaScript program does so with a line such as // @parameter depth = 2.'}`,
      );
    const value = { [name]: parseAmount(text, name) };
    const isBuiltIn = PARAMETER_NAMES.some((some) => some === name);
    return { ...set, ...(isBuiltIn ? value : { parameters: { ...set.parameters, ...value } }) };
  }, choice);
}

export async function readSources({ program = [], rules }: SourceFiles): Promise<Choice[]> {
  return Promise.all([
    ...program.map(readProgram),
    ...(rules === undefined ? [] : [readSource(RULES, rules, 'the rules')]),
  ]);
}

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
  const datatype = written.datatype ?? (sources.length > 0 ? defaultDatatype(sources) : undefined);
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
      const text = decodeText(await readBytes(input, SCENARIO_FIX));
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
