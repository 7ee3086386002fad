import FlatQueue from 'flatqueue';
import { NONE } from '../../../engine/index.ts';
import { SAME_INSTANT } from '../../timing.ts';
import type { Drains } from './drains.ts';
import type { Footprint } from './footprint.ts';

/** The members are swept once those that have left outnumber the others by so many. */
const SLACK = 16;

/**
 * The drains that one link holds back. Each goes at its weight times the group's level. The clock counts the bytes
 * that a weight of 1 has moved, so a new level needs no work on each drain.
 */
export class Group {
  readonly link: number;
  readonly footprint: Footprint;
  count = 0;
  weight = 0;
  level = 0;
  /** The batch in which it waits for its next end. */
  batch = NONE;
  /** What the clock showed when the level was last set, and when that was. */
  private clock = 0;
  private since = 0;
  /** By mark. One that has left stays until it comes first, or is swept. */
  private readonly members = new FlatQueue<number>();
  private readonly drains: Drains;

  constructor(link: number, drains: Drains, footprint: Footprint) {
    this.footprint = footprint;
    this.link = link;
    this.drains = drains;
  }

  setLevel(level: number, now: number): void {
    this.clock = this.count === 0 ? 0 : this.clockAt(now);
    this.since = now;
    this.level = level;
  }

  add(drain: number, bytes: number, now: number): void {
    const { holder, mark, weight } = this.drains.columns;
    holder[drain] = this.link;
    mark[drain] = this.clockAt(now) + bytes / weight[drain];
    if (this.members.length > 2 * this.count + SLACK) this.sweep();
    this.members.push(drain, mark[drain]);
    this.count++;
    this.weight += weight[drain];
    this.footprint.change(this.drains.routes[drain], weight[drain], this.link, 1);
  }

  remove(drain: number): void {
    const { weight } = this.drains.columns;
    if (--this.count > 0) {
      this.weight -= weight[drain];
      this.footprint.change(this.drains.routes[drain], weight[drain], this.link, -1);
    } else {
      this.weight = 0;
      this.members.clear();
      this.footprint.clear();
    }
  }

  bytesLeft(drain: number, now: number): number {
    const { mark, weight } = this.drains.columns;
    return (mark[drain] - this.clockAt(now)) * weight[drain];
  }

  /** When a drain ends at the present level. */
  endTime(drain: number): number {
    return this.since + (this.drains.columns.mark[drain] - this.clock) / this.level;
  }

  nextEnd(): number {
    const first = this.first();
    return first === NONE ? Infinity : this.endTime(first);
  }

  /** A drain that ends at this instant, or NONE. */
  ending(now: number): number {
    const first = this.first();
    return first !== NONE && this.endTime(first) <= now * SAME_INSTANT ? first : NONE;
  }

  private clockAt(now: number): number {
    return this.clock + this.level * (now - this.since);
  }

  private first(): number {
    const { members } = this;
    while (members.length > 0 && !this.isMember(0)) members.pop();
    return members.peek() ?? NONE;
  }

  private isMember(place: number): boolean {
    const { holder, mark } = this.drains.columns;
    const drain = this.members.ids[place];
    return holder[drain] === this.link && mark[drain] === this.members.values[place];
  }

  /** A push writes only up to the place that is being read, so the queue can be refilled from itself. */
  private sweep(): void {
    const { members } = this;
    const { length, ids, values } = members;
    members.clear();
    for (let place = 0; place < length; place++)
      if (this.isMember(place)) members.push(ids[place], values[place]);
  }
}
