import { BEFORE_FIRST_STEP } from '../../engine/index.ts';
import { chooseBands, longestBufferBytes, type Band } from '../memory/bands.ts';
import { clamp } from '../model/clamp.ts';
import { momentAt, type Moment } from '../model/moment.ts';
import { firstPosition } from '../model/playhead.ts';
import { rankWindow } from '../model/window.ts';
import { bundleDots, bundleShapes } from '../paint/bundle-shapes.ts';
import { nearestCurve, type Curve } from '../paint/curves.ts';
import { focusKey, settledStep } from '../paint/focus.ts';
import {
  fraction,
  NARROW,
  viewportKey,
  type Box,
  type Frame,
  type Layer,
  type Point,
  type Scene,
  type Shape,
  type Target,
} from '../paint/scene.ts';
import { contentLayer } from './contents.ts';
import { arcShapes, flightShapes, markerShapes, movingShapes, restingShapes } from './flights.ts';
import { Grid } from './grid.ts';
import { HEADER_HEIGHT, headerShapes, NODE_STRIP_HEIGHT, nodeShapes, rowLabelShapes } from './labels.ts';
import { planBundles, planFlights, planMotion, type Motion } from './motion.ts';
import { cellRingShapes, columnShapes, pathShapes } from './selection.ts';

const MARGIN = 14;
const TITLE_HEIGHT = 22;
/** The share of a step after which its result fades in. */
const SETTLING = 0.88;

export interface Stage {
  key: string;
  grid: Grid;
  /** The part that holds cells. */
  area: Box;
  headerTop: number;
  labels: Layer;
}

/** For a picture that needs less: the one kind of buffer to draw, and no room for messages. */
export interface Crop {
  only?: Band['kind'] | undefined;
  noArcs?: boolean | undefined;
  /** How many bytes the whole height stands for, where two pictures share a scale. */
  fullBytes?: number | undefined;
}

export function layOutStage(frame: Frame, { only, noArcs, fullBytes }: Crop = {}): Stage {
  const { recording, display, width, height } = frame;
  const window = rankWindow(recording.trace.ranks, display.zoom);
  const key = `buffers ${viewportKey(frame, window)} ${display.input} ${display.scratch} ${only} ${noArcs} ${fullBytes}`;
  return recording.memo(key, () => {
    const bands = chooseBands(recording, window, display).filter(({ kind }) => kind === (only ?? kind));
    const titled = bands.length > 1 || bands.some(({ title }) => title.includes(','));
    const gutter = width < NARROW ? 34 : window.ranks.length > 32 ? 84 : 128;
    const arcRoom = noArcs ? 6 : clamp(height * (bands.length > 2 ? 0.19 : 0.24), 48, 170);
    const below = MARGIN + (recording.facts.ranksPerNode > 1 ? NODE_STRIP_HEIGHT : 0);
    const share = fullBytes ? longestBufferBytes(bands) / fullBytes : 1;
    const areaBelow = (headerTop: number): Box => {
      const y = headerTop + HEADER_HEIGHT + (titled ? 2 : 10);
      return {
        x: gutter,
        y,
        width: width - gutter - (width < NARROW ? 8 : 2 * MARGIN),
        height: Math.max(1, (height - y - below) * share),
      };
    };
    const gridIn = (area: Box): Grid => new Grid(window, bands, area, titled ? TITLE_HEIGHT : 0);

    // A grid that does not need all the height stands in the middle.
    const spare =
      bands.length > 0 && !fullBytes ? areaBelow(arcRoom).height - gridIn(areaBelow(arcRoom)).box.height : 0;
    const headerTop = arcRoom + spare / 2;
    const grid = gridIn(areaBelow(headerTop));
    const area = { ...areaBelow(headerTop), ...(bands.length > 0 && { height: grid.box.height }) };
    const nodeArea = { y: headerTop - 5, height: area.y + area.height - headerTop + NODE_STRIP_HEIGHT + 7 };
    const shapes = [
      ...nodeShapes(frame, grid, nodeArea),
      ...rowLabelShapes(frame, grid, area, grid.left(window.first), titled),
    ];
    return { key, grid, area, headerTop, labels: { shapes, still: { width, height } } };
  });
}

/** The rank and the cell at a point, from the headers down. */
export function pickCell(
  { recording }: Frame,
  { grid, area, headerTop }: Stage,
  point: Point,
): Target | undefined {
  const rank = grid.rankAt(point.x);
  if (rank === undefined || point.y < headerTop || point.y > area.y + area.height) return undefined;
  return { rank, cell: grid.placeAt(point, recording.facts.elementBytes) };
}

/** Where the arcs start, and how far they may rise. */
function arcSpace({ headerTop }: Stage): [floor: number, room: number] {
  return [headerTop - 7, Math.min(headerTop - 10, 200)];
}

/** In simulated time each message flies at its own pace, and those of several steps may be under way together. */
function timedShapes(
  frame: Frame,
  stage: Stage,
  moment: Moment,
): { below: Shape[]; flying: Shape[]; curves: { message: number; curve: Curve }[] } {
  const { grid } = stage;
  if (grid.window.isOverview) {
    const bundles = planBundles(frame, grid, moment, ...arcSpace(stage));
    const { trace } = frame.recording;
    const ends = bundles.map(({ message, messages }) => [
      trace.sender(message),
      trace.receiver(message),
      messages,
    ]);
    const below = frame.recording.memo(`${stage.key} bundles ${ends.join()}`, () =>
      bundleShapes(frame, bundles),
    );
    return { below, flying: bundleDots(frame, bundles), curves: bundles };
  }
  const shares = moment.underWay(grid.window.ranks);
  const { step } = frame.recording.trace.messages.columns;
  const messages = [...shares.keys()];
  const motionIn = (some: number): Motion =>
    frame.recording.memo(`${stage.key} ${frame.display.rank} flights ${some}`, () =>
      planFlights(frame, grid, some, ...arcSpace(stage)),
    );
  const { motions, below } = frame.recording.memo(
    `${stage.key} ${focusKey(frame)} ${messages.join()}`,
    () => {
      const shown = [...new Set(messages.map((message) => step[message]))].map(motionIn).map((motion) => ({
        ...motion,
        flights: motion.flights.filter(({ message }) => shares.has(message)),
      }));
      return {
        motions: shown,
        below: shown.flatMap((motion) => [
          ...arcShapes(frame, motion, false),
          ...markerShapes(frame, motion),
        ]),
      };
    },
  );
  return {
    below,
    flying: motions.flatMap(({ flights, chipSize }) =>
      flights.flatMap((flight) => flightShapes(frame, flight, chipSize, shares.get(flight.message) ?? 0)),
    ),
    curves: motions.flatMap(({ flights }) => flights),
  };
}

/** A column a rank and a row a block, with each step's messages on arcs above. */
export function buffersScene(frame: Frame): Scene {
  const { recording, playhead, display, width, height } = frame;
  const { step, progress } = playhead;
  const stage = layOutStage(frame);
  const { key, grid, area, headerTop, labels } = stage;
  const contents = (done: number): Layer =>
    recording.memo(`${key} ${display.numbers} contents ${done}`, () => ({
      ...contentLayer(frame, grid, area, done),
      still: { width, height },
    }));

  const notBegun = step <= BEFORE_FIRST_STEP && (progress === 1 || step === firstPosition(recording));
  // Only what moves is made anew for each frame.
  const above = (name: string, make: () => Shape[]): Layer =>
    recording.memo(`${key} ${focusKey(frame)} ${name}`, () => ({
      shapes: make(),
      still: { width, height: Math.ceil(area.y) },
    }));
  const layers: Layer[] = [labels, { shapes: columnShapes(frame, grid, area) }];
  const header = above('header', () => headerShapes(frame, grid, headerTop));
  const selection = {
    shapes: [
      ...cellRingShapes(frame, grid, settledStep(playhead)),
      ...pathShapes(frame, grid, settledStep(playhead)),
    ],
  };
  const pickAmong =
    (curves: { message: number; curve: Curve }[]): Scene['pick'] =>
    (point) => {
      if (point.y >= headerTop) return pickCell(frame, stage, point);
      const flight = nearestCurve(curves, point, 16);
      return flight && { message: flight.message };
    };

  const moment = momentAt(recording, playhead);
  if (moment) {
    const done = new Map(grid.window.ranks.map((rank) => [rank, moment.stepDone(rank)]));
    const held = recording.memo(`${key} ${display.numbers} contents ${[...done.values()].join()}`, () => ({
      ...contentLayer(frame, grid, area, (rank) => done.get(rank) ?? step),
      still: { width, height },
    }));
    const { below, flying, curves } = timedShapes(frame, stage, moment);
    return {
      layers: [...layers, held, { shapes: below }, header, { shapes: flying }, selection],
      pick: pickAmong(curves),
    };
  }

  const planned = notBegun ? 0 : step;
  const motion = recording.memo(`${key} ${display.rank} motion ${planned}`, () =>
    planMotion(frame, grid, planned, ...arcSpace(stage)),
  );
  layers.push(above(`arcs ${step} ${notBegun}`, () => arcShapes(frame, motion, notBegun)));
  if (progress === 1) layers.push(contents(step), { shapes: restingShapes(frame, motion, notBegun ? 0 : 1) });
  else {
    const settled = fraction(progress, SETTLING, 1);
    layers.push(contents(step - 1), { shapes: markerShapes(frame, motion), alpha: 1 - settled });
    if (settled > 0) layers.push({ ...contents(step), alpha: settled });
    layers.push({ shapes: restingShapes(frame, motion, settled) });
  }
  layers.push(header);
  if (progress < 1)
    layers.push({ shapes: movingShapes(frame, motion, progress, fraction(progress, (1 + SETTLING) / 2, 1)) });
  return { layers: [...layers, selection], pick: pickAmong([...motion.flights, ...motion.bundles]) };
}
