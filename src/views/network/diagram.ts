import type { Vertex } from '../../network/topologies/fabric.ts';
import type { Curve } from '../paint/curves.ts';
import type { Point, Shape } from '../paint/scene.ts';

export interface Disc extends Point {
  radius: number;
}

/** Where a topology's nodes, switches and links are drawn. */
export interface FabricLayout extends Pick<Diagram, 'radius' | 'curves' | 'crossbar'> {
  at: (vertex: Vertex) => Point;
}

/** The inside of a switch that joins all nodes. */
export interface Crossbar {
  outline: string;
  /** From the end of one node's link to the start of another's. */
  path: (fromNode: number, toNode: number) => Curve;
}

/** A network without its traffic. */
export interface Diagram {
  /** The scale for wires, arrows and messages. */
  radius: number;
  /** By the link's index. The two directions of a cable lie side by side. */
  curves: Curve[];
  crossbar?: Crossbar | undefined;
  disc: (rank: number) => Disc;
  /** What lies under the links, and over them. */
  under: Shape[];
  over: Shape[];
}
