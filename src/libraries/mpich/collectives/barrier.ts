import {
  disseminationBarrier,
  recursiveDoublingBarrier,
} from '../../../algorithms/barrier/index.ts';
import {
  digitCount,
  exchangeMessages,
  exchangePending,
} from '../../../algorithms/shared/radix.ts';
import { lowestFirstMultiplying } from '../../../algorithms/variants/allreduce/radix.ts';
import {
  BY_NODE_PHASES,
  layeredBarrier,
} from '../../../algorithms/variants/barrier/by-node.ts';
import { kDissemination } from '../../../algorithms/variants/barrier/k-dissemination.ts';
import { entriesFor } from '../../library.ts';
import { sharedNodes } from '../conditions.ts';
import { composition } from '../layers.ts';

export const entries = entriesFor('barrier', [
  {
    name: 'auto',
    summary: 'Dissemination, by node where ranks share one.',
    rules: [
      { when: [sharedNodes], use: 'composition_alpha' },
      { use: 'k_dissemination' },
    ],
  },
  {
    name: 'k_dissemination',
    summary: 'Dissemination with r − 1 signals a round, for the radix r.',
    textbook: disseminationBarrier,
    program: kDissemination,
    parameters: { radix: 2 },
    phases: {
      distance:
        'The run of ranks that a rank knows to have arrived grows by the factor of the radix.',
    },
    messages: (sizes) => sizes.p * digitCount(sizes),
    pending: ({ p, radix }) => 2 * p * (Math.min(radix, p) - 1),
  },
  {
    name: 'recexch',
    summary: 'The allreduce of that name, on an empty vector.',
    textbook: recursiveDoublingBarrier,
    program: lowestFirstMultiplying,
    parameters: { radix: 2 },
    phases: {
      fold: 'The rank count is not a power of the radix, so some ranks report to a neighbour and sit out.',
      distance: 'Each rank signals all the others in its group, and waits for them.',
      unfold: 'The ranks that sat out are released.',
    },
    messages: exchangeMessages,
    pending: exchangePending,
  },
  composition('alpha', [], {
    summary:
      'A barrier within each node and one among the nodes’ leaders, who release their nodes with a bcast of one byte.',
    textbook: disseminationBarrier,
    program: layeredBarrier,
    phases: BY_NODE_PHASES,
  }),
]);
