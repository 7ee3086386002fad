const NO_CELLS = new Float64Array(0);

/** An entry is a link, a weight on it, and how many drains that stands for, since weights would not cancel exactly. */
export const WEIGHT = 1;
const COUNT = 2;
export const ENTRY = 3;

/** The other links that a group's drains cross, and their weight on each. A link's entries add up. */
export class Footprint {
  cells = NO_CELLS;
  /** How many cells are in use. */
  length = 0;
  private merged = 0;

  /** `count` is 1 for a drain that joins, and -1 for one that leaves. */
  change(route: readonly number[], weight: number, own: number, count: number, places: Int32Array): void {
    if (this.length + ENTRY * route.length > this.cells.length) this.makeRoom(ENTRY * route.length, places);
    const { cells } = this;
    let { length } = this;
    for (let hop = 0; hop < route.length; hop++) {
      const link = route[hop];
      if (link === own) continue;
      cells[length] = link;
      cells[length + WEIGHT] = count * weight;
      cells[length + COUNT] = count;
      length += ENTRY;
    }
    this.length = length;
  }

  clear(): void {
    this.length = this.merged = 0;
  }

  /** Leaves one entry for each link that is still crossed. `places` has a zero for every link, and is left so. */
  merge(places: Int32Array): void {
    const { cells, length } = this;
    if (length === this.merged) return;
    let distinct = 0;
    for (let entry = 0; entry < length; entry += ENTRY) {
      const link = cells[entry] | 0;
      const end = places[link];
      if (end === 0) {
        if (entry !== distinct) copy(cells, entry, distinct);
        places[link] = distinct += ENTRY;
      } else {
        cells[end - ENTRY + WEIGHT] += cells[entry + WEIGHT];
        cells[end - ENTRY + COUNT] += cells[entry + COUNT];
      }
    }
    let kept = 0;
    for (let entry = 0; entry < distinct; entry += ENTRY) {
      places[cells[entry] | 0] = 0;
      if (cells[entry + COUNT] === 0) continue;
      if (entry !== kept) copy(cells, entry, kept);
      kept += ENTRY;
    }
    this.length = this.merged = kept;
  }

  /** Leaves half of the room free, so that merging costs little for each change. */
  private makeRoom(more: number, places: Int32Array): void {
    this.merge(places);
    const { cells, length } = this;
    if (2 * (length + more) > cells.length) (this.cells = new Float64Array(3 * (length + more))).set(cells);
  }
}

function copy(cells: Float64Array, from: number, to: number): void {
  cells[to] = cells[from];
  cells[to + WEIGHT] = cells[from + WEIGHT];
  cells[to + COUNT] = cells[from + COUNT];
}
