import type { Call, Demands, Sizes } from '../../algorithms/algorithm.ts';
import { linearAlltoall } from '../../algorithms/alltoall/linear.ts';
import { linearGather } from '../../algorithms/gather/linear.ts';
import { linearScatter } from '../../algorithms/scatter/linear.ts';
import type { Kernel, Segmenting } from '../../algorithms/variants/nccl/kernel.ts';
import { nvlsAllgather, nvlsReduceScatter } from '../../algorithms/variants/nccl/nvls.ts';
import { patAllgather, patReduceScatter } from '../../algorithms/variants/nccl/pat.ts';
import {
  chainMessages,
  ringAllgather,
  ringAllreduce,
  ringBcast,
  ringReduce,
  ringReduceScatter,
} from '../../algorithms/variants/nccl/ring.ts';
import {
  nvlsAllreduce,
  treeAllreduce,
  treeMessages,
} from '../../algorithms/variants/nccl/tree.ts';
import type { CollectiveName } from '../../collectives/collective.ts';
import type { Program } from '../../engine/api.ts';
import type { Entry, Library } from '../library.ts';
import { selectorNames } from '../registry.ts';
import { chooseAlgorithm, chooseSettings } from './choice.ts';
import { describeCluster } from './cluster.ts';
import type { NcclAlgorithm } from './constants.ts';
import { buildKernel, segmenting } from './kernels.ts';

type Programs = Partial<Record<NcclAlgorithm, (call: Call, kernel: Kernel) => Program>>;

const REDUCE_SCATTERS: Programs = {
  ring: ringReduceScatter,
  nvls: nvlsReduceScatter,
  pat: patReduceScatter,
};
/** In the order in which the tuner tries them, which settles ties. */
const PROGRAMS: [CollectiveName, Programs][] = [
  ['allreduce', { tree: treeAllreduce, ring: ringAllreduce, nvls: nvlsAllreduce }],
  ['allgather', { ring: ringAllgather, nvls: nvlsAllgather, pat: patAllgather }],
  ['reduce_scatter', REDUCE_SCATTERS],
  ['reduce_scatter_block', REDUCE_SCATTERS],
  ['bcast', { ring: ringBcast }],
  ['reduce', { ring: ringReduce }],
];

const SUMMARIES: Record<NcclAlgorithm, string> = {
  ring: 'Rings through all GPUs, side by side. Each carries its share of the vector, and enters a node by another card.',
  tree: 'A chain inside each node, and a double binary tree between the nodes. Each channel’s chain begins beside another card.',
  nvls: 'The NVSwitch adds up what the GPUs send, and copies each result to all of them. Between nodes, the sums climb a double binary tree.',
  pat: 'Parallel aggregated trees: a binomial tree for every block, all at once, so that the farthest hop carries the fewest blocks.',
};

const PHASES = {
  'reduce-scatter': 'On every channel’s ring, each chunk picks up one more contribution.',
  allgather: 'On every channel’s ring, each finished chunk moves on by one GPU.',
  'along the ring': 'Segments follow each other along every channel’s ring.',
  'up the tree': 'Each segment is added up on its way to the root.',
  'down the tree':
    'Finished segments spread from the root, while later ones still climb.',
  'the switch reduces':
    'Every GPU gives its part, and the switch hands each owner the sum.',
  'the switch multicasts':
    'Every GPU sends its block once, and the switch copies it to the others.',
  'from far to near': 'The distance halves and the number of blocks doubles.',
  'from near to far': 'The distance doubles and the number of blocks halves.',
};

const PARAMETERS = { channels: 0, protocol: 'auto' } as const;

function findDemands(collective: CollectiveName, algorithm: NcclAlgorithm): Demands {
  const cut = (sizes: Sizes): Segmenting => segmenting(algorithm, sizes);
  const pairs = ({ p, channels = 1 }: Sizes): number => channels * p * (p - 1);
  if (collective === 'bcast' || collective === 'reduce')
    return { messages: (sizes) => chainMessages(sizes, cut(sizes)) };
  if (algorithm === 'ring')
    return { messages: (sizes) => (collective === 'allreduce' ? 2 : 1) * pairs(sizes) };
  if (collective === 'allreduce')
    return {
      messages: (sizes) =>
        treeMessages(sizes, cut(sizes), algorithm === 'tree' ? 'chain' : 'switch'),
    };
  if (algorithm === 'nvls')
    return { messages: pairs, pending: (sizes) => 2 * pairs(sizes) };
  // Like Sparbit, PAT moves every second block at once.
  const blocks = ({ p }: Sizes): number => p * Math.max(0, p - 4);
  return collective === 'allgather'
    ? { ranges: (sizes) => 1.5 * blocks(sizes), writes: blocks }
    : { ranges: (sizes) => 2 * blocks(sizes), writes: (sizes) => 2 * blocks(sizes) };
}

function entries([collective, programs]: [CollectiveName, Programs]): Entry[] {
  const algorithms = Object.keys(programs) as NcclAlgorithm[];
  const named = Object.entries(programs).map(([name, program]): Entry => {
    const algorithm = name as NcclAlgorithm;
    return {
      collective,
      name,
      summary: SUMMARIES[algorithm],
      parameters: PARAMETERS,
      phases: PHASES,
      skipsEmpty: true,
      choose: (call, given) => chooseSettings(call, collective, given, algorithm),
      ...findDemands(collective, algorithm),
      program: (call, parameters) =>
        program(call, buildKernel(describeCluster(call), algorithm, parameters)),
    };
  });
  const auto: Entry = {
    collective,
    name: 'auto',
    summary:
      'The algorithm and protocol for which NCCL’s tuner estimates the least time.',
    parameters: PARAMETERS,
    skipsEmpty: true,
    choose: (call, given) => chooseAlgorithm(call, collective, given, algorithms),
  };
  return [auto, ...named];
}

const BY_SENDS = [linearAlltoall, linearGather, linearScatter].flatMap((textbook) =>
  textbook.collectives.map((collective): Entry => ({
    collective,
    name: 'auto',
    summary: 'One group of sends and receives.',
    rules: [
      {
        use: textbook,
        note: `NCCL has no ${collective} of its own. Programs post all its sends and receives as one group.`,
      },
    ],
  })),
);

export const nccl: Library = {
  prefix: 'nccl',
  title: 'NCCL 2.27.7',
  selectors: selectorNames('nccl'),
  entries: [...PROGRAMS.flatMap(entries), ...BY_SENDS],
};
