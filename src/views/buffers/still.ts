import { cellRadius } from '../paint/cell-shapes.ts';
import { arrow } from '../paint/curves.ts';
import { grown, type Frame, type Scene, type Shape } from '../paint/scene.ts';
import type { SendableRow } from '../words/prediction.ts';
import { layOutStage, pickCell, type Crop, type Stage } from './buffers.ts';
import { contentLayer } from './contents.ts';
import { headerShapes } from './labels.ts';
import { columnShapes } from './selection.ts';

const HIGHEST_ARC = 90;

/** A message that someone expects: what leaves a rank, and for where. */
export interface Sketch {
  from: number;
  to: number | undefined;
  parts: readonly SendableRow[];
}

function sketchShapes({ theme }: Frame, { grid, headerTop }: Stage, { from, to, parts }: Sketch): Shape[] {
  const paint = { stroke: theme.text, strokeWidth: 2.5 };
  const rings = parts.flatMap(({ buffer, start, end }): Shape[] => {
    const box = grid.visibleBox(from, buffer, start, end);
    return box ? [{ kind: 'rect', ...grown(box, 1.5), radius: cellRadius(box) + 1.5, ...paint }] : [];
  });
  if (to === undefined) return rings;
  const [x0, x1] = [from, to].map((rank) => grid.left(rank) + grid.cellWidth / 2);
  const floor = headerTop - 7;
  const top = Math.max(0, floor - HIGHEST_ARC);
  const [start, end] = [x0, x1].map((x) => ({ x, y: floor }));
  return [
    ...rings,
    ...arrow([start, { x: x0, y: top }, { x: x1, y: top }, end], { ...paint, dash: [6, 6] }, 11),
  ];
}

/** The buffers once the playhead's step is done, with no sign of any message but the sketched one. */
export function stillScene(frame: Frame, crop: Crop = {}, sketch?: Sketch): Scene {
  const stage = layOutStage(frame, crop);
  const { grid, area, headerTop, labels } = stage;
  const shapes = [
    ...columnShapes(frame, grid, area),
    ...contentLayer(frame, grid, area, frame.playhead.step).shapes,
    ...headerShapes(frame, grid, headerTop),
    ...(sketch ? sketchShapes(frame, stage, sketch) : []),
  ];
  return { layers: [labels, { shapes }], pick: (point) => pickCell(frame, stage, point) };
}
