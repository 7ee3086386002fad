import { FormatError } from '../../text/errors.ts';
import { isImb, isImbTitle, readImb } from './imb.ts';
import { splitLines, type Line } from './lines.ts';
import { isNccl, readNccl } from './nccl.ts';
import type { ReadOptions } from './numbers.ts';
import { isOsu, readOsu } from './osu.ts';
import type { BenchmarkFormat, Reading } from './series.ts';
import { readTable } from './table.ts';

const READERS = { osu: readOsu, imb: readImb, 'nccl-tests': readNccl, table: readTable };
const PROGRAMS = { osu: 'an OSU benchmark', imb: 'the Intel MPI Benchmarks', 'nccl-tests': 'nccl-tests' };

export interface BenchmarkLog extends Reading {
  /** Of the first run. A job's output may hold runs of several programs. */
  format: BenchmarkFormat;
}

/** The lines, cut where one program's output follows another's. */
function splitByProgram(lines: Line[]): { format: BenchmarkFormat; lines: Line[] }[] {
  const parts: { format: BenchmarkFormat; lines: Line[] }[] = [];
  const hasImb = lines.some(isImb);
  for (const line of lines) {
    const format =
      (isOsu(line) && 'osu') ||
      (hasImb && (isImb(line) || isImbTitle(line)) && 'imb') ||
      (isNccl(line) && 'nccl-tests');
    if (format && format !== parts.at(-1)?.format) parts.push({ format, lines: [] });
    parts.at(-1)?.lines.push(line);
  }
  // The Rank lines come before the first line that identifies nccl-tests, if its start was not copied.
  if (parts.length === 1) parts[0].lines = lines;
  return parts.length > 0 ? parts : [{ format: 'table', lines }];
}

/** Reads the output of the OSU or Intel MPI benchmarks or of nccl-tests, or a table of size and time. Throws a `FormatError`. */
export function readBenchmarkLog(text: string, options: ReadOptions = {}): BenchmarkLog {
  const lines = splitLines(text);
  if (lines.length === 0)
    throw new FormatError('The input is empty. Give a benchmark’s output, or a table of size and time.');
  const openLine = /\d$/.test(text.slice(-1)) ? lines[lines.length - 1].line : 0;
  const parts = splitByProgram(lines);
  const readings = parts.map((part) => READERS[part.format](part.lines, options, openLine));
  const series = readings.flatMap((reading) => reading.series);
  const notes = readings.flatMap((reading) => reading.notes).toSorted((a, b) => a.line - b.line);
  if (series.length > 0) return { format: series[0].format, series, notes };
  if (notes.length > 0) throw new FormatError(notes[0].message, notes[0].line);
  const [{ format }] = parts;
  throw new FormatError(
    format === 'table'
      ? 'No line from here on holds a size and a time. Give the output of the OSU or Intel MPI benchmarks or of nccl-tests, or a table such as "bytes, time (us)" with a row for each size.'
      : `This looks like the output of ${PROGRAMS[format]}, but its table is missing. Copy the whole output.`,
    lines[0].line,
  );
}
