import type { Workload } from '../collectives/collective.ts';
import type { Algorithm } from './algorithm.ts';

/** A collective's algorithms come together, to save requests. Allreduce's draw on four other folders, so they come singly. */
const files = import.meta.glob<Record<string, Partial<Algorithm>>>([
  './*/index.ts',
  './allreduce/*.ts',
]);

/** Like `findAlgorithm`, but loads only the file that is named after the id, or else the collective's folder. */
export async function loadAlgorithm(
  collective: Workload,
  id: string,
): Promise<Algorithm | undefined> {
  const folder = collective.replace(/^ex|v$|_block$/, '').replace('_', '-');
  const load = files[`./${folder}/${id}.ts`] ?? files[`./${folder}/index.ts`];
  return Object.values((await load?.()) ?? {}).find(
    (some): some is Algorithm =>
      some.id === id && some.collectives?.some((name) => name === collective) === true,
  );
}
