import { sparbitAllgather } from '../../../algorithms/allgather/index.ts';
import { sparbitByBlock } from '../../../algorithms/variants/allgather/sparbit-by-block.ts';
import {
  filledInRankOrder,
  filledPairwise,
} from '../../../algorithms/variants/alltoall/filled-blocks.ts';
import type { Entry } from '../../library.ts';
import { TUNED_ENTRIES } from '../tuned.ts';
import { TUNED } from './han.ts';

const SPARBIT = {
  name: 'sparbit',
  summary:
    'Sparbit, with a message for each block that is not empty. Open MPI runs it only when told to.',
  textbook: sparbitAllgather,
  program: sparbitByBlock,
  skipsEmpty: true,
  messages: ({ p, filled }) => filled * (p - 1),
  // In the last step, every other block is sent and received.
  pending: ({ p, filled }) => (filled === p ? p * (p - 1) : 0),
} satisfies Partial<Entry>;

export const SPARBIT_ENTRIES: Entry[] = [
  { collective: 'allgather', number: 7, ...SPARBIT },
  { collective: 'allgatherv', number: 6, ...SPARBIT },
];

/** Since 5.0, alltoallv sends nothing for an empty block. */
const ALLTOALLV: Record<string, Partial<Entry>> = {
  basic_linear: {
    summary: 'All receives and sends at once, in rank order, without the empty ones.',
    program: filledInRankOrder,
    messages: ({ filledPairs }) => filledPairs,
    pending: ({ filledPairs }) => 2 * filledPairs,
  },
  pairwise: {
    summary: 'The shifted pairwise exchange, without empty messages.',
    program: filledPairwise,
    messages: ({ filledPairs }) => filledPairs,
  },
};

function asIn5(entry: Entry): Entry {
  const { collective, name } = entry;
  if (name === 'auto')
    return {
      ...entry,
      name: TUNED,
      summary: 'The choice with han turned off, which is that of 4.1.',
    };
  return collective === 'alltoallv' ? { ...entry, ...ALLTOALLV[name] } : entry;
}

/** The tuned component of 5.0 has the algorithms and the fixed rules of 4.1. Its own choice is `tuned` here. */
export const TUNED_5_ENTRIES: Entry[] = [...TUNED_ENTRIES.map(asIn5), ...SPARBIT_ENTRIES];
