import type { Preset } from '../network/presets.ts';
import { VERSION } from './scenario.ts';
import { isRecord } from '../text/validation.ts';

/* Version 2 changed two defaults. A scenario of version 1 keeps its result by saying the old ones in so many words. */

const OLD_SEGMENT_BYTES = 65_536;
const SEGMENTED = new Set<unknown>(['pipeline', 'chain', 'segmented-ring', 'double-binary-tree']);

/** In version 1, `gpu` was four parameters and not a whole machine. */
const OLD_GPU = { latency: 9.6e-6, bandwidth: 48e9, nodeLatency: 3.4e-6, nodeBandwidth: 380e9 };

/** What a typed link of that version means by a preset. */
export function presetInVersion(preset: Preset, version: number): Preset {
  const { id, title, sources, estimates } = preset;
  return version === 1 && id === 'gpu' ? { id, title, sources, estimates, ...OLD_GPU } : preset;
}

function withOldSegment(written: unknown): unknown {
  const choice = isRecord(written) ? written : { id: written };
  return SEGMENTED.has(choice.id) && choice.segmentBytes === undefined
    ? { ...choice, segmentBytes: OLD_SEGMENT_BYTES }
    : written;
}

function withFreeNode(network: unknown): unknown {
  if (!isRecord(network) || network.model !== 'flow') return network;
  const { nodeLatency = 0, nodeBandwidth = 'free' } = network;
  return { ...network, nodeLatency, nodeBandwidth };
}

/**
 * A scenario, still unchecked, in the present version. One that names no version is of version 1, whose docs let it be
 * left out. What makes no sense passes unchanged, for the schema to name.
 */
export function upgraded(written: unknown): unknown {
  if (!isRecord(written)) return written;
  const { version = 1, algorithms, ranksPerNode = 1, network } = written;
  if (version !== 1) return written;
  return {
    ...written,
    version: VERSION,
    algorithms: Array.isArray(algorithms) ? algorithms.map(withOldSegment) : algorithms,
    // Where no ranks share a node, its parameters have no effect, and so may have the new default.
    network: ranksPerNode === 1 ? network : withFreeNode(network),
  };
}
