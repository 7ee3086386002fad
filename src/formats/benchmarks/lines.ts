import { dsvFormat } from 'd3-dsv';
import { FormatError } from '../../text/errors.ts';
import { filledLines, type Line } from '../../text/lines.ts';
import { grouped } from '../../text/phrases.ts';

const MOST_LINES = 200_000;
/** No row or heading is longer. Cutting there bounds the work that a pattern does on a line. */
const LONGEST_LINE = 1000;
/** What `mpirun --tag-output`, `srun --label`, `mpiexec -prepend-rank` and a mail's quoting put before a line. */
const PREFIX = /^(?:> ?)*(?:.{0,80}?<stdout>:|\s{0,8}\d+:(?=\s|$)|\[\d+\] )?/;
const COLOUR = /\p{Cc}\[[\d;]*[mK]/gu;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const UNIT = /^(?:[kmgt]i?b?|b|bytes?|[mnuµμ]?s)$/i;

export type { Line };

export type Separator = ';' | '\t' | '|' | ',' | ' ';

/** The lines that hold anything, without what launchers and terminals add. */
export function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  // A terminal may double the return before a line feed.
  for (const { line, text: raw } of filledLines(text.replaceAll('\r\r\n', '\n'))) {
    if (!/[^\s,;"]/.test(raw)) continue;
    // The ellipsis keeps a number that is cut from being read as a smaller one.
    const clean = (raw.length > LONGEST_LINE ? `${raw.slice(0, LONGEST_LINE)}…` : raw)
      .replaceAll(COLOUR, '')
      .replaceAll(INVISIBLE, '')
      .replace(PREFIX, '')
      .replaceAll(/[^\S\t ]/g, ' ')
      .replaceAll(/ {3,}/g, '  ');
    if (clean.trim()) lines.push({ line, text: clean });
    if (lines.length > MOST_LINES)
      throw new FormatError(
        `The input has more than the limit of ${grouped(MOST_LINES)} lines. Keep only the runs that you need.`,
      );
  }
  return lines;
}

/** A comma separates only where nothing else does, since it may be a decimal mark or group thousands. */
export function detectSeparator(text: string): Separator {
  const bare = text.replaceAll(/"[^"]*"/g, '""').trim();
  const mark = ([';', '\t', '|'] as const).find((separator) => bare.includes(separator));
  return mark ?? (bare.includes(',') && !/^[\d.,]*\d ?[a-z]* +[\d.]/i.test(bare) ? ',' : ' ');
}

/** Between spaces, a unit stays with its number. Tabs that align columns count as one unless `keepsBlanks`. */
export function splitCells(text: string, separator: Separator, keepsBlanks = false): string[] {
  if (separator !== ' ') {
    const split = text.includes('"') ? dsvFormat(separator).parseRows(text)[0] : text.split(separator);
    const cells = split.map((cell) => cell.trim());
    return keepsBlanks ? cells : cells.filter(Boolean);
  }
  const cells: string[] = [];
  for (const word of text.replaceAll('"', '').trim().split(/\s+/))
    if (UNIT.test(word) && /\d$/.test(cells.at(-1) ?? '')) cells[cells.length - 1] += word;
    else cells.push(word);
  return cells;
}

/** The cells of a program's row, which has no blank ones, whether or not a spreadsheet has saved it since. */
export function splitWords(text: string): string[] {
  const separator = detectSeparator(text);
  return splitCells(text, separator === '\t' ? ' ' : separator);
}
