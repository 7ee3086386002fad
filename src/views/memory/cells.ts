import { findOrigin } from '../../collectives/origin.ts';
import { FIRST_RANK, holdsData, UNTOUCHED } from '../../engine/index.ts';
import type { Strip } from './bands.ts';
import { countUpTo, type Recording } from '../model/recording.ts';
import { MOST_ROWS, type Row } from './rows.ts';

/** Bytes of a buffer that hold one thing: a node, from `offset` on. */
export interface Cell {
  start: number;
  end: number;
  node: number;
  offset: number;
}

export type Look =
  | { kind: 'empty' | 'unset' }
  | { kind: 'block'; rank: number; destination: number | undefined }
  | { kind: 'partial' | 'finished'; contributors: [first: number, end: number][] };

/** Cuts a range where its data passes from one origin to the next, into at most about `MOST_ROWS` cells. */
export function cutByOrigin({ facts: { call } }: Recording, range: Cell): Cell[] {
  if (!holdsData(range.node) || !call?.meaning.leafLayout) return [range];
  const grain = call.args.ranks > MOST_ROWS ? Math.ceil(call.meaning.vectorBytes / MOST_ROWS) : 1;
  const cells: Cell[] = [];
  for (let start = range.start; start < range.end;) {
    const offset = range.offset + start - range.start;
    const end = Math.min(
      range.end,
      start + Math.max(grain, findOrigin(call, range.node, offset).end - offset),
    );
    cells.push({ start, end, node: range.node, offset });
    start = end;
  }
  return cells;
}

/** Reads the cells of a strip's rows once `step` is done. A strip of too many ranges is sampled. */
export function rowReader(
  recording: Recording,
  { rank, buffer, rows }: Strip,
  step: number,
): { read: (row: Row) => Cell[]; samples: number } {
  const contents = recording.contents(rank, buffer, step);
  const samples = contents.exceeds(2 * MOST_ROWS) ? Math.ceil(MOST_ROWS / 2 / rows.length) : 0;
  const read = (row: Row): Cell[] => {
    const cells: Cell[] = [];
    if (!samples)
      contents.each(row.start, row.end, (start, end, node, shift) =>
        cells.push(...cutByOrigin(recording, { start, end, node, offset: start + shift })),
      );
    const edge = (sample: number): number =>
      row.start + Math.floor(((row.end - row.start) * sample) / samples);
    for (let sample = 0; sample < samples; sample++) {
      const [start, end] = [edge(sample), edge(sample + 1)];
      if (start < end)
        contents.each(start, start + 1, (_start, _end, node, shift) =>
          cells.push({ start, end, node, offset: start + shift }),
        );
    }
    return cells;
  };
  return { read, samples };
}

export function readCells(recording: Recording, strip: Strip, step: number): Cell[][] {
  return strip.rows.map(rowReader(recording, strip, step).read);
}

/** Tells the rows of a strip that may have been written between two steps. */
export function writtenBetween(
  recording: Recording,
  { rank, buffer, rows }: Strip,
  steps: number[],
): (row: Row) => boolean {
  const all = recording.rankRows('writes', rank);
  const { step, buffer: target, start, bytes } = recording.trace.writes.columns;
  const counts = steps.map((some) => countUpTo(all, step, some));
  const writes = all
    .slice(Math.min(...counts), Math.max(...counts))
    .filter((write) => target[write] === buffer);
  if (writes.length > rows.length) return () => true;
  return (row) => {
    for (const write of writes)
      if (start[write] < row.end && row.start < start[write] + bytes[write]) return true;
    return false;
  };
}

/** The cell around one byte of a buffer. */
export function cellAt(recording: Recording, strip: Strip, offset: number, step: number): Cell | undefined {
  const row = strip.rows.find(({ start, end }) => start <= offset && offset < end);
  return (
    row &&
    readCells(recording, { ...strip, rows: [row] }, step)[0].find(
      ({ start, end }) => start <= offset && offset < end,
    )
  );
}

/** `finishedAt` is how many ranks a finished reduction covers here; in a scan that depends on the rank. */
export function cellLook(
  { facts: { ranks, movement }, contributions }: Recording,
  { node, offset }: Cell,
  finishedAt = ranks,
): Look {
  if (!holdsData(node)) return { kind: node === UNTOUCHED ? 'empty' : 'unset' };
  if (movement && node < FIRST_RANK + ranks) return { kind: 'block', ...findOrigin(movement, node, offset) };
  const finished = finishedAt > 1 && contributions.isFirst(node, finishedAt, false);
  return { kind: finished ? 'finished' : 'partial', contributors: contributions.rankRanges(node) };
}

export function rangesText(ranges: readonly [number, number][], joiner: string, dash: string): string {
  return ranges
    .map(([first, end]) =>
      end - first > 2
        ? `${first}${dash}${end - 1}`
        : end - first === 2
          ? `${first}${joiner}${first + 1}`
          : `${first}`,
    )
    .join(joiner);
}

/** The symbol in a cell: "3", "2→5", "0+1+4…6". */
export function cellSymbol(look: Look, arrow = '→', dash = '…'): string {
  switch (look.kind) {
    case 'empty':
      return '';
    case 'unset':
      return '?';
    case 'block':
      return look.destination === undefined ? `${look.rank}` : `${look.rank}${arrow}${look.destination}`;
    default:
      return rangesText(look.contributors, '+', dash);
  }
}
