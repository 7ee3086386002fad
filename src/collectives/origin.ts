import { blockAt, FIRST_RANK, SHARED } from '../engine/index.ts';
import { counted } from '../text/phrases.ts';
import type { Plan } from './plan.ts';

/** The piece of input that a byte of a leaf belongs to. */
export interface Origin {
  /** Whose it is. A scattered block belongs to the rank that will get it. */
  rank: number;
  /** Whom it is for, in an alltoall. */
  destination: number | undefined;
  /** Its extent in the leaf. */
  start: number;
  end: number;
  /** It is the whole input of a rank whose call has another size than the others’. */
  isMisfit?: boolean;
}

export function findOrigin(plan: Plan, leaf: number, offset: number): Origin {
  const rank = leaf - FIRST_RANK;
  const layout = plan.fits(rank) ? plan.meaning.leafLayout?.(leaf) : undefined;
  if (!layout) {
    const end = plan.calledBy(rank).meaning.vectorBytes;
    return { rank, destination: undefined, start: 0, end, isMisfit: !plan.fits(rank) };
  }
  const block = blockAt(layout, offset);
  const extent = { start: layout.before(block), end: layout.before(block + 1) };
  return leaf === SHARED
    ? { rank: block, destination: undefined, ...extent }
    : { rank, destination: block, ...extent };
}

/** "block 3", "rank 2’s block for rank 5" or "rank 2’s input". */
export function nameOrigin(plan: Plan, { rank, destination, isMisfit }: Origin): string {
  if (isMisfit) return `rank ${rank}’s input of ${counted(plan.rank(rank).input.count, 'element')}`;
  if (destination !== undefined) return `rank ${rank}’s block for rank ${destination}`;
  return plan.meaning.leafLayout ? `block ${rank}` : `rank ${rank}’s input`;
}

/** "element 2" or "elements 2–5"; bytes where the range cuts an element. */
export function nameElements(start: number, end: number, elementBytes: number): string {
  const whole = start % elementBytes === 0 && end % elementBytes === 0;
  const [noun, first, last] = whole
    ? ['element', start / elementBytes, end / elementBytes - 1]
    : ['byte', start, end - 1];
  return first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;
}
