import type { Trace } from '../../../engine/index.ts';
import { nodeCount, nodeIndex, type Placement } from '../../timing.ts';
import type { Fabric } from '../../topologies/fabric.ts';
import { topologyKind, type Topology } from '../../topologies/registry.ts';
import { latencyShare, wireBytes, type Unhindered } from '../time-model.ts';
import { waitBeforeDraining, type Piece } from './pieces.ts';

/** What a message carries besides its data. */
export const ENVELOPE_BYTES = 16;

/** Stands for a link without a limit, since rates are shared by subtraction. */
const UNLIMITED = 1e30;

export interface Flow {
  /** Seconds. */
  linkLatency: number;
  /** Bytes a second, in each direction. */
  linkBandwidth: number;
  topology: Topology;
  /** Seconds a byte reduced. */
  gamma?: number | undefined;
  /** Between two ranks of one node. What is left out is the link's. */
  nodeLatency?: number | undefined;
  /** `free` means no limit. */
  nodeBandwidth?: number | 'free' | undefined;
  /** Bytes a second that all transfers inside one node share. Left out, they do not hinder each other. */
  memoryBandwidth?: number | undefined;
  /** How the times change with a message's size, between nodes and inside one. In ascending order of size. */
  pieces?: Piece[] | undefined;
  nodePieces?: Piece[] | undefined;
}

/** The latency and the bandwidth between two ranks of one node. */
export function nodeParameters(network: Flow): [latency: number, bandwidth: number] {
  const { nodeLatency = network.linkLatency, nodeBandwidth = network.linkBandwidth } = network;
  return [nodeLatency, nodeBandwidth === 'free' ? Infinity : nodeBandwidth];
}

/** The links and routes of a network that holds these ranks. */
export function buildFabric(
  network: Flow,
  { ranks, ranksPerNode }: { ranks: number; ranksPerNode: number },
): Fabric {
  const { topology, linkLatency: latency, linkBandwidth: bandwidth } = network;
  const nodes = nodeCount({ ranks, ranksPerNode });
  const nodeBandwidth = Math.min(nodeParameters(network)[1], UNLIMITED);
  return topologyKind(topology).build(
    topology,
    { latency, bandwidth },
    { nodes, ranks, ranksPerNode, nodeBandwidth },
  );
}

export function messageRoute(fabric: Fabric, trace: Trace, message: number, ranksPerNode: number): number[] {
  const from = trace.sender(message);
  const to = trace.receiver(message);
  return fabric.joinsRanks
    ? fabric.route(from, to, trace.channel(message)?.inSwitch)
    : fabric.route(nodeIndex(from, ranksPerNode), nodeIndex(to, ranksPerNode));
}

/** What the messages from one task to one rank have in common. */
export interface Path {
  /** Empty inside a node that has no links of its own. */
  readonly route: readonly number[];
  /** Those of its links that can hold it back. */
  limiting: readonly number[];
  readonly latency: number;
  /** The rate of a message that has the route to itself. */
  readonly bandwidth: number;
  /** Its claim on a link that it shares. */
  readonly weight: number;
  /** The part of the bytes on the wire that is data. */
  readonly dataShare: number;
  readonly pieces: readonly Piece[] | undefined;
  /** The rate of one pair of ranks, which may be below that of the memory that they share. */
  readonly pairBandwidth: number;
}

/** The route of a message that shares a node's memory is one link, numbered after those of the fabric. */
export function findPath(
  network: Flow,
  fabric: Fabric,
  trace: Trace,
  message: number,
  ranksPerNode: number,
): Path {
  const route = messageRoute(fabric, trace, message, ranksPerNode);
  const node = nodeIndex(trace.sender(message), ranksPerNode);
  const sameNode = node === nodeIndex(trace.receiver(message), ranksPerNode);
  let latency = 0;
  let bandwidth = Infinity;
  if (sameNode) [latency, bandwidth] = nodeParameters(network);
  for (const link of route) {
    latency += fabric.links[link].latency;
    bandwidth = Math.min(bandwidth, fabric.links[link].bandwidth);
  }
  const memory = route.length === 0 ? network.memoryBandwidth : undefined;
  // A copy has no spare room, which counts when a million transfers are under way.
  const links = memory ? [fabric.links.length + node] : route.slice();
  return {
    route: links,
    limiting: links,
    latency: latency * latencyShare(trace, message, sameNode),
    bandwidth: memory || bandwidth,
    // TCP favours short routes. The lossless links of GPU nodes do not.
    weight: fabric.joinsRanks || memory ? 1 : network.linkLatency / latency,
    dataShare: trace.channel(message)?.dataShare ?? 1,
    pieces: sameNode ? network.nodePieces : network.pieces,
    pairBandwidth: bandwidth,
  };
}

/** How long a message of so many bytes on the wire waits before it drains. */
export function transferLatency({ latency, bandwidth, pieces, pairBandwidth }: Path, bytes: number): number {
  const wait = waitBeforeDraining(pieces, bytes, latency, bytes / pairBandwidth);
  // The time by which a pair is slower than the memory hinders nobody.
  return pairBandwidth < bandwidth ? wait + (bytes / pairBandwidth - bytes / bandwidth) : wait;
}

export function unhindered(trace: Trace, network: Flow, { ranksPerNode }: Placement): Unhindered {
  const fabric = buildFabric(network, { ranks: trace.ranks, ranksPerNode });
  return (message) => {
    const path = findPath(network, fabric, trace, message, ranksPerNode);
    const bytes = wireBytes(trace, message);
    return [transferLatency(path, bytes), (bytes + ENVELOPE_BYTES) / path.bandwidth];
  };
}
