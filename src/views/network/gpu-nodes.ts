import { cross, range } from 'd3-array';
import { nodeCount } from '../../network/timing.ts';
import type { Fabric, FabricLink } from '../../network/topologies/fabric.ts';
import { nearestCard } from '../../network/topologies/rails.ts';
import { clamp } from '../model/clamp.ts';
import { bowed, curvePath, type Curve } from '../paint/curves.ts';
import { boxAround, type Box, type Frame, type Point, type Shape } from '../paint/scene.ts';
import { discShape } from '../paint/shapes.ts';
import type { Diagram, Disc } from './diagram.ts';
import { labelShapes, rankShapes } from './nodes.ts';

/** The room for one GPU with its card, at most; and for the names of the rails and of a node. */
const LARGEST_CELL = { width: 130, height: 150 };
const HEADING = 16;
const SIDE = 48;

const line = (from: Point, to: Point): Curve => bowed(from, to, 0, 0);

/**
 * Each node is a row: its switch is a bar, its GPUs hang under it, and beside them are its cards. The rails run down
 * through the rows. Many nodes stand in several stacks, which repeat the same rails.
 */
export function gpuDiagram({ theme, recording }: Frame, { vertices, links }: Fabric, area: Box): Diagram {
  const { ranks, ranksPerNode } = recording.facts;
  const nodes = nodeCount({ ranks, ranksPerNode });
  const nics = vertices.filter(({ kind }) => kind === 'rail').length;
  const stacks = clamp(
    Math.floor(Math.sqrt((nodes * area.width) / (ranksPerNode * area.height)) + 0.3),
    1,
    nodes,
  );
  const rows = Math.ceil(nodes / stacks);
  const side = area.width / stacks > 8 * SIDE ? SIDE : 6;
  const width = Math.min(LARGEST_CELL.width, (area.width / stacks - side) / ranksPerNode);
  const height = Math.min(LARGEST_CELL.height, (area.height - HEADING) / rows, 3 * width);
  const stackWidth = side + ranksPerNode * width;
  const left = area.x + (area.width - stacks * stackWidth) / 2 + side;
  const top = area.y + (area.height + HEADING - rows * height) / 2;
  const radius = clamp(Math.min(width * (nics > 0 ? 0.19 : 0.3), height * 0.19), 1, 26);
  const barHeight = Math.min(18, height * 0.16);
  const aside = radius * 0.3;

  /** A point in a GPU's cell, by fractions of the cell. */
  function inCell(gpu: number, across: number, down: number): Point {
    const node = Math.floor(gpu / ranksPerNode);
    return {
      x: left + Math.floor(node / rows) * stackWidth + ((gpu % ranksPerNode) + across) * width,
      y: top + ((node % rows) + down) * height,
    };
  }
  const gpuAcross = nics > 0 ? 0.26 : 0.5;
  const disc = (gpu: number): Disc => ({ ...inCell(gpu, gpuAcross, 0.68), radius });
  const port = (gpu: number): Point => inCell(gpu, gpuAcross, 0.15);
  /** A card stands by the last of the GPUs that share it. */
  const host = (card: number): number =>
    Math.floor(card / nics) * ranksPerNode + Math.ceil((((card % nics) + 1) * ranksPerNode) / nics) - 1;
  const cardBox = (card: number): Box =>
    boxAround(inCell(host(card), 0.57, 0.68), width * 0.13, radius * 1.3);
  const railAt = (card: number, down: number): Point => inCell(host(card), 0.94, down);

  const firstReducer = links.findIndex(({ from, to }) => from === to);
  function curve({ from, to }: FabricLink, link: number): Curve {
    if (from === to) {
      const { x, y } = port(link - firstReducer);
      return line({ x: x - radius * 0.7, y }, { x: x + radius * 0.7, y });
    }
    const isOutward = from.kind === 'gpu' || from.kind === 'card';
    const { kind, index } = isOutward ? from : to;
    const shift = isOutward ? -aside : aside;
    const ends: Point[] = [];
    if (kind === 'gpu') {
      const { x, y } = disc(index);
      ends.push({ x: x + shift, y: y - radius }, { x: x + shift, y: port(index).y + barHeight / 2 });
    } else {
      const [box, { x, y }] = [cardBox(index), railAt(index, 0.68)];
      ends.push({ x: box.x + box.width, y: y + shift }, { x, y: y + shift });
    }
    return isOutward ? line(ends[0], ends[1]) : line(ends[1], ends[0]);
  }

  function nodeShapes(node: number): Shape[] {
    const first = node * ranksPerNode;
    const corner = inCell(first, 0, 0.03);
    const cards = range(node * nics, (node + 1) * nics);
    const gpus = range(first, first + ranksPerNode);
    const toCard = (gpu: number): Shape => {
      const card = node * nics + nearestCard(gpu - first, nics, ranksPerNode);
      const { x, y } = inCell(host(card), 0.57, 0.68);
      const low = y + radius * 1.25;
      const d =
        nics === ranksPerNode
          ? curvePath(line(disc(gpu), { x, y }))
          : `M${disc(gpu).x},${y}V${low}H${x}V${y}`;
      return { kind: 'path', d, stroke: theme.line };
    };
    return [
      {
        kind: 'rect',
        ...corner,
        width: ranksPerNode * width,
        height: height * 0.94,
        radius: radius * 0.5,
        fill: theme.empty,
      },
      ...labelShapes(
        { x: corner.x - side / 2, y: corner.y + height * 0.47 },
        `node ${node}`,
        side === SIDE ? 11 : 0,
        theme.muted,
      ),
      ...(nics > 0 ? gpus.map(toCard) : []),
      ...cards.map((card): Shape => ({ kind: 'rect', ...cardBox(card), radius: 2, fill: theme.finished })),
      ...gpus
        .filter((gpu) => gpu >= ranks)
        .map((gpu): Shape => discShape(disc(gpu), 2 * radius, { fill: theme.surface, stroke: theme.line })),
    ];
  }

  function railShapes(stack: number, rail: number): Shape[] {
    const [first, last] = [stack * rows, Math.min(nodes, (stack + 1) * rows) - 1];
    if (first > last) return [];
    const start = railAt(first * nics + rail, 0);
    const room = (width * ranksPerNode) / nics;
    return [
      {
        kind: 'path',
        d: curvePath(line(start, railAt(last * nics + rail, 0.9))),
        stroke: theme.muted,
        strokeWidth: clamp(radius * 0.16, 0.7, 3),
        alpha: 0.7,
      },
      ...labelShapes(
        { x: start.x - 6, y: start.y - HEADING / 2 },
        room > 42 ? `rail ${rail}` : `${rail}`,
        Math.min(11, room * 0.6),
        theme.muted,
      ),
    ];
  }

  function switchShapes(node: number): Shape[] {
    const { x, y } = inCell(node * ranksPerNode, 0.04, 0.15);
    const name = inCell(node * ranksPerNode + Math.floor((ranksPerNode - 1) / 2), gpuAcross + 0.5, 0.15);
    const size = ranksPerNode > 1 ? Math.min(11, barHeight * 0.8, (width - 1.5 * radius) / 5) : 0;
    return [
      {
        kind: 'rect',
        x,
        y: y - barHeight / 2,
        width: (ranksPerNode - 0.2) * width,
        height: barHeight,
        radius: barHeight / 3,
        fill: theme.faint,
        stroke: theme.line,
      },
      ...labelShapes(name, 'NVSwitch', size, theme.text),
    ];
  }

  const all = range(nodes);
  return {
    radius,
    curves: links.map(curve),
    disc,
    under: [
      ...all.flatMap(nodeShapes),
      ...cross(range(stacks), range(nics), railShapes).flat(),
      ...all.flatMap(switchShapes),
    ],
    over: rankShapes(ranks, disc),
  };
}
