import type { TopologyKind } from './fabric.ts';
import { buildGrid, gridWithSides } from './grid.ts';

export interface Torus {
  kind: 'torus';
  dims: number[];
}

export const torus = {
  ...gridWithSides<Torus>(),
  menu: {
    ring: { title: 'Ring', create: () => ({ kind: 'torus', dims: [1] }) },
    torus: { title: 'Torus', create: () => ({ kind: 'torus', dims: [1, 1] }) },
  },
  menuEntry: ({ dims }) => (dims.length === 1 ? 'ring' : 'torus'),
  describe: ({ dims }) => `a ${dims.length === 1 ? 'ring' : 'torus'} of ${dims.join(' × ')}`,
  build: ({ dims }: Torus, parameters) => buildGrid(dims, true, parameters),
} satisfies TopologyKind<Torus>;
