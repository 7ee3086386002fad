import type { Datatype } from './datatype.ts';

/* A type signature is the sequence of basic types in a message, whatever their places in memory. */

const MOST_PARTS_NAMED = 6;

/** The shortest sequence that a type repeats. */
export interface Unit {
  name: string;
  /** In a message. */
  bytes: number;
  /** Its name leaves out some parts, and so may be another's too. */
  isAbridged?: boolean;
}

type Part = [name: string, count: number, bytesEach: number];

function listParts({ runs }: Datatype): Part[] {
  const parts: Part[] = [];
  for (const { basic, count } of runs) {
    const last = parts.at(-1);
    if (last?.[0] === basic.name) last[1] += count;
    else parts.push([basic.name, count, basic.sentBytes]);
  }
  return parts;
}

function findUnit(type: Datatype): Unit {
  const parts = listParts(type);
  if (parts.length <= 1) return { name: parts.at(0)?.[0] ?? 'nothing', bytes: parts.at(0)?.[2] ?? 1 };
  // Where an item ends as it begins, repeating it joins the two runs.
  const tail = parts[0][0] === parts[parts.length - 1][0] ? parts.pop() : undefined;
  const cycle = parts.map(([name, count], index) => `${count + (index === 0 && tail ? tail[1] : 0)} ${name}`);
  const repeats = (length: number): boolean =>
    cycle.length % length === 0 && cycle.every((part, index) => part === cycle[index % length]);
  const period = cycle.findIndex((_, index) => repeats(index + 1)) + 1;
  const unit = [...parts.slice(0, period), ...(tail ? [tail] : [])];
  const names = unit.map(([name, count]) => (count === 1 ? name : `${count} ${name}`));
  const isAbridged = names.length > MOST_PARTS_NAMED;
  const shown = isAbridged ? [...names.slice(0, MOST_PARTS_NAMED), '…'] : names;
  return { name: `{${shown.join(', ')}}`, bytes: (type.sentBytes * period) / cycle.length, isAbridged };
}

const units = new WeakMap<Datatype, Unit>();

export function signatureUnit(type: Datatype): Unit {
  let unit = units.get(type);
  if (!unit) units.set(type, (unit = findUnit(type)));
  return unit;
}

/** "4 MPI_INT" */
export function describeSignature(type: Datatype, bytes: number): string {
  const unit = signatureUnit(type);
  return `${Math.ceil(bytes / unit.bytes)} ${unit.name}`;
}

/** Whether a receive of one type may take so many bytes of another. */
export function signaturesMatch(sent: Datatype, received: Datatype, bytes: number): boolean {
  if (sent === received || bytes === 0) return true;
  const names = [sent, received].map((type) => signatureUnit(type).name);
  if ((names[0] === names[1] && !signatureUnit(sent).isAbridged) || names.includes('MPI_PACKED')) return true;
  // A short message may still fit the start of the other type.
  const [ours, theirs] = [sent, received].map(listParts);
  if (theirs.length === 0) return false;
  let [a, b, usedOfA, usedOfB] = [0, 0, 0, 0];
  for (let left = bytes; left > 0;) {
    const [[name, count, each], [otherName, otherCount]] = [ours[a], theirs[b]];
    if (name !== otherName) return false;
    const common = Math.min(count - usedOfA, otherCount - usedOfB);
    left -= common * each;
    if ((usedOfA += common) === count) [a, usedOfA] = [(a + 1) % ours.length, 0];
    if ((usedOfB += common) === otherCount) [b, usedOfB] = [(b + 1) % theirs.length, 0];
  }
  return true;
}
