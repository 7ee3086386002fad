import { NONE, type Meter } from '../../../engine/index.ts';
import { Agenda } from '../../agenda.ts';
import type { Transfer } from './connections.ts';
import { Drains } from './drains.ts';
import { Fairness } from './fairness.ts';
import type { Group } from './group.ts';

/** Groups that changed at one instant. One that has changed since belongs to a later batch. */
interface Batch {
  readonly id: number;
  readonly groups: Group[];
}

/** The transfers that drain through links with others, and when they end. */
export class Sharing {
  private readonly drains: Drains;
  private readonly fairness: Fairness;
  private readonly transfers: (Transfer | undefined)[] = [];
  private added: number[] = [];
  private hasChanged = false;
  private batch: Batch = { id: 0, groups: [] };
  /** By the earliest end among their groups. That time is too early if the group has changed since. */
  private readonly batches = new Agenda<Batch>();
  private readonly work: Meter;

  constructor(bandwidth: Float64Array, work: Meter) {
    this.drains = new Drains(bandwidth.length);
    this.fairness = new Fairness(bandwidth, this.drains, work);
    this.work = work;
  }

  /** How many of the transfers cross a link. */
  count(link: number): number {
    return this.drains.count[link];
  }

  use(link: number): number {
    return this.fairness.use(link);
  }

  add(transfer: Transfer): void {
    const drain = this.drains.add(transfer.path.route, transfer.path.weight);
    this.transfers[drain] = transfer;
    this.added.push(drain);
    this.hasChanged = true;
  }

  /** Sets the rates that hold from now on, and adds to `changed` the links whose load that may change. */
  settle(now: number, changed?: Set<number>): void {
    if (!this.hasChanged) return;
    const { fairness, batch } = this;
    for (const drain of this.added) fairness.begin(drain, this.transfers[drain]?.bytes ?? 0, now);
    fairness.settle(now, this.note);
    if (changed)
      for (const { link, footprint } of batch.groups) {
        changed.add(link);
        for (let entry = 0; entry < footprint.length; entry++) changed.add(footprint.link(entry));
      }
    this.schedule(batch);
    this.batch = { id: batch.id + 1, groups: [] };
    this.added = [];
    this.hasChanged = false;
  }

  /** No transfer ends before this. */
  nextEnd(): number {
    return this.batches.nextTime;
  }

  /** When each transfer would end at its present rate. */
  endTimes(): Float64Array {
    const { holder } = this.drains.columns;
    const times: number[] = [];
    this.transfers.forEach((transfer, drain) => {
      if (transfer) times.push(this.fairness.group(holder[drain]).endTime(drain));
    });
    return Float64Array.from(times);
  }

  /** Moves the transfers that end at this instant to `ended`. */
  end(now: number, ended: Transfer[]): void {
    for (let batch; (batch = this.batches.take(now));) {
      const { id, groups } = batch;
      let kept = 0;
      for (const group of groups)
        if (group.batch === id && !this.endIn(group, now, ended)) groups[kept++] = group;
      groups.length = kept;
      this.schedule(batch);
    }
  }

  private endIn(group: Group, now: number, ended: Transfer[]): boolean {
    const { length } = ended;
    for (let drain = group.ending(now); drain !== NONE; drain = group.ending(now)) {
      ended.push(this.transfers[drain] as Transfer);
      this.transfers[drain] = undefined;
      this.fairness.leave(drain, group);
      this.drains.remove(drain);
      this.hasChanged = true;
    }
    return ended.length > length;
  }

  private readonly note = (group: Group): void => {
    const { id, groups } = this.batch;
    if (group.batch !== id) groups.push(group);
    group.batch = id;
  };

  private schedule(batch: Batch): void {
    let soonest = Infinity;
    for (const group of batch.groups) soonest = Math.min(soonest, group.nextEnd());
    this.work.add(batch.groups.length);
    if (soonest < Infinity) this.batches.add(batch, soonest);
  }
}
