import { binomialBcast, linearBcast } from '../../../algorithms/bcast/index.ts';
import {
  binomialReduce,
  pipelineReduce,
  rabenseifnerReduce,
} from '../../../algorithms/reduce/index.ts';
import {
  libnbcBinomialBcast,
  libnbcBinomialReduce,
  libnbcChainReduce,
  PIECE_BYTES,
} from '../../../algorithms/variants/han/libnbc.ts';
import { ORDERED_BINOMIAL_PHASES } from '../../../algorithms/variants/reduce/ordered-binomial.ts';
import { not } from '../../conditions.ts';
import type { Entry } from '../../library.ts';
import {
  commutes,
  powerOfTwoInRanks,
  ranks,
  vectorBytes,
  vectorCount,
} from '../../quantities.ts';

/** What MPI_Ibcast and MPI_Ireduce choose. han calls them between nodes. */
export const LIBNBC_ENTRIES: Entry[] = [
  {
    collective: 'bcast',
    name: 'libnbc',
    summary:
      'MPI_Ibcast, which han calls between nodes: linear up to 4 ranks, and a binomial tree on more.',
    textbook: binomialBcast,
    program: libnbcBinomialBcast,
    skipsEmpty: true,
    rules: [
      { when: [[ranks, '<=', 4]], use: linearBcast },
      { note: 'It runs a binomial tree.' },
    ],
  },
  {
    collective: 'reduce',
    name: 'libnbc',
    summary:
      'MPI_Ireduce, which han calls between nodes: Rabenseifner’s algorithm where it applies, a chain for a long vector on few ranks, and otherwise a binomial tree.',
    textbook: binomialReduce,
    program: libnbcBinomialReduce,
    phases: ORDERED_BINOMIAL_PHASES,
    skipsEmpty: true,
    rules: [
      {
        when: [commutes, [ranks, '>', 2], [vectorCount, '>=', powerOfTwoInRanks]],
        use: rabenseifnerReduce,
      },
      {
        when: [commutes, [ranks, '<=', 4], [vectorBytes, '>=', 65_536]],
        use: 'libnbc_chain',
      },
      { note: 'It runs a binomial tree.' },
    ],
  },
  {
    collective: 'reduce',
    name: 'libnbc_chain',
    summary:
      'MPI_Ireduce’s chain, in pieces of about 8 KiB. It is only for operations that commute.',
    textbook: pipelineReduce,
    program: libnbcChainReduce,
    messages: ({ p, n }) => (p - 1) * Math.ceil(n / PIECE_BYTES),
    skipsEmpty: true,
    rules: [{ when: [not(commutes)], use: 'libnbc' }],
  },
];
