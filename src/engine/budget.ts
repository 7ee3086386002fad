import { counted, grouped } from '../text/phrases.ts';
import { smallInteger } from './data/small-integer.ts';
import { LimitError } from './diagnosis/problems.ts';
import type { Limits } from './limits.ts';

const EXCESS = {
  messages: (limit: number) => `sends more than the limit of ${counted(limit, 'message')}`,
  operations: (limit: number) => `makes more than the limit of ${counted(limit, 'operation')}`,
  pending: (limit: number) =>
    `has more than the limit of ${grouped(limit)} sends and receives waiting at one time`,
  ranges: (limit: number) => `cuts its buffers into more than the limit of ${grouped(limit)} ranges`,
  hops: (limit: number) => `has messages that cross more than the limit of ${counted(limit, 'link')} in all`,
  linkShares: (limit: number) =>
    `makes the flow model share out a link more than the limit of ${counted(limit, 'time')}`,
  linkSharesAhead: (limit: number) =>
    `has so many competing transfers that the flow model would share out a link more than the limit of ${counted(limit, 'time')}`,
  recordedWrites: (limit: number) =>
    `moves more than the ${grouped(limit)} ranges that can be kept for drawing`,
};

type Resource = keyof typeof EXCESS;

/** The advice that holds for any algorithm. Whoever knows the algorithm replaces it by better. */
export const FEWER_RANKS = 'Lower the number of ranks.';

const OTHER_FIX: Partial<Record<Resource, string>> = {
  hops: ' The alpha-beta model has no such limit.',
  linkShares: ' The alpha-beta model has no such limit.',
  linkSharesAhead: ' The alpha-beta model has no such limit.',
  recordedWrites: ' A run that is not drawn has no such limit.',
};

export function excessMessage(resource: Resource, limit: number): string {
  return `This run ${EXCESS[resource](limit)}. ${FEWER_RANKS}${OTHER_FIX[resource] ?? ''}`;
}

/** Counts what a run uses of one limit, and stops the run when it is spent. */
export class Meter {
  used = 0;
  private readonly resource: Resource;
  private readonly limit: number;

  constructor(resource: Resource, limits: Limits) {
    this.resource = resource;
    this.limit = smallInteger(limits[resource]);
  }

  add(amount: number): void {
    if ((this.used += amount) > this.limit) this.refuse();
  }

  private refuse(): never {
    throw new LimitError(excessMessage(this.resource, this.limit));
  }
}
