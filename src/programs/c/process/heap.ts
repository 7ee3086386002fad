import { bisectRight } from 'd3-array';
import type { AddressSpace } from './address-space.ts';
import { Fault } from './fault.ts';

export interface Block {
  start: number;
  /** As asked for. */
  bytes: number;
  /** A freed block is known until its room is used again. */
  isFreed: boolean;
}

const ALIGNMENT = 16;
/** What the host needs to keep track of a block. */
const RECORD_BYTES = 48;

/** Eight sizes for each doubling, so that freed blocks fit later requests. A pointer just past a block is still in its room. */
function roomFor(bytes: number): number {
  const step = Math.max(ALIGNMENT, 2 ** (28 - Math.clz32(bytes)));
  return Math.ceil((bytes + ALIGNMENT) / step) * step;
}

/** malloc and free. Blocks lie in the order in which they were first made, and are never split or joined. */
export class Heap {
  private readonly space: AddressSpace;
  private readonly starts: number[] = [];
  /** The bytes asked for, or their complement if the block is freed. */
  private readonly sizes: number[] = [];
  private readonly freedByRoom = new Map<number, number[]>();
  private top: number;

  constructor(space: AddressSpace, start: number) {
    this.space = space;
    this.top = start;
  }

  allocate(bytes: number, alignment = ALIGNMENT, isZeroed = false): number {
    const room = roomFor(bytes);
    const usedEnd = this.space.end;
    let index = alignment <= ALIGNMENT ? this.freedByRoom.get(room)?.pop() : undefined;
    if (index === undefined) {
      const unit = Math.max(alignment, ALIGNMENT);
      const start = Math.ceil(this.top / unit) * unit;
      this.space.budget.memoryBytes.spend(RECORD_BYTES);
      this.space.budget.room.take(RECORD_BYTES);
      this.moveTop(start + room);
      index = this.starts.push(start) - 1;
    }
    this.sizes[index] = bytes | 0;
    const start = this.starts[index];
    if (isZeroed) this.space.checkWrite(start, bytes).bytes.fill(0, start, Math.min(start + bytes, usedEnd));
    else this.space.soil(start, start + bytes);
    return start;
  }

  reallocate(start: number, bytes: number): number {
    if (start === 0) return this.allocate(bytes);
    const index = this.findLive(start, 'realloc');
    const old = this.sizes[index];
    if (index === this.starts.length - 1) this.moveTop(start + roomFor(bytes));
    else if (roomFor(bytes) !== roomFor(old)) {
      const moved = this.allocate(bytes);
      this.space.enter().bytes.copyWithin(moved, start, start + Math.min(old, bytes));
      this.free(start);
      return moved;
    }
    this.sizes[index] = bytes | 0;
    if (bytes > old) this.space.soil(start + old, start + bytes);
    return start;
  }

  free(start: number): void {
    if (start === 0) return;
    const index = this.findLive(start, 'free');
    const room = roomFor(this.sizes[index]);
    this.sizes[index] = ~this.sizes[index];
    const freed = this.freedByRoom.get(room);
    if (freed) freed.push(index);
    else this.freedByRoom.set(room, [index]);
  }

  findBlock(address: number): Block | undefined {
    if (!(address >= this.starts[0] && address < this.top)) return undefined;
    const index = bisectRight(this.starts, address) - 1;
    const size = this.sizes[index];
    return { start: this.starts[index], bytes: size < 0 ? ~size : size, isFreed: size < 0 };
  }

  /** Those that reach into a range. */
  liveBlocks(from: number, to: number): Block[] {
    const { starts, sizes } = this;
    const blocks: Block[] = [];
    for (let index = Math.max(0, bisectRight(starts, from) - 1); starts[index] < to; index++)
      if (sizes[index] > 0 && starts[index] + sizes[index] > from)
        blocks.push({ start: starts[index], bytes: sizes[index], isFreed: false });
    return blocks;
  }

  private moveTop(address: number): void {
    this.space.extendTo(address);
    this.top = address;
  }

  private findLive(start: number, caller: string): number {
    const index = bisectRight(this.starts, start) - 1;
    if (this.starts[index] !== start)
      throw new Fault('bad-free', `${caller} was given a pointer that did not come from malloc.`);
    if (this.sizes[index] < 0)
      throw new Fault('bad-free', `${caller} was given memory that has already been freed.`);
    return index;
  }
}
