import { range } from 'd3';
import { firstIndex } from '../engine/index.ts';
import { contentLayer } from './buffers/contents.ts';
import { arcShapes } from './buffers/flights.ts';
import { Grid } from './buffers/grid.ts';
import { planMotion } from './buffers/motion.ts';
import { cellRingShapes, columnShapes } from './buffers/selection.ts';
import { chooseBands } from './memory/bands.ts';
import { clamp } from './model/clamp.ts';
import { firstPosition, lastPosition } from './model/playhead.ts';
import { coarsened, rankWindow } from './model/window.ts';
import { focusKey } from './paint/focus.ts';
import {
  contains,
  fitted,
  labelStride,
  textWidth,
  viewportKey,
  type Box,
  type Frame,
  type Layer,
  type Scene,
  type Shape,
} from './paint/scene.ts';
import { textShape } from './paint/shapes.ts';
import { stepTitle } from './words/narration.ts';

const MARGIN = 12;
const GAP = 10;
const TITLE_HEIGHT = 26;
/** How far a label or a mark may reach past its part of a still. */
const OVERHANG = 4;
/** A scrolling area cannot be of any height, so a longer run shows the stretch of steps around the playhead. */
const MOST_STILLS = 2048;

/** The number of columns that makes the stills largest, if all fit; otherwise as many as stay readable. */
function arrange(
  count: number,
  ranks: number,
  width: number,
  height: number,
): { columns: number; width: number; height: number } {
  const narrowest = Math.min(width, clamp(ranks * 17, 190, 380));
  const options = Array.from({ length: Math.max(1, Math.floor(width / narrowest)) }, (_, index) => {
    const columns = index + 1;
    const stillWidth = (width - GAP * (columns - 1)) / columns;
    const rows = Math.ceil(count / columns);
    return {
      columns,
      width: stillWidth,
      height: Math.min(stillWidth * 1.3, (height - GAP * (rows - 1)) / rows),
    };
  });
  const size = (option: (typeof options)[number]): number => Math.min(option.width * 0.8, option.height);
  const best = options.reduce((a, b) => (size(b) > size(a) ? b : a));
  const densest = options[options.length - 1];
  return best.height >= narrowest * 0.85 ? best : { ...densest, height: Math.max(170, densest.width * 0.95) };
}

function rankNames({ theme }: Frame, grid: Grid, y: number): Shape[] {
  const stride = labelStride(grid.pitch, textWidth(`${grid.window.ranks.at(-1)}`, 10) + 4);
  return grid.window.ranks
    .filter((_, column) => column % stride === 0)
    .map((rank) =>
      textShape({ x: grid.left(rank) + grid.cellWidth / 2, y }, `${rank}`, 10, theme.muted, 'middle', 600),
    );
}

/** Every step as a still, side by side. Only the stills in view are made. */
export function storyboardScene(frame: Frame): Scene {
  const { recording, playhead, display, theme, scrollTop } = frame;
  const window = coarsened(rankWindow(recording.trace.ranks, display.zoom));
  const first =
    firstPosition(recording) +
    Math.floor((playhead.step - firstPosition(recording)) / MOST_STILLS) * MOST_STILLS;
  const count = Math.min(MOST_STILLS, lastPosition(recording) - first + 1);
  const { columns, width, height } = arrange(
    count,
    window.ranks.length,
    frame.width - 2 * MARGIN,
    frame.height - 2 * MARGIN,
  );
  const stillBox = (step: number): Box => ({
    x: Math.round(MARGIN + ((step - first) % columns) * (width + GAP)),
    y: Math.round(MARGIN + Math.floor((step - first) / columns) * (height + GAP)),
    width,
    height,
  });

  const key = `story ${viewportKey(frame, window)} ${width}x${height} ${display.input} ${display.scratch}`;
  const arcRoom = clamp(height * 0.16, 22, 60);
  const top = TITLE_HEIGHT + arcRoom + 14;
  const area = { x: 10, y: top, width: width - 20, height: height - top - 10 };
  const grid = recording.memo(key, () => new Grid(window, chooseBands(recording, window, display), area, 4));

  const heading = (step: number): Shape[] => {
    const text = fitted([stepTitle(recording, step)], 12.5, width - 20);
    return [
      textShape({ x: 10, y: 15 }, text, 12, theme.text, undefined, 600),
      ...rankNames(frame, grid, top - 4),
    ];
  };

  const contents = (step: number): Layer =>
    recording.memo(`${key} ${display.numbers} ${step}`, () => ({
      shapes: contentLayer(frame, grid, area, step).shapes,
      still: { width, height },
    }));

  const arcs = (step: number): Layer =>
    recording.memo(`${key} ${focusKey(frame)} arcs ${step}`, () => {
      const motion = recording.memo(`${key} ${display.rank} motion ${step}`, () =>
        planMotion(frame, grid, step, top - 12, arcRoom),
      );
      return {
        shapes: [...heading(step), ...arcShapes(frame, motion, false)],
        still: { width, height: Math.ceil(top) + OVERHANG },
      };
    });

  const visible = range(
    first + firstIndex(count, (index) => stillBox(first + index).y + height > scrollTop),
    first + firstIndex(count, (index) => stillBox(first + index).y >= scrollTop + frame.height),
  );
  const layers = visible.flatMap((step): Layer[] => {
    const at = { x: stillBox(step).x, y: stillBox(step).y - scrollTop };
    const current = step === playhead.step;
    const border: Shape = {
      kind: 'rect',
      x: 0,
      y: 0,
      width,
      height,
      radius: 10,
      stroke: current ? theme.text : step === frame.hover?.step ? theme.line : theme.faint,
      strokeWidth: current ? 2 : 1,
    };
    const ring = current || step === frame.hover?.step ? cellRingShapes(frame, grid, step) : [];
    // Of the stills at the edges, often only a margin shows.
    const shows = (from: number, to: number): boolean =>
      at.y + to + OVERHANG > 0 && at.y + from - OVERHANG < frame.height;
    return [
      ...(shows(top, top + area.height) ? [{ ...contents(step), at }] : []),
      { at, shapes: [border, ...columnShapes(frame, grid, area)] },
      ...(shows(2 * OVERHANG, top) ? [{ ...arcs(step), at }] : []),
      { at, shapes: ring },
    ];
  });

  // A whole row is too much to make in one frame, so the next is made bit by bit as the playhead crosses this one.
  const ahead = (): Layer[] => {
    const below = playhead.step + columns;
    return range(below - ((below - first) % columns), Math.min(below + 1, first + count))
      .flatMap((step) =>
        step < below || playhead.progress > 0.5 ? [arcs(step), contents(step)] : arcs(step),
      )
      .filter(({ shapes }) => !layers.some((layer) => layer.shapes === shapes));
  };

  return {
    layers,
    scroll: {
      height: stillBox(first + count - 1).y + height + MARGIN,
      current: stillBox(playhead.step),
      ahead,
    },
    pick: ({ x, y }) => {
      const step = visible.find((some) => contains(stillBox(some), { x, y: y + scrollTop }));
      if (step === undefined) return undefined;
      const inside = { x: x - stillBox(step).x, y: y + scrollTop - stillBox(step).y };
      return inside.y < top - 12
        ? { step }
        : { step, rank: grid.rankAt(inside.x), cell: grid.placeAt(inside, recording.facts.elementBytes) };
    },
  };
}
