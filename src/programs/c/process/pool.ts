import { MOST_MEMORY_BYTES, PAGE_BYTES, STACK_TOP } from '../toolchain/layout.ts';
import { Fault } from './fault.ts';

/** Chromium has room for about 125 memories, for a page and all its workers. Further ranks take turns. */
const MOST_SLOTS = 64;
/** A memory cannot shrink, so one that has grown past this is not kept for the next job. */
const MOST_KEPT_BYTES = STACK_TOP + 2 * 2 ** 20;

const FIRST_PAGES = 4;

export interface Tenant {
  /** Leaves the slot as it found it: zero wherever a program may look. */
  moveOut(): void;
}

/** A WebAssembly memory, which holds one process at a time. */
export class Slot {
  /** With room for the static data of most programs. Each growth counts as a whole new memory, and sets off collections. */
  readonly memory = new WebAssembly.Memory({
    initial: STACK_TOP / PAGE_BYTES + FIRST_PAGES,
    maximum: MOST_MEMORY_BYTES / PAGE_BYTES,
  });
  bytes = new Uint8Array(this.memory.buffer);
  view = new DataView(this.memory.buffer);
  tenant: Tenant | undefined;

  get isWorthKeeping(): boolean {
    return this.bytes.length <= MOST_KEPT_BYTES;
  }

  growTo(size: number): void {
    if (size <= this.bytes.length) return;
    // Each growth is slow, and pages take no room until they are used.
    const wanted = Math.min(size + (size - STACK_TOP) / 4, MOST_MEMORY_BYTES);
    try {
      this.memory.grow(Math.ceil((Math.max(size, wanted) - this.bytes.length) / PAGE_BYTES));
    } catch {
      throw new Fault('out-of-memory', 'This machine has no more memory to give. Make the problem smaller.');
    }
    this.bytes = new Uint8Array(this.memory.buffer);
    this.view = new DataView(this.memory.buffer);
  }
}

/** Memories outlive their job, since an idle worker collects no garbage and others would find no room. */
let slots: Slot[] = [];

/** The slot for the process with this number in its job. */
export function takeSlot(index: number): Slot {
  try {
    if (index >= slots.length && slots.length < MOST_SLOTS) slots.push(new Slot());
  } catch (error) {
    // Other workers hold the rest.
    if (slots.length === 0) throw error;
  }
  return slots[index % slots.length];
}

export function dropLargeSlots(): void {
  slots = slots.filter((slot) => slot.isWorthKeeping);
}
