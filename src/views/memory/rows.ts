import { nameElements } from '../../collectives/origin.ts';
import { blockBytes, blockStart, type Layout } from '../../engine/index.ts';
import { spread, visibleRange, type RankWindow } from '../model/window.ts';

/** Past this many rows a buffer is drawn as one strip. */
export const MOST_ROWS = 256;
/** A vector that nothing cuts shows its elements if they are this few. */
const ELEMENTS_SHOWN = 12;
/** Zooming in stops at `fewest` rows. With `most` or fewer, each element has its own row. */
const ZOOMED_ROWS = { fewest: 12, most: 64 };

export interface Row {
  start: number;
  end: number;
  label: string;
  /** For narrow pictures. */
  shortLabel: string;
  /** It lies between blocks. */
  isGap: boolean;
}

export interface RowSource {
  bytes: number;
  elementBytes: number;
  /** The blocks, if the buffer has any, and what to call one: "block", "from rank". */
  layout: Layout | undefined;
  blockNoun: string;
  /** Where messages and local work begin and end. */
  cuts: ReadonlySet<number>;
  window: Pick<RankWindow, 'zoom' | 'isOverview'>;
}

function cutRow(
  row: Row,
  cuts: number[],
  name: (start: number, end: number, index: number) => [string, string],
): Row[] {
  const edges = [row.start, ...cuts.filter((cut) => cut > row.start && cut < row.end), row.end];
  if (edges.length === 2) return [row];
  return edges.slice(1).map((end, index) => {
    const [label, shortLabel] = name(edges[index], end, index);
    return { ...row, start: edges[index], end, label, shortLabel };
  });
}

function blockRows({ bytes, blockNoun }: RowSource, layout: Layout, indices: number[]): Row[] {
  const blocks = indices
    .map((index) => {
      const start = Math.min(bytes, blockStart(layout, index));
      return {
        start,
        end: start + blockBytes(layout, index),
        label: `${blockNoun} ${index}`,
        shortLabel: `${index}`,
        isGap: false,
      };
    })
    .toSorted((a, b) => a.start - b.start || a.end - b.end);
  let reached = indices.length < layout.length ? blocks[0].start : 0;
  return blocks.flatMap((block) => {
    const start = Math.max(reached, block.start);
    const gap =
      start > reached ? [{ start: reached, end: start, label: 'gap', shortLabel: '', isGap: true }] : [];
    reached = Math.max(start, block.end);
    return [...gap, { ...block, start, end: reached }];
  });
}

/** Evenly spread blocks or elements, each standing for those up to the next. */
function sampledRows(
  { bytes, elementBytes, layout, blockNoun }: RowSource,
  first: number,
  count: number,
): Row[] {
  const indices = spread(first, count);
  const startOffset = (index: number): number =>
    Math.min(bytes, layout ? layout.before(index) : index * elementBytes);
  return indices.map((index, row) => ({
    start: startOffset(index),
    end: startOffset(indices[row + 1] ?? first + count),
    label: `${layout ? blockNoun : 'element'} ${index}`,
    shortLabel: `${index}`,
    isGap: false,
  }));
}

/** A row for each block in view, cut again wherever the run treats its parts separately. */
export function layOutRows(source: RowSource): Row[] {
  const { bytes, elementBytes, layout } = source;
  const { zoom, isOverview } = source.window;
  const [first, count] = visibleRange(
    layout?.length ?? Math.ceil(bytes / elementBytes),
    zoom.scale,
    zoom.along,
    ZOOMED_ROWS.fewest,
  );
  if (count > 0 && (isOverview || (layout && count > MOST_ROWS)))
    // Displaced blocks have no order to sample them in.
    return layout?.starts ? layOutRows({ ...source, layout: undefined }) : sampledRows(source, first, count);

  const cuts =
    source.cuts.size > MOST_ROWS + 1
      ? []
      : [...source.cuts].filter((cut) => cut > 0 && cut < bytes).toSorted((a, b) => a - b);
  if (layout)
    return blockRows(source, layout, spread(first, count, count)).flatMap((row) =>
      cutRow(row, cuts, (_start, _end, index) => [`${row.label}.${index}`, index ? '' : row.shortLabel]),
    );

  const name = (start: number, end: number): [string, string] => [
    nameElements(start, end, elementBytes),
    `${Math.floor(start / elementBytes)}`,
  ];
  const [start, end] = [first * elementBytes, Math.min(bytes, (first + count) * elementBytes)];
  const whole = {
    start,
    end,
    label: bytes > 0 ? name(start, end)[0] : 'no elements',
    shortLabel: '',
    isGap: false,
  };
  const everyElement =
    zoom.scale > 1 ? count <= ZOOMED_ROWS.most : cuts.length === 0 && count <= ELEMENTS_SHOWN;
  return cutRow(whole, everyElement ? spread(first, count).map((index) => index * elementBytes) : cuts, name);
}
