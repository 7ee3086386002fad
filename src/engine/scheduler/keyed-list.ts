const FIRST_CAPACITY = 64;
const DIGITS = 2048;
const MOVES_AN_ITEM = 3;

/** A list of 32-bit integers to be sorted by whole keys. Emptied and filled again, it allocates nothing. */
export class KeyedList {
  length = 0;
  private items = new Int32Array(FIRST_CAPACITY);
  private keys = new Float64Array(FIRST_CAPACITY);
  /** Where a radix sort puts the list between passes. */
  private spare: KeyedList | undefined = undefined;

  at(index: number): number {
    return this.items[index];
  }

  push(item: number, key: number): void {
    const { length } = this;
    if (length === this.items.length) this.reserve(2 * length);
    this.items[length] = item;
    this.keys[length] = key;
    this.length = length + 1;
  }

  /**
   * Sorts stably. Ranks that run in turn leave their work almost in order, where insertion is the fastest.
   * A radix sort takes over once the list proves not to be.
   */
  sort(): void {
    const { items, keys, length } = this;
    let movesLeft = MOVES_AN_ITEM * length + DIGITS;
    for (let next = 1; next < length; next++) {
      const key = keys[next];
      if (keys[next - 1] <= key) continue;
      const item = items[next];
      let place = next;
      for (; place > 0 && keys[place - 1] > key; place--) {
        items[place] = items[place - 1];
        keys[place] = keys[place - 1];
      }
      items[place] = item;
      keys[place] = key;
      movesLeft -= next - place;
      if (movesLeft < 0) return this.radixSort();
    }
  }

  private radixSort(): void {
    let least = Infinity;
    let most = -Infinity;
    for (let index = 0; index < this.length; index++) {
      least = Math.min(least, this.keys[index]);
      most = Math.max(most, this.keys[index]);
    }
    const spare = (this.spare ??= new KeyedList());
    spare.reserve(this.length);
    for (let unit = 1; unit <= most - least; unit *= DIGITS) {
      this.distribute(spare, least, unit);
      [this.items, spare.items] = [spare.items, this.items];
      [this.keys, spare.keys] = [spare.keys, this.keys];
    }
  }

  /** Copies the list to another in the order of one digit. */
  private distribute(into: KeyedList, least: number, unit: number): void {
    const { items, keys, length } = this;
    const scale = 1 / unit;
    const digitAt = (index: number): number => ((keys[index] - least) * scale) & (DIGITS - 1);
    const places = new Int32Array(DIGITS + 1);
    for (let index = 0; index < length; index++) places[digitAt(index) + 1]++;
    for (let digit = 1; digit < DIGITS; digit++) places[digit] += places[digit - 1];
    for (let index = 0; index < length; index++) {
      const place = places[digitAt(index)]++;
      into.items[place] = items[index];
      into.keys[place] = keys[index];
    }
  }

  reserve(capacity: number): void {
    if (capacity <= this.items.length) return;
    const { items, keys } = this;
    this.items = new Int32Array(capacity);
    this.keys = new Float64Array(capacity);
    this.items.set(items);
    this.keys.set(keys);
  }
}
