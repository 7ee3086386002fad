import type { RangeMaps } from './range-map.ts';
import { meet, type Range, type Span } from './span.ts';

/** So many spans are quicker to look through than to map. */
const LONGEST_LIST = 16;

/** Spans of one rank's memory, which may overlap and repeat. */
export class Claims {
  /** The spans are listed while they are few and of one range each, and else they are all mapped. */
  private readonly listed: Span[] = [];
  private mapped = 0;
  /** By buffer: how many spans hold each byte. */
  private readonly counts: (number | undefined)[] = [];
  private readonly maps: RangeMaps;

  constructor(maps: RangeMaps) {
    this.maps = maps;
  }

  /** Whether a span shares a byte with any of them. */
  meets(span: Span): boolean {
    return span.parts === undefined ? this.holdsAny(span) : span.parts.some((part) => this.holdsAny(part));
  }

  add(span: Span): void {
    const { listed } = this;
    if (this.mapped === 0 && listed.length < LONGEST_LIST && span.parts === undefined)
      return void listed.push(span);
    this.map(span, 1);
    for (let other = listed.pop(); other !== undefined; other = listed.pop()) this.map(other, 1);
  }

  remove(span: Span): void {
    if (this.mapped > 0) return this.map(span, -1);
    const { listed } = this;
    listed[listed.indexOf(span)] = listed[listed.length - 1];
    listed.pop();
  }

  private map(span: Span, change: number): void {
    this.mapped += change;
    if (span.parts === undefined) this.count(span, change);
    else for (const part of span.parts) this.count(part, change);
  }

  private count({ buffer, start, bytes }: Range, change: number): void {
    const { maps } = this;
    const map = (this.counts[buffer] ??= maps.makeMap(Infinity, 0, 0));
    const end = start + bytes;
    for (let from = start; from < end;) {
      const run = maps.find(map, from);
      const to = Math.min(end, maps.foundEnd);
      maps.set(map, from, to, maps.first(run) + change, 0);
      from = to;
    }
  }

  private holdsAny(range: Range): boolean {
    if (this.mapped === 0) return this.listed.some((span) => meet(range, span));
    const { maps } = this;
    const map = this.counts[range.buffer];
    if (map === undefined) return false;
    for (let from = range.start; from < range.start + range.bytes; from = maps.foundEnd)
      if (maps.first(maps.find(map, from)) > 0) return true;
    return false;
  }
}
