import {
  recursiveDoublingExscan,
  recursiveDoublingScan,
} from '../../../algorithms/scan/index.ts';
import { layeredScan } from '../../../algorithms/variants/scan/layers.ts';
import { alias, entriesFor, skippingEmpty, type Name } from '../../library.ts';
import { sharedNodes } from '../conditions.ts';
import { composition } from '../layers.ts';
import { oneNode } from '../../quantities.ts';
import { not } from '../../conditions.ts';

const scan: Name[] = [
  {
    name: 'auto',
    summary: 'Recursive doubling. On several shared nodes, it goes by node.',
    rules: [
      { when: [sharedNodes, not(oneNode)], use: 'composition_alpha' },
      { use: 'recursive_doubling' },
    ],
  },
  alias('recursive_doubling', recursiveDoublingScan, 'Recursive doubling.'),
  composition('alpha', [not(oneNode)], {
    summary:
      'A scan within each node, and one of the nodes’ totals among their leaders. Each node then adds the total of all lower nodes.',
    textbook: recursiveDoublingScan,
    program: layeredScan,
    phases: {
      'within nodes': 'Each node scans its own vectors.',
      'to the leader':
        'The last rank of each node has its total, and hands that to the first.',
      'between nodes':
        'The leaders scan the totals, and each passes its result to the next.',
      'from the leader':
        'Each leader tells its node whether there are lower nodes, and if so sends their total.',
    },
  }),
];

const exscan: Name[] = [
  alias('auto', 'recursive_doubling', 'Always recursive doubling.'),
  alias('recursive_doubling', recursiveDoublingExscan, 'Recursive doubling.'),
];

export const entries = [
  ...entriesFor('scan', skippingEmpty(scan)),
  ...entriesFor('exscan', skippingEmpty(exscan)),
];
