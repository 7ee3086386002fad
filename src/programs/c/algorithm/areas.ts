import { NOTHING, Span, type Scratch } from '../../../engine/index.ts';
import { viewAs } from './formats.ts';

/** A stretch of a rank's C memory that stands for one of its buffers in the engine. */
export interface Area {
  start: number;
  /** Its bytes as the engine last saw them. */
  seen: Uint8Array;
  /** Made when the area first holds data or a call names it. */
  span: Span | undefined;
}

type Stretch = [from: number, to: number];
export type Part = [area: Area, at: number, bytes: number];

export const UNNAMED = 'array';

/**
 * The stretches of whole elements in which two arrays differ. A single equal element does not end one, since it may be
 * equal by chance.
 */
export function changedStretches(now: Uint8Array, seen: Uint8Array, each: number): Stretch[] {
  const stretches: Stretch[] = [];
  const add = (start: number, end: number): void => {
    const from = start - (start % each);
    const to = Math.min(now.length, Math.ceil(end / each) * each);
    const last = stretches.at(-1);
    if (last && from <= last[1] + each) last[1] = to;
    else stretches.push([from, to]);
  };
  const [a, b] = [viewAs(Int32Array, now), viewAs(Int32Array, seen)];
  for (let word = 0; word < a.length; word++) {
    if (a[word] === b[word]) continue;
    const first = word;
    while (word < a.length && a[word] !== b[word]) word++;
    add(4 * first, 4 * word);
  }
  for (let at = 4 * a.length; at < now.length; at++) if (now[at] !== seen[at]) add(at, now.length);
  return stretches;
}

/** The areas of one rank. No two overlap. */
export class Areas {
  private readonly all: Area[] = [];
  private readonly scratch: Scratch;
  private readonly elementBytes: number;

  constructor(scratch: Scratch, elementBytes: number) {
    this.scratch = scratch;
    this.elementBytes = elementBytes;
  }

  /** The parts of areas that make up a range of addresses. What none holds yet becomes a new area. */
  cover(start: number, end: number): Part[] {
    const parts: Part[] = [];
    for (let from = start; from < end;) {
      const index = this.all.findIndex((area) => from < area.start + area.seen.length);
      let area = this.all[index] as Area | undefined;
      if (!area || from < area.start) {
        area = {
          start: from,
          seen: new Uint8Array(Math.min(end, area?.start ?? end) - from),
          span: undefined,
        };
        this.all.splice(index < 0 ? this.all.length : index, 0, area);
      }
      const to = Math.min(end, area.start + area.seen.length);
      parts.push([area, from - area.start, to - from]);
      from = to;
    }
    return parts;
  }

  /** The engine's span for some parts. `name` is for an area that has no buffer yet. */
  span(parts: readonly Part[], name: string): Span {
    const [first = NOTHING, ...rest] = parts.map(([area, at, bytes]) =>
      (area.span ??= this.newBuffer(name, area.seen.length)).byteSlice(at, bytes),
    );
    return rest.length > 0 ? first.concat(...rest).divided(undefined) : first;
  }

  newBuffer(name: string, bytes: number): Span {
    return this.scratch(name, new Span(0, 0, bytes, this.elementBytes));
  }
}
