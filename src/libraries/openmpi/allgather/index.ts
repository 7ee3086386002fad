import type { Call } from '../../../algorithms/algorithm.ts';
import {
  bruckAllgather,
  gatherBcastAllgather,
  gatherBcastAllgatherv,
  neighborExchangeAllgather,
  recursiveDoublingAllgather,
  ringAllgather,
} from '../../../algorithms/allgather/index.ts';
import { gatherThenBcast } from '../../../algorithms/variants/allgather/gather-then-bcast.ts';
import { bcastInElements } from '../../../algorithms/variants/allgather/wide-bcast.ts';
import { not } from '../../conditions.ts';
import { entriesFor, skippingEmpty, type Name } from '../../library.ts';
import { evenRanks, powerOfTwo, ranks } from '../../quantities.ts';
import { ALLGATHER_DECISION } from '../../shared/tuned/allgather.ts';
import { ALLGATHERV_DECISION } from '../../shared/tuned/allgatherv.ts';
import { INT_MAX } from '../../../algorithms/variants/shared/c-int.ts';

/** The names that allgather and allgatherv have alike. Only the first has the same number in both. */
function commonEntries(
  collective: 'allgather' | 'allgatherv',
  ringNumber: number,
): Name[] {
  return [
    {
      name: 'bruck',
      number: 2,
      summary:
        collective === 'allgather'
          ? 'Bruck’s algorithm. Open MPI collects the blocks from the start of the buffer and rotates them at the end; the messages are the same.'
          : 'Bruck’s algorithm, in place in the receive buffer.',
      textbook: bruckAllgather,
    },
    {
      name: 'ring',
      number: ringNumber,
      summary: 'The ring, a whole block at a time.',
      textbook: ringAllgather,
    },
    {
      name: 'neighbor',
      number: ringNumber + 1,
      summary: 'Neighbour exchange, or the ring on an odd number of ranks.',
      textbook: neighborExchangeAllgather,
      rules: [{ when: [not(evenRanks)], use: 'ring' }],
    },
    {
      name: 'two_proc',
      number: ringNumber + 2,
      summary: 'One swap between two ranks.',
      textbook: ringAllgather,
      rules: [
        {
          when: [[ranks, '>', 2]],
          refuse:
            'Open MPI’s two_proc fails on more than 2 ranks, as an unsupported operation. Use 2 ranks, or openmpi:ring.',
        },
      ],
    },
  ];
}

/** A count too large for an int becomes one block's count of wider elements. */
function closingBcast(call: Call): Call {
  const { input, output } = call;
  return bcastInElements(call, output.count < INT_MAX ? output.count : input.count);
}

const equal: Name[] = [
  {
    name: 'auto',
    summary:
      'Chooses by bands of rank count and block size. Open MPI reads that size from the send count even in place, where programs often pass 0; here it is the true size.',
    rules: ALLGATHER_DECISION,
  },
  {
    name: 'linear',
    number: 1,
    summary: 'The selected gather to rank 0, then the selected bcast.',
    textbook: gatherBcastAllgather,
    program: gatherThenBcast('gather', closingBcast),
    messages: gatherBcastAllgather.messages,
  },
  {
    name: 'recursive_doubling',
    number: 3,
    summary:
      'Recursive doubling on a power of two of ranks, and Bruck on any other number.',
    textbook: recursiveDoublingAllgather,
    rules: [{ when: [not(powerOfTwo)], use: 'bruck' }],
  },
  ...commonEntries('allgather', 4),
];

const uneven: Name[] = [
  {
    name: 'auto',
    summary: 'Chooses by bands of rank count and mean block size.',
    rules: ALLGATHERV_DECISION,
  },
  {
    name: 'default',
    number: 1,
    summary:
      'A gatherv to rank 0, then the selected bcast. The blocks go out as one element of an indexed datatype, so the bcast cannot cut them into pieces.',
    textbook: gatherBcastAllgatherv,
    program: gatherThenBcast('gatherv', (call) => bcastInElements(call, 1)),
    // Empty blocks are not gathered, so only the bcast is certain.
    messages: ({ p }) => p - 1,
  },
  ...commonEntries('allgatherv', 3),
];

export const entries = [
  ...entriesFor('allgather', skippingEmpty(equal)),
  ...entriesFor('allgatherv', skippingEmpty(uneven)),
];
