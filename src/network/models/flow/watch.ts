import { NONE } from '../../../engine/index.ts';
import type { Load, LoadLog } from '../../loads.ts';
import { ENTRY } from './footprint.ts';
import type { SharedLink } from './shared-link.ts';

/** Tells the log, once an instant, of the links whose load may have changed. */
export class Watch {
  private readonly changed = new Set<number>();
  private readonly log: LoadLog;
  private readonly bandwidth: Float64Array;
  private readonly twins: Int32Array;

  /** `twins` is what `joinTwins` returns. */
  constructor(log: LoadLog, bandwidth: Float64Array, twins: Int32Array) {
    this.log = log;
    this.bandwidth = bandwidth;
    this.twins = twins;
  }

  note(route: readonly number[]): void {
    for (const link of route) this.changed.add(link);
  }

  noteGroup({ id, footprint }: SharedLink): void {
    this.changed.add(id);
    for (let entry = 0; entry < footprint.length; entry += ENTRY)
      this.changed.add(footprint.cells[entry] | 0);
  }

  report(now: number, links: { load(link: number): Load }): void {
    const { changed, log, bandwidth, twins } = this;
    if (changed.size === 0) return;
    for (const link of changed) {
      const { share, transfers } = links.load(link);
      for (let twin = link; twin !== NONE; twin = twins[twin])
        log.change(twin, now, share * (bandwidth[link] / bandwidth[twin]), transfers);
    }
    changed.clear();
  }
}
