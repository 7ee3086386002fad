const FIRST_CAPACITY = 8;

/** The other links that a group's drains cross, and their weight on each. A link's entries add up. */
export class Footprint {
  length = 0;
  /** For each entry: its link, and how many drains it stands for, since weights would not cancel exactly. */
  private entries = new Int32Array(2 * FIRST_CAPACITY);
  weights = new Float64Array(FIRST_CAPACITY);
  private merged = 0;
  private readonly places: Int32Array;

  /** `places` has a zero for every link. Footprints share it as room to work in, and leave it so. */
  constructor(places: Int32Array) {
    this.places = places;
  }

  link(entry: number): number {
    return this.entries[2 * entry];
  }

  /** `count` is 1 for a drain that joins, and -1 for one that leaves. */
  change(route: readonly number[], weight: number, own: number, count: number): void {
    if (this.length + route.length > this.weights.length) this.makeRoom(route.length);
    const { entries, weights } = this;
    let { length } = this;
    for (let hop = 0; hop < route.length; hop++) {
      if (route[hop] === own) continue;
      entries[2 * length] = route[hop];
      entries[2 * length + 1] = count;
      weights[length++] = count * weight;
    }
    this.length = length;
  }

  clear(): void {
    this.length = this.merged = 0;
  }

  /** Leaves one entry for each link that is still crossed. */
  merge(): void {
    const { entries, weights, length, places } = this;
    if (length === this.merged) return;
    let distinct = 0;
    for (let entry = 0; entry < length; entry++) {
      const link = entries[2 * entry];
      const place = places[link] - 1;
      if (place < 0) {
        this.copy(entry, distinct);
        places[link] = ++distinct;
      } else {
        entries[2 * place + 1] += entries[2 * entry + 1];
        weights[place] += weights[entry];
      }
    }
    let kept = 0;
    for (let entry = 0; entry < distinct; entry++) {
      places[entries[2 * entry]] = 0;
      if (entries[2 * entry + 1] > 0) this.copy(entry, kept++);
    }
    this.length = this.merged = kept;
  }

  private copy(from: number, to: number): void {
    const { entries, weights } = this;
    entries[2 * to] = entries[2 * from];
    entries[2 * to + 1] = entries[2 * from + 1];
    weights[to] = weights[from];
  }

  /** Leaves half of the room free, so that merging costs little for each change. */
  private makeRoom(more: number): void {
    this.merge();
    const { entries, weights } = this;
    if (2 * (this.length + more) <= weights.length) return;
    const capacity = 3 * (this.length + more);
    (this.entries = new Int32Array(2 * capacity)).set(entries);
    (this.weights = new Float64Array(capacity)).set(weights);
  }
}
