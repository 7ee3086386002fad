import { range } from 'd3-array';
import { rowsOfStep } from '../../engine/index.ts';
import { buildFabric, messageRoute as findRoute, type Flow } from '../../network/models/flow/transfers.ts';
import type { Fabric } from '../../network/topologies/fabric.ts';
import { loadAt } from '../../network/loads.ts';
import type { Network } from '../../network/network.ts';
import { isOnChannel } from '../model/channels.ts';
import { momentAt } from '../model/moment.ts';
import type { Playhead } from '../model/playhead.ts';
import type { Recording } from '../model/recording.ts';

/** A link is full from this share of its bandwidth on. */
const FULL = 0.99;

/** A run's messages on the links of its network. */
export interface Traffic {
  fabric: Fabric;
  messageRoute: (message: number) => number[];
  /** What each link carries over the whole run. */
  bytes: number[];
}

/** The α–β model has no topology. It is drawn as a switch, whose links are then the nodes' own. */
export function drawnNetwork(network: Network): Flow {
  return network.topology ? network : { linkLatency: 1, linkBandwidth: 1, topology: { kind: 'switch' } };
}

export function measureTraffic(recording: Recording, network: Network): Traffic {
  return recording.memo('traffic', () => {
    const { trace, facts } = recording;
    const fabric = buildFabric(drawnNetwork(network), facts);
    const messageRoute = (message: number): number[] => findRoute(fabric, trace, message, facts.ranksPerNode);
    const bytes = fabric.links.map(() => 0);
    for (let message = 0; message < trace.messages.length; message++)
      for (const link of messageRoute(message)) bytes[link] += trace.messageBytes(message);
    return { fabric, messageRoute, bytes };
  });
}

/** The messages of the step, or in simulated time those under way, each with the share of its way that it has come. */
export function underWay(recording: Recording, playhead: Playhead): Map<number, number> {
  const shares = new Map<number, number>();
  const add = (message: number, share: number): void => {
    if (isOnChannel(recording, message)) shares.set(message, share);
  };
  if (playhead.seconds !== undefined && recording.timing) momentAt(recording, playhead)?.forEachUnderWay(add);
  else
    for (const message of range(...rowsOfStep(recording.trace.messages, playhead.step)))
      add(message, playhead.progress);
  return shares;
}

/** How many messages share each link now: in simulated time those that drain through it, else those of the step. */
export function countSharers(
  { timing }: Recording,
  { fabric, messageRoute }: Traffic,
  { seconds }: Playhead,
  messages: number[],
): number[] {
  const loads = timing?.loads;
  if (seconds !== undefined && loads?.history)
    return fabric.links.map((_, link) => loadAt(loads, link, seconds)?.transfers ?? 0);
  const sharers = fabric.links.map(() => 0);
  for (const message of messages) for (const link of messageRoute(message)) sharers[link]++;
  return sharers;
}

/** Which links are full now: in simulated time those with no bandwidth to spare, else those that need longest for the step. */
export function findFullLinks(
  { trace, timing }: Recording,
  { fabric, messageRoute }: Traffic,
  { seconds }: Playhead,
  messages: number[],
): boolean[] {
  const loads = timing?.loads;
  if (seconds !== undefined && loads?.history)
    return fabric.links.map((_, link) => (loadAt(loads, link, seconds)?.share ?? 0) >= FULL);
  const needed = fabric.links.map(() => 0);
  for (const message of messages)
    for (const link of messageRoute(message))
      needed[link] += trace.messageBytes(message) / fabric.links[link].bandwidth;
  const longest = Math.max(...needed);
  return needed.map((own) => own > 0 && own >= FULL * longest);
}
