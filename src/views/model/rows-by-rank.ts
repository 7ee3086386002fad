import { NONE, Table } from '../../engine/index.ts';

/**
 * The rows of a table by rank. Adding a row only chains it to its rank's previous one; a rank's list is
 * made when it is first asked for, since a large run is only ever looked at in part.
 */
export class RowsByRank {
  readonly chain = new Table({ previous: Int32Array });
  readonly lists: (number[] | undefined)[] = [];
  private readonly latest: Int32Array;
  private readonly listed: Int32Array;
  /** How many ranks each row belongs to. */
  private readonly owners: number;

  constructor(ranks: number, owners = 1) {
    this.latest = new Int32Array(ranks).fill(NONE);
    this.listed = this.latest.slice();
    this.owners = owners;
  }

  reserve(rows: number): void {
    this.chain.reserve(this.owners * rows);
  }

  /** Call it for each owner of each row, in order. */
  add(rank: number): void {
    const link = this.chain.add();
    this.chain.columns.previous[link] = this.latest[rank];
    this.latest[rank] = link;
  }

  get(rank: number): readonly number[] {
    const list = (this.lists[rank] ??= []);
    const { previous } = this.chain.columns;
    const added: number[] = [];
    for (let link = this.latest[rank]; link !== this.listed[rank]; link = previous[link]) added.push(link);
    for (let index = added.length - 1; index >= 0; index--) list.push(Math.floor(added[index] / this.owners));
    this.listed[rank] = this.latest[rank];
    return list;
  }
}
