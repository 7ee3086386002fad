import type { Fabric, FabricLink } from '../../network/topologies/fabric.ts';
import { clamp } from '../model/clamp.ts';
import { bowed, coordinates, type Curve } from '../paint/curves.ts';
import { centre, type Box, type Point } from '../paint/scene.ts';
import type { Crossbar, FabricLayout } from './diagram.ts';

/** Of the track's width to its height. */
const WIDEST = 2.4;

/** A place on a track of two half circles and two straights: the nearest point of its spine, and the way out from there. */
interface Port {
  spine: Point;
  angle: number;
}

/** `share` of the way round, clockwise from the top. `straight` is in radii. */
function portAt(middle: Point, radius: number, straight: number, share: number): Port {
  const half = straight + Math.PI;
  const way = ((share + 1) % 1) * 2 * half;
  const along = way % half;
  const turned = clamp(along - straight / 2, 0, Math.PI);
  const run = along - turned;
  const x = (turned < Math.PI ? run : straight - run) * radius;
  return way < half
    ? { spine: { x: middle.x + x, y: middle.y }, angle: turned }
    : { spine: { x: middle.x - x, y: middle.y }, angle: turned + Math.PI };
}

/** `reach` out from the spine, and `aside` clockwise from there. */
function pointAt({ spine, angle }: Port, reach: number, aside = 0): Point {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return { x: spine.x + reach * sin + aside * cos, y: spine.y - reach * cos + aside * sin };
}

/** One switch fills the middle, with the nodes round it on short links, so that there is room to show who sends to whom. */
export function layOutSwitch(
  { vertices, links }: Fabric,
  area: Box,
  largest: number,
  isBoxed: boolean,
): FabricLayout {
  const nodes = vertices.length - 1;
  const middle = centre(area);
  const height = Math.max(1, Math.min(area.height, area.width, largest * Math.max(12, nodes * 1.5)));
  const width = clamp(area.width, height, height * Math.min(WIDEST, 1.3 + nodes / 32));
  const pitch = (Math.PI * height + 2 * (width - height)) / nodes;
  const radius = clamp(Math.min(pitch * 0.41, height * 0.09), 1, largest);
  const track = Math.max(1, height / 2 - radius - 1);
  // A box reaches farther than a disc, by its corners.
  const rim = Math.max(1, track - radius * (isBoxed ? 1.25 : 1) - clamp(height * 0.07, 8, 34));
  const port = (node: number): Port =>
    portAt(middle, track, (width - height) / track, node / nodes - (nodes === 2 ? 0.25 : 0));

  const aside = Math.min(radius * 0.3, 6);
  const wire = ({ from, to }: FabricLink): Curve => {
    if (from === to) return bowed(middle, middle, 0, 0);
    const [start, end] = from.kind === 'node' ? [track - radius - 1, rim] : [rim, track - radius - 1];
    const [own, side] = from.kind === 'node' ? [port(from.index), aside] : [port(to.index), -aside];
    return bowed(pointAt(own, start, side), pointAt(own, end, side), 0, 0);
  };
  const crossbar: Crossbar = {
    outline: `M${coordinates({ x: middle.x - (width - height) / 2, y: middle.y - rim })}${[1, -1]
      .map((sign) => `h${sign * (width - height)}a${rim},${rim} 0 0,1 0,${sign * 2 * rim}`)
      .join('')}Z`,
    path: (from, to) => {
      const [start, end] = [pointAt(port(from), rim, aside), pointAt(port(to), rim, -aside)];
      // The farther a message goes, the deeper it dips.
      const dip = Math.min(rim * 0.9, 5 + 0.42 * Math.hypot(end.x - start.x, end.y - start.y));
      return [start, pointAt(port(from), rim - dip, aside), pointAt(port(to), rim - dip, -aside), end];
    },
  };
  return {
    radius,
    at: ({ kind, index }) => (kind === 'node' ? pointAt(port(index), track) : middle),
    curves: links.map(wire),
    crossbar,
  };
}
