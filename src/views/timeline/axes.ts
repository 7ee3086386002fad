import { ticks } from 'd3';
import { EventKind } from '../../engine/index.ts';
import { labelStride, NARROW, textWidth, type Frame, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';
import { computes, foldsCalls } from './folding.ts';
import { isHeatMap, reduceMark } from './lanes.ts';
import { LEGEND_HEIGHT, type TimelineLayout } from './layout.ts';

export function axisShapes({ theme, recording, width }: Frame, layout: TimelineLayout): Shape[] {
  const { area, clock, window, pitch } = layout;
  const { ranksPerNode } = recording.facts;
  const nodes = window.ranks
    .filter(
      (rank) => ranksPerNode > 1 && !window.isOverview && rank % ranksPerNode === 0 && rank > window.first,
    )
    .map((rank): Shape => ({
      kind: 'path',
      d: `M8,${layout.y(rank) - pitch / 2}H${area.x + area.width}`,
      stroke: theme.line,
      dash: [5, 4],
    }));
  const grid = ticks(layout.from, layout.to, area.width / 110).flatMap((time): Shape[] => [
    { kind: 'path', d: `M${layout.x(time)},${area.y - 4}v${area.height + 8}`, stroke: theme.faint },
    textShape({ x: layout.x(time), y: 14 }, clock.format(time), 11.5, theme.muted, 'middle'),
  ]);
  const names = window.ranks
    .filter((_, lane) => lane % labelStride(pitch, 13) === 0)
    .map((rank): Shape =>
      textShape(
        { x: area.x - 10, y: layout.y(rank) },
        width < NARROW ? `${rank}` : `rank ${rank}`,
        12,
        theme.text,
        'end',
        600,
      ),
    );
  return [...grid, ...nodes, ...names];
}

function reducesAnything({ recording: { trace } }: Frame): boolean {
  for (let event = 0; event < trace.events.length; event++)
    if (trace.kind(event) === EventKind.reduce) return true;
  return false;
}

export function legendShapes(frame: Frame, layout: TimelineLayout): Shape[] {
  const { area } = layout;
  const { theme, recording, width } = frame;
  const y = area.y + area.height + LEGEND_HEIGHT / 2 + 2;
  if (!computes(frame) && isHeatMap(frame, layout))
    return [textShape({ x: area.x, y }, 'The stronger the colour, the busier the rank.', 11.5, theme.muted)];
  const { fill } = rankColour(0, recording.trace.ranks);
  const swatch = (x: number, paint: { fill: string; alpha?: number }): Shape => ({
    kind: 'rect',
    x: x - 8,
    y: y - 5,
    width: 16,
    height: 10,
    radius: 2,
    ...paint,
  });
  const wide = width > 700;
  const entries: (false | [string, (x: number) => Shape])[] = computes(frame)
    ? [
        ['computes', (x) => swatch(x, { fill: theme.path.computing })],
        [wide ? 'waits: communication is exposed' : 'exposed', (x) => swatch(x, { fill: theme.danger })],
        [
          wide ? 'communicates (below, a bar for each call)' : 'calls',
          (x) => swatch(x, { fill: theme.accent }),
        ],
      ]
    : [
        [wide ? 'sends (above)' : 'sends', (x) => swatch(x, { fill })],
        [
          wide ? 'receives (below, in the sender’s colour)' : 'receives',
          (x) => swatch(x, { fill, alpha: 0.55 }),
        ],
        foldsCalls(frame)
          ? ['collective', (x) => swatch(x, { fill: theme.finished })]
          : reducesAnything(frame) && ['reduces', (x) => reduceMark(frame, x, y, 0, 10)],
        ['waits', (x) => swatch(x, { fill: theme.faint })],
      ];
  let next = area.x + 8;
  return entries
    .filter((entry) => entry !== false)
    .flatMap(([text, mark]): Shape[] => {
      const x = next;
      next += textWidth(text, 11.5) * 0.88 + (wide ? 40 : 34);
      return [mark(x), textShape({ x: x + 13, y }, text, 11.5, theme.muted)];
    });
}
