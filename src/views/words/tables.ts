import { hasHeard, heardFrom } from '../../collectives/synchrony.ts';
import { chooseBands, type BandChoice } from '../memory/bands.ts';
import { readCells, cellLook, cellSymbol, type Look } from '../memory/cells.ts';
import type { Recording } from '../model/recording.ts';
import type { RankWindow } from '../model/window.ts';

/** One band as text: for each row, a symbol for each rank; undefined where a rank has no such cell. */
export interface TextTable {
  title: string;
  rows: { label: string; cells: (string | undefined)[] }[];
}

function barrierTable({ trace }: Recording, { ranks }: RankWindow, step: number): TextTable {
  const heard = heardFrom(trace, step);
  return {
    title: 'heard from',
    rows: ranks.map((other) => ({
      label: `rank ${other}`,
      cells: ranks.map((rank) => (hasHeard(heard[rank], other) ? `${other}` : '')),
    })),
  };
}

/** The buffers once `step` is done, as tables of symbols. */
export function buildTables(
  recording: Recording,
  window: RankWindow,
  step: number,
  choice: BandChoice,
  symbol: (look: Look) => string = cellSymbol,
): TextTable[] {
  if (recording.facts.call?.name === 'barrier') return [barrierTable(recording, window, step)];
  return chooseBands(recording, window, choice).map(({ title, strips, rows }) => {
    const columns = window.ranks.map((rank) => {
      const strip = strips.get(rank);
      return strip
        ? readCells(recording, strip, step).map((cells) =>
            [...new Set(cells.map((cell) => symbol(cellLook(recording, cell))))].join(' ').trim(),
          )
        : [];
    });
    const length = Math.max(...columns.map((column) => column.length));
    return {
      title,
      rows: Array.from({ length }, (_, row) => ({
        label: rows?.[row].label ?? `row ${row}`,
        cells: columns.map((column) => column.at(row)),
      })),
    };
  });
}
