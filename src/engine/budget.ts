import type { Limits } from './limits.ts';
import { counted, grouped } from './phrases.ts';
import { LimitError } from './problems.ts';
import { tight } from './tight.ts';

const EXCESS = {
  messages: (limit: number) => `sends more than the limit of ${counted(limit, 'message')}`,
  operations: (limit: number) => `makes more than the limit of ${counted(limit, 'operation')}`,
  pending: (limit: number) =>
    `has more than the limit of ${grouped(limit)} sends and receives waiting at one time`,
  ranges: (limit: number) => `cuts its buffers into more than the limit of ${grouped(limit)} ranges`,
  linkShares: (limit: number) =>
    `makes the flow model share out a link more than the limit of ${counted(limit, 'time')}`,
  recordedWrites: (limit: number) =>
    `moves more than the ${grouped(limit)} ranges that can be kept for drawing`,
};

type Resource = keyof typeof EXCESS;

const OTHER_FIX: Partial<Record<Resource, string>> = {
  pending: 'an algorithm with fewer open requests',
  ranges: 'larger segments or another algorithm',
  linkShares: 'the alpha-beta model',
};

export function excessMessage(resource: Resource, limit: number): string {
  const fix = OTHER_FIX[resource] ?? 'larger segments';
  return `This run ${EXCESS[resource](limit)}. Lower the number of ranks, or use ${fix}.`;
}

/** Counts what a run uses of one limit, and stops the run when it is spent. */
export class Meter {
  used = 0;
  private readonly resource: Resource;
  private readonly limit: number;

  constructor(resource: Resource, limits: Limits) {
    this.resource = resource;
    this.limit = tight(limits[resource]);
  }

  add(amount: number): void {
    if ((this.used += amount) > this.limit) this.refuse();
  }

  private refuse(): never {
    throw new LimitError(excessMessage(this.resource, this.limit));
  }
}
