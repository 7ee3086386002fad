import { cable, row, type Fabric, type LinkParameters, type TopologyKind } from './fabric.ts';

export interface FatTree {
  kind: 'fat-tree';
  leaves: number;
  nodesPerLeaf: number;
  spines: number;
}

const capacity = ({ leaves, nodesPerLeaf }: FatTree): number => leaves * nodesPerLeaf;

function build(topology: FatTree, parameters: LinkParameters): Fabric {
  const nodes = row('node', capacity(topology));
  const leaves = row('leaf', topology.leaves);
  const spines = row('spine', topology.spines);
  const leafIndex = (node: number): number => Math.floor(node / topology.nodesPerLeaf);
  const climb = (leaf: number, spine: number): number => 2 * (nodes.length + leaf * spines.length + spine);
  return {
    vertices: [...nodes, ...leaves, ...spines],
    links: [
      ...nodes.flatMap((node) => cable(node, leaves[leafIndex(node.index)], parameters)),
      ...leaves.flatMap((leaf) => spines.flatMap((spine) => cable(leaf, spine, parameters))),
    ],
    route(from, to) {
      if (from === to) return [];
      if (leafIndex(from) === leafIndex(to)) return [2 * from, 2 * to + 1];
      const spine = to % spines.length;
      return [2 * from, climb(leafIndex(from), spine), climb(leafIndex(to), spine) + 1, 2 * to + 1];
    },
  };
}

export const fatTree = {
  fields: {
    leaves: { quantity: 'count', label: 'Leaves', help: 'leaf switches of a fat tree' },
    nodesPerLeaf: { quantity: 'count', label: 'Nodes a leaf', help: 'nodes under each leaf' },
    spines: { quantity: 'count', label: 'Spines', help: 'spine switches of a fat tree' },
  },
  menu: {
    'fat-tree': {
      title: 'Fat tree',
      create(nodes) {
        const nodesPerLeaf = 2 ** Math.ceil(Math.log2(nodes) / 2);
        // The spines carry half of what the nodes can send, so that contention shows.
        return { kind: 'fat-tree', leaves: 1, nodesPerLeaf, spines: Math.ceil(nodesPerLeaf / 2) };
      },
    },
  },
  room: {
    field: 'leaves',
    nodes: capacity,
    fitted: (tree, nodes) => ({ ...tree, leaves: Math.ceil(nodes / tree.nodesPerLeaf) }),
  },
  mostLinks: (tree) => 2 * (capacity(tree) + tree.leaves * tree.spines),
  hops: ({ nodesPerLeaf }) => (nodesPerLeaf === 1 ? 4 : 2),
  describe: ({ leaves, nodesPerLeaf, spines }) =>
    `a fat tree of ${leaves} ${leaves === 1 ? 'leaf' : 'leaves'} × ${nodesPerLeaf} under ${spines} ${spines === 1 ? 'spine' : 'spines'}`,
  build,
} satisfies TopologyKind<FatTree>;
