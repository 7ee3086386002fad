import { gridCoordinates } from '../../network/topologies/grid.ts';
import type { Fabric, FabricLink, Vertex } from '../../network/topologies/fabric.ts';
import { topologyKind, type Topology } from '../../network/topologies/registry.ts';
import { clamp } from '../model/clamp.ts';
import { bowed, type Curve } from '../paint/curves.ts';
import { centre, type Box, type Point } from '../paint/scene.ts';
import type { FabricLayout } from './diagram.ts';
import { layOutSwitch } from './switch.ts';

/** For a node of one rank, and for one of several. */
const LARGEST_RADIUS = { lone: 32, shared: 56 };

interface Places extends Pick<FabricLayout, 'radius' | 'at'> {
  /** For links that would hide others if they were straight. */
  bow?: (link: FabricLink) => number;
}

/** The nodes on an ellipse. */
function circle(nodes: number, area: Box, largest: number): Places {
  const middle = centre(area);
  // Few nodes keep close, so that their links do not dwarf them.
  const most = largest * Math.max(9, nodes * 1.3);
  const sides = [
    Math.min(area.width, area.height * 1.5, most * 1.3),
    Math.min(area.height, area.width * 1.3, most),
  ];
  const pitch = (Math.min(...sides) * Math.PI) / Math.max(8, nodes);
  const radius = clamp(pitch * 0.26, 2, largest);
  return {
    radius,
    at: ({ index }) => {
      const angle = (index / nodes - (nodes === 2 ? 0.25 : 0)) * 2 * Math.PI;
      const [rx, ry] = sides.map((side) => side / 2 - radius);
      return { x: middle.x + rx * Math.sin(angle), y: middle.y - ry * Math.cos(angle) };
    },
  };
}

/** What each bit of a node's number moves it by: a square, a cube, and then cubes beside and under each other. */
const BIT_MOVES = [
  [1, 0],
  [0, 1],
  [0.46, -0.36],
  [2.1, 0],
  [0, 1.9],
  [4.4, 0],
  [0, 4],
];

function cubes(nodes: number, area: Box, largest: number): Places {
  const moves = BIT_MOVES.slice(0, Math.log2(nodes));
  const [width, height] = [0, 1].map((axis) => moves.reduce((sum, move) => sum + Math.abs(move[axis]), 0));
  const unit = Math.min(area.width / (width + 0.5), area.height / (height + 0.5), largest * 8);
  const middle = centre(area);
  const along = (index: number, axis: number): number =>
    unit * moves.reduce((sum, move, bit) => sum + move[axis] * (((index >> bit) & 1) - 0.5), 0);
  return {
    radius: clamp(unit * 0.18, 2, largest),
    at: ({ index }) => ({ x: middle.x + along(index, 0), y: middle.y + along(index, 1) }),
    bow: ({ dimension = 0 }) => (dimension > 2 ? 0.13 : 0),
  };
}

function tiers({ vertices }: Fabric, area: Box, largest: number): Places {
  const countVertices = (kind: Vertex['kind']): number =>
    vertices.filter((vertex) => vertex.kind === kind).length;
  const counts: Record<string, number> = {
    node: countVertices('node'),
    leaf: countVertices('leaf'),
    spine: countVertices('spine'),
    switch: 0,
  };
  const radius = clamp(Math.min((area.width / counts.node) * 0.42, area.height / 9), 2, largest);
  const heights: Record<string, number> = { spine: 0, leaf: 0.55, node: 1, switch: 0 };
  return {
    radius,
    at: ({ kind, index }) => ({
      x: area.x + (area.width * (index + 0.5)) / counts[kind],
      y: area.y + radius + (area.height - 2 * radius) * heights[kind],
    }),
  };
}

/** The first two dimensions as a grid, and a grid for each place along the others. */
function planes(dims: number[], area: Box, largest: number): Places {
  const axes = [...dims.keys()].filter((axis) => dims[axis] > 1);
  const [columns, rows] = axes.map((axis) => dims[axis]);
  const count = axes.slice(2).reduce((product, axis) => product * dims[axis], 1);
  const across = clamp(
    Math.round(Math.sqrt((count * area.width * rows) / (area.height * columns))),
    1,
    count,
  );
  const down = Math.ceil(count / across);
  const gap = count > 1 ? 0.8 : 0;
  const fit = [area.width / (across * (columns + gap) - gap), area.height / (down * (rows + gap) - gap)];
  const [dx, dy] = fit.map((pitch) => Math.min(pitch, Math.min(...fit) * 1.5));
  const middle = centre(area);
  return {
    radius: clamp(Math.min(dx, dy) * 0.25, 2, largest),
    at: ({ index }) => {
      const place = gridCoordinates(dims, index);
      const plane = Math.floor(index / (columns * rows));
      return {
        x:
          middle.x +
          dx * (place[axes[0]] - (columns - 1) / 2 + ((plane % across) - (across - 1) / 2) * (columns + gap)),
        y:
          middle.y +
          dy *
            (place[axes[1]] - (rows - 1) / 2 + (Math.floor(plane / across) - (down - 1) / 2) * (rows + gap)),
      };
    },
    bow: ({ dimension = 0, wraps }) => {
      const axis = axes.indexOf(dimension);
      if (axis > 1) return 0.14;
      return wraps ? (0.55 * (axis === 0 ? dy / dx : dx / dy)) / (dims[dimension] - 1) : 0;
    },
  };
}

function placeVertices(fabric: Fabric, topology: Topology, area: Box, largest: number): Places {
  const nodes = fabric.vertices.filter(({ kind }) => kind === 'node').length;
  const dims = topologyKind(topology).dims?.(topology, nodes) ?? [];
  if (topology.kind === 'hypercube' && dims.length <= BIT_MOVES.length) return cubes(nodes, area, largest);
  if (dims.filter((length) => length > 1).length > 1) return planes(dims, area, largest);
  return topology.kind === 'fat-tree' ? tiers(fabric, area, largest) : circle(nodes, area, largest);
}

export function layOutFabric(
  fabric: Fabric,
  topology: Topology,
  ranksPerNode: number,
  area: Box,
): FabricLayout {
  const largest = LARGEST_RADIUS[ranksPerNode > 1 ? 'shared' : 'lone'];
  if (topology.kind === 'switch') return layOutSwitch(fabric, area, largest, ranksPerNode > 1);
  const { radius, at, bow } = placeVertices(fabric, topology, area, largest);
  const aside = clamp(radius * 0.24, 0.8, 5);
  const curves = fabric.links.map((link): Curve => {
    const [from, to] = [at(link.from), at(link.to)];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const shift = ({ x, y }: Point): Point => ({
      x: x - ((to.y - from.y) * aside) / length,
      y: y + ((to.x - from.x) * aside) / length,
    });
    // Both directions bend the same way, whichever end they start from.
    const bend = (bow?.(link) ?? 0) * Math.sign(link.to.index - link.from.index);
    return bowed(shift(from), shift(to), bend, Math.min(radius + 2, length / 3));
  });
  return { radius, at, curves };
}
