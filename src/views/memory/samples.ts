import { firstIndex, NONE, rowsOfStep, UNTOUCHED } from '../../engine/index.ts';
import type { Strip } from './bands.ts';
import type { Recording } from '../model/recording.ts';

/** A change is three numbers: the write that makes it, and the node and the offset that it leaves. */
const CHANGE = 3;

/** Calls `visit` for each row with the node and the offset that it holds once `step` is done. */
export type Samples = (step: number, visit: (row: number, node: number, offset: number) => void) => void;

/** What the first byte of each row of a strip holds. It keeps each one's changes, so any step costs a search and no replay. */
export function sampleStrip(recording: Recording, { rank, buffer: sampled, rows }: Strip): Samples {
  const fills = recording.facts.buffers(rank).fills.filter(({ buffer }) => buffer === sampled);
  /** For each row, starting with what it holds before any write. Reading them from a long trace would miss the cache. */
  const changes = rows.map(({ start }) => {
    const fill = fills.find((some) => some.start <= start && start < some.start + some.bytes);
    return fill ? [NONE, fill.node, fill.offset + start - fill.start] : [NONE, UNTOUCHED, 0];
  });
  let seen = 0;

  function catchUp(): void {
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
      )
        changes[row].push(write, node[write], offset[write] + rows[row].start - from);
    }
  }

  return (step, visit) => {
    catchUp();
    // Rows are in step order, so their numbers tell their steps without a look at the trace.
    const [, end] = rowsOfStep(recording.trace.writes, step);
    changes.forEach((own, row) => {
      const last = CHANGE * (firstIndex(own.length / CHANGE, (index) => own[CHANGE * index] >= end) - 1);
      visit(row, own[last + 1], own[last + 2]);
    });
  };
}
