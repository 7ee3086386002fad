import { mostLinks } from '../../network/topologies/registry.ts';
import { clamp } from '../model/clamp.ts';
import { rankWindow } from '../model/window.ts';
import { curvePath, nearestCurve, type Curve } from '../paint/curves.ts';
import { isFocusedMessage } from '../paint/focus.ts';
import { magnified, viewportKey, type Frame, type Point, type Scene, type Shape } from '../paint/scene.ts';
import { rankColour } from '../paint/theme.ts';
import { captions, captionShapes, captionsHeight } from './captions.ts';
import { crossingShapes } from './crossings.ts';
import type { Diagram } from './diagram.ts';
import { gpuDiagram } from './gpu-nodes.ts';
import { placeOn, planJourneys, restingPlace, type Journey } from './journeys.ts';
import { linkPath, linkShapes, loadShapes } from './link-shapes.ts';
import { focusRingShapes, nodeDiagram } from './nodes.ts';
import { drawnNetwork, measureTraffic, underWay, type Traffic } from './links.ts';

const MOST_LINKS = 2100;
const MOST_RANKS = 2048;
const MOST_MESSAGES = 600_000;
const MARGIN = 16;

function isTooLarge({ recording: { trace, facts }, network }: Frame): boolean {
  return (
    mostLinks(drawnNetwork(network).topology, facts) > MOST_LINKS ||
    trace.ranks > MOST_RANKS ||
    trace.messages.length > MOST_MESSAGES
  );
}

function layOutDiagram(frame: Frame, { fabric }: Traffic): Diagram {
  const { network, display, width, height } = frame;
  const area = magnified(
    { x: MARGIN, y: MARGIN / 2, width: width - 2 * MARGIN, height: height - MARGIN - captionsHeight(frame) },
    display.zoom,
  );
  return fabric.joinsRanks
    ? gpuDiagram(frame, fabric, area)
    : nodeDiagram(frame, fabric, drawnNetwork(network).topology, area);
}

/** A glow under the ways of the focused messages, and under the hovered link. */
function glowShapes(frame: Frame, diagram: Diagram, traffic: Traffic, journeys: Journey[]): Shape[] {
  const { hover, theme } = frame;
  const paths = [
    ...journeys
      .filter(({ message }) => isFocusedMessage(frame, message))
      .flatMap(({ way }) => way.map(curvePath)),
    ...(hover?.link === undefined ? [] : [linkPath(diagram, traffic, hover.link)]),
  ];
  const strokeWidth = clamp(diagram.radius * 0.45, 4, 10);
  return paths.map((d) => ({ kind: 'path', d, stroke: theme.text, strokeWidth, alpha: 0.25 }));
}

/** The topology, with each message on its route and each link's load. */
export function networkScene(frame: Frame): Scene {
  const { recording, network, playhead, theme, width, height } = frame;
  const { trace, facts } = recording;
  if (isTooLarge(frame)) {
    const lines = [
      ['This network is too large to draw.'],
      ['Lower the number of ranks, or look at the timeline.'],
    ];
    return {
      layers: [{ shapes: captionShapes({ ...frame, height: height / 2 }, lines) }],
      pick: () => undefined,
    };
  }

  const traffic = measureTraffic(recording, network);
  const key = `network ${viewportKey(frame, rankWindow(trace.ranks, frame.display.zoom))}`;
  const still = { width, height };
  const diagram = recording.memo(key, () => layOutDiagram(frame, traffic));
  const links = recording.memo(`${key} links`, () => [
    ...diagram.under,
    ...linkShapes(frame, diagram, traffic),
  ]);

  const shares = underWay(recording, playhead);
  const plan = (): {
    journeys: Journey[];
    crossings: { message: number; curve: Curve }[];
    shapes: Shape[];
  } => {
    const messages = [...shares.keys()];
    const journeys = planJourneys(frame, diagram, traffic, messages);
    const crossings = journeys.flatMap(({ message, crossing }) =>
      crossing ? { message, curve: crossing } : [],
    );
    const shapes = [
      ...crossings.flatMap(({ message, curve }) => crossingShapes(frame, message, curve, diagram.radius)),
      ...loadShapes(frame, diagram, traffic, messages),
    ];
    return { journeys, crossings, shapes };
  };
  // Within a step, only the dots move.
  const isStepwise = playhead.seconds === undefined;
  const { journeys, crossings, shapes } = isStepwise
    ? recording.memo(`${key} ${playhead.step}`, plan)
    : plan();
  const dots = journeys.flatMap((journey) => {
    const { message } = journey;
    const at =
      isStepwise && playhead.progress === 1
        ? restingPlace(journey)
        : placeOn(journey, shares.get(message) ?? 0);
    return at ? { message, at } : [];
  });
  const dotSize = clamp(diagram.radius * 0.55, 3.5, 12) / (facts.ranksPerNode > 1 ? 1.3 : 1);
  const dotShapes = dots.map(({ message, at }): Shape => ({
    kind: 'rect',
    x: at.x - dotSize / 2,
    y: at.y - dotSize / 2,
    width: dotSize,
    height: dotSize,
    radius: dotSize * 0.3,
    fill: rankColour(trace.sender(message), trace.ranks).fill,
    stroke: theme.surface,
    strokeWidth: 1.2,
  }));

  return {
    layers: [
      { shapes: links, still },
      { shapes: glowShapes(frame, diagram, traffic, journeys) },
      isStepwise ? { shapes, still } : { shapes },
      { shapes: diagram.over, still },
      {
        shapes: [
          ...focusRingShapes(frame, diagram),
          ...dotShapes,
          ...captionShapes(frame, captions(frame, traffic)),
        ],
      },
    ],
    pick: (point) => {
      const isNear = (other: Point, reach: number): boolean =>
        Math.hypot(other.x - point.x, other.y - point.y) <= reach;
      for (let rank = 0; rank < trace.ranks; rank++) {
        const disc = diagram.disc(rank);
        if (isNear(disc, disc.radius + 1)) return { rank };
      }
      const dot = dots.find(({ at }) => isNear(at, dotSize)) ?? nearestCurve(crossings, point, 6);
      if (dot) return { message: dot.message };
      const found = nearestCurve(
        diagram.curves.map((curve, link) => ({ curve, link })),
        point,
        10,
      );
      return found && { link: found.link };
    },
  };
}
