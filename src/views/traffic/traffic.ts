import { interpolateLab } from 'd3';
import { rowsOfStep } from '../../engine/index.ts';
import { counted, formatBytes, grouped } from '../../text/phrases.ts';
import { Flows } from './flows.ts';
import { momentAt } from '../model/moment.ts';
import { columnIndex, rankWindow, type RankWindow } from '../model/window.ts';
import { focusedRanks } from '../paint/focus.ts';
import {
  centre,
  contains,
  fitted,
  grown,
  labelStride,
  textWidth,
  viewportKey,
  type Box,
  type Frame,
  type Scene,
  type Shape,
} from '../paint/scene.ts';
import { textShape, type TextShape } from '../paint/shapes.ts';

const MARGIN = { left: 64, top: 40, right: 14, bottom: 26 };
const LARGEST_CELL = 84;

function columnName({ ranks, first, count }: RankWindow, column: number): string {
  const last = (ranks[column + 1] ?? first + count) - 1;
  return last === ranks[column]
    ? `rank ${grouped(last)}`
    : `ranks ${grouped(ranks[column])}–${grouped(last)}`;
}

function axisShapes({ theme }: Frame, senders: RankWindow, receivers: RankWindow, area: Box): Shape[] {
  const pitch = area.width / senders.ranks.length;
  const style = { kind: 'text', size: 11.5, fill: theme.muted } as const;
  const named = (
    { ranks }: RankWindow,
    room: number,
    place: (offset: number) => Pick<TextShape, 'x' | 'y' | 'anchor'>,
  ): Shape[] =>
    ranks.flatMap((rank, index) =>
      index % labelStride(pitch, room) === 0
        ? [{ ...style, ...place((index + 0.5) * pitch), text: `${rank}` }]
        : [],
    );
  return [
    { ...style, x: centre(area).x, y: area.y - 28, text: 'to rank', weight: 600, anchor: 'middle' },
    { ...style, x: area.x - 8, y: area.y - 11, text: 'from', weight: 600, anchor: 'end' },
    ...named(receivers, textWidth(`${receivers.ranks.at(-1)}`, 11.5) + 8, (offset) => ({
      x: area.x + offset,
      y: area.y - 11,
      anchor: 'middle',
    })),
    ...named(senders, 16, (offset) => ({ x: area.x - 8, y: area.y + offset, anchor: 'end' })),
  ];
}

/** Rank by rank, the bytes sent over the whole run. The messages under way are outlined. */
export function trafficScene(frame: Frame): Scene {
  const { recording, playhead, display, hover, theme, width, height } = frame;
  const { trace } = recording;
  const receivers = rankWindow(trace.ranks, display.zoom);
  const senders = rankWindow(trace.ranks, { ...receivers.zoom, across: receivers.zoom.along });
  const { length } = senders.ranks;
  const side = Math.max(
    1,
    Math.min(width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom, length * LARGEST_CELL),
  );
  const area = {
    x: Math.max(MARGIN.left, (width - side) / 2),
    y: MARGIN.top + (height - MARGIN.top - MARGIN.bottom - side) / 2,
    width: side,
    height: side,
  };
  const pitch = side / length;
  const cellBox = (cell: number): Box =>
    grown(
      {
        x: area.x + (cell % length) * pitch,
        y: area.y + Math.floor(cell / length) * pitch,
        width: pitch,
        height: pitch,
      },
      pitch > 8 ? -1 : 0,
    );

  const key = `traffic ${viewportKey(frame, receivers)}`;
  const still = { width, height };
  const { flows, most, totals } = recording.memo(key, () => {
    const all = recording.lasting(
      `flows ${recording.channel} ${receivers.key}`,
      () => new Flows(recording, senders, receivers),
    );
    all.addUpTo(trace.messages.length);
    const largest = all.bytes.reduce((a, b) => Math.max(a, b), 0);
    const shade = interpolateLab(theme.faint, theme.accent);
    const cells = all.cells.flatMap((cell): Shape[] => {
      const bytes = all.bytes[cell];
      const share = 0.15 + 0.85 * (largest ? bytes / largest : 1);
      const text = formatBytes(bytes);
      const name = textShape(
        centre(cellBox(cell)),
        text,
        11,
        share > 0.7 ? theme.surface : theme.text,
        'middle',
        600,
      );
      return [
        { kind: 'rect', ...cellBox(cell), radius: pitch > 8 ? 3 : 0, fill: shade(share) },
        ...(textWidth(text, 11) < pitch ? [name] : []),
      ];
    });
    const shapes: Shape[] = [
      { kind: 'rect', ...area, radius: 4, fill: theme.empty },
      ...cells,
      ...axisShapes(frame, senders, receivers, area),
    ];
    return { flows: all, most: largest, totals: { shapes, still } };
  });
  const moment = momentAt(recording, playhead);
  const markCurrent = (): Shape[] => {
    const [first, end] = rowsOfStep(trace.messages, playhead.step);
    const now = new Flows(recording, senders, receivers, first);
    if (moment) moment.forEachUnderWay((message) => now.add(message));
    else now.addUpTo(end);
    return now.cells.map((cell): Shape =>
      pitch > 8
        ? { kind: 'rect', ...cellBox(cell), radius: 3, stroke: theme.danger, strokeWidth: 2.5 }
        : { kind: 'rect', ...cellBox(cell), fill: theme.danger },
    );
  };
  const current = moment
    ? { shapes: markCurrent() }
    : { shapes: recording.memo(`${key} ${playhead.step}`, markCurrent), still };

  const red = moment ? 'under way' : 'this step';
  const cell = hover?.pair;
  const captions =
    cell === undefined || cell >= length ** 2
      ? [
          `Shade: bytes over the whole run, up to ${formatBytes(most)}. Red: ${red}.`,
          `Up to ${formatBytes(most)}. Red: ${red}.`,
        ]
      : [
          `From ${columnName(senders, Math.floor(cell / length))} to ${columnName(receivers, cell % length)}: ${counted(flows.messages[cell], 'message')}, ${formatBytes(flows.bytes[cell])}`,
        ];
  const shapes: Shape[] = [
    ...focusedRanks(frame, senders).map((rank): Shape => ({
      kind: 'rect',
      ...area,
      y: area.y + columnIndex(senders, rank) * pitch,
      height: pitch,
      radius: 3,
      stroke: rank === display.rank ? theme.text : theme.line,
    })),
    textShape(
      { x: width / 2, y: area.y + side + 14 },
      fitted(captions, 11.5, width),
      11.5,
      theme.muted,
      'middle',
    ),
  ];
  return {
    layers: [totals, current, { shapes }],
    pick: (point) => {
      if (!contains(area, point)) return undefined;
      const [column, row] = [point.x - area.x, point.y - area.y].map((offset) => Math.floor(offset / pitch));
      return { rank: senders.ranks[row], pair: row * length + column };
    },
  };
}
