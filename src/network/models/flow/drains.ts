import { NONE, Table } from '../../../engine/index.ts';

const NO_DRAINS = new Int32Array(0);
const LEAST_ROOM = 8;

/** The transfers that share links, a row each, and which of them cross each link. */
export class Drains {
  /** For each link: how many drains cross it, and their weight. */
  readonly count: Int32Array;
  readonly weight: Float64Array;
  readonly routes: (readonly number[])[] = [];
  private readonly table = new Table({
    weight: Float64Array,
    /** The link that holds it back; NONE once it has ended. */
    holder: Int32Array,
    /** What the clock of that link's group will show when it ends. */
    mark: Float64Array,
    /** How many links still list it. The row is used again when none does. */
    listed: Int32Array,
  });
  readonly columns = this.table.columns;
  /** Each link's drains, and how much of that list is in use. One that has ended stays until the list is swept. */
  private readonly lists: Int32Array[];
  private readonly lengths: Int32Array;
  private readonly freeRows: number[] = [];

  constructor(links: number) {
    this.count = new Int32Array(links);
    this.weight = new Float64Array(links);
    this.lists = Array.from({ length: links }, () => NO_DRAINS);
    this.lengths = new Int32Array(links);
  }

  add(route: readonly number[], weight: number): number {
    const drain = this.freeRows.pop() ?? this.table.add();
    const { columns } = this;
    columns.weight[drain] = weight;
    columns.holder[drain] = route[0];
    columns.listed[drain] = route.length;
    this.routes[drain] = route;
    for (let hop = 0; hop < route.length; hop++) {
      const link = route[hop];
      if (this.lengths[link] === this.lists[link].length) this.makeRoom(link);
      this.lists[link][this.lengths[link]++] = drain;
      this.count[link]++;
      this.weight[link] += weight;
    }
    return drain;
  }

  remove(drain: number): void {
    const { count, weight, columns } = this;
    columns.holder[drain] = NONE;
    const route = this.routes[drain];
    const own = columns.weight[drain];
    for (let hop = 0; hop < route.length; hop++) {
      const link = route[hop];
      weight[link] = --count[link] === 0 ? 0 : weight[link] - own;
    }
  }

  /** The drains on a link are the first `count[link]` of this list. */
  crossing(link: number): Int32Array {
    this.sweep(link);
    return this.lists[link];
  }

  /** Leaves a third of the list free, so that sweeping costs little for each drain. */
  private makeRoom(link: number): void {
    const list = this.crossing(link);
    const count = this.count[link];
    if (1.5 * count >= list.length) (this.lists[link] = new Int32Array(2 * count + LEAST_ROOM)).set(list);
  }

  private sweep(link: number): void {
    const length = this.lengths[link];
    if (length === this.count[link]) return;
    const { holder, listed } = this.columns;
    const list = this.lists[link];
    let kept = 0;
    for (let index = 0; index < length; index++) {
      const drain = list[index];
      if (holder[drain] !== NONE) list[kept++] = drain;
      else if (--listed[drain] === 0) this.freeRows.push(drain);
    }
    this.lengths[link] = kept;
  }
}
