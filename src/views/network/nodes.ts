import { nodeCount, nodeIndex } from '../../network/timing.ts';
import type { Fabric } from '../../network/topologies/fabric.ts';
import type { Topology } from '../../network/topologies/registry.ts';
import { rankWindow } from '../model/window.ts';
import { focusedRanks, focusRing } from '../paint/focus.ts';
import { boxAround, textWidth, type Box, type Frame, type Point, type Shape } from '../paint/scene.ts';
import { discShape, textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { threadShapes } from './crossings.ts';
import type { Diagram, Disc, FabricLayout } from './diagram.ts';
import { layOutFabric } from './layout.ts';

const SMALLEST_TEXT = 7;

/** A centred name, unless it is too small to read. */
export function labelShapes({ x, y }: Point, text: string, size: number, fill: string): Shape[] {
  return size < SMALLEST_TEXT ? [] : [textShape({ x, y }, text, size, fill, 'middle', 600)];
}

export function rankShapes(
  ranks: number,
  disc: Diagram['disc'],
  name: (rank: number) => string = String,
): Shape[] {
  return Array.from({ length: ranks }, (_, rank): Shape[] => {
    const own = disc(rank);
    const { fill, ink } = rankColour(rank, ranks);
    const size = Math.min(15, own.radius * 1.05, (1.85 * own.radius) / textWidth(name(ranks - 1), 1));
    return [discShape(own, 2 * own.radius, { fill }), ...labelShapes(own, name(rank), size, ink)];
  }).flat();
}

/** A rank's disc: the whole node, or one of a small grid inside it. */
function rankDisc({ recording }: Frame, { at, radius }: FabricLayout, rank: number): Disc {
  const { ranksPerNode } = recording.facts;
  const middle = at({ kind: 'node', index: nodeIndex(rank, ranksPerNode) });
  if (ranksPerNode === 1) return { ...middle, radius };
  const columns = Math.ceil(Math.sqrt(ranksPerNode));
  const pitch = (1.85 * radius) / columns;
  const place = rank % ranksPerNode;
  return {
    x: middle.x + ((place % columns) - (columns - 1) / 2) * pitch,
    y: middle.y + (Math.floor(place / columns) - (Math.ceil(ranksPerNode / columns) - 1) / 2) * pitch,
    radius: pitch * 0.46,
  };
}

/** A network that joins nodes: its switches, its nodes and the ranks in them. A node that holds no rank is hollow. */
export function nodeDiagram(frame: Frame, fabric: Fabric, topology: Topology, area: Box): Diagram {
  const { theme, recording } = frame;
  const { facts } = recording;
  const layout = layOutFabric(fabric, topology, facts.ranksPerNode, area);
  const { radius, at, curves, crossbar } = layout;
  const isShared = facts.ranksPerNode > 1;
  const isBinary = topology.kind === 'hypercube';
  const binary = (node: number): string => node.toString(2).padStart(Math.log2(fabric.vertices.length), '0');
  const boxes = fabric.vertices.flatMap((vertex): Shape[] => {
    const { x, y } = at(vertex);
    if (vertex.kind === 'switch')
      return [
        { kind: 'rect', ...boxAround({ x, y }, 48, 18), radius: 9, fill: theme.empty },
        ...labelShapes({ x, y }, 'switch', 11, theme.muted),
      ];
    if (vertex.kind !== 'node') {
      const text = `${vertex.kind} ${vertex.index}`;
      const isNamed = radius >= 9;
      const box = boxAround({ x, y }, isNamed ? textWidth(text, 11) + 10 : 14, isNamed ? 22 : 9);
      return [
        { kind: 'rect', ...box, radius: isNamed ? 6 : 2, fill: theme.finished },
        ...labelShapes({ x, y }, text, isNamed ? 11 : 0, theme.onFinished),
      ];
    }
    if (!isShared && vertex.index < nodeCount(facts)) return [];
    const size = isBinary ? Math.min(12, radius * 0.45) : 0;
    return [
      {
        kind: 'rect',
        ...boxAround({ x, y }, 2 * radius + 2),
        radius: radius * (isShared ? 0.3 : 2),
        fill: theme.surface,
        stroke: theme.line,
      },
      ...labelShapes({ x, y: isShared ? y - radius - size : y }, binary(vertex.index), size, theme.muted),
    ];
  });
  const disc = (rank: number): Disc => rankDisc(frame, layout, rank);
  const ranks = rankShapes(facts.ranks, disc, isBinary && !isShared ? binary : String);
  const under: Shape[] = crossbar
    ? [
        { kind: 'path', d: crossbar.outline, fill: theme.empty, alpha: 0.6 },
        ...threadShapes(frame, crossbar),
        { kind: 'path', d: crossbar.outline, stroke: theme.line },
      ]
    : [];
  return { radius, curves, crossbar, disc, under, over: [...boxes, ...ranks] };
}

export function focusRingShapes(frame: Frame, diagram: Diagram): Shape[] {
  return focusedRanks(frame, rankWindow(frame.recording.trace.ranks)).map((rank) => {
    const disc = diagram.disc(rank);
    return focusRing(frame, rank, disc, 2 * disc.radius + 5);
  });
}
