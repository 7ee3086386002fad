import { describeBottleneck } from '../../network/bottleneck.ts';
import { linkName } from '../../network/topologies/fabric.ts';
import { capitalized, counted, formatBytes } from '../../text/phrases.ts';
import { fitted, type Frame, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import type { Traffic } from './links.ts';

const LINE_HEIGHT = 16;
/** In a picture lower than this, the key must earn its line. */
const LOW = 260;

/** Without a topology there are no marks of contention to explain. */
function hasKey({ network, height }: Frame): boolean {
  return network.topology !== undefined || height >= LOW;
}

export function captionsHeight(frame: Frame): number {
  return LINE_HEIGHT * (hasKey(frame) ? 2 : 1) + 4;
}

export function captionShapes({ theme, width, height }: Frame, lines: string[][]): Shape[] {
  return lines.map((choices, index) =>
    textShape(
      { x: width / 2, y: height - (lines.length - index) * LINE_HEIGHT + 3 },
      fitted(choices, 11.5, width),
      11.5,
      index === 0 ? theme.text : theme.muted,
      'middle',
    ),
  );
}

function key({ network, playhead }: Frame, { fabric }: Traffic): string[] {
  const red = playhead.seconds === undefined ? 'the fullest in this step' : 'full now';
  if (fabric.joinsRanks)
    return [
      `Small boxes are network cards. Red wires are ${red}; a wide one is busy for much of the run.`,
      `Red: ${red}. Wide: often busy.`,
    ];
  return network.topology
    ? [
        'Width: bytes over the whole run. ×n: n messages share the link now, and each is slower for it.',
        'Width: all bytes. ×n: shared by n now.',
      ]
    : [
        'In the α–β model nothing slows a message on its way. Choose a topology under Network to see contention.',
        'α–β has no contention.',
      ];
}

/** On the hovered link, or else the busiest; each in a long and a short form. */
export function captions(frame: Frame, traffic: Traffic): string[][] {
  const { fabric, bytes } = traffic;
  const { timing } = frame.recording;
  const hovered = frame.hover?.link;
  const most = Math.max(0, ...bytes);
  const keys = hasKey(frame) ? [key(frame, traffic)] : [];
  if (most === 0 && hovered === undefined) return [['No data crosses a link.'], ...keys];
  const link = hovered ?? timing?.busiest?.[0]?.link ?? bytes.indexOf(most);
  const peak = timing?.loads?.mostTransfers[link] ?? 0;
  const name = `${hovered === undefined ? 'Busiest: ' : ''}${linkName(fabric, link)}`;
  const amount = `${capitalized(name)}, ${formatBytes(bytes[link])}`;
  const limit = hovered === undefined && describeBottleneck(timing?.busiest?.slice(0, 1));
  return [
    [
      limit || (peak > 0 ? `${amount}, up to ${counted(peak, 'message')} at once` : amount),
      amount,
      hovered === undefined ? `Busiest link: ${formatBytes(bytes[link])}` : capitalized(name),
    ],
    ...keys,
  ];
}
