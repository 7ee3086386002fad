import {
  gatherBcastAllgather,
  gatherBcastAllgatherv,
  neighborExchangeAllgather,
  ringAllgather,
} from '../../../algorithms/allgather/index.ts';
import {
  ascending,
  atOnce,
  DIRECT_PHASES,
  shiftedExchange,
  xorExchange,
} from '../../../algorithms/variants/allgather/direct.ts';
import { gatherThenBcast } from '../../../algorithms/variants/allgather/gather-then-bcast.ts';
import { not, type Property } from '../../conditions.ts';
import type { Name } from '../../library.ts';
import { allBlocksBytes, evenRanks, powerOfTwo } from '../../quantities.ts';

/** A direct exchange has the ring's messages, though not its partners. */
const DIRECT = {
  textbook: ringAllgather,
  phases: DIRECT_PHASES,
  messages: ringAllgather.messages,
};

/** Every rank posts all its receives and sends at the start. */
export const ALL_AT_ONCE = {
  ...DIRECT,
  pending: ({ p }) => 2 * p * (p - 1),
} satisfies Partial<Name>;

const hasGaps: Property = {
  yes: 'the displacements leave gaps',
  no: 'the blocks leave no gaps',
  holds: (call, collective) => call.output.bytes > allBlocksBytes.of(call, collective),
};

const GB = {
  allgather: {
    summary: 'The selected gather to rank 0, then the selected bcast.',
    textbook: gatherBcastAllgather,
    program: gatherThenBcast('gather'),
  },
  allgatherv: {
    summary: 'A gatherv to rank 0, then the selected bcast.',
    textbook: gatherBcastAllgatherv,
    program: gatherThenBcast('gatherv'),
    rules: [
      {
        when: [hasGaps],
        note: 'SimGrid broadcasts the gaps too, and so overwrites them on every other rank. Here only the blocks travel.',
      },
    ],
  },
};

/** The names that allgather and allgatherv have alike. */
export function commonEntries(collective: 'allgather' | 'allgatherv'): Name[] {
  return [
    {
      name: 'default',
      summary: 'Every rank sends its block to all the others at once, in rank order.',
      ...ALL_AT_ONCE,
      program: (call) => atOnce(call, ascending(call), 'nonblocking'),
    },
    {
      name: 'ring',
      summary:
        'In step d every rank sends its own block to the rank d above it. Despite the name, no block is passed on.',
      ...DIRECT,
      program: shiftedExchange,
    },
    {
      name: 'pair',
      summary:
        'In step k every rank swaps its own block with the rank whose number is its own XOR k.',
      ...DIRECT,
      program: xorExchange,
      rules: [
        {
          when: [not(powerOfTwo)],
          use: 'ring',
          note: 'SimGrid aborts here: its pair exchange needs a power of two. The shifted exchange runs in its place.',
        },
      ],
    },
    {
      name: 'ompi_neighborexchange',
      summary:
        'Neighbour exchange. On an odd number of ranks it falls back on SimGrid’s ring, which is a direct exchange.',
      textbook: neighborExchangeAllgather,
      rules: [{ when: [not(evenRanks)], use: 'ring' }],
    },
    { name: 'GB', ...GB[collective] },
  ];
}
