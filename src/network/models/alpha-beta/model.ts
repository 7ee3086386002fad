import { GAMMA } from '../../field.ts';
import { nodeIndex } from '../../timing.ts';
import {
  DEFAULT_ALPHA_BETA,
  latencyShare,
  pairParameters,
  wireBytes,
  type AlphaBeta,
  type TimeModel,
} from '../time-model.ts';

export interface AlphaBetaNetwork extends AlphaBeta {
  model: 'alpha-beta';
  topology?: undefined;
}

export const alphaBeta = {
  fields: {
    alpha: { quantity: 'time', label: 'Latency', symbol: 'α', help: 'latency of a message, such as 2us' },
    beta: {
      quantity: 'timePerByte',
      label: 'Bandwidth',
      symbol: '1 / β',
      help: 'seconds a byte, or a rate such as 1GB/s',
    },
    gamma: GAMMA,
    nodeAlpha: {
      quantity: 'time',
      label: 'Latency inside a node',
      help: 'alpha inside a node',
      optional: true,
      blank: 'the same',
    },
    nodeBeta: {
      quantity: 'timePerByte',
      label: 'Bandwidth inside a node',
      help: 'beta inside a node',
      optional: true,
      blank: 'the same',
    },
  },
  defaults: { model: 'alpha-beta', ...DEFAULT_ALPHA_BETA },
  hasTopology: false,
  rule: 'A message of n bytes takes α + nβ, and a rank sends and receives one at a time.',
  loadReplay: async () => (await import('./timing.ts')).timeAlphaBeta,
  unhindered:
    (trace, network, { ranksPerNode }) =>
    (message) => {
      const sameNode =
        nodeIndex(trace.sender(message), ranksPerNode) === nodeIndex(trace.receiver(message), ranksPerNode);
      const [alpha, beta] = pairParameters(network, sameNode);
      return [alpha * latencyShare(trace, message, sameNode), wireBytes(trace, message) * beta];
    },
  asAlphaBeta: (network) => network,
  fromAlphaBeta: (parameters) => ({ ...parameters, model: 'alpha-beta' }),
  presetParameters: ({ latency, bandwidth, nodeLatency, nodeBandwidth }) => ({
    alpha: latency,
    beta: 1 / bandwidth,
    nodeAlpha: nodeLatency,
    nodeBeta: 1 / nodeBandwidth,
  }),
  fittedParameters: (_, { alpha, beta }, sameNode): Record<string, number> =>
    sameNode ? { nodeAlpha: alpha, nodeBeta: beta } : { alpha, beta },
} satisfies TimeModel<AlphaBetaNetwork>;
