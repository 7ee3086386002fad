import { NONE, Table } from '../../../engine/index.ts';
import type { Path } from './transfers.ts';

/** The `holder` of a drain that has its route to itself, and of one that has yet to begin. */
export const ALONE = -2;
const WAITING = -3;

/** The messages that are under way, a row each. */
export class Drains {
  readonly routes: (readonly number[])[] = [];
  private readonly table = new Table({
    message: Int32Array,
    /** As in its path. */
    weight: Float64Array,
    bandwidth: Float64Array,
    /** What is left to drain, until it is in a group. */
    bytes: Float64Array,
    /** The link that holds it back; NONE once it has ended. */
    holder: Int32Array,
    /** What the clock of that link will show when it ends. For one that is alone, when it began. */
    mark: Float64Array,
    /** In its group's heap: its first child, its parent or the sibling before it, and the sibling after it. */
    child: Int32Array,
    left: Int32Array,
    right: Int32Array,
    /** How many things keep it from beginning: its latency, and the drain before it in a queue. */
    holds: Int32Array,
    /** The drain behind it in a queue. */
    next: Int32Array,
    /** One until it has arrived, and one for each link that lists it. At 0 the row is used again. */
    uses: Int32Array,
  });
  readonly columns = this.table.columns;
  /** The first unused row, whose `next` is the second. */
  private spare = NONE;

  add(message: number, path: Path, bytes: number): number {
    const { columns } = this;
    let drain = this.spare;
    if (drain === NONE) drain = this.table.add();
    else this.spare = columns.next[drain];
    this.routes[drain] = path.limiting;
    columns.message[drain] = message;
    columns.weight[drain] = path.weight;
    columns.bandwidth[drain] = path.bandwidth;
    columns.bytes[drain] = bytes;
    columns.holder[drain] = WAITING;
    columns.holds[drain] = columns.uses[drain] = 1;
    columns.next[drain] = NONE;
    return drain;
  }

  /** Ends one of a row's uses. */
  drop(drain: number): void {
    const { columns } = this;
    if (--columns.uses[drain] > 0) return;
    columns.next[drain] = this.spare;
    this.spare = drain;
  }
}
