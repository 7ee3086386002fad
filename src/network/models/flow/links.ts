import type { Meter } from '../../../engine/index.ts';
import { Agenda } from '../../agenda.ts';
import type { LoadLog } from '../../loads.ts';
import type { Transfer } from './connections.ts';
import { Sharing } from './sharing.ts';

/** Drains transfers through links. One that has its route to itself needs no sharing until another joins it. */
export class Links {
  private readonly bandwidth: Float64Array;
  private readonly sharing: Sharing;
  /** The transfer that has each link, and all of its route, to itself. */
  private readonly owners: (Transfer | undefined)[];
  /** Those transfers, by when they end. One that has begun to share since is passed over. */
  private readonly alone = new Agenda<Transfer>();
  private readonly log: LoadLog | undefined;
  /** For the log: the links whose load may have changed at this instant. */
  private readonly changed: Set<number> | undefined;

  constructor(bandwidth: Float64Array, work: Meter, log?: LoadLog) {
    this.bandwidth = bandwidth;
    this.sharing = new Sharing(bandwidth, work);
    this.owners = Array.from({ length: bandwidth.length });
    this.log = log;
    this.changed = log && new Set();
  }

  add(transfer: Transfer, now: number): void {
    const { owners, sharing } = this;
    const { route, bandwidth } = transfer.path;
    let isAlone = true;
    for (const link of route) {
      const owner = owners[link];
      if (owner !== undefined) this.share(owner, now);
      if (sharing.count(link) > 0) isAlone = false;
    }
    if (!isAlone) return sharing.add(transfer);
    transfer.since = now;
    for (const link of route) owners[link] = transfer;
    this.alone.add(transfer, now + transfer.bytes / bandwidth);
    this.noteChange(transfer);
  }

  /** Sets the rates that hold from now on. Call it after all of this instant's transfers are added and ended. */
  settle(now: number): void {
    const { sharing, changed, log } = this;
    sharing.settle(now, changed);
    if (!changed || changed.size === 0) return;
    for (const link of changed) {
      const owner = this.owners[link];
      if (owner) log?.change(link, now, owner.path.bandwidth / this.bandwidth[link], 1);
      else log?.change(link, now, sharing.use(link), sharing.count(link));
    }
    changed.clear();
  }

  /** No transfer ends before this. */
  nextEnd(): number {
    return Math.min(this.alone.nextTime, this.sharing.nextEnd());
  }

  sharedEndTimes(): Float64Array {
    return this.sharing.endTimes();
  }

  /** Removes the transfers that end at this instant. */
  end(now: number): Transfer[] {
    const ended: Transfer[] = [];
    for (let transfer; (transfer = this.alone.take(now));) {
      if (Number.isNaN(transfer.since)) continue;
      this.disown(transfer);
      ended.push(transfer);
    }
    this.sharing.end(now, ended);
    for (const transfer of ended) this.noteChange(transfer);
    return ended;
  }

  private share(owner: Transfer, now: number): void {
    owner.bytes -= (now - owner.since) * owner.path.bandwidth;
    this.disown(owner);
    this.sharing.add(owner);
  }

  private disown(owner: Transfer): void {
    owner.since = NaN;
    for (const link of owner.path.route) this.owners[link] = undefined;
  }

  private noteChange({ path }: Transfer): void {
    if (this.changed) for (const link of path.route) this.changed.add(link);
  }
}
