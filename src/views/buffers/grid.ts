import { firstIndex } from '../../engine/index.ts';
import type { Place } from '../../scenario/links/display.ts';
import type { Band, Strip } from '../memory/bands.ts';
import { clamp } from '../model/clamp.ts';
import type { Row } from '../memory/rows.ts';
import { columnIndex, type RankWindow } from '../model/window.ts';
import type { Box, Point } from '../paint/scene.ts';

const WIDEST_PITCH = 150;
const TALLEST_ROW = 96;
/** The least share of the height for a band, and of an average row for a row: small ones stay visible. */
const LEAST_BAND_SHARE = 0.12;
const LEAST_ROW_SHARE = 0.3;
/** The room that a cell needs for a label that is easy to read. */
const LABELLED = { width: 18, height: 20 };
const SIDE_GAP = 2;

export interface PlacedBand {
  band: Band;
  top: number;
  height: number;
  /** Its part of a rank's column: all of it, unless the bands stand side by side. */
  indent: number;
  width: number;
  /** The top of each row of a strip, and the bottom of the last. */
  edges: (strip: Pick<Strip, 'rows'>) => number[];
  rowGap: number;
}

const coveredBytes = (rows: Row[]): number => (rows.at(-1)?.end ?? 0) - (rows.at(0)?.start ?? 0);

const countRows = ({ strips }: Band): number =>
  Math.max(...[...strips.values()].map(({ rows }) => rows.length));

/** Bands with the same rows, as an alltoall has, stand side by side where that is the only way to label their cells. */
function fitSideBySide(window: RankWindow, bands: Band[], area: Box, bandGap: number): boolean {
  const counts = bands.map(({ rows }) => rows?.length ?? NaN);
  if (bands.length < 2 || !counts.every((count) => count === counts[0])) return false;
  const stacked = (area.height / bands.length - bandGap) / counts[0];
  return (
    stacked < LABELLED.height &&
    (area.height - bandGap) / counts[0] > LABELLED.height * 0.6 &&
    area.width / window.ranks.length / bands.length > LABELLED.width
  );
}

function placeBand(band: Band, { x, y: top, width, height }: Box, isSeamless: boolean): PlacedBand {
  const allRows = [...new Set([...band.strips.values()].map(({ rows }) => rows))];
  const mostRows = Math.max(...allRows.map((rows) => rows.length));
  const floor = (Math.max(1, ...allRows.map(coveredBytes)) / mostRows) * LEAST_ROW_SHARE;
  const sums = new Map(
    allRows.map((rows) => {
      let sum = 0;
      return [rows, [0, ...rows.map(({ start, end }) => (sum += Math.max(floor, end - start)))]];
    }),
  );
  const rowGap = isSeamless || height / mostRows < 4 ? 0 : clamp((height / mostRows) * 0.12, 1, 6);
  const scale = (height + rowGap) / Math.max(...[...sums.values()].map((own) => own[own.length - 1]));
  const edges = new Map([...sums].map(([rows, own]) => [rows, own.map((sum) => top + sum * scale)]));
  return { band, top, height, indent: x, width, rowGap, edges: ({ rows }) => edges.get(rows) ?? [] };
}

/** Where every rank's buffers lie in an area: a column a rank, the bands one below the other or side by side. */
export class Grid {
  readonly window: RankWindow;
  readonly bands: PlacedBand[];
  readonly pitch: number;
  readonly cellWidth: number;
  readonly isSideBySide: boolean;
  /** The area that is used. */
  readonly box: Box;

  /** `bandGap` is kept free above each band, for its title. */
  constructor(window: RankWindow, bands: Band[], area: Box, bandGap: number) {
    this.window = window;
    this.pitch = Math.min(WIDEST_PITCH, area.width / window.ranks.length);
    this.isSideBySide = fitSideBySide(window, bands, area, bandGap);
    const spacing = this.isSideBySide ? 0.16 : 0.24;
    this.cellWidth =
      this.pitch - (this.pitch < 5 || window.isOverview ? 0 : clamp((this.pitch - 14) * spacing, 1, 30));
    const sizes = bands.map(({ strips }) => Math.max(1, ...[...strips.values()].map(({ bytes }) => bytes)));
    const shares = sizes.map((bytes) => Math.max(LEAST_BAND_SHARE, bytes / Math.max(...sizes)));
    const room = Math.max(bands.length, area.height - bandGap * bands.length);
    const total = shares.reduce((a, b) => a + b, 0);
    let bottom = area.y;
    this.bands = bands.map((band, index) => {
      if (this.isSideBySide) {
        bottom = area.y + area.height;
        const part = (this.cellWidth + SIDE_GAP) / bands.length;
        const box = {
          x: index * part,
          y: area.y + bandGap,
          width: part - SIDE_GAP,
          height: area.height - bandGap,
        };
        return placeBand(band, box, false);
      }
      const height = Math.min((room * shares[index]) / total, Math.max(3, countRows(band)) * TALLEST_ROW);
      bottom += bandGap + height;
      return placeBand(band, { x: 0, y: bottom - height, width: this.cellWidth, height }, window.isOverview);
    });
    const width = this.pitch * window.ranks.length;
    this.box = { x: area.x + (area.width - width) / 2, y: area.y, width, height: bottom - area.y };
  }

  /** The left edge of a rank's cells. A rank outside the window is just past the edge. */
  left(rank: number): number {
    const column = clamp(columnIndex(this.window, rank), -1, this.window.ranks.length);
    return this.box.x + column * this.pitch + (this.pitch - this.cellWidth) / 2;
  }

  rankAt(x: number): number | undefined {
    return this.window.ranks[Math.floor((x - this.box.x) / this.pitch)];
  }

  rowBox(placed: PlacedBand, strip: Strip, row: number): Box {
    const edges = placed.edges(strip);
    return {
      x: this.left(strip.rank) + placed.indent,
      y: edges[row],
      width: placed.width,
      height: Math.max(1, edges[row + 1] - edges[row] - placed.rowGap),
    };
  }

  /** The box of some bytes of a strip, which may span several rows. */
  rangeBox(placed: PlacedBand, strip: Strip, start: number, end: number): Box {
    const { rows } = strip;
    const offsetY = (offset: number, index: number): number => {
      const row = Math.min(index, rows.length - 1);
      const { y, height } = this.rowBox(placed, strip, row);
      return y + height * clamp((offset - rows[row].start) / (rows[row].end - rows[row].start || 1), 0, 1);
    };
    const top = offsetY(
      start,
      firstIndex(rows.length, (row) => rows[row].end > start),
    );
    const bottom = offsetY(
      end,
      firstIndex(rows.length, (row) => rows[row].end >= end),
    );
    return { x: this.left(strip.rank) + placed.indent, y: top, width: placed.width, height: bottom - top };
  }

  find(rank: number, buffer: number): [PlacedBand, Strip] | undefined {
    for (const placed of this.bands) {
      const strip = placed.band.strips.get(rank);
      if (strip?.buffer === buffer) return [placed, strip];
    }
    return undefined;
  }

  /** Undefined if those bytes are not drawn. */
  visibleBox(rank: number, buffer: number, start: number, end: number): Box | undefined {
    const found = this.find(rank, buffer);
    const rows = found?.[1].rows ?? [];
    return found && end >= rows[0].start && start <= rows[rows.length - 1].end
      ? this.rangeBox(...found, start, end)
      : undefined;
  }

  placeAt({ x, y }: Point, elementBytes: number): Place | undefined {
    const rank = this.rankAt(x);
    const inside = Math.max(0, x - this.left(rank ?? 0));
    const placed = this.bands.findLast(
      ({ top, height, indent }) => y >= top && y <= top + height && inside >= indent,
    );
    const strip = rank === undefined ? undefined : placed?.band.strips.get(rank);
    if (!placed || !strip) return undefined;
    const edges = placed.edges(strip);
    const index = edges.findLastIndex((edge) => edge <= y);
    const row = strip.rows.at(index);
    if (!row || row.start === row.end) return undefined;
    const offset = Math.floor(
      row.start + ((row.end - row.start) * (y - edges[index])) / (edges[index + 1] - edges[index]),
    );
    return {
      rank: strip.rank,
      buffer: strip.buffer,
      offset: clamp(offset - (offset % elementBytes), row.start, row.end - 1),
    };
  }
}
