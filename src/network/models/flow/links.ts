import { NONE, type Meter } from '../../../engine/index.ts';
import { Agenda } from '../../agenda.ts';
import type { Load } from '../../loads.ts';
import { SAME_INSTANT } from '../../timing.ts';
import { ALONE, type Drains } from './drains.ts';
import { Fairness } from './fairness.ts';
import type { SharedLink } from './shared-link.ts';
import type { Watch } from './watch.ts';

/** Links that were filled at one instant. One that has been filled since belongs to a later batch. */
interface Batch {
  readonly id: number;
  readonly links: SharedLink[];
  length: number;
}

/** Says when drains end. One that has its route to itself needs no sharing until another joins it. */
export class Links {
  /** Begins with the drains that `end` has counted. */
  readonly ended: number[] = [];
  private endedCount = 0;
  private readonly bandwidth: Float64Array;
  private readonly drains: Drains;
  private readonly fairness: Fairness;
  /** The drain that has each link, and all of its route, to itself. */
  private readonly owners: Int32Array;
  /** Those drains, by when they end. One that has begun to share since is passed over. */
  private readonly alone = new Agenda<number>();
  /** Begins with the drains that have come to share links at this instant. */
  private readonly added: number[] = [];
  private addedCount = 0;
  private hasChanged = false;
  /** By the earliest end among their groups. That time is too early if the link has been filled since. */
  private readonly batches = new Agenda<Batch>();
  private batchCount = 0;
  private readonly work: Meter;
  private readonly watch: Watch | undefined;

  constructor(bandwidth: Float64Array, drains: Drains, work: Meter, watch?: Watch) {
    this.bandwidth = bandwidth;
    this.drains = drains;
    this.fairness = new Fairness(bandwidth, drains, work);
    this.owners = new Int32Array(bandwidth.length).fill(NONE);
    this.work = work;
    this.watch = watch;
  }

  add(drain: number, now: number): void {
    const { owners, drains } = this;
    const { links } = this.fairness;
    const route = drains.routes[drain];
    let isAlone = true;
    for (let hop = 0; hop < route.length; hop++) {
      const link = route[hop];
      if (links[link]?.count) isAlone = false;
      else if (owners[link] !== NONE) {
        this.displace(owners[link], now);
        isAlone = false;
      }
    }
    if (!isAlone) return this.share(drain);
    drains.columns.holder[drain] = ALONE;
    drains.columns.mark[drain] = now;
    this.setOwner(route, drain);
    this.alone.add(drain, this.endAlone(drain));
  }

  /** Sets the rates that hold from now on. Call it after all of this instant's drains are added and ended. */
  settle(now: number): void {
    if (this.hasChanged) this.setRates(now);
    this.watch?.report(now, this);
  }

  load(id: number): Load {
    const owner = this.owners[id];
    if (owner !== NONE)
      return { share: this.drains.columns.bandwidth[owner] / this.bandwidth[id], transfers: 1 };
    const link = this.fairness.links[id];
    if (!link?.count) return { share: 0, transfers: 0 };
    return {
      share: link.groupCount > 0 ? 1 : Math.min(1, link.load / link.bandwidth),
      transfers: link.count,
    };
  }

  /** No drain ends before this. */
  nextEnd(): number {
    return Math.min(this.alone.nextTime, this.batches.nextTime);
  }

  /** When each drain that shares links would end at its present rate. */
  sharedEndTimes(): Float64Array {
    const { routes, columns } = this.drains;
    const times = new Float64Array(routes.length);
    let count = 0;
    for (let drain = 0; drain < routes.length; drain++)
      if (columns.holder[drain] >= 0)
        times[count++] = this.fairness.links[columns.holder[drain]].timeOf(columns.mark[drain]);
    return times.subarray(0, count);
  }

  /** Puts the drains that end at this instant in `ended`, and returns how many they are. */
  end(now: number): number {
    const { routes, columns } = this.drains;
    const latest = now * SAME_INSTANT;
    this.endedCount = 0;
    for (let drain; (drain = this.alone.take(now)) !== undefined;) {
      // It may have begun to share, and its row may even have gone to another.
      if (columns.holder[drain] !== ALONE || this.endAlone(drain) > latest) continue;
      columns.holder[drain] = NONE;
      this.setOwner(routes[drain], NONE);
      this.ended[this.endedCount++] = drain;
    }
    for (let batch; (batch = this.batches.take(now));) {
      const { id, links, length } = batch;
      for (let index = 0; index < length; index++)
        if (links[index].batch === id && links[index].nextEnd <= latest) this.endIn(links[index], latest);
      this.schedule(batch);
    }
    return this.endedCount;
  }

  private setRates(now: number): void {
    const { fairness, added, addedCount, watch } = this;
    for (let index = 0; index < addedCount; index++) fairness.begin(added[index], now);
    const id = this.batchCount++;
    const links = fairness.settle(now, id);
    for (let index = 0; index < links.length; index++) {
      const link = links[index];
      link.findNextEnd();
      watch?.noteGroup(link);
    }
    this.schedule({ id, links, length: links.length });
    this.addedCount = 0;
    this.hasChanged = false;
  }

  private endIn(link: SharedLink, latest: number): void {
    for (; link.nextEnd <= latest; link.findNextEnd()) {
      const drain = link.first;
      this.ended[this.endedCount++] = drain;
      this.fairness.end(drain, link);
      this.watch?.note(this.drains.routes[drain]);
    }
    // It is in doubt, so it belongs to the next batch.
    link.nextEnd = Infinity;
    this.hasChanged = true;
  }

  /** Leaves out the links that have no end to wait for in this batch. */
  private schedule(batch: Batch): void {
    const { id, links, length } = batch;
    let soonest = Infinity;
    let kept = 0;
    for (let index = 0; index < length; index++) {
      const link = links[index];
      if (link.batch !== id || link.nextEnd === Infinity) continue;
      if (link.nextEnd < soonest) soonest = link.nextEnd;
      links[kept++] = link;
    }
    this.work.add((batch.length = kept));
    if (kept > 0) this.batches.add(batch, soonest);
  }

  private endAlone(drain: number): number {
    const { mark, bytes, bandwidth } = this.drains.columns;
    return mark[drain] + bytes[drain] / bandwidth[drain];
  }

  private displace(owner: number, now: number): void {
    const { mark, bytes, bandwidth } = this.drains.columns;
    bytes[owner] -= (now - mark[owner]) * bandwidth[owner];
    this.setOwner(this.drains.routes[owner], NONE);
    this.share(owner);
  }

  private share(drain: number): void {
    this.fairness.add(drain);
    this.added[this.addedCount++] = drain;
    this.hasChanged = true;
  }

  private setOwner(route: readonly number[], owner: number): void {
    const { owners } = this;
    for (let hop = 0; hop < route.length; hop++) owners[route[hop]] = owner;
    this.watch?.note(route);
  }
}
