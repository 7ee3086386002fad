import type { Workload } from '../collectives/collective.ts';
import type { Outline } from './algorithm.ts';
import { OUTLINES } from './outlines.generated.ts';

/* Like `registry.ts`, but without the programs and their words, which the page's first picture should not wait for. */

/** A collective's textbook algorithms, by title. */
export function outlinesFor(collective: Workload): Outline[] {
  return OUTLINES.filter(({ collectives }) =>
    collectives.some((name) => name === collective),
  );
}

export function findOutline(collective: Workload, id: string): Outline | undefined {
  return outlinesFor(collective).find((outline) => outline.id === id);
}
