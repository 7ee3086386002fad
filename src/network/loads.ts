import { firstIndex, NONE, Table } from '../engine/index.ts';

/** Past this many changes the history is dropped, and only the totals are kept. */
const MOST_CHANGES = 4_000_000;

/** What each link of the fabric carried, by the link's index. Plain arrays, so that it can cross threads. */
export interface LinkLoads {
  /** Without envelopes. */
  bytes: Float64Array;
  /** The most transfers that drained through it at one time. */
  mostTransfers: Int32Array;
  /** Link i's changes are rows `first[i]` up to `first[i + 1]`, in order of time. Read it with `loadAt`. */
  history?: { first: Int32Array; seconds: Float64Array; share: Float32Array; transfers: Int32Array };
}

export interface Load {
  /** The part of the link's bandwidth in use, from 0 to 1. */
  share: number;
  transfers: number;
}

/** A link's load at a moment; undefined if the run was too long to keep a history. */
export function loadAt({ history }: LinkLoads, link: number, seconds: number): Load | undefined {
  if (!history) return undefined;
  const first = history.first[link];
  const past = firstIndex(history.first[link + 1] - first, (row) => history.seconds[first + row] > seconds);
  if (past === 0) return { share: 0, transfers: 0 };
  return { share: history.share[first + past - 1], transfers: history.transfers[first + past - 1] };
}

/** Collects the loads while the flow model runs. Links past the fabric's, which stand for nodes' memories, are left out. */
export class LoadLog {
  private readonly bytes: Float64Array;
  private readonly mostTransfers: Int32Array;
  private readonly lastRow: Int32Array;
  private readonly changes = new Table({
    link: Int32Array,
    seconds: Float64Array,
    share: Float64Array,
    transfers: Int32Array,
  });

  constructor(links: number) {
    this.bytes = new Float64Array(links);
    this.mostTransfers = new Int32Array(links);
    this.lastRow = new Int32Array(links).fill(NONE);
  }

  carry(route: readonly number[], bytes: number): void {
    for (const link of route) if (link < this.bytes.length) this.bytes[link] += bytes;
  }

  change(link: number, seconds: number, exactShare: number, transfers: number): void {
    if (link >= this.bytes.length) return;
    this.mostTransfers[link] = Math.max(this.mostTransfers[link], transfers);
    if (this.changes.length > MOST_CHANGES) return;
    const { columns } = this.changes;
    const share = Math.fround(exactShare);
    const last = this.lastRow[link];
    if (last !== NONE && columns.share[last] === share && columns.transfers[last] === transfers) return;
    const row = (this.lastRow[link] = this.changes.add());
    columns.link[row] = link;
    columns.seconds[row] = seconds;
    columns.share[row] = share;
    columns.transfers[row] = transfers;
  }

  finish(): LinkLoads {
    const { bytes, mostTransfers } = this;
    const { length, columns } = this.changes;
    if (length > MOST_CHANGES) return { bytes, mostTransfers };
    const first = new Int32Array(bytes.length + 1);
    for (let row = 0; row < length; row++) first[columns.link[row] + 1]++;
    for (let link = 0; link < bytes.length; link++) first[link + 1] += first[link];
    const next = first.slice();
    const history = {
      first,
      seconds: new Float64Array(length),
      share: new Float32Array(length),
      transfers: new Int32Array(length),
    };
    for (let row = 0; row < length; row++) {
      const place = next[columns.link[row]]++;
      history.seconds[place] = columns.seconds[row];
      history.share[place] = columns.share[row];
      history.transfers[place] = columns.transfers[row];
    }
    return { bytes, mostTransfers, history };
  }
}
