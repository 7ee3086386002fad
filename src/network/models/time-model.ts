import type { Trace } from '../../engine/index.ts';
import type { Field } from '../field.ts';
import type { Preset } from '../presets.ts';
import type { ReplayOptions } from '../replay.ts';
import type { Placement, Timing } from '../timing.ts';

/** The parameters of a message that has the network to itself. Every model can be put in these terms. */
export interface AlphaBeta {
  /** Seconds a message. */
  alpha: number;
  /** Seconds a byte sent. */
  beta: number;
  /** Seconds a byte reduced. */
  gamma: number;
  /** The same between two ranks of one node, where they differ. */
  nodeAlpha?: number | undefined;
  nodeBeta?: number | undefined;
}

export const DEFAULT_ALPHA_BETA = { alpha: 2e-6, beta: 1e-9, gamma: 0 };

/** The α and β between two nodes, or inside one. */
export function pairParameters(network: AlphaBeta, sameNode: boolean): [alpha: number, beta: number] {
  const { alpha, beta, nodeAlpha = alpha, nodeBeta = beta } = network;
  return sameNode ? [nodeAlpha, nodeBeta] : [alpha, beta];
}

/** What a GPU protocol makes of a message's latency, and of its bytes. */
export function latencyShare(trace: Trace, message: number, sameNode: boolean): number {
  return trace.channel(message)?.[sameNode ? 'nodeLatencyShare' : 'latencyShare'] ?? 1;
}

export function wireBytes(trace: Trace, message: number): number {
  return trace.messageBytes(message) / (trace.channel(message)?.dataShare ?? 1);
}

/** What a message would take with the network to itself, in seconds. */
export type Unhindered = (message: number) => [latency: number, draining: number];

type Replay<Own> = (trace: Trace, network: Own, placement: Placement, options?: ReplayOptions) => Timing;

/** One way to time a trace. `Own` is how a scenario writes it. */
export interface TimeModel<Own> {
  fields: Record<string, Field>;
  defaults: Partial<Own>;
  hasTopology: boolean;
  /** Its rule, in a sentence. */
  rule: string;
  /** The replay loads on demand: the page times nothing, and a run needs only its own model's. */
  loadReplay(): Promise<Replay<Own>>;
  unhindered(trace: Trace, network: Own, placement: Placement): Unhindered;
  asAlphaBeta(network: Own): AlphaBeta;
  fromAlphaBeta(parameters: AlphaBeta): Own;
  presetParameters(preset: Preset): Record<string, number>;
  /** The fields that make a ping-pong take α + nβ. `sameNode` says that its two ranks share a node. */
  fittedParameters(
    network: Own,
    line: { alpha: number; beta: number },
    sameNode: boolean,
  ): Record<string, number>;
  /** The fields for the inside of a busy node, at the values from which a fit to logs of collectives starts. */
  busyNodeGuess?(network: Own): Record<string, number>;
}
