import { hierarchicalAllreduce } from '../../../algorithms/allreduce/index.ts';
import { hierarchicalBcast } from '../../../algorithms/bcast/index.ts';
import {
  HAN_BARRIER_PHASES,
  hanAllgather,
  hanBarrier,
  hanGather,
  hanScatter,
} from '../../../algorithms/variants/han/blocks.ts';
import { HAN_PHASES } from '../../../algorithms/variants/han/levels.ts';
import {
  checkNodesThenReduce,
  NODE_CHECK_PHASES,
} from '../../../algorithms/variants/han/node-check.ts';
import {
  hanAllreduce,
  hanBcast,
  hanReduce,
} from '../../../algorithms/variants/han/pipelines.ts';
import {
  countSegments,
  roundingSegments,
} from '../../../algorithms/variants/shared/rounded-segments.ts';
import type { LibraryProgram } from '../../../algorithms/variants/variant.ts';
import { not, type Property } from '../../conditions.ts';
import type { Entry, Rule } from '../../library.ts';
import { commutes, equalNodes, oneNode } from '../../quantities.ts';
import type { Sizes } from '../../../algorithms/algorithm.ts';
import { floorPowerOfTwo } from '../../../algorithms/shared/arithmetic.ts';
import { doublingMessages } from '../../../algorithms/shared/fold.ts';

export const HAN = 'han';
export const TUNED = 'tuned';
const SEGMENT_BYTES = 65_536;

const sharedNodes: Property = {
  yes: 'ranks share their nodes',
  no: 'every rank has a node of its own',
  holds: ({ ranksPerNode }) => ranksPerNode > 1,
};

const handOver = (when: Property, because: string): Rule => ({
  when: [when],
  use: TUNED,
  note: `The han component ${because}, so it hands the call to the tuned component.`,
});
const ONE_LEVEL = [oneNode, not(sharedNodes)].map((when) =>
  handOver(when, 'needs two levels'),
);
const UNEQUAL = handOver(not(equalNodes), 'needs equal nodes for this collective');
const IN_ORDER = handOver(not(commutes), 'does not keep rank order');

function bcastMessages(sizes: Sizes): number {
  return (sizes.p - 1) * countSegments(sizes);
}

/** Between more than two nodes, libnbc reduces a segment that is long enough by Rabenseifner's algorithm. */
function reduceMessages(sizes: Sizes): number {
  const { p, n, ranksPerNode, segmentBytes, elementBytes } = sizes;
  const nodes = Math.ceil(p / ranksPerNode);
  const halving = floorPowerOfTwo(nodes);
  const isHalved = nodes > 2 && Math.min(n, segmentBytes) >= halving * elementBytes;
  const fullSegments = Math.max(0, countSegments(sizes) - 1);
  return bcastMessages(sizes) + (isHalved ? fullSegments * doublingMessages(nodes) : 0);
}

function pipelined(
  program: LibraryProgram,
  messages: (sizes: Sizes) => number,
): Partial<Entry> {
  return {
    program: roundingSegments(program),
    parameters: { segmentBytes: SEGMENT_BYTES },
    messages,
  };
}

const DATA = { name: HAN, phases: HAN_PHASES, skipsEmpty: true };

/** Open MPI 5's collectives on two levels: within each node, and between one leader a node. */
export const HAN_ENTRIES: Entry[] = [
  {
    collective: 'barrier',
    name: HAN,
    summary:
      'A barrier on each node, one between their leaders, and one more on each node.',
    program: hanBarrier,
    phases: HAN_BARRIER_PHASES,
    rules: ONE_LEVEL,
  },
  {
    ...DATA,
    collective: 'bcast',
    summary:
      'A bcast between one leader a node, then one on each node. While a node spreads one segment, its leader already receives the next.',
    textbook: hierarchicalBcast,
    ...pipelined(hanBcast, bcastMessages),
    rules: [...ONE_LEVEL, UNEQUAL],
  },
  {
    ...DATA,
    collective: 'scatter',
    summary: 'A scatter to one leader a node, then one on each node.',
    program: hanScatter,
    rules: [...ONE_LEVEL, UNEQUAL],
  },
  {
    ...DATA,
    collective: 'gather',
    summary: 'A gather on each node, then one between their leaders.',
    program: hanGather,
    rules: [...ONE_LEVEL, UNEQUAL],
  },
  {
    ...DATA,
    collective: 'allgather',
    summary:
      'A gather on each node, an allgather between their leaders, and a bcast of all blocks on each node.',
    program: hanAllgather,
    rules: [...ONE_LEVEL, UNEQUAL],
  },
  {
    ...DATA,
    collective: 'reduce',
    summary:
      'A reduce on each node, then one between their leaders. While the leaders reduce one segment, the nodes already reduce the next.',
    ...pipelined(hanReduce, reduceMessages),
    rules: [...ONE_LEVEL, IN_ORDER, { when: [not(equalNodes)], use: 'han_then_tuned' }],
  },
  {
    collective: 'reduce',
    name: 'han_then_tuned',
    summary:
      'On unequal nodes, han compares their sizes and then hands the reduce to the tuned component. A build with CUDA support, such as the recorded one, repeats the comparison in every call; others make it once.',
    program: checkNodesThenReduce,
    phases: NODE_CHECK_PHASES,
    skipsEmpty: true,
    rules: [...ONE_LEVEL, IN_ORDER, { when: [equalNodes], use: HAN }],
  },
  {
    ...DATA,
    collective: 'allreduce',
    summary:
      'A reduce on each node, a reduce and a bcast between their leaders, and a bcast on each node. Four segments are under way at a time, one in each stage.',
    textbook: hierarchicalAllreduce,
    ...pipelined(hanAllreduce, (sizes) => reduceMessages(sizes) + bcastMessages(sizes)),
    rules: [...ONE_LEVEL, IN_ORDER],
  },
];
