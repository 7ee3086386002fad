import { firstIndex, NONE, rowsOfStep, UNTOUCHED } from '../../engine/index.ts';
import type { Strip } from './bands.ts';
import type { Recording } from '../model/recording.ts';

/** A change is three numbers: the write that makes it, and the node and the offset that it leaves. */
const CHANGE = 3;

export interface Samples {
  /** A number that is the same for two steps after which the samples are. */
  version: (step: number) => number;
  /** Calls `visit` for each row with the node and the offset that it holds once `step` is done. */
  read: (step: number, visit: (row: number, node: number, offset: number) => void) => void;
}

/** What the first byte of each row of a strip holds. It keeps each one's changes, so any step costs a search and no replay. */
export function sampleStrip(recording: Recording, { rank, buffer: sampled, rows }: Strip): Samples {
  const fills = recording.facts.buffers(rank).fills.filter(({ buffer }) => buffer === sampled);
  /** For each row, starting with what it holds before any write. Reading them from a long trace would miss the cache. */
  const changes = rows.map(({ start }) => {
    const fill = fills.find((some) => some.start <= start && start < some.start + some.bytes);
    return fill ? [NONE, fill.node, fill.offset + start - fill.start] : [NONE, UNTOUCHED, 0];
  });
  /** The writes that change any row. */
  const changing: number[] = [];
  let seen = 0;

  /** Takes in new writes, and gives the first after `step`. Rows are in step order, so their numbers tell their steps. */
  function catchUp(step: number): number {
    const writes = recording.rankRows('writes', rank);
    const { buffer, start, bytes, node, offset } = recording.trace.writes.columns;
    for (; seen < writes.length; seen++) {
      const write = writes[seen];
      if (buffer[write] !== sampled) continue;
      const [from, end] = [start[write], start[write] + bytes[write]];
      for (
        let row = firstIndex(rows.length, (some) => rows[some].start >= from);
        row < rows.length && rows[row].start < end;
        row++
      ) {
        changes[row].push(write, node[write], offset[write] + rows[row].start - from);
        if (changing.at(-1) !== write) changing.push(write);
      }
    }
    return rowsOfStep(recording.trace.writes, step)[1];
  }

  return {
    version(step) {
      const end = catchUp(step);
      return firstIndex(changing.length, (index) => changing[index] >= end);
    },
    read(step, visit) {
      const end = catchUp(step);
      changes.forEach((own, row) => {
        const last = CHANGE * (firstIndex(own.length / CHANGE, (index) => own[CHANGE * index] >= end) - 1);
        visit(row, own[last + 1], own[last + 2]);
      });
    },
  };
}
