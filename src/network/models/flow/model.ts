import { rounded } from '../../../text/units.ts';
import { GAMMA } from '../../field.ts';
import { topologyKind } from '../../topologies/registry.ts';
import { SWITCH_HOPS } from '../../topologies/switch.ts';
import { DEFAULT_ALPHA_BETA, type TimeModel } from '../time-model.ts';
import { ENVELOPE_BYTES, nodeParameters, unhindered, type Flow } from './transfers.ts';

export interface FlowNetwork extends Flow {
  model: 'flow';
}

/** Bytes a second, in the range of today's CPU nodes. */
const USUAL_MEMORY_BANDWIDTH = 30e9;

const short = (value: number): number => Number(value.toPrecision(4));

export const flow = {
  fields: {
    linkLatency: { quantity: 'latency', label: 'Link latency', help: 'of each link, such as 1us' },
    linkBandwidth: { quantity: 'rate', label: 'Link bandwidth', help: 'of each link, such as 100Gb/s' },
    gamma: GAMMA,
    nodeLatency: {
      quantity: 'time',
      label: 'Latency inside a node',
      help: 'of the flow model inside a node',
      optional: true,
      blank: 'the same',
    },
    nodeBandwidth: {
      quantity: 'rateOrFree',
      label: 'Bandwidth inside a node',
      help: 'of the flow model inside a node',
      optional: true,
      blank: 'the same',
    },
    memoryBandwidth: {
      quantity: 'rate',
      label: 'Memory bandwidth',
      help: 'that all transfers inside a node share',
      optional: true,
      blank: 'no limit',
    },
    pieces: {
      quantity: 'pieces',
      label: 'Protocols',
      help: 'from which size on α and β get which factors, such as 0:1:4,8KiB:3:1',
      optional: true,
      blank: 'one',
    },
    nodePieces: {
      quantity: 'pieces',
      label: 'Protocols inside a node',
      help: 'the same inside a node',
      optional: true,
      blank: 'one',
    },
  },
  defaults: { model: 'flow', gamma: 0 },
  hasTopology: true,
  rule: 'A message waits for the latencies on its route, then shares each link with the others on it.',
  loadReplay: async () => (await import('./timing.ts')).timeFlow,
  unhindered,
  asAlphaBeta: ({ linkLatency, linkBandwidth, gamma = 0, nodeLatency, nodeBandwidth }) => ({
    alpha: SWITCH_HOPS * linkLatency,
    beta: rounded(1 / linkBandwidth),
    gamma,
    nodeAlpha: nodeLatency,
    nodeBeta: nodeBandwidth === 'free' ? 0 : nodeBandwidth && rounded(1 / nodeBandwidth),
  }),
  // A link cannot be free, so an α or β of 0 becomes the default.
  fromAlphaBeta: ({ alpha, beta, gamma, nodeAlpha, nodeBeta }) => ({
    model: 'flow',
    linkLatency: (alpha || DEFAULT_ALPHA_BETA.alpha) / SWITCH_HOPS,
    linkBandwidth: rounded(1 / (beta || DEFAULT_ALPHA_BETA.beta)),
    topology: { kind: 'switch' },
    gamma,
    nodeLatency: nodeAlpha,
    nodeBandwidth: nodeBeta === 0 ? 'free' : nodeBeta && rounded(1 / nodeBeta),
  }),
  presetParameters: ({ latency, bandwidth, nodeLatency, nodeBandwidth }) => ({
    linkLatency: latency / SWITCH_HOPS,
    linkBandwidth: bandwidth,
    nodeLatency,
    nodeBandwidth,
  }),
  fittedParameters({ topology }, { alpha, beta }, sameNode): Record<string, number> {
    const latency = short(Math.max(alpha - ENVELOPE_BYTES * beta, alpha / 2));
    const bandwidth = Math.max(1, short(1 / beta));
    if (sameNode) return { nodeLatency: latency, nodeBandwidth: bandwidth };
    return { linkLatency: latency / topologyKind(topology).hops(topology), linkBandwidth: bandwidth };
  },
  busyNodeGuess(network): Record<string, number> {
    if (network.topology.kind === 'rails') return {};
    const nodeLatency = nodeParameters(network)[0] || SWITCH_HOPS * network.linkLatency;
    return { nodeLatency, memoryBandwidth: USUAL_MEMORY_BANDWIDTH };
  },
} satisfies TimeModel<FlowNetwork>;
