import type { Library } from './library.ts';
import { LIBRARY_PREFIXES, libraryPath } from './registry.ts';

const folders = import.meta.glob<Record<string, Library>>('./*/index.ts');
/** Importing a module again is slow, and a sweep makes thousands of runs. */
const loaded = new Map<string, Library>();

/** Libraries load on demand, so that the first picture does not wait for them. */
export async function loadLibrary(name: string): Promise<Library | undefined> {
  const prefix = LIBRARY_PREFIXES.find((known) => known === name);
  if (!prefix) return undefined;
  if (!loaded.has(prefix))
    loaded.set(prefix, (await folders[libraryPath(prefix)]())[prefix]);
  return loaded.get(prefix);
}
