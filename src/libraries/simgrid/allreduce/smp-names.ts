import type { Call } from '../../../algorithms/algorithm.ts';
import { hierarchicalAllreduce } from '../../../algorithms/allreduce/index.ts';
import { isPowerOfTwo } from '../../../algorithms/shared/arithmetic.ts';
import { leaderGroup } from '../../../algorithms/shared/nodes.ts';
import { not, type Property, type Quantity } from '../../conditions.ts';
import type { Name, Rule } from '../../library.ts';
import { equalNodes, powerOfTwo, vectorCount } from '../../quantities.ts';
import { rabWithWholeFold } from '../../../algorithms/variants/allreduce/rabenseifner.ts';
import {
  asSeenBySmp,
  leadersRing,
  PIPELINE_SEGMENT_COUNT,
  pipelinedTrees,
  smp,
  twoLevel,
  unorderedDoubling,
  unorderedTrees,
} from '../../../algorithms/variants/allreduce/by-node.ts';

const leaderCount = (call: Call): number => leaderGroup(asSeenBySmp(call)).size;

const leaders: Quantity = { label: 'the number of leaders', of: leaderCount };
const evenChunks: Property = {
  yes: 'the number of leaders divides the count',
  no: 'the number of leaders does not divide the count',
  holds: (call) => call.input.count % leaderCount(call) === 0,
};
const evenHalves: Property = {
  yes: 'twice the number of leaders divides the count',
  no: 'twice the number of leaders does not divide the count',
  holds: (call) => call.input.count % (2 * leaderCount(call)) === 0,
};
const wholeSegments: Property = {
  yes: 'the segments are equal',
  no: 'the last segment is shorter than the others',
  holds: ({ input: { count } }) =>
    count < PIPELINE_SEGMENT_COUNT || count % PIPELINE_SEGMENT_COUNT === 0,
};
const treesOverrun: Property = {
  yes: 'there are several nodes, and the ranks on one are not a power of two',
  no: 'there is one node, or the ranks on one are a power of two',
  holds: (call) => leaderCount(call) > 1 && !isPowerOfTwo(call.ranksPerNode),
};

/** What to say of the placement, with `fault` added if the counts are ones that SimGrid gets wrong. */
function placementRules(fault?: string): Rule[] {
  const note = (text?: string): string | undefined =>
    [text, fault].filter(Boolean).join(' ') || undefined;
  return [
    {
      when: [not(equalNodes)],
      note: note('So SimGrid ignores the nodes, and makes every rank a leader.'),
    },
    {
      when: [treesOverrun],
      note: note(
        'SimGrid deadlocks here, as a rank waits for a child on the next node. The explorer keeps each tree within its node.',
      ),
    },
    { note: note() },
  ];
}

function withFault(when: Rule['when'], fault: string): Rule[] {
  return [{ when, rules: placementRules(fault) }, ...placementRules()];
}

const LEAVES_REMAINDER =
  'SimGrid leaves the last elements unreduced, and so gives a wrong result. The explorer reduces them too.';

const HIERARCHICAL = {
  textbook: hierarchicalAllreduce,
  rules: placementRules(),
} satisfies Partial<Name>;

const LEADERS_RING = {
  ...HIERARCHICAL,
  program: smp(leadersRing),
  messages: ({ p, ranksPerNode }) =>
    2 * Math.ceil(p / ranksPerNode) * (Math.ceil(p / ranksPerNode) - 1),
} satisfies Partial<Name>;

export const smpEntries: Name[] = [
  {
    ...HIERARCHICAL,
    name: 'smp_binomial',
    summary: 'Binomial trees up and down, within the nodes and among their leaders.',
    program: smp(unorderedTrees),
  },
  {
    ...HIERARCHICAL,
    name: 'smp_binomial_pipeline',
    summary:
      'Binomial trees within the nodes and among their leaders, as a pipeline of segments of 4,096 elements.',
    program: pipelinedTrees,
    messages: ({ p, n, elementBytes }) =>
      2 * (p - 1) * Math.ceil(n / elementBytes / PIPELINE_SEGMENT_COUNT),
    rules: withFault([not(wholeSegments)], LEAVES_REMAINDER),
  },
  {
    ...HIERARCHICAL,
    name: 'smp_rdb',
    summary:
      'Binomial trees within the nodes, and recursive doubling among their leaders.',
    program: smp(unorderedDoubling),
  },
  {
    ...LEADERS_RING,
    name: 'smp_rsag',
    summary:
      'Binomial trees within the nodes, and a ring of equal chunks among their leaders.',
    rules: withFault([not(evenChunks)], LEAVES_REMAINDER),
  },
  {
    ...LEADERS_RING,
    name: 'smp_rsag_lr',
    summary:
      'Binomial trees within the nodes, and a ring among their leaders whose last chunk takes the remainder.',
    rules: withFault(
      [
        [leaders, '>', 2],
        [vectorCount, '>', 0],
        [vectorCount, '<', leaders],
      ],
      'SimGrid counts some contributions twice, and so gives a wrong sum. The explorer leaves the other chunks empty.',
    ),
  },
  {
    ...HIERARCHICAL,
    name: 'smp_rsag_rab',
    summary:
      'Binomial trees within the nodes, and Rabenseifner’s algorithm among their leaders.',
    program: smp(rabWithWholeFold),
    rules: [
      {
        when: [not(powerOfTwo)],
        refuse:
          'SimGrid’s smp_rsag_rab aborts unless the rank count is a power of two. Choose such a count, or simgrid:smp_rsag_lr.',
      },
      ...withFault(
        [[leaders, '>', 1], not(evenHalves)],
        'SimGrid rounds every half down, and so loses elements and gives a wrong result. The explorer halves exactly.',
      ),
    ],
  },
  {
    ...HIERARCHICAL,
    name: 'mvapich2_two_level',
    summary:
      'An allreduce within each node, recursive doubling among the leaders, and the selected bcast within each node.',
    program: twoLevel,
    rules: [],
    phases: {
      'within nodes':
        'The ranks of each node run a whole allreduce, although only their leader needs its result.',
    },
  },
];
