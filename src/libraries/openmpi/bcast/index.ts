import {
  binaryBcast,
  binomialBcast,
  chainBcast,
  kNomialBcast,
  linearBcast,
  pipelineBcast,
  scatterRecursiveDoublingBcast,
  scatterRingBcast,
  splitBinaryBcast,
} from '../../../algorithms/bcast/index.ts';
import {
  nearestFirstBinomial,
  splitOrPipeline,
} from '../../../algorithms/variants/bcast/trees.ts';
import { countSegments } from '../../../algorithms/variants/shared/rounded-segments.ts';
import { renamed } from '../../bands.ts';
import { entriesFor, type Name, type Rule } from '../../library.ts';
import { ranks, vectorCount } from '../../quantities.ts';
import { BCAST_DECISION } from '../../shared/tuned/bcast.ts';
import { numbered } from '../shared/numbered.ts';
import { segmented } from '../shared/segments.ts';
import { LARGEST_FANOUT } from '../../shared/tuned/chains.ts';

const ONE_CHAIN: Rule = { use: 'chain', with: { fanout: 1 } };
const TOO_SHORT_TO_SCATTER: Rule = {
  when: [[vectorCount, '<', ranks]],
  use: 'basic_linear',
};

/** A tree counts its ranks from the root. Each has one parent, so no tie for a port goes by a rank's number. */
const FROM_ANY_ROOT = { rootClass: () => 0 };

const tree: typeof segmented = (program, parameters) => ({
  ...segmented(program, parameters),
  ...FROM_ANY_ROOT,
});

const names: Name[] = [
  {
    name: 'auto',
    summary:
      'Chooses by the rank count and the vector’s size. It never cuts the vector into segments.',
    rules: renamed(BCAST_DECISION, { chain: [ONE_CHAIN] }),
  },
  {
    name: 'basic_linear',
    summary: 'The root sends to every rank at once.',
    textbook: linearBcast,
    skipsEmpty: true,
  },
  {
    name: 'chain',
    summary: 'Up to 32 chains that start at the root.',
    textbook: chainBcast,
    ...tree(
      (call, parameters) =>
        chainBcast.program(call, {
          ...parameters,
          fanout: Math.min(parameters.fanout, LARGEST_FANOUT),
        }),
      { fanout: 4 },
    ),
  },
  {
    name: 'pipeline',
    summary:
      'One chain that starts at the root. It overlaps nothing unless a segment size is set.',
    textbook: pipelineBcast,
    ...tree(pipelineBcast.program),
  },
  {
    name: 'split_binary_tree',
    summary:
      'The split binary tree. If a segment is longer than half the vector, the pipeline runs instead.',
    textbook: splitBinaryBcast,
    program: splitOrPipeline,
    ...FROM_ANY_ROOT,
    parameters: { segmentBytes: 0 },
    rules: [{ when: [[vectorCount, '<', 2]], ...ONE_CHAIN }],
    phases: {
      'pipeline instead':
        'A segment is longer than half the vector, so Open MPI falls back on one chain.',
    },
    messages: (sizes) => (sizes.p - 1) * Math.floor(countSegments(sizes) / 2),
  },
  {
    name: 'binary_tree',
    summary: 'The binary tree.',
    textbook: binaryBcast,
    ...tree(binaryBcast.program),
  },
  {
    name: 'binomial',
    summary:
      'A binomial tree whose distances grow, 1, 2, 4, …, where the textbook’s shrink.',
    textbook: binomialBcast,
    ...tree(nearestFirstBinomial),
  },
  {
    name: 'knomial',
    summary: 'The k-nomial tree.',
    textbook: kNomialBcast,
    ...tree(kNomialBcast.program, { radix: 4 }),
  },
  {
    name: 'scatter_allgather',
    summary:
      'A scatter and recursive doubling. With fewer elements than ranks, the linear bcast.',
    textbook: scatterRecursiveDoublingBcast,
    rules: [TOO_SHORT_TO_SCATTER],
  },
  {
    name: 'scatter_allgather_ring',
    summary: 'A scatter and the ring. With fewer elements than ranks, the linear bcast.',
    textbook: scatterRingBcast,
    rules: [TOO_SHORT_TO_SCATTER],
  },
];

export const entries = entriesFor('bcast', numbered(names));
