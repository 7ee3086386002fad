import { NONE } from '../../../engine/index.ts';
import type { Drains } from './drains.ts';
import { Footprint } from './footprint.ts';
import { insert, remove } from './members.ts';

/** V8 holds a field that begins as 0 as an integer, and drops its compiled code when the first fraction comes. */
const FLOAT_ZERO = -0;
const NO_DRAINS = new Int32Array(0);
const LEAST_ROOM = 8;

/**
 * A link, the drains that cross it, and its group: those of them that it holds back. Each member goes at its weight
 * times the link's level. The clock counts the bytes that a weight of 1 has moved, so a new level needs no work on
 * each member.
 */
export class SharedLink {
  readonly id: number;
  readonly bandwidth: number;
  /** How many drains cross it, and their weight. */
  count = 0;
  weight = FLOAT_ZERO;
  /** The same for its group. */
  groupCount = 0;
  groupWeight = FLOAT_ZERO;
  level = FLOAT_ZERO;
  readonly footprint = new Footprint();
  /** What the drains of other groups take from it, and a level that none of them is above. */
  load = FLOAT_ZERO;
  top = FLOAT_ZERO;
  /** It comes into doubt when its load changes to more than this. */
  alarm = FLOAT_ZERO;
  /** The latest batch in which it was filled, and how often it was. */
  batch = NONE;
  fills = 0;
  /** When its first member ends, as of `findNextEnd`. */
  nextEnd = Infinity;
  /** What the clock showed when the level was last set, and when that was. */
  private clock = FLOAT_ZERO;
  private since = FLOAT_ZERO;
  /** The member that ends first. */
  first = NONE;
  /** The drains that cross it, and how much of that list is in use. One that has ended stays until it is swept. */
  private list = NO_DRAINS;
  private listed = 0;
  private readonly drains: Drains;

  constructor(id: number, bandwidth: number, drains: Drains) {
    this.id = id;
    this.bandwidth = bandwidth;
    this.drains = drains;
  }

  /** The lowest level at which it can be full. */
  get evenShare(): number {
    return this.bandwidth / this.weight;
  }

  cross(drain: number, weight: number): void {
    if (this.listed === this.list.length) this.makeRoom();
    this.list[this.listed++] = drain;
    this.count++;
    this.weight += weight;
  }

  /** The drains that cross it are the first `count` of this list. */
  crossing(): Int32Array {
    const { list, listed, drains } = this;
    if (listed === this.count) return list;
    const { holder } = drains.columns;
    let kept = 0;
    for (let index = 0; index < listed; index++) {
      const drain = list[index];
      if (holder[drain] !== NONE) list[kept++] = drain;
      else drains.drop(drain);
    }
    this.listed = kept;
    return list;
  }

  setLevel(level: number, now: number): void {
    this.clock = this.groupCount === 0 ? 0 : this.clockAt(now);
    this.since = now;
    this.level = level;
  }

  join(drain: number, weight: number, bytes: number, now: number): void {
    const { columns } = this.drains;
    columns.holder[drain] = this.id;
    columns.mark[drain] = this.clockAt(now) + bytes / weight;
    this.first = insert(columns, this.first, drain);
    this.groupCount++;
    this.groupWeight += weight;
  }

  /** The caller gives the member another holder. */
  part(drain: number, weight: number): void {
    this.first = remove(this.drains.columns, this.first, drain);
    this.groupWeight -= weight;
    if (--this.groupCount > 0) return;
    this.groupWeight = 0;
    this.footprint.clear();
  }

  clockAt(now: number): number {
    return this.clock + this.level * (now - this.since);
  }

  /** When the clock reaches a mark, at the present level. */
  timeOf(mark: number): number {
    return this.since + (mark - this.clock) / this.level;
  }

  findNextEnd(): void {
    this.nextEnd = this.first === NONE ? Infinity : this.timeOf(this.drains.columns.mark[this.first]);
  }

  /** Leaves a third of the list free, so that sweeping costs little for each drain. */
  private makeRoom(): void {
    const list = this.crossing();
    if (1.5 * this.count >= list.length) (this.list = new Int32Array(2 * this.count + LEAST_ROOM)).set(list);
  }
}
