import type { TopologyKind } from './fabric.ts';
import { buildGrid, mostGridLinks } from './grid.ts';

/** Always the smallest that holds the nodes. Two nodes are joined if their numbers differ in one bit. */
export interface Hypercube {
  kind: 'hypercube';
}

const hypercubeDims = (nodes: number): number[] =>
  Array.from({ length: Math.ceil(Math.log2(nodes)) }, () => 2);

export const hypercube = {
  fields: {},
  menu: { hypercube: { title: 'Hypercube', create: () => ({ kind: 'hypercube' }) } },
  dims: (_, nodes) => hypercubeDims(nodes),
  mostLinks: (_, nodes) => mostGridLinks(hypercubeDims(nodes)),
  hops: () => 1,
  describe: () => 'a hypercube',
  build: (_: Hypercube, parameters, { nodes }) => buildGrid(hypercubeDims(nodes), false, parameters),
} satisfies TopologyKind<Hypercube>;
