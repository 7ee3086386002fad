import { EventKind, NONE } from '../../engine/index.ts';
import type { Place } from '../../scenario/links/display.ts';
import { countUpTo, type Recording } from '../model/recording.ts';

const MOST_HOPS = 200;

/** One move on a byte's way. */
export interface Hop {
  kind: 'message' | 'copy' | 'reduce';
  step: number;
  /** NONE for local work. */
  message: number;
  from: Place;
  to: Place;
}

export interface Path {
  hops: Hop[];
  /** The earliest hops are left out. */
  isCut: boolean;
}

/** The writes of the last event that covered a place, among the rank's first `count`: two for a reduction into a third buffer. */
function lastWrites(
  { trace }: Recording,
  writes: readonly number[],
  count: number,
  { buffer, offset }: Place,
): number[] {
  const columns = trace.writes.columns;
  const found: number[] = [];
  for (let index = count - 1; index >= 0; index--) {
    const row = writes[index];
    if (found.length > 0 && columns.event[row] !== columns.event[found[0]]) break;
    if (
      columns.buffer[row] === buffer &&
      columns.start[row] <= offset &&
      offset < columns.start[row] + columns.bytes[row]
    )
      found.push(row);
  }
  return found;
}

/** How the byte at a place got there by the end of `step`, oldest hop first. A reduction brings the paths of both operands. */
export function pathTo(recording: Recording, place: Place, step: number): Path {
  return recording.memo(`path ${place.rank}:${place.buffer}:${place.offset} ${step}`, () => {
    const { trace } = recording;
    const columns = trace.writes.columns;
    const hops = new Map<number, Hop>();
    const beforeEvent = (to: Place, event: number): [Place, number] => [
      to,
      countUpTo(recording.rankRows('writes', to.rank), columns.clock, event),
    ];
    const queue: [Place, number][] = [
      [place, countUpTo(recording.rankRows('writes', place.rank), columns.step, step)],
    ];

    for (const [to, count] of queue) {
      if (hops.size >= MOST_HOPS) break;
      const rows = lastWrites(recording, recording.rankRows('writes', to.rank), count, to);
      for (const row of rows.filter((seen) => !hops.has(seen))) {
        const message = columns.message[row];
        const event = columns.event[row];
        const reduces = trace.kind(event) === EventKind.reduce;
        const from = {
          rank: message === NONE ? to.rank : trace.sender(message),
          buffer: columns.fromBuffer[row],
          offset: columns.fromStart[row] + to.offset - columns.start[row],
        };
        hops.set(row, {
          kind: message === NONE ? (reduces ? 'reduce' : 'copy') : 'message',
          step: columns.step[row],
          message,
          from,
          to,
        });
        queue.push(beforeEvent(from, message === NONE ? event : trace.messages.columns.send[message]));
        if (reduces && rows.length === 1) queue.push(beforeEvent(to, event));
      }
    }
    return {
      hops: [...hops].toSorted(([a], [b]) => a - b).map(([, hop]) => hop),
      isCut: hops.size >= MOST_HOPS,
    };
  });
}
