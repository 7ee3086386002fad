import { PackedChains } from '../data/packed-chains.ts';
import type { Piece } from '../data/piece.ts';
import { smallInteger } from '../data/small-integer.ts';
import type { Span } from '../data/span.ts';
import { describeEndpoint, type Endpoint } from '../diagnosis/diagnosis.ts';
import type { Location } from '../trace/recorder.ts';
import { NONE, type Trace } from '../trace/trace.ts';

/** One end of a message, or a task that has been started: the index of its first cell in `Postings`. NONE stands for none. */
export type Posting = number;

// A posting's first cells are three floats: its size, and where its one range starts and what that holds.
const BYTES = 0;
const START = 1;
const OFFSET = 2;
/** The flags below. */
export const STATE = 6;
export const RANK = 7;
export const TASK = 8;
/** The other end's world rank; NONE in a receive means any. */
export const PEER = 9;
export const CONTEXT = 10;
/** NONE in a receive means any tag. */
export const TAG = 11;
/** The sender's number in the group. A receive learns it, its tag and its size when it ends. */
export const SOURCE = 12;
export const EVENT = 13;
/** How many sends the rank had posted before this one. */
export const ORDINAL = 14;
/** Links in the matching queues. NEWER also chains the spare postings. */
export const OLDER = 15;
export const NEWER = 16;
export const NEXT_IN_LINE = 17;
/** The receive that a send has matched, which took it out of its queue. */
export const PARTNER = OLDER;
const BUFFER = 18;
const NODE = 19;
/** A scattered payload has no one node. */
const RANGES = NODE;
const CELLS = 20;

export const SENDING = 1;
/** An eager send is finished at once. */
export const UNFINISHED = 2;
/** Its task is blocked on it. */
export const BLOCKING = 4;
export const MATCHED = 8;
/** It is part of its task's present wait for requests. */
export const AWAITED = 16;
/** Its task has yet to wait for it, and the network has yet to deliver it. */
export const WITH_TASK = 32;
export const WITH_NETWORK = 64;
/** Its payload or span has several ranges. */
const SCATTERED = 128;

const FIRST_CAPACITY = 64;
/** An outgrown array takes memory until it is collected, and room that is never written takes none. */
const LEAP = { from: 2 ** 18, to: 2 ** 22 };

/**
 * All postings of a run. Millions may wait at one time, so they are records in one array and not objects. A record is
 * used again once its message has been delivered and waited for.
 */
export class Postings {
  /** It may be a new array after `open`. */
  cells = new Int32Array(FIRST_CAPACITY * CELLS);
  private floats = new Float64Array(this.cells.buffer);
  private top = 0;
  private spare: Posting = NONE;
  private readonly packedPayloads = new PackedChains();
  private readonly scatteredSpans = new Map<Posting, Span>();

  reserve(postings: number): void {
    if (postings * CELLS <= this.cells.length) return;
    const cells = new Int32Array(Math.ceil(postings) * CELLS);
    cells.set(this.cells.subarray(0, this.top));
    this.cells = cells;
    this.floats = new Float64Array(cells.buffer);
  }

  open(
    flags: number,
    { rank, task }: Location,
    event: number,
    peer: number,
    context: number,
    tag: number,
    { buffer, start, bytes }: Span,
  ): Posting {
    if (this.spare === NONE) this.addSpare();
    const { cells, floats, spare: posting } = this;
    this.spare = cells[posting + NEWER];
    floats[(posting >> 1) + BYTES] = bytes;
    floats[(posting >> 1) + START] = start;
    cells[posting + BUFFER] = buffer;
    cells[posting + STATE] = flags | WITH_TASK | WITH_NETWORK;
    cells[posting + RANK] = rank;
    cells[posting + TASK] = task;
    cells[posting + PEER] = peer;
    cells[posting + CONTEXT] = context;
    cells[posting + TAG] = tag;
    cells[posting + SOURCE] = NONE;
    cells[posting + EVENT] = event;
    return posting;
  }

  has(posting: Posting, flag: number): boolean {
    return (this.cells[posting + STATE] & flag) !== 0;
  }

  bytes(posting: Posting): number {
    return this.floats[(posting >> 1) + BYTES];
  }

  /** Clears flags, and returns the rest. The posting is gone once neither its task nor the network has it. */
  clear(posting: Posting, flags: number): number {
    const { cells } = this;
    const state = (cells[posting + STATE] &= ~flags);
    if ((state & (WITH_TASK | WITH_NETWORK)) === 0) {
      cells[posting + NEWER] = this.spare;
      this.spare = posting;
    }
    return state;
  }

  /** Makes a posting part of its task's wait. Returns 1 if it has yet to end, and else 0. */
  block(posting: Posting): number {
    const { cells } = this;
    const state = cells[posting + STATE];
    if ((state & UNFINISHED) === 0) return 0;
    cells[posting + STATE] = state | BLOCKING;
    return 1;
  }

  /** Those that a task has not waited for, oldest first. It looks at all postings. */
  unwaited(task: number): Posting[] {
    const { cells } = this;
    const found: Posting[] = [];
    for (let posting = 0; posting < this.top; posting += CELLS)
      if (cells[posting + TASK] === task && this.has(posting, WITH_TASK)) found.push(posting);
    return found.toSorted((a, b) => cells[a + EVENT] - cells[b + EVENT]);
  }

  keepPayload(send: Posting, payload: Piece, ranges: number): void {
    this.floats[(send >> 1) + OFFSET] = payload.offset;
    this.cells[send + NODE] = payload.node;
    if (ranges > 1) this.keepRanges(send, payload, ranges);
  }

  /** For a receive into a span of several ranges. */
  keepPlaces(receive: Posting, into: Span): void {
    this.cells[receive + STATE] |= SCATTERED;
    this.scatteredSpans.set(receive, into);
  }

  /**
   * Makes `payload` what a send has read and `places` the span of its receive, which learns the envelope. Returns the
   * number of the payload's ranges.
   */
  unpack(send: Posting, receive: Posting, payload: Piece, places: Piece): number {
    const { cells, floats } = this;
    const bytes = floats[(send >> 1) + BYTES];
    payload.buffer = cells[send + BUFFER];
    payload.start = smallInteger(floats[(send >> 1) + START]);
    payload.bytes = smallInteger(bytes);
    payload.node = cells[send + NODE];
    payload.offset = smallInteger(floats[(send >> 1) + OFFSET]);
    places.buffer = cells[receive + BUFFER];
    places.start = smallInteger(floats[(receive >> 1) + START]);
    places.bytes = smallInteger(floats[(receive >> 1) + BYTES]);
    payload.next = places.next = undefined;
    cells[receive + SOURCE] = cells[send + SOURCE];
    cells[receive + TAG] = cells[send + TAG];
    floats[(receive >> 1) + BYTES] = bytes;
    if ((cells[receive + STATE] & SCATTERED) !== 0) this.takeScattered(receive, places);
    if ((cells[send + STATE] & SCATTERED) === 0) return bytes === 0 ? 0 : 1;
    this.packedPayloads.take(send, payload, cells[send + RANGES]);
    return cells[send + RANGES];
  }

  endpoint(posting: Posting, trace: Trace): Endpoint {
    const { cells } = this;
    return describeEndpoint(trace, cells[posting + EVENT], cells[posting + TAG], this.bytes(posting));
  }

  private addSpare(): void {
    const used = this.top / CELLS;
    if (this.top === this.cells.length) this.reserve(Math.max(2 * used, used < LEAP.from ? 0 : LEAP.to));
    this.spare = this.top;
    this.cells[this.spare + NEWER] = NONE;
    this.top += CELLS;
  }

  private keepRanges(send: Posting, payload: Piece, ranges: number): void {
    this.cells[send + STATE] |= SCATTERED;
    this.cells[send + RANGES] = ranges;
    this.packedPayloads.keep(send, payload, ranges);
  }

  private takeScattered(receive: Posting, places: Piece): void {
    const span = this.scatteredSpans.get(receive);
    if (span) places.cover(span);
    this.scatteredSpans.delete(receive);
  }
}
