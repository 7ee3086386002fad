import type { RangeMaps } from '../data/range-map.ts';
import { meet, type Range, type Span } from '../data/span.ts';
import type { OpenRequest } from './receipt.ts';

/** So many requests are quicker to look through than to map. */
const LONGEST_LIST = 16;

/** Which of a rank's bytes belong to a nonblocking send or receive that it has not waited for. */
export class InFlight {
  /** The requests are listed while they are few and of one range each, and else they are all mapped. */
  private readonly listed: OpenRequest[] = [];
  private mapped = 0;
  /** For each byte of a buffer, the number of open sends and of open receives. */
  private readonly claims: (number | undefined)[] = [];
  private readonly maps: RangeMaps;

  constructor(maps: RangeMaps) {
    this.maps = maps;
  }

  get count(): number {
    return this.listed.length + this.mapped;
  }

  /** A write clashes with any open request; a read only with an open receive. */
  clashes(span: Span, writing: boolean): boolean {
    const { parts } = span;
    if (parts === undefined) return this.isClaimed(span, writing);
    return this.count > 0 && parts.some((part) => this.isClaimed(part, writing));
  }

  add(request: OpenRequest): void {
    const { listed } = this;
    const isScattered = request.read.parts !== undefined || request.written.parts !== undefined;
    if (this.mapped === 0 && listed.length < LONGEST_LIST && !isScattered) return void listed.push(request);
    this.map(request, 1);
    for (let other = listed.pop(); other !== undefined; other = listed.pop()) this.map(other, 1);
  }

  remove(request: OpenRequest): void {
    if (this.mapped > 0) return this.map(request, -1);
    const { listed } = this;
    let place = 0;
    while (listed[place] !== request) place++;
    listed[place] = listed[listed.length - 1];
    listed.pop();
  }

  private map({ read, written }: OpenRequest, change: number): void {
    this.mapped += change;
    if (read.bytes > 0) for (const range of read.ranges) this.claim(range, change, 0);
    if (written.bytes > 0) for (const range of written.ranges) this.claim(range, 0, change);
  }

  private claim({ buffer, start, bytes }: Range, sends: number, receives: number): void {
    const { maps } = this;
    const claims = (this.claims[buffer] ??= maps.makeMap(Infinity, 0, 0));
    const end = start + bytes;
    for (let from = start; from < end;) {
      const run = maps.find(claims, from);
      const to = Math.min(end, maps.foundEnd);
      maps.set(claims, from, to, maps.first(run) + sends, maps.second(run) + receives);
      from = to;
    }
  }

  private isClaimed(range: Range, bySends: boolean): boolean {
    if (this.mapped > 0) return this.isMapped(range, bySends);
    for (const { read, written } of this.listed)
      if (meet(range, written) || (bySends && meet(range, read))) return true;
    return false;
  }

  private isMapped({ buffer, start, bytes }: Range, bySends: boolean): boolean {
    const { maps } = this;
    const claims = this.claims[buffer];
    if (claims === undefined) return false;
    for (let from = start; from < start + bytes;) {
      const run = maps.find(claims, from);
      if (maps.second(run) > 0 || (bySends && maps.first(run) > 0)) return true;
      from = maps.foundEnd;
    }
    return false;
  }
}
