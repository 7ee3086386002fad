import FlatQueue from 'flatqueue';
import { NONE } from '../engine/index.ts';
import { SAME_INSTANT } from './timing.ts';

/**
 * What is to happen, by time. Things that take equally long end in the order in which they began, and collectives
 * have few such lengths. So items wait in lines that are in order already, and only the lines need a heap.
 */
export class Agenda<Item> {
  /** No item is due before this. */
  nextTime = Infinity;
  /** Each item has a cell, which names the next of its line or, once it is spare, the next spare one. */
  private readonly items: Item[] = [];
  private readonly times: number[] = [];
  private readonly after: number[] = [];
  private spare = NONE;
  /** The first cell of each line. */
  private readonly lines = new FlatQueue<number>();
  /** The last cells of the two newest lines, which are the ones that items may join. */
  private older = NONE;
  private newer = NONE;

  add(item: Item, time: number): void {
    const { items, times, after, older, newer } = this;
    let cell = this.spare;
    if (cell === NONE) cell = items.length;
    else this.spare = after[cell];
    items[cell] = item;
    times[cell] = time;
    after[cell] = NONE;
    if (older !== NONE && times[older] <= time) this.older = after[older] = cell;
    else if (newer !== NONE && times[newer] <= time) this.newer = after[newer] = cell;
    else this.startLine(cell);
  }

  /** Removes an item that is due at this instant. Call it until there is none. */
  take(now: number): Item | undefined {
    if (this.nextTime > now * SAME_INSTANT) return undefined;
    const { after, lines } = this;
    const cell = lines.ids[0];
    const next = after[cell];
    if (next !== NONE && this.times[next] === this.nextTime) lines.ids[0] = next;
    else this.moveUp(cell, next);
    after[cell] = this.spare;
    this.spare = cell;
    return this.items[cell];
  }

  private startLine(cell: number): void {
    if (this.newer !== NONE) this.older = this.newer;
    this.newer = cell;
    this.lines.push(cell, this.times[cell]);
    this.nextTime = this.lines.values[0];
  }

  /** The first line loses its first cell. */
  private moveUp(cell: number, next: number): void {
    const { lines } = this;
    lines.pop();
    if (next !== NONE) lines.push(next, this.times[next]);
    if (this.older === cell) this.older = NONE;
    if (this.newer === cell) this.newer = NONE;
    this.nextTime = lines.length > 0 ? lines.values[0] : Infinity;
  }
}
