import FlatQueue from 'flatqueue';
import { NONE, type Meter } from '../../../engine/index.ts';
import type { Drains } from './drains.ts';
import { ENTRY, WEIGHT } from './footprint.ts';
import { SharedLink } from './shared-link.ts';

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
  /** By number. Each is made when a drain first shares it, so that a large, idle fabric costs little. */
  readonly links: SharedLink[];
  private readonly bandwidth: Float64Array;
  /** The level of each link, again, since this is faster to read. */
  private readonly levels: Float64Array;
  /** The links in doubt: those that have just come into it, and the others by level. */
  private readonly doubted: Int32Array;
  private doubtedCount = 0;
  private readonly doubtful = new FlatQueue<number>();
  /**
   * Tied groups can hand an error round in a circle for ever. So the rounding that is allowed for the link being
   * filled grows with how often that link has been filled at this instant.
   */
  private rounding = ROUNDING;
  /** Room to work in, for the footprints and for `fillFromDrains`. */
  private readonly places: Int32Array;
  private fast = new Int32Array(0);
  private readonly drains: Drains;
  private readonly work: Meter;

  constructor(bandwidth: Float64Array, drains: Drains, work: Meter) {
    const { length } = bandwidth;
    this.links = Array.from({ length });
    this.bandwidth = bandwidth;
    this.levels = new Float64Array(length);
    this.doubted = new Int32Array(length);
    this.places = new Int32Array(length);
    this.drains = drains;
    this.work = work;
  }

  /** Lists a drain on the links of its route. */
  add(drain: number): void {
    const { links, drains } = this;
    const route = drains.routes[drain];
    const weight = drains.columns.weight[drain];
    drains.columns.holder[drain] = route[0];
    drains.columns.uses[drain] += route.length;
    for (let hop = 0; hop < route.length; hop++)
      (links[route[hop]] ?? this.makeLink(route[hop])).cross(drain, weight);
  }

  /** Puts a new drain in the group of the link that is likeliest to hold it back. */
  begin(drain: number, now: number): void {
    const { links, drains } = this;
    const route = drains.routes[drain];
    const weight = drains.columns.weight[drain];
    let tightest = links[route[0]];
    let least = tightest.evenShare;
    for (let hop = 1; hop < route.length; hop++) {
      const link = links[route[hop]];
      if (link.evenShare * SAME_LEVEL >= least) continue;
      tightest = link;
      least = link.evenShare;
    }
    if (tightest.groupCount === 0) tightest.setLevel((this.levels[tightest.id] = least), now);
    tightest.join(drain, weight, drains.columns.bytes[drain], now);
    const { id, level } = tightest;
    tightest.footprint.change(route, weight, id, 1, this.places);
    for (let hop = 0; hop < route.length; hop++)
      if (route[hop] !== id) this.addLoad(links[route[hop]], weight * level, level);
    this.doubt(tightest);
  }

  end(drain: number, holder: SharedLink): void {
    const { links, drains } = this;
    const route = drains.routes[drain];
    const weight = drains.columns.weight[drain];
    drains.columns.holder[drain] = NONE;
    this.part(holder, drain, route, weight);
    for (let hop = 0; hop < route.length; hop++) {
      const link = links[route[hop]];
      link.weight = --link.count === 0 ? 0 : link.weight - weight;
      if (link !== holder) this.addLoad(link, -weight * holder.level, 0);
    }
    this.doubt(holder);
  }

  /** Fills links until the rates are fair. Returns those whose level or group may have changed, as a new `batch`. */
  settle(now: number, batch: number): SharedLink[] {
    const { links, doubted, doubtful } = this;
    const filled: SharedLink[] = [];
    for (;;) {
      for (let index = 0; index < this.doubtedCount; index++) {
        const link = links[doubted[index]];
        doubtful.push(link.id, link.groupCount > 0 ? link.level : link.top);
      }
      this.doubtedCount = 0;
      if (doubtful.length === 0) return filled;
      const link = links[doubtful.pop() as number];
      if (link.batch !== batch) {
        link.batch = batch;
        link.fills = 0;
        filled.push(link);
      }
      link.fills++;
      this.rounding = ROUNDING * link.fills * link.fills;
      this.work.add(1);
      this.fill(link, now);
      link.alarm = link.groupCount > 0 ? ON_ANY_CHANGE : link.bandwidth * SAME_LEVEL;
    }
  }

  private makeLink(id: number): SharedLink {
    const link = (this.links[id] = new SharedLink(id, this.bandwidth[id], this.drains));
    link.alarm = link.bandwidth * SAME_LEVEL;
    return link;
  }

  /** The highest value that still ties with one, for the link being filled. */
  private tying(value: number): number {
    return value * (1 + TIE * this.rounding);
  }

  private part(link: SharedLink, drain: number, route: readonly number[], weight: number): void {
    if (link.groupCount > 1) link.footprint.change(route, weight, link.id, -1, this.places);
    link.part(drain, weight);
  }

  private addLoad(link: SharedLink, rate: number, level: number): void {
    if (level > link.top) link.top = level;
    if ((link.load += rate) > link.alarm) this.doubt(link);
  }

  private doubt(link: SharedLink): void {
    if (link.alarm === IN_DOUBT) return;
    link.alarm = IN_DOUBT;
    this.doubted[this.doubtedCount++] = link.id;
  }

  private fill(link: SharedLink, now: number): void {
    let level = 0;
    if (link.groupCount === 0) {
      if (link.load <= this.tying(link.bandwidth)) return;
    } else {
      if (link.groupCount === link.count) link.load = link.top = 0;
      level = (link.bandwidth - link.load) / link.groupWeight;
      if (link.top <= this.tying(level)) return this.setLevel(link, level, now);
    }
    this.fillFromDrains(link, level, now);
  }

  /** Fills a link that some drains may cross too fast. Its level will be `least` or more. */
  private fillFromDrains(link: SharedLink, least: number, now: number): void {
    const { id } = link;
    const { levels } = this;
    const { holder, weight: weights } = this.drains.columns;
    const crossing = link.crossing();
    let { count } = link;
    this.work.add(count);
    if (this.fast.length < count) this.fast = new Int32Array(2 * count);
    const { fast } = this;
    let level = Math.max(least, link.evenShare);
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
        if (other === id) ownWeight += weights[drain];
        else if (levels[other] > bound) {
          fast[kept++] = drain;
          fastWeight += weights[drain];
        } else {
          load += weights[drain] * levels[other];
          if (levels[other] > top) top = levels[other];
        }
      }
      level = (link.bandwidth - load) / (ownWeight + fastWeight);
      const isFinal = kept === 0 || (kept === count && candidates === fast);
      count = kept;
      if (isFinal) break;
    }
    link.groupWeight = ownWeight;
    if (link.groupCount + count > 0) this.setLevel(link, level, now);
    for (let index = 0; index < count; index++) this.move(fast[index], link, now);
    link.load = load;
    link.top = top;
  }

  private move(drain: number, to: SharedLink, now: number): void {
    const { links, drains } = this;
    const from = links[drains.columns.holder[drain]];
    const weight = drains.columns.weight[drain];
    const route = drains.routes[drain];
    const bytes = (drains.columns.mark[drain] - from.clockAt(now)) * weight;
    this.part(from, drain, route, weight);
    to.join(drain, weight, bytes, now);
    to.footprint.change(route, weight, to.id, 1, this.places);
    const change = weight * (to.level - from.level);
    this.work.add(route.length);
    // The link that held it back did not count it in its load, and now comes into doubt too.
    for (let hop = 0; hop < route.length; hop++)
      this.addLoad(links[route[hop]], route[hop] === from.id ? weight * to.level : change, to.level);
  }

  private setLevel(link: SharedLink, level: number, now: number): void {
    const { footprint } = link;
    const change = level - link.level;
    if (link.groupCount > 0 && Math.abs(change) <= level * this.rounding) return;
    footprint.merge(this.places);
    link.setLevel((this.levels[link.id] = level), now);
    const { cells, length } = footprint;
    const { links } = this;
    for (let entry = 0; entry < length; entry += ENTRY)
      this.addLoad(links[cells[entry] | 0], cells[entry + WEIGHT] * change, level);
    this.work.add(length / ENTRY);
  }
}
