import { thinned } from '../model/window.ts';
import { bowed, pointOn, type Curve } from '../paint/curves.ts';
import type { Frame, Point } from '../paint/scene.ts';
import type { Diagram } from './diagram.ts';
import type { Traffic } from './links.ts';

const MOST_JOURNEYS = 256;
const MOST_KNOWN_WAYS = 16 * MOST_JOURNEYS;

/** In simulated time each frame plans its journeys, and most go as earlier ones did. */
const knownWays = new WeakMap<Diagram, Map<string, Curve[]>>();

/** A message's way through the picture. */
export interface Journey {
  message: number;
  way: Curve[];
  /** The part of it inside a single switch. */
  crossing: Curve | undefined;
  /** From 0 to 1. The messages of one node set off a little apart, so that each can be seen. */
  lag: number;
}

/** The curves that a message follows. Inside a node it goes straight from rank to rank. */
function messageCurves(
  frame: Frame,
  diagram: Diagram,
  { messageRoute, fabric }: Traffic,
  message: number,
): Curve[] {
  const { trace } = frame.recording;
  const links = messageRoute(message).filter((link) => fabric.links[link].from !== fabric.links[link].to);
  const curves = links.map((link) => diagram.curves[link]);
  // Between two of their links, a message runs along a switch's bar or a rail.
  if (fabric.joinsRanks)
    return curves.flatMap((curve, hop) =>
      hop === 0 ? [curve] : [bowed(curves[hop - 1][3], curve[0], 0, 0), curve],
    );
  if (diagram.crossbar && links.length > 0) {
    const [first, last] = links.map((link) => fabric.links[link]);
    return [curves[0], diagram.crossbar.path(first.from.index, last.to.index), curves[1]];
  }
  if (curves.length > 0) return curves;
  return [bowed(diagram.disc(trace.sender(message)), diagram.disc(trace.receiver(message)), 0.3, 0)];
}

export function planJourneys(
  frame: Frame,
  diagram: Diagram,
  traffic: Traffic,
  messages: number[],
): Journey[] {
  const { trace, facts } = frame.recording;
  const ways = knownWays.get(diagram) ?? new Map<string, Curve[]>();
  knownWays.set(diagram, ways);
  if (ways.size > MOST_KNOWN_WAYS) ways.clear();
  return thinned(messages, MOST_JOURNEYS).map((message) => {
    const key = `${trace.sender(message)} ${trace.receiver(message)} ${trace.channel(message)?.inSwitch}`;
    const way = ways.get(key) ?? messageCurves(frame, diagram, traffic, message);
    ways.set(key, way);
    const lag = (trace.sender(message) % facts.ranksPerNode) / facts.ranksPerNode;
    return { message, way, crossing: diagram.crossbar && way.at(1), lag };
  });
}

export function placeOn({ way, lag }: Journey, share: number): Point {
  const along = share ** (1 + 1.5 * lag);
  const hop = Math.min(way.length - 1, Math.floor(along * way.length));
  return pointOn(way[hop], along * way.length - hop);
}

/** Where a message stays once its step is done. An arrow across the switch already shows one that has a crossing. */
export function restingPlace({ way, crossing, lag }: Journey): Point | undefined {
  return crossing ? undefined : pointOn(way[0], 0.7 - 0.6 * lag);
}
