import type { Parameters } from '../../algorithms/algorithm.ts';
import type { Protocol } from '../../algorithms/parameters.ts';
import type { Kernel, Segmenting } from '../../algorithms/variants/nccl/kernel.ts';
import type { Cluster } from './cluster.ts';
import {
  DATA_SHARE,
  LATENCY,
  NVLS_LATENCY,
  PAT_LATENCY,
  type NcclAlgorithm,
} from './constants.ts';
import { networkLatency, type TunerQuery } from './tuner.ts';

const KIB = 1024;
/** The least that NCCL gives one thread block before it uses fewer: its threads, times the bytes for a thread. */
const BYTES_A_BLOCK: Record<Protocol, number> = {
  ll: 512 * 8,
  ll128: 640 * 8,
  simple: 512 * 64,
};
/** NCCL runs every channel of its search twice over, on the same route. Here the two are one channel. */
const BLOCKS_A_CHANNEL = 2;
const SEGMENT_BYTES: Record<Protocol, number> = {
  ll: 32 * KIB,
  ll128: 32 * KIB,
  simple: 512 * KIB,
};
const NVLS_SEGMENT_BYTES = 128 * KIB;

/** One for each card, and fewer for a short vector. Inside one node, all rings and trees would take the same links. */
export function defaultChannels(
  query: TunerQuery,
  algorithm: NcclAlgorithm,
  protocol: Protocol,
): number {
  const { collective, bytes, ranks, nodes, gpus, cards } = query;
  if (algorithm === 'nvls' && collective === 'allreduce')
    return nodes === 1 ? gpus : cards;
  const least =
    BLOCKS_A_CHANNEL *
    BYTES_A_BLOCK[protocol] *
    (algorithm === 'ring' && protocol === 'll' ? ranks : 1);
  return nodes === 1 ? 1 : Math.max(1, Math.min(cards, Math.floor(bytes / least)));
}

/**
 * A tree is held back by its thread blocks, since the busiest adds up three children's data. NCCL has measured
 * `mostTree` for each of eight channels, in which a byte counts twice: going up, and going down.
 */
function treeGamma({ nodes, generation }: Cluster, channels: number): number {
  const bytesASecond = (3 * 8 * generation.mostTree[2] * 1e9) / 2;
  return (channels * (nodes === 1 ? 1 : 2)) / bytesASecond;
}

const settled = ({ protocol = 'auto' }: Parameters): Protocol =>
  protocol === 'auto' ? 'simple' : protocol;

export function segmenting(algorithm: NcclAlgorithm, parameters: Parameters): Segmenting {
  return {
    channels: parameters.channels ?? 1,
    segmentBytes:
      algorithm === 'nvls' ? NVLS_SEGMENT_BYTES : SEGMENT_BYTES[settled(parameters)],
  };
}

/** A machine's latencies are those of a ring's step with the Simple protocol. */
export function buildKernel(
  cluster: Cluster,
  algorithm: NcclAlgorithm,
  parameters: Parameters,
): Kernel {
  const { nodes, gpus, cards } = cluster;
  const { channels, segmentBytes } = segmenting(algorithm, parameters);
  const protocol = settled(parameters);
  const like = algorithm === 'tree' ? 'tree' : 'ring';
  const { nvlink, network } = LATENCY.ring;
  const launch = {
    ring: LATENCY.ring.launch[protocol],
    tree: LATENCY.tree.launch[protocol],
    nvls: NVLS_LATENCY - 2 * nvlink.simple,
    pat: PAT_LATENCY.launch,
  }[algorithm];
  return {
    channels,
    heads: nodes === 1 ? gpus : cards,
    launchSeconds: launch / 1e6,
    segmentBytes,
    transport: {
      nodeLatencyShare: LATENCY[like].nvlink[protocol] / nvlink.simple,
      latencyShare: networkLatency(like, protocol, gpus) / network.simple,
      dataShare: DATA_SHARE[protocol],
      gamma: algorithm === 'tree' ? treeGamma(cluster, channels) : 0,
    },
  };
}
