import { counted, grouped } from '../../text/phrases.ts';
import { MisuseError } from '../diagnosis/problems.ts';

export function isWhole(value: number, least: number, most: number): boolean {
  return typeof value === 'number' && value >= least && value <= most && Math.floor(value) === value;
}

function outOfBounds(value: number, least: number, most: number, what: string): MisuseError {
  const allowed =
    most < least ? 'there is none' : `it must be a whole number from ${least} to ${grouped(most)}`;
  return new MisuseError('out-of-bounds', `uses ${value} as ${what}, but ${allowed}`, {
    bounds: { what, value: String(value), least, most },
  });
}

export function requireWhole(value: number, least: number, most: number, what: string): void {
  if (!isWhole(value, least, most)) throw outOfBounds(value, least, most, what);
}

/** The same for an index below `size`, faster: `requireWhole` also sees sizes past 32 bits, and so works in floats. */
export function requireIndex(value: number, size: number, what: string): void {
  if (typeof value !== 'number' || value >>> 0 !== value || value >= size)
    requireWhole(value, 0, size - 1, what);
}

export function requireSlice(first: number, count: number, total: number): void {
  requireWhole(first, 0, total, `the first element of a slice of ${counted(total, 'element')}`);
  requireWhole(count, 0, total - first, `the length of a slice from element ${first} of ${total}`);
}
