export type Column = Uint8Array | Uint16Array | Int32Array | Float64Array;
type ColumnType = new (length: number) => Column;
export type Rows<Name extends string> = Record<Name, Column>;

const FIRST_CAPACITY = 64;
/** Growing takes a table's memory twice over for a while, so one of so many rows does it less often. */
const LONG_TABLE = 2 ** 23;

/** Objects of a class of their own share no shape with others, so V8 learns the type of each column. */
// oxlint-disable-next-line typescript/no-extraneous-class
class Columns {}

/** Rows stored as one growing typed array a column. */
export class Table<Name extends string> {
  length = 0;
  /** The arrays are replaced when the table grows; this object is not. */
  readonly columns: Rows<Name>;
  private capacity = FIRST_CAPACITY;
  private readonly types: Record<Name, ColumnType>;
  private readonly names: Name[];

  constructor(types: Record<Name, ColumnType>) {
    this.types = types;
    this.names = Object.keys(types) as Name[];
    this.columns = Object.assign(
      new Columns(),
      this.mapColumns((name) => new types[name](FIRST_CAPACITY)),
    );
  }

  /** Adds a row for the caller to fill, and returns its index. */
  add(): number {
    const row = this.length;
    if (row === this.capacity) this.reserve(row + 1);
    this.length = row + 1;
    return row;
  }

  /** A copy of the rows from `first` on. */
  copyFrom(first: number): Rows<Name> {
    return this.mapColumns((name) => this.columns[name].slice(first, this.length));
  }

  /** The same rows without a copy, for a table that will not change again. */
  viewFrom(first: number): Rows<Name> {
    return this.mapColumns((name) => this.columns[name].subarray(first, this.length));
  }

  /** An empty table keeps the arrays themselves, since they may be a whole run's. */
  append(rows: Rows<Name>): void {
    const count = rows[this.names[0]].length;
    if (this.length === 0 && count > this.capacity) {
      Object.assign(this.columns, rows);
      this.length = this.capacity = count;
      return;
    }
    this.reserve(this.length + count);
    for (const name of this.names) this.columns[name].set(rows[name], this.length);
    this.length += count;
  }

  /** Makes room for so many rows. Room that is never written takes no memory. */
  reserve(length: number): void {
    if (length <= this.capacity) return;
    this.capacity = Math.max(length, this.capacity * (this.capacity < LONG_TABLE ? 2 : 4));
    for (const name of this.names) {
      const grown = new this.types[name](this.capacity);
      grown.set(this.columns[name].subarray(0, this.length));
      this.columns[name] = grown;
    }
  }

  private mapColumns(make: (name: Name) => Column): Rows<Name> {
    return Object.fromEntries(this.names.map((name) => [name, make(name)])) as Rows<Name>;
  }
}

/** The first index in [0, length) at which `reached` holds, given that it then keeps holding. */
export function firstIndex(length: number, reached: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
