import type { Recording } from '../model/recording.ts';
import { thinned } from '../model/window.ts';
import { cutByOrigin, type Cell } from './cells.ts';

const MOST_PIECES = 64;

/** A cell on its way. `start` and `end` are its place in the buffer that it goes to. */
export interface Parcel extends Cell {
  buffer: number;
  fromBuffer: number;
  fromStart: number;
}

/** One write, cut by origin. */
export function parcelsOfWrite(recording: Recording, row: number): Parcel[] {
  const { buffer, start, bytes, node, offset, fromBuffer, fromStart } = recording.trace.writes.columns;
  return cutByOrigin(recording, {
    start: start[row],
    end: start[row] + bytes[row],
    node: node[row],
    offset: offset[row],
  }).map((cell) => ({
    ...cell,
    buffer: buffer[row],
    fromBuffer: fromBuffer[row],
    fromStart: fromStart[row] + cell.start - start[row],
  }));
}

/** What a message carries, thinned out if that is more than can be drawn. */
export function messageParcels(recording: Recording, message: number): readonly Parcel[] {
  return thinned(
    thinned(recording.deliveryWrites(message), MOST_PIECES).flatMap((row) => parcelsOfWrite(recording, row)),
    MOST_PIECES,
  );
}
