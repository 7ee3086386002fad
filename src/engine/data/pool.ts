import { discardLarge } from './discard.ts';

/** Stands for no record. */
export const NIL = 0;
/** The size of a record, in 32-bit cells. */
const CELLS = 10;

/**
 * Records of one size in one block of memory. They lie in the order in which they were taken, which is mostly the
 * order in which ranks that take turns come back to them.
 */
export class Pool {
  /** How many records are in use. */
  used = 0;
  /** Two views of the block. A record is known by the index of its first cell, and its floats are at half that. */
  protected ints = new Int32Array(4 * CELLS);
  protected floats = new Float64Array(this.ints.buffer);
  private top = CELLS;
  /** Freed records are chained by their first cell. */
  private freed = NIL;

  /** Makes room for so many records. Room that is never written takes no memory. */
  reserve(capacity: number): void {
    if (capacity * CELLS <= this.ints.length) return;
    const ints = new Int32Array(Math.ceil(capacity) * CELLS);
    ints.set(this.ints.subarray(0, this.top));
    this.ints = ints;
    this.floats = new Float64Array(ints.buffer);
  }

  /** No record may be used afterwards. */
  discard(): void {
    discardLarge(this.ints);
  }

  /** The arrays may be new ones afterwards. */
  protected take(): number {
    this.used++;
    const record = this.freed;
    if (record !== NIL) {
      this.freed = this.ints[record];
      return record;
    }
    if (this.top === this.ints.length) this.reserve((2 * this.top) / CELLS);
    return (this.top += CELLS) - CELLS;
  }

  protected free(record: number): void {
    this.used--;
    this.ints[record] = this.freed;
    this.freed = record;
  }
}
