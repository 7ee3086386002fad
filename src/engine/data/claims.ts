import type { RangeMaps } from './range-map.ts';
import type { Range, Span } from './span.ts';

/** So many spans are quicker to look through than to map. */
const LONGEST_LIST = 16;
/** A listed span is its buffer, its start and its end. */
const FIELDS = 3;

/** Spans of one rank's memory, which may overlap and repeat. */
export class Claims {
  /** The spans are listed while they are few and of one range each, and else they are all mapped. */
  private readonly listed: number[] = [];
  private length = 0;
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
    const { listed, length } = this;
    if (this.mapped > 0 || length === LONGEST_LIST * FIELDS || span.parts !== undefined) {
      this.mapList();
      return this.map(span, 1);
    }
    listed[length] = span.buffer;
    listed[length + 1] = span.start;
    listed[length + 2] = span.start + span.bytes;
    this.length += FIELDS;
  }

  remove(span: Span): void {
    if (this.mapped > 0) return this.map(span, -1);
    const { listed } = this;
    const { buffer, start, bytes } = span;
    const last = (this.length -= FIELDS);
    let at = 0;
    while (
      at < last &&
      (listed[at + 1] !== start || listed[at] !== buffer || listed[at + 2] !== start + bytes)
    )
      at += FIELDS;
    for (let field = 0; field < FIELDS; field++) listed[at + field] = listed[last + field];
  }

  private mapList(): void {
    const { listed } = this;
    for (; this.length > 0; this.mapped++) {
      const at = (this.length -= FIELDS);
      this.count({ buffer: listed[at], start: listed[at + 1], bytes: listed[at + 2] - listed[at + 1] }, 1);
    }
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

  private holdsAny({ buffer, start, bytes }: Range): boolean {
    const { listed, length, maps } = this;
    const end = start + bytes;
    for (let at = 0; at < length; at += FIELDS)
      if (listed[at] === buffer && Math.max(listed[at + 1], start) < Math.min(listed[at + 2], end))
        return true;
    const map = this.mapped === 0 ? undefined : this.counts[buffer];
    if (map === undefined) return false;
    for (let from = start; from < end; from = maps.foundEnd)
      if (maps.first(maps.find(map, from)) > 0) return true;
    return false;
  }
}
