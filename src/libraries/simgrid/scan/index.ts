import type { Algorithm } from '../../../algorithms/algorithm.ts';
import { linearExscan, linearScan } from '../../../algorithms/scan/index.ts';
import { toAllHigher } from '../../../algorithms/variants/scan/to-all-higher.ts';
import { not } from '../../conditions.ts';
import type { Entry } from '../../library.ts';
import { commutes, ranks, vectorCount } from '../../quantities.ts';
import { selectorNames } from '../../registry.ts';

function selectors(textbook: Algorithm): Entry[] {
  const [collective] = textbook.collectives;
  return selectorNames('simgrid').map((name) => ({
    collective,
    name,
    summary: `SimGrid’s only ${collective}: every rank sends its vector to all higher ranks, which reduce the vectors as they arrive.`,
    textbook,
    program: (call) => toAllHigher(call, collective === 'scan'),
    phases: {
      'to all higher ranks':
        'Each rank sends its own vector straight to every rank that needs it.',
    },
    messages: ({ p }) => (p * (p - 1)) / 2,
    pending: ({ p }) => p * (p - 1),
    rules: [
      {
        when: [not(commutes), [ranks, '>', 1], [vectorCount, '>', 0]],
        refuse: `With an operation that does not commute, SimGrid’s ${collective} receives the vectors but never combines them. Choose linear or recursive-doubling, which keep rank order.`,
      },
    ],
  }));
}

export const entries: Entry[] = [linearScan, linearExscan].flatMap(selectors);
