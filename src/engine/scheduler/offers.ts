// The cells of an offer.
/** How many sends the sender posted before this one. */
const ORDINAL = 0;
export const SENDER = 1;
export const RECEIVER = 2;
export const TRANSFER = 3;
export const OFFER_CELLS = 4;

const FIRST_CAPACITY = 64;
const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const MOVES_AN_OFFER = 3;

function precedes(ordinal: number, sender: number, cells: Int32Array, other: number): boolean {
  return (ordinal - cells[other + ORDINAL] || sender - cells[other + SENDER]) < 0;
}

function copyOffer(cells: Int32Array, from: number, into: Int32Array, to: number): void {
  into[to + ORDINAL] = cells[from + ORDINAL];
  into[to + SENDER] = cells[from + SENDER];
  into[to + RECEIVER] = cells[from + RECEIVER];
  into[to + TRANSFER] = cells[from + TRANSFER];
}

/** The transfers that are offered at one instant. Emptied and filled again, the list allocates nothing. */
export class Offers {
  cells = new Int32Array(FIRST_CAPACITY * OFFER_CELLS);
  /** The cell after the last offer. */
  end = 0;
  /** Where a radix sort puts the list between passes. */
  private spare = new Int32Array(0);
  /** How many offers have been moved to make way for later ones. */
  private moves = 0;
  private isSorted = true;

  reserve(offers: number): void {
    if (offers * OFFER_CELLS <= this.cells.length) return;
    const cells = new Int32Array(offers * OFFER_CELLS);
    cells.set(this.cells.subarray(0, this.end));
    this.cells = cells;
  }

  clear(): void {
    this.end = this.moves = 0;
    this.isSorted = true;
  }

  /** Ranks that run in turn make their offers almost in order, so each is put in its place while that is cheap. */
  add(transfer: number, sender: number, receiver: number, ordinal: number): void {
    let at = this.end;
    if (at === this.cells.length) this.reserve((2 * at) / OFFER_CELLS);
    this.end = at + OFFER_CELLS;
    const { cells } = this;
    if (at > 0 && precedes(ordinal, sender, cells, at - OFFER_CELLS)) at = this.makeWay(at, ordinal, sender);
    cells[at + ORDINAL] = ordinal;
    cells[at + SENDER] = sender;
    cells[at + RECEIVER] = receiver;
    cells[at + TRANSFER] = transfer;
  }

  /** By ordinal, and then by sender. */
  sort(): void {
    if (this.isSorted) return;
    if (this.spare.length < this.end) this.spare = new Int32Array(this.cells.length);
    this.sortBy(SENDER);
    this.sortBy(ORDINAL);
  }

  /** Returns the place for an offer that would otherwise go `last`. */
  private makeWay(last: number, ordinal: number, sender: number): number {
    const { cells } = this;
    if (this.moves > DIGITS + (MOVES_AN_OFFER * last) / OFFER_CELLS) this.isSorted = false;
    if (!this.isSorted) return last;
    let at = last;
    for (; at > 0 && precedes(ordinal, sender, cells, at - OFFER_CELLS); at -= OFFER_CELLS) {
      copyOffer(cells, at - OFFER_CELLS, cells, at);
      this.moves++;
    }
    return at;
  }

  /** A stable radix sort. */
  private sortBy(cell: number): void {
    const { cells, end } = this;
    let differing = 0;
    for (let at = cell; at < end; at += OFFER_CELLS) differing |= cells[at] ^ cells[cell];
    for (let shift = 0; differing > 0; shift += DIGIT_BITS, differing >>= DIGIT_BITS)
      this.distribute(cell, shift);
  }

  private distribute(cell: number, shift: number): void {
    const { cells, spare, end } = this;
    const places = new Int32Array(DIGITS + 1);
    for (let at = 0; at < end; at += OFFER_CELLS) places[((cells[at + cell] >> shift) & (DIGITS - 1)) + 1]++;
    for (let digit = 1; digit < DIGITS; digit++) places[digit] += places[digit - 1];
    for (let at = 0; at < end; at += OFFER_CELLS)
      copyOffer(cells, at, spare, OFFER_CELLS * places[(cells[at + cell] >> shift) & (DIGITS - 1)]++);
    this.cells = spare;
    this.spare = cells;
  }
}
