import { binomialScatter, linearScatter } from '../../../algorithms/scatter/index.ts';
import { nonblockingScatter } from '../../../algorithms/variants/scatter/nonblocking.ts';
import {
  TWO_LEVEL_SCATTER_PHASES,
  twoLevelScatter,
} from '../../../algorithms/variants/scatter/two-level.ts';
import { renamed } from '../../bands.ts';
import { alias, entriesFor, type Name } from '../../library.ts';
import { selectorNames } from '../../registry.ts';
import { SCATTER_DECISION } from '../../shared/tuned/scatter.ts';
import {
  NEAREST_FIRST_PHASES,
  nearestFirstScatter,
} from '../../../algorithms/variants/scatter/nearest-first.ts';

const equal: Name[] = [
  {
    name: 'default',
    summary: 'The root starts a send to every rank at once.',
    textbook: linearScatter,
    program: nonblockingScatter,
  },
  alias('mpich', 'ompi_binomial', 'Always the binomial tree.'),
  {
    name: 'ompi',
    summary: 'Open MPI’s rules, by the rank count and the size of one block.',
    rules: renamed(SCATTER_DECISION, {
      basic_linear: 'ompi_basic_linear',
      binomial: 'ompi_binomial',
      linear_nb: 'ompi_linear_nb',
    }),
  },
  alias('ompi_basic_linear', linearScatter, 'The linear scatter, with blocking sends.'),
  {
    name: 'ompi_linear_nb',
    summary: 'The linear scatter, with all sends started at once.',
    textbook: linearScatter,
    program: nonblockingScatter,
  },
  {
    name: 'ompi_binomial',
    summary:
      'The binomial tree, but with the smallest subtree first, which takes more steps than the textbook’s order.',
    textbook: binomialScatter,
    program: nearestFirstScatter,
    phases: NEAREST_FIRST_PHASES,
  },
  {
    name: 'mvapich2_two_level_direct',
    summary:
      'A linear scatter to the nodes’ leaders, then a binomial one on each node. On a single node it is linear.',
    textbook: linearScatter,
    program: (call, parameters) =>
      twoLevelScatter(call, parameters, linearScatter.program),
    phases: TWO_LEVEL_SCATTER_PHASES,
  },
  {
    name: 'mvapich2_two_level_binomial',
    summary:
      'A binomial scatter to the nodes’ leaders, or a linear one if the nodes are unequal, then a binomial one on each node. On a single node it is linear.',
    textbook: binomialScatter,
    program: (call, parameters) => twoLevelScatter(call, parameters, nearestFirstScatter),
    phases: TWO_LEVEL_SCATTER_PHASES,
  },
];

const uneven: Name[] = selectorNames('simgrid').map((name) => ({
  name,
  summary: 'SimGrid’s only scatterv: the root starts a send to every rank at once.',
  textbook: linearScatter,
  program: nonblockingScatter,
}));

export const entries = [
  ...entriesFor('scatter', equal),
  ...entriesFor('scatterv', uneven),
];
