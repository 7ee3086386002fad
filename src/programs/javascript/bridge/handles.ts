import { SANDBOX_LIMITS } from '../limits.ts';
import { outOfMemory } from './faults.ts';
import { OBJECT } from './quickjs.ts';

/** The next sweep comes once there is this much more than the last one left. */
const SWEEP = { factor: 1.5, handles: 256, weight: 65_536 };
/** Most handles are dropped at once. So many new ones are swept by themselves, while they are still in the CPU's cache. */
const MOST_NEW = 64;
/** The unused word in which a handle's object keeps its place in the list. */
const PLACE = OBJECT.length;

/** A value of the host. A program holds an empty object in its place, whose methods call the host. */
export abstract class Handle {
  /** What errors call it. It also picks the object's prototype. */
  abstract get noun(): string;
  /** The memory that it keeps, in byte ranges. */
  readonly weight: number;
  /** Of the program's object, while there is one. */
  address = 0;
  /** The rank that was given it. */
  owner = 0;
  /** The host still needs it, so it counts as memory even if the program has let go. */
  isHeld = false;

  constructor(weight: number) {
    this.weight = weight;
  }
}

/** The handles that a program has. Each keeps its object alive, so that the object's address stays its own. */
export class Handles {
  weight = 0;
  private readonly all: Handle[] = [];
  /** Of their objects. With these apart, a sweep looks at no handle that is in use. */
  private readonly addresses: number[] = [];
  private readonly words: Int32Array;
  private readonly release: (address: number) => void;
  /** The handles before this place have outlived a sweep. */
  private firstNew = 0;
  private left = { length: 0, weight: 0 };

  constructor(words: Int32Array, release: Handles['release']) {
    this.words = words;
    this.release = release;
  }

  find(address: number): Handle | undefined {
    const place = this.words[(address >> 2) + PLACE];
    return place >= 0 && place < this.all.length && this.addresses[place] === address
      ? this.all[place]
      : undefined;
  }

  add(handle: Handle, address: number): void {
    const { all, left } = this;
    if (all.length - this.firstNew >= MOST_NEW) this.sweepFrom(this.firstNew);
    if (
      all.length > SWEEP.factor * left.length + SWEEP.handles ||
      this.weight > SWEEP.factor * left.weight + SWEEP.weight
    )
      this.sweep();
    this.words[(address >> 2) + OBJECT.references]++;
    this.put(handle, (handle.address = address), all.length);
    this.weight += handle.weight;
  }

  /** Frees those that nothing else refers to, and all those of `endedRank`. */
  sweep(endedRank?: number): void {
    this.sweepFrom(0, endedRank);
    this.left = { length: this.all.length, weight: this.weight };
    if (this.weight > SANDBOX_LIMITS.ranges) throw outOfMemory();
  }

  clear(): void {
    this.all.length = this.weight = this.firstNew = 0;
    this.left = { length: 0, weight: 0 };
  }

  private sweepFrom(first: number, endedRank?: number): void {
    const { all, addresses, words } = this;
    let length = first;
    for (let place = first; place < all.length; place++) {
      const handle = all[place];
      const address = addresses[place];
      const isUsed = words[(address >> 2) + OBJECT.references] > 1 || handle.isHeld;
      if (isUsed && (endedRank === undefined || handle.owner !== endedRank)) {
        if (length++ < place) this.put(handle, address, length - 1);
        continue;
      }
      this.release(address);
      handle.address = 0;
      this.weight -= handle.weight;
    }
    all.length = this.firstNew = length;
  }

  private put(handle: Handle, address: number, place: number): void {
    this.all[place] = handle;
    this.addresses[place] = address;
    this.words[(address >> 2) + PLACE] = place;
  }
}
