import type { Workload } from '../collectives/collective.ts';
import type { Algorithm } from './algorithm.ts';

const folders = import.meta.glob<Record<string, Algorithm>>('./*/index.ts');

/** Like `findAlgorithm`, but loads only the collective's folder. */
export async function loadAlgorithm(
  collective: Workload,
  id: string,
): Promise<Algorithm | undefined> {
  const folder = collective.replace(/^ex|v$|_block$/, '').replace('_', '-');
  return Object.values((await folders[`./${folder}/index.ts`]?.()) ?? {}).find(
    (some) => some.id === id && some.collectives.some((name) => name === collective),
  );
}
