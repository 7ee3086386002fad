import type { Protocol } from '../../algorithms/parameters.ts';
import type { CollectiveName } from '../../collectives/collective.ts';
import type { Cluster } from './cluster.ts';
import {
  CHANNEL_RATES,
  DATA_SHARE,
  LATENCY,
  NVLS_LATENCY,
  PAT_LATENCY,
  TREE_TENTHS,
  type NcclAlgorithm,
} from './constants.ts';

/** The tuner takes a call to need `latency` + bytes / `bandwidth`. */
export interface Estimate {
  algorithm: NcclAlgorithm;
  protocol: Protocol;
  latency: number;
  bandwidth: number;
  seconds: number;
}

export interface TunerQuery extends Cluster {
  collective: CollectiveName;
  bytes: number;
}

type Model = (
  query: TunerQuery,
  protocol: Protocol,
) => [microseconds: number, gigabytesASecond: number];

/** The search finds so many rings through one NVSwitch. */
const RINGS_IN_A_NODE = 12;

function searchedRate(limit: number, rates = CHANNEL_RATES.network): number {
  return rates.find((rate) => rate <= limit) ?? limit;
}

/** What NCCL's search of the machine finds: a channel for each card, or two if those are few and fast. */
function searchChannels({ nodes, gpus, cards, cardRate, nvlinkRate }: Cluster): {
  channels: number;
  rate: number;
} {
  if (nodes === 1)
    return { channels: RINGS_IN_A_NODE, rate: nvlinkRate / RINGS_IN_A_NODE };
  const rate = searchedRate(
    gpus === 1 ? cardRate : Math.min(cardRate, nvlinkRate / cards),
  );
  return rate >= 25 && cards <= 4
    ? { channels: 2 * cards, rate: rate / 2 }
    : { channels: cards, rate };
}

const floorLog = (value: number): number => Math.floor(Math.log2(value));
const byNodes = (values: readonly number[], nodes: number): number =>
  values[Math.min(nodes, 3) - 1];

/** With one GPU a node, nothing hides a part of the network's latency. */
export function networkLatency(
  algorithm: 'ring' | 'tree',
  protocol: Protocol,
  gpus: number,
): number {
  return LATENCY[gpus === 1 ? 'tree' : algorithm].network[protocol];
}

const ring: Model = (query, protocol) => {
  const { collective, bytes, ranks, nodes, gpus, generation } = query;
  const { channels, rate } = searchChannels(query);
  const bus = {
    ll: Math.min((channels * rate) / 2, byNodes(generation.mostLL, nodes)),
    ll128: channels * Math.min(0.92 * rate, generation.mostRingLL128),
    simple: channels * rate,
  }[protocol];
  const { launch, nvlink, network } = LATENCY.ring;
  if (collective === 'bcast' || collective === 'reduce') {
    // The rings of one node are all alike, and the tuner then counts one hop.
    const hops = nodes === 1 ? nvlink[protocol] : ranks * network[protocol];
    return [launch[protocol] + hops, bus];
  }
  const laps = collective === 'allreduce' ? 2 : 1;
  const posting = nodes === 1 ? 0 : generation.posting * (protocol === 'simple' ? 3 : 1);
  const lap =
    (ranks - nodes) * Math.max(nvlink[protocol], posting) +
    (nodes - 1) * networkLatency('ring', protocol, gpus);
  const isOnPlateau =
    laps === 2 && protocol === 'simple' && nodes > 1 && bytes >= 128 * channels * ranks;
  return [
    (launch[protocol] + laps * lap) * (isOnPlateau ? 1.4 : 1),
    (bus * ranks) / (laps * (ranks - 1)),
  ];
};

const tree: Model = (query, protocol) => {
  const { bytes, nodes, gpus, generation } = query;
  const { channels, rate } = searchChannels(query);
  const simple = channels * Math.min(0.92 * rate, byNodes(generation.mostTree, nodes));
  const bus = {
    ll: Math.min(simple / 3.8, byNodes(generation.mostLL, nodes)),
    ll128: Math.min(
      simple * (nodes === 1 ? 7 / 9 : DATA_SHARE.ll128),
      channels * byNodes(generation.mostTreeLL128, nodes),
    ),
    simple,
  }[protocol];
  const tenths = TREE_TENTHS[protocol][floorLog(bytes / 64)] ?? 10;
  const { launch, nvlink, network } = LATENCY.tree;
  const climb = (gpus - 1) * nvlink[protocol] + floorLog(nodes) * network[protocol];
  return [launch[protocol] + 2 * climb, (bus / 2) * (tenths / 10)];
};

const nvls: Model = ({ collective, nodes, gpus, cards, cardRate, nvlinkRate }) => {
  const heads = nodes === 1 ? gpus : cards;
  // A GPU's link carries its part for every head, and a head's result besides.
  const inside = searchedRate(nvlinkRate / (heads + 1), CHANNEL_RATES.nvlink);
  if (collective !== 'allreduce')
    return [NVLS_LATENCY, (heads * inside * (gpus - 1)) / gpus];
  const between = nodes === 1 ? Infinity : cardRate / (nodes === 2 ? 1 : 2);
  return [
    NVLS_LATENCY + 2 * floorLog(nodes) * LATENCY.tree.network.simple,
    (heads * Math.min(inside, between) * 5) / 6,
  ];
};

const pat: Model = (query) => {
  const { ranks } = query;
  const { channels, rate } = searchChannels(query);
  const hops = (floorLog(ranks) * LATENCY.tree.network.simple) / 3.5;
  return [PAT_LATENCY.launch + hops + ranks * PAT_LATENCY.aRank, 0.75 * channels * rate];
};

const MODELS: Record<NcclAlgorithm, Model> = { tree, ring, nvls, pat };

export function estimate(
  query: TunerQuery,
  algorithm: NcclAlgorithm,
  protocol: Protocol,
): Estimate {
  const [microseconds, rate] = MODELS[algorithm](query, protocol);
  const [latency, bandwidth] = [microseconds / 1e6, rate * 1e9];
  return {
    algorithm,
    protocol,
    latency,
    bandwidth,
    seconds: latency + query.bytes / bandwidth,
  };
}
