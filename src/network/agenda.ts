import FlatQueue from 'flatqueue';
import { NONE } from '../engine/index.ts';
import { SAME_INSTANT } from './timing.ts';

/** What is to happen, by time. Collectives tie all the time, so items added in a row for one time share a place. */
export class Agenda<Item> {
  /** No item is due before this. */
  nextTime = Infinity;
  /** Each item has a cell, which names the next of its batch or, once it is spare, the next spare one. */
  private readonly items: Item[] = [];
  private readonly after: number[] = [];
  private spare = NONE;
  /** The first cell of each batch. */
  private readonly batches = new FlatQueue<number>();
  private latest = NONE;
  private latestTime = NaN;
  /** What is left of the batch that is being taken. */
  private taking = NONE;

  add(item: Item, time: number): void {
    const { items, after } = this;
    let cell = this.spare;
    if (cell === NONE) cell = items.length;
    else this.spare = after[cell];
    items[cell] = item;
    after[cell] = NONE;
    if (time === this.latestTime) after[this.latest] = cell;
    else {
      this.batches.push(cell, (this.latestTime = time));
      if (time < this.nextTime) this.nextTime = time;
    }
    this.latest = cell;
  }

  /** Removes an item that is due at this instant. Call it until there is none. */
  take(now: number): Item | undefined {
    const { after } = this;
    let cell = this.taking;
    if (cell === NONE) {
      if (this.nextTime > now * SAME_INSTANT) return undefined;
      cell = this.takeBatch();
    }
    this.taking = after[cell];
    after[cell] = this.spare;
    this.spare = cell;
    return this.items[cell];
  }

  private takeBatch(): number {
    const { batches } = this;
    if (this.nextTime === this.latestTime) this.latestTime = NaN;
    const first = batches.pop() as number;
    this.nextTime = batches.length > 0 ? batches.values[0] : Infinity;
    return first;
  }
}
