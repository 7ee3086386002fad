import type { RangeMaps } from './range-map.ts';
import type { Range, Span } from './span.ts';

/** What a claim does to its bytes. A write clashes with any other claim, and a read only with a write. */
export const READS = 0;
export const WRITES = 1;
export type Access = typeof READS | typeof WRITES;

/** So many spans are quicker to look through than to map. */
const LONGEST_LIST = 24;
/** A listed span is its start, its end, and its buffer doubled plus its access. */
const FIELDS = 3;

/** The spans of one rank's memory that nonblocking operations own. They may overlap and repeat. */
export class Claims {
  /** The spans are listed while they are few and of one range each, and else they are all mapped. */
  private readonly listed: number[] = [];
  private length = 0;
  private mapped = 0;
  /** By buffer: how many spans write each byte, and how many read it. */
  private readonly counts: (number | undefined)[] = [];
  private readonly maps: RangeMaps;

  constructor(maps: RangeMaps) {
    this.maps = maps;
  }

  clashes(span: Span, access: Access): boolean {
    if (span.parts === undefined) return span.bytes > 0 && this.rangeClashes(span, access);
    return span.parts.some((part) => this.rangeClashes(part, access));
  }

  add(span: Span, access: Access): void {
    const { listed, length } = this;
    if (span.bytes === 0) return;
    if (this.mapped > 0 || length === LONGEST_LIST * FIELDS || span.parts !== undefined) {
      this.mapList();
      return this.map(span, access, 1);
    }
    listed[length] = span.start;
    listed[length + 1] = span.start + span.bytes;
    listed[length + 2] = 2 * span.buffer + access;
    this.length += FIELDS;
  }

  remove(span: Span, access: Access): void {
    if (span.bytes === 0) return;
    if (this.mapped > 0) return this.map(span, access, -1);
    const { listed } = this;
    const { start, bytes } = span;
    const use = 2 * span.buffer + access;
    const last = (this.length -= FIELDS);
    let at = 0;
    while (at < last && (listed[at] !== start || listed[at + 1] !== start + bytes || listed[at + 2] !== use))
      at += FIELDS;
    for (let field = 0; field < FIELDS; field++) listed[at + field] = listed[last + field];
  }

  clear(): void {
    this.length = 0;
    if (this.mapped === 0) return;
    for (const map of this.counts) if (map !== undefined) this.maps.freeMap(map);
    this.mapped = this.counts.length = 0;
  }

  private mapList(): void {
    const { listed } = this;
    for (; this.length > 0; this.mapped++) {
      const at = (this.length -= FIELDS);
      const use = listed[at + 2];
      this.count({ buffer: use >> 1, start: listed[at], bytes: listed[at + 1] - listed[at] }, use & 1, 1);
    }
  }

  private map(span: Span, access: Access, change: number): void {
    this.mapped += change;
    if (span.parts === undefined) this.count(span, access, change);
    else for (const part of span.parts) this.count(part, access, change);
  }

  private count({ buffer, start, bytes }: Range, access: number, change: number): void {
    const { maps } = this;
    const map = (this.counts[buffer] ??= maps.makeMap(Infinity, 0, 0));
    const writes = access === WRITES ? change : 0;
    const end = start + bytes;
    for (let from = start; from < end;) {
      const run = maps.find(map, from);
      const to = Math.min(end, maps.foundEnd);
      maps.set(map, from, to, maps.first(run) + writes, maps.second(run) + change - writes);
      from = to;
    }
  }

  private rangeClashes({ buffer, start, bytes }: Range, access: Access): boolean {
    const { listed, length, maps } = this;
    const end = start + bytes;
    for (let at = 0; at < length; at += FIELDS)
      if (listed[at] < end && start < listed[at + 1] && (listed[at + 2] | access) === 2 * buffer + WRITES)
        return true;
    const map = this.mapped === 0 ? undefined : this.counts[buffer];
    if (map === undefined) return false;
    for (let from = start; from < end; from = maps.foundEnd) {
      const run = maps.find(map, from);
      if (maps.first(run) > 0 || (access === WRITES && maps.second(run) > 0)) return true;
    }
    return false;
  }
}
