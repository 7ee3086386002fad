import { easeSinInOut } from 'd3';
import { nodeIndex } from '../../network/timing.ts';
import { clamp } from '../model/clamp.ts';
import { momentAt } from '../model/moment.ts';
import { hasBothEnds, isMagnifying, MOST_SAMPLES, rankWindow, type RankWindow } from '../model/window.ts';
import { messageParcels } from '../memory/payload.ts';
import { layOutChips, payloadShapes, type Chip } from '../paint/chips.ts';
import { arrow, coordinates, curvePath, nearestCurve, pointOn, type Curve } from '../paint/curves.ts';
import { focusRing, isFocusedMessage, isFocusedRank, pathMessages } from '../paint/focus.ts';
import {
  labelStride,
  magnified,
  NARROW,
  textWidth,
  viewportKey,
  type Frame,
  type Point,
  type Scene,
  type Shape,
} from '../paint/scene.ts';
import { discShape, textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { layOut, type PatternLayout } from './layout.ts';
import { overviewScene } from './overview.ts';
import { detectPattern, messagesIn } from './structure.ts';

const MARGIN = 22;
/** A picture lower than this has half the margin above and below. */
const LOW = 320;
const STEP_GUTTER = 56;

interface Edge {
  message: number;
  curve: Curve;
}

function messageEdge({ recording: { trace } }: Frame, layout: PatternLayout, message: number): Edge {
  return {
    message,
    curve: layout.route(
      trace.sender(message),
      trace.receiver(message),
      trace.messages.columns.step[message],
      message,
    ),
  };
}

/** A wide soft stroke through the discs of each node. A tree scatters them, so it names the node at each disc. */
function nodeShapes(
  { recording, theme }: Frame,
  layout: PatternLayout,
  { ranks }: RankWindow,
  scattered: boolean,
): Shape[] {
  const { ranksPerNode } = recording.facts;
  if (ranksPerNode === 1) return [];
  const nodeOf = (rank: number): number => nodeIndex(rank, ranksPerNode);
  if (scattered)
    return layout.radius < 12
      ? []
      : ranks.map((rank) =>
          textShape(
            { x: layout.at(rank).x + layout.radius + 5, y: layout.at(rank).y },
            `n${nodeOf(rank)}`,
            10.5,
            theme.muted,
          ),
        );
  return [...new Set(ranks.map(nodeOf))].map((node) => {
    const points = ranks.filter((rank) => nodeOf(rank) === node).map((rank) => coordinates(layout.at(rank)));
    return {
      kind: 'path',
      d: `M${points[0]}L${points.join('L')}`,
      stroke: theme.faint,
      strokeWidth: 2 * layout.radius + Math.min(14, layout.radius * 0.6),
      alpha: 0.8,
    };
  });
}

/** A butterfly repeats the ranks below each step. */
function levelShapes(
  { recording, theme, width }: Frame,
  { levelY, at, radius }: PatternLayout,
  { ranks, first }: RankWindow,
): Shape[] {
  const { steps, ranks: size } = recording.trace;
  if (!levelY) return [];
  const lanes = ranks.map((rank) => `M${coordinates(at(rank))}V${levelY(steps).toFixed(1)}`).join('');
  const levels = Array.from({ length: steps }, (_, step): Shape[] => [
    textShape(
      { x: at(first).x - radius - 8, y: (levelY(step) + levelY(step + 1)) / 2 },
      width < NARROW ? `${step}` : `step ${step}`,
      12,
      theme.muted,
      'end',
    ),
    ...ranks.map((rank): Shape =>
      discShape({ x: at(rank).x, y: levelY(step + 1) }, Math.min(10, radius), {
        fill: rankColour(rank, size).fill,
      }),
    ),
  ]);
  return [{ kind: 'path', d: lanes, stroke: theme.faint, dash: [2, 4] }, ...levels.flat()];
}

function discShapes(frame: Frame, { at, radius, levelY }: PatternLayout, { ranks }: RankWindow): Shape[] {
  const { theme, recording } = frame;
  const size = Math.min(15, radius * 0.85, (2 * radius - 1) / textWidth(`${ranks.at(-1)}`, 1));
  const stride = labelStride(2 * radius, 26);
  return ranks.flatMap((rank) => {
    const { fill, ink } = rankColour(rank, recording.trace.ranks);
    const point = at(rank);
    const name = { kind: 'text', ...point, text: `${rank}`, weight: 600, anchor: 'middle' } as const;
    const shapes: Shape[] = [discShape(point, 2 * radius, { fill })];
    if (isFocusedRank(frame, rank)) shapes.push(focusRing(frame, rank, point, 2 * radius + 6));
    if (size >= 7) shapes.push({ ...name, size, fill: ink });
    else if (rank % stride === 0 || isFocusedRank(frame, rank))
      shapes.push({
        ...name,
        y: point.y + (radius + 9) * (levelY || point.y < frame.height / 2 ? -1 : 1),
        size: 10,
        fill: theme.text,
      });
    return shapes;
  });
}

/** The ranks as the ring, tree or butterfly that their messages form. */
export function patternScene(frame: Frame): Scene {
  const { recording, playhead, display, theme, width, height } = frame;
  const { trace } = recording;
  const view = rankWindow(trace.ranks, display.zoom);
  if (view.count > MOST_SAMPLES) return overviewScene(frame, view);
  // A pattern that can be drawn whole is magnified. In a larger one, the ranks in view form their own pattern.
  const isWhole = isMagnifying('pattern', trace.ranks);
  const window = isWhole ? rankWindow(trace.ranks) : view;
  const key = `pattern ${viewportKey(frame, view)}`;
  const { layout, backdrop, edges } = recording.memo(key, () => {
    const detected = detectPattern(recording, window);
    const left = detected.kind === 'butterfly' && width >= NARROW ? STEP_GUTTER : 0;
    const top = height < LOW ? MARGIN / 2 : MARGIN;
    const area = {
      x: MARGIN + left,
      y: top,
      width: width - 2 * MARGIN - left,
      height: height - 2 * top,
    };
    const placed = layOut(detected, window, trace.steps, magnified(area, isWhole ? display.zoom : undefined));
    const all = messagesIn(recording, window).map((message) => messageEdge(frame, placed, message));
    const paths = [...new Set(all.map(({ curve }) => curvePath(curve)))];
    const lines = paths.map((d): Shape => ({
      kind: 'path',
      d,
      stroke: theme.line,
      alpha: clamp(14 / Math.sqrt(paths.length), 0.12, 0.9),
    }));
    const shapes = [
      ...nodeShapes(frame, placed, window, detected.kind === 'trees'),
      ...lines,
      ...levelShapes(frame, placed, window),
    ];
    return {
      layout: placed,
      edges: detected.kind === 'butterfly' ? all : [],
      backdrop: { shapes, still: { width, height }, isLasting: true },
    };
  });

  const chipSize = clamp(layout.radius * 1.1, 7, 22);
  const lane = Math.abs(layout.at(window.ranks[1] ?? window.first).x - layout.at(window.first).x);
  const chipRoom = Math.min(chipSize * 4.5, layout.levelY ? lane * 0.85 - 5 : Infinity);
  const head = clamp(layout.radius * 0.55, 5, 11);
  const edgesIn = (step: number): (Edge & { chips: Chip[] })[] =>
    recording.memo(`${key} ${step}`, () =>
      messagesIn(recording, window, step).map((message) => ({
        ...messageEdge(frame, layout, message),
        chips: layOutChips(frame, messageParcels(frame.recording, message), chipSize, chipRoom),
      })),
    );
  // In simulated time each message goes at its own pace.
  const shares = momentAt(recording, playhead)?.underWay(window.ranks);
  const current = shares
    ? [...new Set([...shares.keys()].map((message) => trace.messages.columns.step[message]))]
        .flatMap(edgesIn)
        .filter(({ message }) => shares.has(message))
    : edgesIn(playhead.step);
  const traced = pathMessages(frame).filter((message) => hasBothEnds(window, trace, message));
  const hovered = edges.filter(({ message }) => message === frame.hover?.message);
  const arrows = [
    ...current.flatMap(({ message, curve }) =>
      arrow(
        curve,
        isFocusedMessage(frame, message)
          ? { stroke: theme.text, strokeWidth: 2.6 }
          : {
              stroke: rankColour(trace.sender(message), trace.ranks).fill,
              strokeWidth: layout.radius > 8 ? 2 : 1.2,
            },
        head,
      ),
    ),
    ...[...traced.map((message) => messageEdge(frame, layout, message)), ...hovered].flatMap(({ curve }) =>
      arrow(curve, { stroke: theme.text, strokeWidth: 2, dash: [6, 4] }, head),
    ),
  ];
  const place = ({ message, curve }: Edge): Point => {
    if (shares) return pointOn(curve, shares.get(message) ?? 0);
    if (playhead.progress < 1) return pointOn(curve, easeSinInOut(playhead.progress));
    // A butterfly's arrows cross, so each payload rests above its receiver.
    return layout.levelY
      ? { x: layout.at(trace.receiver(message)).x, y: curve[3].y - chipSize / 2 - head - 2 }
      : pointOn(curve, 0.5);
  };
  const payloads = current.flatMap((edge) => payloadShapes(frame, edge.chips, place(edge), chipSize));

  const places = layout.twin ? [layout.at, layout.twin] : [layout.at];

  return {
    layers: [
      backdrop,
      {
        shapes: [
          ...arrows,
          ...places.flatMap((at) => discShapes(frame, { ...layout, at }, window)),
          ...payloads,
        ],
      },
    ],
    pick: (point) => {
      const rank = window.ranks.find((some) =>
        places.some((at) => Math.hypot(at(some).x - point.x, at(some).y - point.y) <= layout.radius + 3),
      );
      if (rank !== undefined) return { rank };
      const edge = nearestCurve(current, point, 14) ?? nearestCurve(edges, point, 10);
      return edge && { message: edge.message };
    },
  };
}
