import type { TopologyKind } from './fabric.ts';
import { buildGrid, gridWithSides } from './grid.ts';

export interface Mesh {
  kind: 'mesh';
  dims: number[];
}

export const mesh = {
  ...gridWithSides<Mesh>(),
  menu: { mesh: { title: 'Mesh', create: () => ({ kind: 'mesh', dims: [1, 1] }) } },
  describe: ({ dims }) => `a ${dims.length === 1 ? 'line' : 'mesh'} of ${dims.join(' × ')}`,
  build: ({ dims }: Mesh, parameters) => buildGrid(dims, false, parameters),
} satisfies TopologyKind<Mesh>;
