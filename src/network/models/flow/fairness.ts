import FlatQueue from 'flatqueue';
import type { Meter } from '../../../engine/index.ts';
import type { Drains } from './drains.ts';
import { Footprint } from './footprint.ts';
import { Group } from './group.ts';

/*
 * Weighted max-min fairness. Every drain is in the group of one link on its route. The rates are fair when no link
 * is overloaded, each link with a group is full, and no drain crosses such a link at a higher level than the group's.
 *
 * A change puts some links in doubt. Filling one makes all that true of it again, given the levels of the other
 * groups: its own group gets what they leave, and takes in those of their drains that are then too fast. That may
 * put further links in doubt. Any order ends with the fair rates; going by rising level fills most links only once.
 */

/** A level that changes by a smaller part than this is left as it is. */
const ROUNDING = 1e-14;
/** Levels within so many times that count as equal, so that rounding does not pass drains between groups. */
const TIE = 10;
const SAME_LEVEL = 1 + TIE * ROUNDING;

const IN_DOUBT = Infinity;
const ON_ANY_CHANGE = -Infinity;

export class Fairness {
  private readonly bandwidth: Float64Array;
  private readonly groups: (Group | undefined)[];
  /** The level of each link's group, again, since this is faster to read. */
  private readonly level: Float64Array;
  /** For each link: what the drains of other groups take from it, and a level that none of them is above. */
  private readonly load: Float64Array;
  private readonly top: Float64Array;
  /** A link comes into doubt when its load changes to more than this. */
  private readonly alarm: Float64Array;
  private readonly doubtful = new FlatQueue<number>();
  /**
   * Tied groups can hand an error round in a circle for ever. So the rounding that is allowed for the link being
   * filled grows with how often that link has been filled at this instant.
   */
  private rounding = ROUNDING;
  private readonly fills: Int32Array;
  /** Room to work in, for the footprints and for `fillFromDrains`. */
  private readonly places: Int32Array;
  private fast = new Int32Array(0);
  private readonly drains: Drains;
  private readonly work: Meter;

  constructor(bandwidth: Float64Array, drains: Drains, work: Meter) {
    const { length } = bandwidth;
    this.bandwidth = bandwidth;
    this.groups = Array.from({ length });
    this.level = new Float64Array(length);
    this.load = new Float64Array(length);
    this.top = new Float64Array(length);
    this.alarm = bandwidth.map((full) => full * SAME_LEVEL);
    this.fills = new Int32Array(length);
    this.places = new Int32Array(length);
    this.drains = drains;
    this.work = work;
  }

  /** Puts a new drain in the group of the link that is likeliest to hold it back. */
  begin(drain: number, bytes: number, now: number): void {
    const route = this.drains.routes[drain];
    let tightest = route[0];
    let least = Infinity;
    for (let hop = 0; hop < route.length; hop++) {
      const share = this.evenShare(route[hop]);
      if (share * SAME_LEVEL >= least) continue;
      tightest = route[hop];
      least = share;
    }
    const group = this.group(tightest);
    if (group.count === 0) this.setLevel(group, least, now);
    group.add(drain, bytes, now);
    this.spread(drain, group, 1);
  }

  leave(drain: number, group: Group): void {
    group.remove(drain);
    this.spread(drain, group, -1);
  }

  /** Fills links until the rates are fair. `onChange` hears of each group whose level or drains may have changed. */
  settle(now: number, onChange: (group: Group) => void): void {
    const { doubtful, fills } = this;
    const filled: number[] = [];
    for (let link = doubtful.pop(); link !== undefined; link = doubtful.pop()) {
      if (++fills[link] === 1) filled.push(link);
      this.rounding = ROUNDING * fills[link] * fills[link];
      this.work.add(1);
      this.fill(link, now);
      const group = this.groups[link];
      this.alarm[link] = group?.count ? ON_ANY_CHANGE : this.bandwidth[link] * SAME_LEVEL;
      if (group?.count) onChange(group);
    }
    for (const link of filled) fills[link] = 0;
  }

  /** The part of a link's bandwidth that is in use. */
  use(link: number): number {
    if (this.groups[link]?.count) return 1;
    return this.drains.count[link] === 0 ? 0 : Math.min(1, this.load[link] / this.bandwidth[link]);
  }

  group(link: number): Group {
    return (this.groups[link] ??= new Group(link, this.drains, new Footprint(this.places)));
  }

  /** The highest value that still ties with one, for the link being filled. */
  private tying(value: number): number {
    return value * (1 + TIE * this.rounding);
  }

  /** The lowest level at which a link can be full. */
  private evenShare(link: number): number {
    return this.bandwidth[link] / this.drains.weight[link];
  }

  /** Changes the loads on the route of a drain that has joined its group, with `sign` 1, or left it, with -1. */
  private spread(drain: number, { link, level }: Group, sign: number): void {
    const route = this.drains.routes[drain];
    const rate = sign * this.drains.columns.weight[drain] * level;
    for (let hop = 0; hop < route.length; hop++)
      if (route[hop] !== link) this.addLoad(route[hop], rate, sign * level);
    this.doubt(link);
  }

  private addLoad(link: number, rate: number, level: number): void {
    if (level > this.top[link]) this.top[link] = level;
    if ((this.load[link] += rate) > this.alarm[link]) this.doubt(link);
  }

  private doubt(link: number): void {
    if (this.alarm[link] === IN_DOUBT) return;
    this.alarm[link] = IN_DOUBT;
    this.doubtful.push(link, this.groups[link]?.count ? this.level[link] : this.top[link]);
  }

  private fill(link: number, now: number): void {
    const { load, top, bandwidth } = this;
    const group = this.groups[link];
    if (!group?.count) {
      if (load[link] > this.tying(bandwidth[link])) this.fillFromDrains(this.group(link), 0, now);
      return;
    }
    if (group.count === this.drains.count[link]) load[link] = top[link] = 0;
    const level = (bandwidth[link] - load[link]) / group.weight;
    if (top[link] > this.tying(level)) this.fillFromDrains(group, level, now);
    else this.setLevel(group, level, now);
  }

  /** Fills a link that some drains may cross too fast. Its level will be `least` or more. */
  private fillFromDrains(group: Group, least: number, now: number): void {
    const { link } = group;
    const { drains, level: levels } = this;
    const { holder, weight: weights } = drains.columns;
    const crossing = drains.crossing(link);
    let count = drains.count[link];
    this.work.add(count);
    if (this.fast.length < count) this.fast = new Int32Array(2 * count);
    const { fast } = this;
    let level = Math.max(least, this.evenShare(link));
    let load = 0;
    let top = 0;
    let ownWeight = 0;
    // Each round leaves out the drains that are slower than the level, which then rises for the rest.
    for (let candidates = crossing; ; candidates = fast) {
      const bound = this.tying(level);
      let kept = 0;
      let fastWeight = 0;
      for (let index = 0; index < count; index++) {
        const drain = candidates[index];
        const other = holder[drain];
        if (other === link) ownWeight += weights[drain];
        else if (levels[other] > bound) {
          fast[kept++] = drain;
          fastWeight += weights[drain];
        } else {
          load += weights[drain] * levels[other];
          if (levels[other] > top) top = levels[other];
        }
      }
      level = (this.bandwidth[link] - load) / (ownWeight + fastWeight);
      const isFinal = kept === 0 || (kept === count && candidates === fast);
      count = kept;
      if (isFinal) break;
    }
    group.weight = ownWeight;
    if (group.count + count > 0) this.setLevel(group, level, now);
    for (let index = 0; index < count; index++) this.move(fast[index], group, now);
    this.load[link] = load;
    this.top[link] = top;
  }

  private move(drain: number, to: Group, now: number): void {
    const from = this.group(this.drains.columns.holder[drain]);
    const bytes = from.bytesLeft(drain, now);
    from.remove(drain);
    to.add(drain, bytes, now);
    const weight = this.drains.columns.weight[drain];
    const change = weight * (to.level - from.level);
    const route = this.drains.routes[drain];
    this.work.add(route.length);
    // The link that held it back did not count it in its load, and now comes into doubt too.
    for (let hop = 0; hop < route.length; hop++)
      this.addLoad(route[hop], route[hop] === from.link ? weight * to.level : change, to.level);
  }

  private setLevel(group: Group, level: number, now: number): void {
    const { footprint } = group;
    const change = level - group.level;
    if (group.count > 0 && Math.abs(change) <= level * this.rounding) return;
    footprint.merge();
    group.setLevel((this.level[group.link] = level), now);
    const { weights, length } = footprint;
    for (let entry = 0; entry < length; entry++)
      this.addLoad(footprint.link(entry), weights[entry] * change, level);
    this.work.add(length);
  }
}
