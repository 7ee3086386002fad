import { grouped } from '../../text/phrases.ts';
import { clamp } from '../model/clamp.ts';
import { arrow, curvePath, pointOn } from '../paint/curves.ts';
import { boxAround, textWidth, type Frame, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import type { Diagram } from './diagram.ts';
import { countSharers, findFullLinks, type Traffic } from './links.ts';

/** A backplane has no length, so it is the outline of its switch. */
export function linkPath({ crossbar, curves }: Diagram, { fabric }: Traffic, link: number): string {
  const { from, to } = fabric.links[link];
  return from === to && crossbar ? crossbar.outline : curvePath(curves[link]);
}

/** The more work a link does over the whole run, the wider it is. */
function linkWidths({ radius }: Diagram, { fabric, bytes }: Traffic): (link: number) => number {
  const work = bytes.map((own, link) => own / (fabric.joinsRanks ? fabric.links[link].bandwidth : 1));
  const most = Math.max(...work) || 1;
  // Wires that cross each other get thinner as they get more.
  const crowding = fabric.joinsRanks ? 1 : clamp(40 / fabric.links.length, 0.15, 1);
  return (link) => Math.min(1, radius / 8) + (crowding * clamp(radius * 0.2, 0.5, 4.5) * work[link]) / most;
}

export function linkShapes({ theme }: Frame, diagram: Diagram, traffic: Traffic): Shape[] {
  const linkWidth = linkWidths(diagram, traffic);
  return traffic.bytes.map((bytes, link) => ({
    kind: 'path',
    d: linkPath(diagram, traffic, link),
    stroke: bytes > 0 ? theme.line : theme.faint,
    strokeWidth: linkWidth(link),
    alpha: 0.7,
  }));
}

/** The links that some messages keep busy, with a count on each that they share. */
export function loadShapes(frame: Frame, diagram: Diagram, traffic: Traffic, messages: number[]): Shape[] {
  const linkWidth = linkWidths(diagram, traffic);
  const { theme, network, recording, playhead } = frame;
  const sharers = countSharers(recording, traffic, playhead, messages);
  // GPU channels share links by design, so there it is the full ones that stand out.
  const full = traffic.fabric.joinsRanks ? findFullLinks(recording, traffic, playhead, messages) : undefined;
  const busy = [...sharers.keys()].filter((link) => sharers[link] > 0);
  const isShared = (link: number): boolean => !full && network.topology !== undefined && sharers[link] > 1;
  const lines = busy.flatMap((link): Shape[] => {
    const stroke = isShared(link) || full?.[link] ? theme.danger : theme.accent;
    const { from, to } = traffic.fabric.links[link];
    return from === to || diagram.radius < 7 || diagram.crossbar
      ? [{ kind: 'path', d: linkPath(diagram, traffic, link), stroke, strokeWidth: linkWidth(link) }]
      : arrow(
          diagram.curves[link],
          { stroke, strokeWidth: linkWidth(link) },
          Math.min(linkWidth(link) * 1.3 + 5, diagram.radius * 0.6),
        );
  });
  // A cable to a single switch is short, so only its busier direction gets a count.
  const isHidden = (link: number): boolean =>
    diagram.crossbar !== undefined && (sharers[link ^ 1] ?? 0) + (link % 2) > sharers[link];
  const counts = busy
    .filter((link) => isShared(link) && diagram.radius >= 9 && !isHidden(link))
    .flatMap((link): Shape[] => {
      const { from, to } = traffic.fabric.links[link];
      const { x, y } = pointOn(diagram.curves[link], diagram.crossbar ? 0.5 : 0.24);
      const at = { x, y: from === to ? y - 18 : y };
      const text = `×${grouped(sharers[link])}`;
      return [
        {
          kind: 'rect',
          ...boxAround(at, textWidth(text, 10) + 5, 13),
          radius: 6,
          fill: theme.surface,
          stroke: theme.danger,
        },
        textShape(at, text, 10, theme.danger, 'middle', 700),
      ];
    });
  return [...lines, ...counts];
}
