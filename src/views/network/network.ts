import { mostLinks } from '../../network/topologies/registry.ts';
import { grouped } from '../../text/phrases.ts';
import { clamp } from '../model/clamp.ts';
import { rankWindow, thinned } from '../model/window.ts';
import { arrow, bowed, curvePath, nearestCurve, pointOn, type Curve } from '../paint/curves.ts';
import { isFocusedMessage } from '../paint/focus.ts';
import {
  boxAround,
  magnified,
  textWidth,
  viewportKey,
  type Frame,
  type Point,
  type Scene,
  type Shape,
} from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { captions, captionShapes, captionsHeight } from './captions.ts';
import { crossingShapes } from './crossings.ts';
import type { Diagram } from './diagram.ts';
import { gpuDiagram } from './gpu-nodes.ts';
import { focusRingShapes, nodeDiagram } from './nodes.ts';
import {
  countSharers,
  drawnNetwork,
  findFullLinks,
  measureTraffic,
  underWay,
  type Traffic,
} from './links.ts';

const MOST_LINKS = 2100;
const MOST_RANKS = 2048;
const MOST_MESSAGES = 600_000;
const MOST_DOTS = 256;
const MARGIN = 16;

/** A backplane has no length, so it is the outline of its switch. */
function linkPath({ crossbar, curves }: Diagram, { fabric }: Traffic, link: number): string {
  const { from, to } = fabric.links[link];
  return from === to && crossbar ? crossbar.outline : curvePath(curves[link]);
}

function loadShapes(
  frame: Frame,
  layout: Diagram,
  traffic: Traffic,
  linkWidth: (link: number) => number,
  messages: number[],
): Shape[] {
  const { theme, network, recording, playhead } = frame;
  const sharers = countSharers(recording, traffic, playhead, messages);
  // GPU channels share links by design, so there it is the full ones that stand out.
  const full = traffic.fabric.joinsRanks ? findFullLinks(recording, traffic, playhead, messages) : undefined;
  const busy = [...sharers.keys()].filter((link) => sharers[link] > 0);
  const isShared = (link: number): boolean => !full && network.topology !== undefined && sharers[link] > 1;
  const lines = busy.flatMap((link): Shape[] => {
    const stroke = isShared(link) || full?.[link] ? theme.danger : theme.accent;
    const { from, to } = traffic.fabric.links[link];
    return from === to || layout.radius < 7 || layout.crossbar
      ? [{ kind: 'path', d: linkPath(layout, traffic, link), stroke, strokeWidth: linkWidth(link) }]
      : arrow(
          layout.curves[link],
          { stroke, strokeWidth: linkWidth(link) },
          Math.min(linkWidth(link) * 1.3 + 5, layout.radius * 0.6),
        );
  });
  // A cable to a single switch is short, so only its busier direction gets a count.
  const isHidden = (link: number): boolean =>
    layout.crossbar !== undefined && (sharers[link ^ 1] ?? 0) + (link % 2) > sharers[link];
  const counts = busy
    .filter((link) => isShared(link) && layout.radius >= 9 && !isHidden(link))
    .flatMap((link): Shape[] => {
      const { from, to } = traffic.fabric.links[link];
      const { x, y } = pointOn(layout.curves[link], layout.crossbar ? 0.5 : 0.24);
      const at = { x, y: from === to ? y - 18 : y };
      const text = `×${grouped(sharers[link])}`;
      return [
        {
          kind: 'rect',
          ...boxAround(at, textWidth(text, 10) + 5, 13),
          radius: 6,
          fill: theme.surface,
          stroke: theme.danger,
        },
        textShape(at, text, 10, theme.danger, 'middle', 700),
      ];
    });
  return [...lines, ...counts];
}

/** The curves that a message follows. Inside a node it goes straight from rank to rank. */
function messageCurves(
  frame: Frame,
  layout: Diagram,
  { messageRoute, fabric }: Traffic,
  message: number,
): Curve[] {
  const { trace } = frame.recording;
  const links = messageRoute(message).filter((link) => fabric.links[link].from !== fabric.links[link].to);
  const curves = links.map((link) => layout.curves[link]);
  // Between two of their links, a message runs along a switch's bar or a rail.
  if (fabric.joinsRanks)
    return curves.flatMap((curve, hop) =>
      hop === 0 ? [curve] : [bowed(curves[hop - 1][3], curve[0], 0, 0), curve],
    );
  if (layout.crossbar && links.length > 0) {
    const [first, last] = links.map((link) => fabric.links[link]);
    return [curves[0], layout.crossbar.path(first.from.index, last.to.index), curves[1]];
  }
  if (curves.length > 0) return curves;
  return [bowed(layout.disc(trace.sender(message)), layout.disc(trace.receiver(message)), 0.3, 0)];
}

/** The messages of one node set off a little apart, by `lag` from 0 to 1, so that each can be seen. */
function placeOn(way: Curve[], share: number, lag: number): Point {
  if (Number.isNaN(share)) return pointOn(way[0], 0.7 - 0.6 * lag);
  const along = share ** (1 + 1.5 * lag);
  const hop = Math.min(way.length - 1, Math.floor(along * way.length));
  return pointOn(way[hop], along * way.length - hop);
}

/** The topology, with each message on its route and each link's load. */
export function networkScene(frame: Frame): Scene {
  const { recording, network, playhead, theme, width, height } = frame;
  const { trace, facts } = recording;
  const { topology } = drawnNetwork(network);
  if (
    mostLinks(topology, facts) > MOST_LINKS ||
    trace.ranks > MOST_RANKS ||
    trace.messages.length > MOST_MESSAGES
  ) {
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
  const still = { x: 0, y: 0, width, height };
  const { layout, linkWidth, links, vertices } = recording.memo(key, () => {
    const area = {
      x: MARGIN,
      y: MARGIN / 2,
      width: width - 2 * MARGIN,
      height: height - MARGIN - captionsHeight(frame),
    };
    const { fabric } = traffic;
    const zoomed = magnified(area, frame.display.zoom);
    const placed = fabric.joinsRanks
      ? gpuDiagram(frame, fabric, zoomed)
      : nodeDiagram(frame, fabric, topology, zoomed);
    const work = traffic.bytes.map(
      (bytes, link) => bytes / (fabric.joinsRanks ? fabric.links[link].bandwidth : 1),
    );
    const most = Math.max(...work) || 1;
    // Wires that cross each other get thinner as they get more.
    const crowding = fabric.joinsRanks ? 1 : clamp(40 / fabric.links.length, 0.15, 1);
    const thinnest = Math.min(1, placed.radius / 8);
    const thickness = (link: number): number =>
      thinnest + (crowding * clamp(placed.radius * 0.2, 0.5, 4.5) * work[link]) / most;
    const shapes = traffic.bytes.map((bytes, link): Shape => ({
      kind: 'path',
      d: linkPath(placed, traffic, link),
      stroke: bytes > 0 ? theme.line : theme.faint,
      strokeWidth: thickness(link),
      alpha: 0.7,
    }));
    return {
      layout: placed,
      linkWidth: thickness,
      links: { shapes: [...placed.under, ...shapes], still },
      vertices: { shapes: placed.over, still },
    };
  });

  const { ranksPerNode } = facts;
  const moving = underWay(recording, playhead);
  const loads = (): Shape[] =>
    loadShapes(
      frame,
      layout,
      traffic,
      linkWidth,
      moving.map(([message]) => message),
    );
  const dots = thinned(moving, MOST_DOTS).map(([message, along]) => {
    const way = messageCurves(frame, layout, traffic, message);
    const crossing = layout.crossbar && way.at(1);
    const lag = (trace.sender(message) % ranksPerNode) / ranksPerNode;
    // An arrow across the switch already shows a message that is at rest.
    return {
      message,
      way,
      crossing,
      at: crossing && Number.isNaN(along) ? undefined : placeOn(way, along, lag),
    };
  });
  const dotSize = clamp(layout.radius * 0.55, 3.5, 12) / (ranksPerNode > 1 ? 1.3 : 1);
  const strong = [
    ...dots
      .filter(({ message }) => isFocusedMessage(frame, message))
      .flatMap(({ way }) => way.map(curvePath)),
    ...(frame.hover?.link === undefined ? [] : [linkPath(layout, traffic, frame.hover.link)]),
  ];
  const crossings = dots.flatMap(({ message, crossing }) => (crossing ? { message, curve: crossing } : []));
  const messages = dots.flatMap(({ message, at }): Shape[] => {
    const { fill } = rankColour(trace.sender(message), trace.ranks);
    return at
      ? [
          {
            kind: 'rect',
            ...boxAround(at, dotSize),
            radius: dotSize * 0.3,
            fill,
            stroke: theme.surface,
            strokeWidth: 1.2,
          },
        ]
      : [];
  });

  return {
    layers: [
      links,
      {
        shapes: strong.map((d) => ({
          kind: 'path',
          d,
          stroke: theme.text,
          strokeWidth: clamp(layout.radius * 0.45, 4, 10),
          alpha: 0.25,
        })),
      },
      {
        shapes: crossings.flatMap(({ message, curve }) =>
          crossingShapes(frame, message, curve, layout.radius),
        ),
      },
      playhead.seconds === undefined
        ? { shapes: recording.memo(`${key} loads ${playhead.step}`, loads), still }
        : { shapes: loads() },
      vertices,
      {
        shapes: [
          ...focusRingShapes(frame, layout),
          ...messages,
          ...captionShapes(frame, captions(frame, traffic)),
        ],
      },
    ],
    pick: (point) => {
      const isNear = (other: Point, reach: number): boolean =>
        Math.hypot(other.x - point.x, other.y - point.y) <= reach;
      for (let rank = 0; rank < trace.ranks; rank++) {
        const disc = layout.disc(rank);
        if (isNear(disc, disc.radius + 1)) return { rank };
      }
      const dot = dots.find(({ at }) => at && isNear(at, dotSize)) ?? nearestCurve(crossings, point, 6);
      if (dot) return { message: dot.message };
      const found = nearestCurve(
        layout.curves.map((curve, link) => ({ curve, link })),
        point,
        10,
      );
      return found && { link: found.link };
    },
  };
}
