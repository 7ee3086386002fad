import type { Field } from '../field.ts';
import {
  cable,
  row,
  type Fabric,
  type FabricLink,
  type LinkParameters,
  type TopologyKind,
} from './fabric.ts';

/* What a torus, a mesh and a hypercube share. */

const DIMS: Field = {
  quantity: 'lengths',
  label: 'Nodes along each side',
  help: 'of a torus or mesh, such as 4x4; a torus of one length is a ring',
};

/** A grid is made exactly full if its shortest side is then at most this many times below the even share. */
const MOST_LOPSIDED = 1.6;

const NO_LINK = -1;

const gridNodes = (dims: readonly number[]): number => dims.reduce((product, length) => product * length, 1);

function balancedDims(nodes: number, dimensions: number): number[] {
  const dims: number[] = [];
  let rest = nodes;
  for (let left = dimensions; left > 1; left--) {
    const even = rest ** (1 / left);
    let divisor = Math.floor(even + 1e-9);
    while (rest % divisor !== 0) divisor--;
    const length = divisor * MOST_LOPSIDED >= even ? divisor : Math.round(even);
    dims.push(length);
    rest = Math.ceil(rest / length);
  }
  return [...dims, rest].toSorted((a, b) => b - a);
}

/** A node's place along each dimension of a grid. The first varies fastest. */
export function gridCoordinates(dims: readonly number[], node: number): number[] {
  let rest = node;
  return dims.map((length) => {
    const place = rest % length;
    rest = Math.floor(rest / length);
    return place;
  });
}

/** The shorter way round; a tie is broken as SimGrid breaks it. */
function goesUpward(from: number, to: number, length: number): boolean {
  const half = Math.floor(length / 2);
  return (from < to && to <= from + half) || (from > half && (from + half) % length >= to);
}

/** Routes go dimension by dimension. If `isClosed`, a cable joins the two ends of each. */
export function buildGrid(dims: readonly number[], isClosed: boolean, parameters: LinkParameters): Fabric {
  const nodes = row('node', gridNodes(dims));
  const links: FabricLink[] = [];
  let nextStride = 1;
  const axes = dims.flatMap((length, dimension) => {
    if (length === 1) return [];
    const stride = nextStride;
    nextStride *= length;
    const coordinate = (node: number): number => Math.floor(node / stride) % length;
    /** Each node's link to the one above it. Two nodes need one cable, not two. */
    const upward = Int32Array.from(nodes, (node) => {
      const wraps = coordinate(node.index) === length - 1;
      if (wraps && (length === 2 || !isClosed)) return NO_LINK;
      const above = nodes[node.index + (wraps ? 1 - length : 1) * stride];
      return links.push(...cable(node, above, { ...parameters, dimension, wraps })) - 2;
    });
    return [{ length, stride, coordinate, upward }];
  });
  return {
    vertices: nodes,
    links,
    route(from, to) {
      const route: number[] = [];
      let at = from;
      for (const { length, stride, coordinate, upward } of axes) {
        const goal = coordinate(to);
        let place = coordinate(at);
        const first = at - place * stride;
        const up = isClosed ? goesUpward(place, goal, length) : place < goal;
        while (place !== goal)
          if (up) {
            route.push(upward[first + place * stride]);
            if (++place === length) place = 0;
          } else {
            place = (place || length) - 1;
            route.push(upward[first + place * stride] + 1);
          }
        at = first + goal * stride;
      }
      return route;
    },
  };
}

export const mostGridLinks = (dims: readonly number[]): number =>
  gridNodes(dims) * dims.reduce((sum, length) => sum + Math.min(2, length - 1), 0);

/** The part of a topology's kind that follows from its `dims`. */
export function gridWithSides<Shape extends { dims: number[] }>(): Pick<
  TopologyKind<Shape>,
  'room' | 'dims' | 'mostLinks' | 'hops'
> & { fields: { dims: Field } } {
  return {
    fields: { dims: DIMS },
    room: {
      field: 'dims',
      nodes: ({ dims }) => gridNodes(dims),
      fitted: (grid, nodes) => ({ ...grid, dims: balancedDims(nodes, grid.dims.length) }),
    },
    dims: ({ dims }) => dims,
    mostLinks: ({ dims }) => mostGridLinks(dims),
    hops: () => 1,
  };
}
