import { NONE, Table } from '../../../engine/index.ts';

/** A link's list is swept once its ended drains outnumber the others by so many. */
const SLACK = 4;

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
  private readonly lists: (number[] | undefined)[];
  private readonly freeRows: number[] = [];

  constructor(links: number) {
    this.count = new Int32Array(links);
    this.weight = new Float64Array(links);
    this.lists = Array.from({ length: links });
  }

  add(route: readonly number[], weight: number): number {
    const drain = this.freeRows.pop() ?? this.table.add();
    const { columns } = this;
    columns.weight[drain] = weight;
    columns.holder[drain] = route[0];
    columns.listed[drain] = route.length;
    this.routes[drain] = route;
    for (const link of route) {
      const list = (this.lists[link] ??= []);
      if (list.length > 2 * this.count[link] + SLACK) this.sweep(list);
      list.push(drain);
      this.count[link]++;
      this.weight[link] += weight;
    }
    return drain;
  }

  remove(drain: number): void {
    const { count, weight, columns } = this;
    columns.holder[drain] = NONE;
    for (const link of this.routes[drain])
      weight[link] = --count[link] === 0 ? 0 : weight[link] - columns.weight[drain];
  }

  crossing(link: number): readonly number[] {
    const list = this.lists[link] ?? [];
    if (list.length > this.count[link]) this.sweep(list);
    return list;
  }

  private sweep(list: number[]): void {
    const { holder, listed } = this.columns;
    let kept = 0;
    for (let index = 0; index < list.length; index++) {
      const drain = list[index];
      if (holder[drain] !== NONE) list[kept++] = drain;
      else if (--listed[drain] === 0) this.freeRows.push(drain);
    }
    while (list.length > kept) list.pop();
  }
}
