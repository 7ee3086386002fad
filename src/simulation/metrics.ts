import type { Workload } from '../collectives/collective.ts';
import type { Trace } from '../engine/index.ts';
import { pairParameters } from '../network/models/time-model.ts';
import { criticalPath, type PathSummary } from '../network/critical-path.ts';
import { nodeCount, nodeIndex, type Timing } from '../network/timing.ts';
import { buildPlan, type FullScenario } from '../scenario/scenario.ts';

/** What no algorithm can beat, term by term. */
export interface Bounds {
  steps: number;
  /** Through the busiest rank's port, and reduced by the busiest rank. */
  sentBytes: number;
  reducedBytes: number;
  /**
   * The terms' sum: a reference line, not a lower bound, since they can overlap. Only where all ranks are joined
   * alike.
   */
  seconds?: number | undefined;
}

/** The metrics of a run, as plain data. */
export interface Metrics {
  steps: number;
  messages: number;
  /** What a rank sends: the most, and the mean. */
  sentBytes: number;
  meanSentBytes: number;
  /** The most that a rank receives. */
  receivedBytes: number;
  /** The most scratch memory that a rank makes. */
  scratchBytes: number;
  /** When the last rank ends. */
  seconds: number;
  /** The mean of the time that each rank spends in the call, from its own arrival. */
  meanSeconds: number;
  /** Of a program that computes: the most that a rank does, and the rest of the time, which nothing hides. */
  computeSeconds?: number;
  exposedSeconds?: number;
  /** Bytes a second, as nccl-tests defines them. Left out where there are no bytes or no time. */
  algorithmBandwidth?: number | undefined;
  busBandwidth?: number | undefined;
  /** For each node, the bytes that leave it for other nodes, and those that come in. */
  nodeSentBytes: number[];
  nodeReceivedBytes: number[];
  /** The most that leaves one node. */
  busiestNodeBytes: number;
  criticalPath: PathSummary;
}

/** Bus bandwidth over algorithm bandwidth, given f = (p - 1) / p. */
function busFactor(collective: Workload, f: number): number {
  if (collective === 'allreduce') return 2 * f;
  return ['bcast', 'reduce', 'scan', 'exscan'].includes(collective) ? 1 : f;
}

/** As nccl-tests defines it; undefined where there are no bytes or no time. */
export function busBandwidth(scenario: FullScenario, seconds: number): number | undefined {
  const { ranks, collective } = scenario;
  const { vectorBytes } = buildPlan(scenario).meaning;
  if (vectorBytes === 0 || seconds === 0) return undefined;
  return (vectorBytes / seconds) * busFactor(collective, (ranks - 1) / ranks);
}

function usesNccl({ algorithms }: FullScenario): boolean {
  return algorithms.some(({ id }) => id.startsWith('nccl:'));
}

/** Users of GPUs look for bus bandwidth beside the time. */
export function showsBusBandwidth(scenario: FullScenario): boolean {
  return !scenario.standalone && (scenario.network.topology?.kind === 'rails' || usesNccl(scenario));
}

function most(values: Float64Array): number {
  return values.reduce((a, b) => Math.max(a, b), 0);
}

function mean(values: Float64Array): number {
  return values.reduce((a, b) => a + b, 0) / values.length;
}

/** The one α, β and γ of a scenario in which every pair of ranks has the same. */
export function uniformParameters(
  scenario: FullScenario,
): [alpha: number, beta: number, gamma: number] | undefined {
  const { network, ranksPerNode } = scenario;
  if (network.topology) return undefined;
  const [alpha, beta] = pairParameters(network, ranksPerNode > 1);
  const alike = nodeCount(scenario) === 1 || (alpha === network.alpha && beta === network.beta);
  return alike ? [alpha, beta, network.gamma] : undefined;
}

export function boundsOf(scenario: FullScenario): Bounds {
  const { steps, sentBytes, reducedBytes } = buildPlan(scenario).lowerBound;
  const uniform = uniformParameters(scenario);
  const seconds = uniform && steps * uniform[0] + sentBytes * uniform[1] + reducedBytes * uniform[2];
  return { steps, sentBytes, reducedBytes, seconds };
}

/** A time that no algorithm beats. The terms can overlap, so it is the largest of them. NCCL has latencies of its own. */
export function leastSeconds(scenario: FullScenario): number | undefined {
  const uniform = uniformParameters(scenario);
  if (!uniform) return undefined;
  const [latency, beta, gamma] = uniform;
  const alpha = usesNccl(scenario) ? 0 : latency;
  const { steps, sentBytes, reducedBytes } = buildPlan(scenario).lowerBound;
  return Math.max(steps * alpha, Math.min(steps, 1) * alpha + sentBytes * beta, reducedBytes * gamma);
}

export function computeMetrics(scenario: FullScenario, trace: Trace, timing: Timing): Metrics {
  const { ranks, ranksPerNode } = scenario;
  const [sent, received, scratch] = Array.from({ length: 3 }, () => new Float64Array(ranks));
  const [leaving, entering] = Array.from({ length: 2 }, () => new Float64Array(nodeCount(scenario)));
  for (let message = 0; message < trace.messages.length; message++) {
    const from = trace.sender(message);
    const to = trace.receiver(message);
    const bytes = trace.messageBytes(message);
    sent[from] += bytes;
    received[to] += bytes;
    if (nodeIndex(from, ranksPerNode) === nodeIndex(to, ranksPerNode)) continue;
    leaving[nodeIndex(from, ranksPerNode)] += bytes;
    entering[nodeIndex(to, ranksPerNode)] += bytes;
  }
  const made = trace.scratch.columns;
  for (let row = 0; row < trace.scratch.length; row++) scratch[made.rank[row]] += made.bytes[row];

  const { seconds } = timing;
  const { vectorBytes } = buildPlan(scenario).meaning;
  const algorithmBandwidth = vectorBytes > 0 && seconds > 0 ? vectorBytes / seconds : undefined;
  const computeSeconds = most(trace.computeSeconds());
  const { segments: _segments, ...summary } = criticalPath(trace, timing, scenario);
  return {
    steps: trace.steps,
    messages: trace.messages.length,
    sentBytes: most(sent),
    meanSentBytes: mean(sent),
    receivedBytes: most(received),
    scratchBytes: most(scratch),
    seconds,
    meanSeconds: mean(timing.rankEnd) - mean(timing.rankStart),
    ...(computeSeconds > 0 && { computeSeconds, exposedSeconds: Math.max(0, seconds - computeSeconds) }),
    algorithmBandwidth,
    busBandwidth: busBandwidth(scenario, seconds),
    nodeSentBytes: [...leaving],
    nodeReceivedBytes: [...entering],
    busiestNodeBytes: most(leaving),
    criticalPath: summary,
  };
}
