import type { Meter } from '../budget.ts';
import { MisuseError } from '../diagnosis/problems.ts';
import { holdsData, UNSET, UNTOUCHED } from './expressions.ts';
import { align, type Piece } from './piece.ts';
import { RangeMap, RangeMaps } from './range-map.ts';
import { smallInteger } from './small-integer.ts';
import type { Span } from './span.ts';

/** The two buffers that the caller passes. Scratch buffers take the numbers after them. */
export const INPUT = 0;
export const OUTPUT = 1;
/** Few programs have more. */
const FIRST_BUFFERS = 4;

/** Part of a buffer and what it holds. */
export interface Fill {
  buffer: number;
  start: number;
  bytes: number;
  node: number;
  offset: number;
}

/** A buffer's contents map each byte to a node and to that node's offset minus the byte's position. */
export function emptyBuffer(bytes: number, maps?: RangeMaps): RangeMap {
  return RangeMap.filled(bytes, UNTOUCHED, 0, maps);
}

function offsetShift(start: number, node: number, offset: number): number {
  return holdsData(node) ? offset - start : 0;
}

export function store(contents: RangeMap, start: number, bytes: number, node: number, offset: number): void {
  contents.set(start, start + bytes, node, offsetShift(start, node, offset));
}

function refuseBuffer(): never {
  throw new MisuseError('bad-operation', 'uses a scratch buffer of another rank; each must make its own');
}

/** The buffers of all ranks. */
export class Memory {
  readonly maps = new RangeMaps();
  /** The maps of each rank's first buffers, side by side. Those of the others are by buffer and then by rank. */
  private readonly firstMaps: Int32Array;
  private readonly laterMaps: number[][] = [];
  private readonly counts: Int32Array;
  /** Counts the runs, and the ranges of undelivered messages. */
  readonly ranges: Meter;

  constructor(ranks: number, ranges: Meter) {
    this.firstMaps = new Int32Array(FIRST_BUFFERS * ranks);
    this.counts = new Int32Array(ranks);
    this.ranges = ranges;
  }

  bufferCount(rank: number): number {
    return this.counts[rank];
  }

  allocate(rank: number, bytes: number): void {
    this.ranges.add(1);
    const buffer = this.counts[rank]++;
    const map = this.maps.makeMap(bytes, UNTOUCHED, 0);
    if (buffer < FIRST_BUFFERS) this.firstMaps[FIRST_BUFFERS * rank + buffer] = map;
    else (this.laterMaps[buffer - FIRST_BUFFERS] ??= [])[rank] = map;
  }

  /** Gives the ranges of a rank's scratch buffers to other ranks. Nothing may use those buffers afterwards. */
  freeScratch(rank: number): void {
    const before = this.maps.used;
    for (let buffer = OUTPUT + 1; buffer < this.counts[rank]; buffer++)
      this.maps.freeMap(this.bufferMap(rank, buffer));
    this.ranges.used -= before - this.maps.used - (this.counts[rank] - OUTPUT - 1);
  }

  contents(rank: number, buffer: number): RangeMap {
    return new RangeMap(this.maps, this.bufferMap(rank, buffer));
  }

  fill(rank: number, { buffer, start, bytes, node, offset }: Fill): void {
    const before = this.maps.used;
    store(this.contents(rank, buffer), start, bytes, node, offset);
    this.ranges.add(this.maps.used - before);
  }

  /** Makes `payload` what a span holds, and returns the number of its ranges. */
  read(rank: number, span: Span, payload: Piece): number {
    payload.cover(span);
    if (span.bytes === 0) return 0;
    this.readPiece(rank, payload);
    return payload.next === undefined ? 1 : 1 + this.readChain(rank, payload.next);
  }

  /** Writes a payload to the start of some places. */
  write(rank: number, payload: Piece, places: Piece): void {
    if (payload.bytes === 0) return;
    const { maps } = this;
    const before = maps.used;
    let piece: Piece | undefined = payload;
    let place: Piece | undefined = places;
    for (; piece !== undefined && place !== undefined; piece = piece.next, place = place.next) {
      if (piece.bytes !== place.bytes) align(piece, place);
      const { node, offset } = piece;
      const { buffer, start, bytes } = place;
      maps.set(this.bufferMap(rank, buffer), start, start + bytes, node, offsetShift(start, node, offset));
    }
    if (maps.used !== before) this.ranges.add(maps.used - before);
  }

  /** Cuts the piece where its first value ends. */
  private readPiece(rank: number, piece: Piece): void {
    const { maps } = this;
    const { start } = piece;
    const run = maps.find(this.bufferMap(rank, piece.buffer), start);
    if (maps.foundEnd < start + piece.bytes) piece.cut(smallInteger(maps.foundEnd - start));
    const node = maps.first(run);
    piece.node = node === UNTOUCHED ? UNSET : node;
    piece.offset = smallInteger(start + maps.second(run));
  }

  private readChain(rank: number, first: Piece): number {
    let ranges = 0;
    for (let piece: Piece | undefined = first; piece !== undefined; piece = piece.next) {
      this.readPiece(rank, piece);
      ranges++;
    }
    return ranges;
  }

  private bufferMap(rank: number, buffer: number): number {
    return (
      (buffer < FIRST_BUFFERS && this.firstMaps[FIRST_BUFFERS * rank + buffer]) || this.laterMap(rank, buffer)
    );
  }

  private laterMap(rank: number, buffer: number): number {
    return this.laterMaps[buffer - FIRST_BUFFERS]?.[rank] || refuseBuffer();
  }
}
