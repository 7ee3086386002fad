import { NONE } from '../../../engine/index.ts';
import type { Path } from './transfers.ts';

/**
 * Links that carry exactly the same paths are twins, and only the narrowest of them can hold a transfer back. Takes the
 * others out of each path's `limiting`, given all the paths of a run. Returns each link's next wider twin, or NONE.
 */
export function joinTwins(paths: readonly Path[], bandwidth: Float64Array): Int32Array {
  const carried = new Map<number, string>();
  paths.forEach(({ route }, index) => {
    for (const link of route) carried.set(link, `${carried.get(link) ?? ''} ${index}`);
  });
  const next = new Int32Array(bandwidth.length).fill(NONE);
  const widest = new Map<string, number>();
  const spared = new Set<number>();
  for (const [link, key] of [...carried].toSorted(([a], [b]) => bandwidth[a] - bandwidth[b])) {
    const twin = widest.get(key);
    widest.set(key, link);
    if (twin !== undefined) spared.add((next[twin] = link));
  }
  for (const path of paths) path.limiting = path.route.filter((link) => !spared.has(link));
  return next;
}
