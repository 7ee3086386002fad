import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { PARAMETER_NAMES } from '../algorithms/parameters.ts';
import { decodeText, MOST_FILE_BYTES } from '../formats/text-file.ts';
import { CUSTOM, fileLanguage } from '../scenario/choice.ts';
import { declaredParameters } from '../scenario/declarations.ts';
import { RULES } from '../scenario/rules.ts';
import type { Choice } from '../scenario/scenario.ts';
import { ScenarioError } from '../text/errors.ts';
import { formatBytes, listed, quoted } from '../text/phrases.ts';
import { parseAmount } from '../text/units.ts';

/* Reads the files that a command line names. */

export async function readText(
  path: string,
  fix = 'Give a file, or "-" for standard input.',
): Promise<string> {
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
  return decodeText(Buffer.concat(chunks));
}

/** What a C program reads. A byte that is not text would reach it as another. */
export async function readData(path: string): Promise<string> {
  const text = await readText(path, 'Give the files that the program reads.');
  if (!text.includes('\uFFFD')) return text;
  throw new ScenarioError(
    `${path === '-' ? 'The input' : path} is not UTF-8 text, and a program can read nothing else here. Save it as UTF-8, with any numbers written out.`,
  );
}

/** Whether a file's name is that of a source or a header in C or C++. */
export function isCode(name: string): boolean {
  return fileLanguage(name) !== 'javascript' || /\.h(pp|h)?$/.test(name);
}

/** The files of `--program` and `--rules`. */
export interface SourceFiles {
  program?: string[];
  rules?: string;
}

/** A C or C++ program of several files, the first being its source, with the headers that they include from their folder. */
export async function readCompiled(paths: string[]): Promise<Choice> {
  const folder = dirname(paths[0]);
  const texts = new Map<string, string>();
  const add = async (name: string, path: string, isData = false): Promise<void> => {
    if (texts.has(name)) return;
    const text = await (isData ? readData(path) : readText(path, 'Give the files that hold the program.'));
    texts.set(name, text);
    for (const [, header] of text.matchAll(/^\s*#\s*include\s*"([^"]+)"/gm)) {
      const beside = join(dirname(path), header);
      const known = posix.join(posix.dirname(name), header);
      if (!known.startsWith('..') && existsSync(beside)) await add(known, beside);
    }
  };
  for (const path of paths) {
    const name = relative(folder, path).replaceAll(sep, '/');
    await add(name.startsWith('..') ? basename(path) : name, path, !isCode(path));
  }
  const [[, source], ...others] = texts;
  const language = paths.some((path) => fileLanguage(path) === 'c++') ? 'c++' : 'c';
  return { id: CUSTOM, language, source, ...(others.length > 0 && { files: Object.fromEntries(others) }) };
}

async function readSource(id: string, path: string, holds: string): Promise<Choice> {
  return { id, source: await readText(path, `Give the file that holds ${holds}.`) };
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
