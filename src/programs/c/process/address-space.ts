import {
  CELL,
  FRAMES_START,
  RED_ZONE_BYTES,
  STACK_BYTES,
  STACK_LIMIT,
  STACK_TOP,
} from '../toolchain/layout.ts';
import type { Budget } from './budget.ts';
import { Fault, megabytes } from './fault.ts';
import type { Slot, Tenant } from './pool.ts';

/** The valid range grows in steps. This also lets a small overrun of the last block pass, as it does on Linux. */
const STEP_BYTES = 1024;

/** Writes are watched in pages of this size. */
const WATCHED_BYTES = 1024;

export type Stretch = [start: number, end: number];

/** One process's bytes, in its slot or set aside while another process has the slot. */
export class AddressSpace implements Tenant {
  readonly slot: Slot;
  /** The valid range. */
  start = STACK_TOP - STEP_BYTES;
  end = STACK_TOP;
  readonly budget: Budget;
  /** The byte that new frames and blocks are filled with. Without one they are left as they are, at first all zeros. */
  filler: number | undefined;
  /** While writes are watched: a range that holds all those above the stack. */
  private written: Stretch | undefined;
  /** The valid range, then the cells and the suspended frames. */
  private saved = new Uint8Array();
  private savedControlBytes = 0;
  private isReleased = false;

  constructor(slot: Slot, budget: Budget, staticEnd: number) {
    this.slot = slot;
    this.budget = budget;
    slot.tenant?.moveOut();
    slot.tenant = this;
    slot.bytes.fill(0, 0, FRAMES_START);
    this.setCell(CELL.framesEnd, FRAMES_START);
    this.setCell(CELL.framesLimit, STACK_LIMIT);
    this.extendTo(staticEnd);
  }

  /** Puts this process's bytes into the slot. */
  enter(): Slot {
    const { slot, saved } = this;
    if (slot.tenant === this) return slot;
    if (this.isReleased) throw new Error('The job of this process has been disposed.');
    slot.tenant?.moveOut();
    slot.tenant = this;
    const size = this.end - this.start;
    slot.bytes.set(saved.subarray(0, size), this.start);
    slot.bytes.set(saved.subarray(size, size + this.savedControlBytes));
    return slot;
  }

  moveOut(): void {
    const { bytes } = this.slot;
    const size = this.end - this.start;
    this.savedControlBytes = this.cell(CELL.framesEnd);
    if (this.saved.length < size + this.savedControlBytes) {
      const length = size + this.savedControlBytes + STEP_BYTES;
      this.budget.room.take(length - this.saved.length);
      this.saved = new Uint8Array(length);
    }
    this.saved.set(bytes.subarray(this.start, this.end));
    this.saved.set(bytes.subarray(0, this.savedControlBytes), size);
    this.vacate();
  }

  release(): void {
    this.isReleased = true;
    this.saved = new Uint8Array();
    if (this.slot.tenant !== this) return;
    // Clearing a slot that is about to be dropped would only make its unused pages take room.
    if (this.slot.isWorthKeeping) this.vacate();
    else this.slot.tenant = { moveOut: () => this.vacate() };
  }

  cell(address: number): number {
    return this.enter().view.getInt32(address, true);
  }

  setCell(address: number, value: number): void {
    this.enter().view.setInt32(address, value, true);
  }

  isValid(address: number, bytes: number): boolean {
    return bytes === 0 || (address >= this.start && bytes > 0 && address + bytes <= this.end);
  }

  /** The slot, with this process in it, if the bytes are the process's own. */
  check(address: number, bytes: number): Slot {
    if (!this.isValid(address, bytes)) throw accessFault(address);
    return this.enter();
  }

  checkWrite(address: number, bytes: number): Slot {
    const slot = this.check(address, bytes);
    if (this.written) this.noteWrite(address, address + bytes);
    return slot;
  }

  /** Watches writes from now on, with `since` as what is already written. Returns what was written until now. */
  watchWrites(since: Stretch = [0, 0]): Stretch {
    const { written = [STACK_TOP, this.end] } = this;
    this.written = since;
    this.publishRange();
    return written;
  }

  fillWith(byte: number): void {
    this.filler = byte;
    this.setCell(CELL.fillsFrames, 1);
  }

  /** For memory that the program has just been given. */
  soil(start: number, end: number): void {
    const { bytes } = this.checkWrite(start, end - start);
    if (this.filler !== undefined) bytes.fill(this.filler, start, end);
  }

  extendTo(address: number): void {
    if (address + STEP_BYTES <= this.end) return;
    const end = (Math.ceil(address / STEP_BYTES) + 2) * STEP_BYTES;
    this.budget.memoryBytes.spend(end - this.end);
    this.budget.room.occupy(this.slot, this.start, end);
    this.enter().growTo(end + STEP_BYTES);
    this.end = end;
    this.publishRange();
  }

  growStack(address: number): void {
    if (address < STACK_LIMIT + STEP_BYTES || address > STACK_TOP)
      throw new Fault(
        'stack-overflow',
        `The stack of ${megabytes(STACK_BYTES)} is full. Get large arrays from malloc, and check that any recursion ends.`,
      );
    const start = Math.floor((address - RED_ZONE_BYTES) / STEP_BYTES) * STEP_BYTES;
    this.budget.memoryBytes.spend(this.start - start);
    this.budget.room.occupy(this.slot, start, this.end);
    this.start = start;
    this.publishRange();
  }

  private noteWrite(start: number, end: number): void {
    const [first = 0, last = 0] = this.written ?? [];
    if (start < STACK_TOP || start === end || (start >= first && end <= last)) return;
    const from = start - (start % WATCHED_BYTES);
    const to = Math.ceil(end / WATCHED_BYTES) * WATCHED_BYTES;
    this.written = first === last ? [from, to] : [Math.min(first, from), Math.max(last, to)];
    this.publishRange();
  }

  private publishRange(): void {
    const [start, end] = this.written ?? [this.start, this.end];
    this.setCell(CELL.freeStart, start);
    this.setCell(CELL.freeBytes, Math.min(end, this.end) - start);
    this.setCell(CELL.validStart, this.start);
    this.setCell(CELL.validBytes, this.end - this.start);
  }

  /** Only the first byte of a value is checked, so its last may lie just past the end. */
  private vacate(): void {
    this.slot.bytes.fill(0, this.start, this.end + 8);
    this.slot.tenant = undefined;
  }
}

export const accessFault = (address: number): Fault =>
  address >= 0 && address < STACK_LIMIT
    ? new Fault(
        'null-pointer',
        'Memory was used through a null pointer, or one that was never set (a segmentation fault).',
      )
    : new Fault(
        'bad-address',
        'Memory was used outside the program’s own (a segmentation fault). Check the index and the pointer.',
      );
