import { SANDBOX_LIMITS } from '../limits.ts';
import { outOfMemory } from './faults.ts';
import type { Pointer } from './quickjs.ts';

/** The next sweep comes once there is this much more than the last one left. */
const SWEEP = { factor: 1.5, handles: 256, weight: 65_536 };
/** No object of QuickJS is smaller than 2^5 bytes. */
const OBJECT_BYTES_LOG = 5;

/** A value of the host. A program holds an empty object in its place, whose methods call the host. */
export abstract class Handle {
  /** What errors call it. It also picks the object's prototype. */
  abstract readonly noun: string;
  /** The memory that it keeps, in byte ranges. */
  readonly weight: number;
  /** Of the program's object, while there is one. */
  pointer: Pointer = 0;
  /** The rank that was given it. */
  owner = 0;
  /** The host still needs it, so it counts as memory even if the program has let go. */
  isHeld = false;

  constructor(weight: number) {
    this.weight = weight;
  }

  /** What the program reads without asking the host. */
  get fields(): object | undefined {
    return undefined;
  }
}

/** The handles that a program has. Each keeps its object alive, so that the object's address stays its own. */
export class Handles {
  weight = 0;
  private readonly all: Handle[] = [];
  /** Of their objects. With these apart, a sweep looks at no handle that is in use. */
  private readonly addresses: number[] = [];
  /** For an object's address, its handle's place in `all`. It may be left from an earlier object. A `Map` is slower. */
  private readonly places = new Int32Array(SANDBOX_LIMITS.memoryBytes >> OBJECT_BYTES_LOG);
  private readonly words: Int32Array;
  private readonly free: (pointer: Pointer) => void;
  private left = { length: 0, weight: 0 };

  constructor(words: Int32Array, free: Handles['free']) {
    this.words = words;
    this.free = free;
  }

  find(address: number): Handle | undefined {
    const place = this.places[address >> OBJECT_BYTES_LOG];
    return place < this.all.length && this.addresses[place] === address ? this.all[place] : undefined;
  }

  add(handle: Handle): void {
    const { all, left } = this;
    if (
      all.length > SWEEP.factor * left.length + SWEEP.handles ||
      this.weight > SWEEP.factor * left.weight + SWEEP.weight
    )
      this.sweep();
    this.put(handle, this.words[handle.pointer >> 2], all.length);
    this.weight += handle.weight;
  }

  /** Frees those that nothing else refers to, and all those of `endedRank`. */
  sweep(endedRank?: number): void {
    const { all, addresses, words } = this;
    let length = 0;
    for (let place = 0; place < all.length; place++) {
      const handle = all[place];
      const address = addresses[place];
      // An object starts with the count of its references.
      const isUsed = words[address >> 2] > 1 || handle.isHeld;
      if (isUsed && (endedRank === undefined || handle.owner !== endedRank)) {
        if (length++ < place) this.put(handle, address, length - 1);
        continue;
      }
      this.free(handle.pointer);
      handle.pointer = 0;
      this.weight -= handle.weight;
    }
    all.length = length;
    this.left = { length, weight: this.weight };
    if (this.weight > SANDBOX_LIMITS.ranges) throw outOfMemory();
  }

  clear(): void {
    this.all.length = this.weight = 0;
    this.left = { length: 0, weight: 0 };
  }

  private put(handle: Handle, address: number, place: number): void {
    this.all[place] = handle;
    this.addresses[place] = address;
    this.places[address >> OBJECT_BYTES_LOG] = place;
  }
}
