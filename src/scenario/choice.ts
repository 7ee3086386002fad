import { PARAMETER_NAMES, type Parameters } from '../algorithms/parameters.ts';
import { LIBRARY_PREFIXES } from '../libraries/registry.ts';
import { ScenarioError } from '../text/errors.ts';
import { listed } from '../text/phrases.ts';
import type { Choice, FullScenario } from './scenario.ts';

export const CUSTOM = 'custom';

export const LANGUAGES = ['javascript', 'c', 'c++'] as const;

/** The language of a source file, by its name. */
export function fileLanguage(name: string): (typeof LANGUAGES)[number] {
  if (name.endsWith('.c')) return 'c';
  return /\.(cc|cpp|cxx|c\+\+|C)$/.test(name) ? 'c++' : 'javascript';
}

export function isCompiled({ language }: { language?: unknown }): boolean {
  return language === 'c' || language === 'c++';
}

/** Whether a scenario runs a whole program in C or C++, which has arrays of its own in place of buffers. */
export function hasOwnArrays({ standalone, algorithms }: FullScenario, pane = 0): boolean {
  return standalone === true && isCompiled(algorithms[pane] ?? {});
}

/** Course code in C mostly reduces ints. */
export function defaultDatatype(algorithms: readonly { language?: unknown }[]): 'int32' | 'int64' {
  return algorithms.some(isCompiled) ? 'int32' : 'int64';
}

/** The library that an id such as `simgrid:lr` names, and the name in it. */
export function splitLibraryId(id: string): { prefix: string; name: string } | undefined {
  const prefix = LIBRARY_PREFIXES.find((known) => id.startsWith(`${known}:`));
  return prefix === undefined ? undefined : { prefix, name: id.slice(prefix.length + 1) };
}

export function checkParameters(choice: Choice, declared: Partial<Parameters> = {}): void {
  const stray = PARAMETER_NAMES.find((name) => choice[name] !== undefined && !(name in declared));
  if (!stray) return;
  const names = Object.keys(declared);
  throw new ScenarioError(
    `${choice.id} has no parameter ${stray}; it takes ${names.length > 0 ? listed(names) : 'none'}.`,
    stray,
  );
}

export function givenParameters(choice: Choice): Partial<Parameters> {
  return Object.fromEntries(
    PARAMETER_NAMES.filter((name) => choice[name] !== undefined).map((name) => [name, choice[name]]),
  );
}
