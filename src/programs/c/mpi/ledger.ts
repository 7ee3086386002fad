/** A map whose keys only rise. Where items soon leave again, it is much quicker than a `Map`, which keeps rehashing. */
export class Ledger<Item> {
  /** How many items it holds. */
  size = 0;
  private readonly keys: number[] = [];
  private readonly items: (Item | undefined)[] = [];
  /** How much of the two lists is in use. */
  private length = 0;

  /** Oldest first. */
  get values(): Item[] {
    return this.items.filter((item) => item !== undefined);
  }

  add(key: number, item: Item): void {
    this.keys[this.length] = key;
    this.items[this.length++] = item;
    this.size++;
  }

  get(key: number): Item | undefined {
    const index = this.indexOf(key);
    return index < 0 ? undefined : this.items[index];
  }

  take(key: number): Item | undefined {
    const index = this.indexOf(key);
    const item = index < 0 ? undefined : this.items[index];
    if (item === undefined) return undefined;
    this.items[index] = undefined;
    if (--this.size === 0) this.length = 0;
    else if (4 * this.size < this.length) this.closeGaps();
    return item;
  }

  private indexOf(key: number): number {
    const { keys } = this;
    for (let low = 0, high = this.length; low < high;) {
      const middle = (low + high) >> 1;
      if (keys[middle] === key) return middle;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  private closeGaps(): void {
    const { keys, items, length } = this;
    this.length = 0;
    for (let index = 0; index < length; index++) {
      const item = items[index];
      if (item === undefined) continue;
      items[index] = undefined;
      keys[this.length] = keys[index];
      items[this.length++] = item;
    }
  }
}
