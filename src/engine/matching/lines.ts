import {
  NEWER,
  NEXT_IN_LINE,
  PEER,
  RANK,
  SENDING,
  type Posting,
  type Postings,
} from '../scheduler/posting.ts';
import { NONE } from '../trace/trace.ts';

/** Each new set of lines has room for so many times the queue. */
const GROWTH = 2;

/**
 * The postings of a long queue, oldest first, in lines by their source. Sources may share a line. A line is a ring:
 * its last posting links to its first.
 */
export class Lines {
  /** The longest queue that these lines suit. It is odd, so that sources at an even stride spread out. */
  readonly capacity: number;
  private readonly lasts: Int32Array;
  private readonly postings: Postings;
  /** The cell that holds a posting's source. */
  private readonly source: number;

  constructor(postings: Postings, oldest: Posting, length: number) {
    this.postings = postings;
    this.source = postings.has(oldest, SENDING) ? RANK : PEER;
    this.capacity = GROWTH * length + 1;
    this.lasts = new Int32Array(1 + this.capacity).fill(NONE);
    for (let posting = oldest; posting !== NONE; posting = postings.cells[posting + NEWER])
      this.join(posting);
  }

  first(source: number): Posting {
    const last = this.lasts[this.line(source)];
    return last === NONE ? NONE : this.postings.cells[last + NEXT_IN_LINE];
  }

  after(posting: Posting): Posting {
    const { cells } = this.postings;
    return this.lasts[this.line(cells[posting + this.source])] === posting
      ? NONE
      : cells[posting + NEXT_IN_LINE];
  }

  join(posting: Posting): void {
    const { cells } = this.postings;
    const line = this.line(cells[posting + this.source]);
    const last = this.lasts[line] === NONE ? posting : this.lasts[line];
    cells[posting + NEXT_IN_LINE] = cells[last + NEXT_IN_LINE];
    cells[last + NEXT_IN_LINE] = this.lasts[line] = posting;
  }

  leave(posting: Posting): void {
    const { cells } = this.postings;
    const line = this.line(cells[posting + this.source]);
    let previous = this.lasts[line];
    while (cells[previous + NEXT_IN_LINE] !== posting) previous = cells[previous + NEXT_IN_LINE];
    cells[previous + NEXT_IN_LINE] = cells[posting + NEXT_IN_LINE];
    if (this.lasts[line] === posting) this.lasts[line] = previous === posting ? NONE : previous;
  }

  /** Wildcard receives have the first line to themselves. */
  private line(source: number): number {
    return source === NONE ? 0 : 1 + (source % this.capacity);
  }
}
