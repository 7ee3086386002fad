import FlatQueue from 'flatqueue';
import { NONE } from '../engine/index.ts';
import { SAME_INSTANT } from './timing.ts';

/**
 * What is to happen: by time, and then in the order of adding. Things that take equally long end in the order in which
 * they began, and collectives have few such lengths. So items wait in lines that are in order, and only those need a heap.
 */
export class Agenda<Item> {
  /** No item is due before this. */
  nextTime = Infinity;
  /** Each item has a cell, which names the next of its line or, once it is spare, the next spare one. */
  private readonly items: Item[] = [];
  private readonly times: number[] = [];
  private readonly serials: number[] = [];
  private readonly after: number[] = [];
  private added = 0;
  private spare = NONE;
  /** The first cell of each line. */
  private readonly lines = new FlatQueue<number>();
  /** The next cell of the line that is being taken from, if its time is the same. */
  private taking = NONE;
  /** The other lines with that time, the oldest last. All that an older one has for a time was added earlier. */
  private readonly due: number[] = [];
  /** The last cells of the two newest lines, which are the ones that items may join. */
  private older = NONE;
  private newer = NONE;
  private readonly newestFirst = (a: number, b: number): number => this.serials[b] - this.serials[a];

  add(item: Item, time: number): void {
    const { items, times, after, older, newer } = this;
    let cell = this.spare;
    if (cell === NONE) cell = items.length;
    else this.spare = after[cell];
    items[cell] = item;
    times[cell] = time;
    this.serials[cell] = this.added++;
    after[cell] = NONE;
    if (older !== NONE && times[older] <= time) this.older = after[older] = cell;
    else if (newer !== NONE && times[newer] <= time) this.newer = after[newer] = cell;
    else this.startLine(cell);
  }

  /** Removes an item that is due at this instant. Call it until there is none. */
  take(now: number): Item | undefined {
    let cell = this.taking;
    if (cell === NONE) {
      if (this.due.length === 0 && this.nextTime > now * SAME_INSTANT) return undefined;
      cell = this.due.pop() ?? this.takeLines();
    }
    const { after, times } = this;
    const next = after[cell];
    this.taking = next !== NONE && times[next] === times[cell] ? next : NONE;
    if (next === NONE) this.endLine(cell);
    else if (this.taking === NONE) this.queue(next);
    after[cell] = this.spare;
    this.spare = cell;
    return this.items[cell];
  }

  private startLine(cell: number): void {
    if (this.newer !== NONE) this.older = this.newer;
    this.queue((this.newer = cell));
  }

  private endLine(last: number): void {
    if (this.older === last) this.older = NONE;
    if (this.newer === last) this.newer = NONE;
  }

  private queue(first: number): void {
    this.lines.push(first, this.times[first]);
    this.nextTime = this.lines.values[0];
  }

  /** Takes all lines that come next out of the heap, and returns the oldest. */
  private takeLines(): number {
    const { lines, due, nextTime } = this;
    const first = lines.pop() as number;
    while (lines.length > 0 && lines.values[0] === nextTime) due.push(lines.pop() as number);
    this.nextTime = lines.length > 0 ? lines.values[0] : Infinity;
    if (due.length === 0) return first;
    due.push(first);
    due.sort(this.newestFirst);
    return due.pop() as number;
  }
}
