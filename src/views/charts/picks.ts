import type { SweepTime } from '../../analysis/sweep/time.ts';

/** A pick within this factor of the best counts as the best. */
export const AS_GOOD = 1.05;

export function factor(slowdown: number): string {
  return `×${Number(slowdown.toPrecision(2))}`;
}

export function withoutPrefix(id: string): string {
  return id.replace(/^\w+:/, '');
}

/** What a library ran, without its prefix, and the line of the rules file that chose it. */
export function describePick({ ran, ruleLine }: SweepTime): string {
  return withoutPrefix(ran) + (ruleLine === undefined ? '' : ` (line ${ruleLine})`);
}
