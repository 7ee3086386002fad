import { clamp } from '../model/clamp.ts';
import { secondsAt } from '../model/playhead.ts';
import { hasBothEnds, rankWindow } from '../model/window.ts';
import { arrow } from '../paint/curves.ts';
import { focusedRanks, isFocusedMessage, pathMessages } from '../paint/focus.ts';
import { contains, grown, viewportKey, type Frame, type Scene, type Shape } from '../paint/scene.ts';
import { messagesIn } from '../pattern/structure.ts';
import { axisShapes, legendShapes } from './axes.ts';
import { callsByRank } from './calls.ts';
import { computes, foldsCalls, isDrawn } from './folding.ts';
import { TimelineLayout } from './layout.ts';
import { criticalShapes, laneShapes } from './lanes.ts';

const MOST_LINKS = 400;

/** A lane a rank, in simulated time. What is still to come is dimmed. */
export function timelineScene(frame: Frame): Scene {
  const { recording, playhead, display, theme, width, height } = frame;
  const { trace } = recording;
  const window = rankWindow(trace.ranks, display.zoom);
  const showsMessages = !computes(frame);
  const { layout, lanes } = recording.memo(
    `timeline ${viewportKey(frame, window)} ${frame.span} ${display.messages}`,
    () => {
      const made = new TimelineLayout(frame, window);
      const linked =
        showsMessages && trace.messages.length <= MOST_LINKS ? messagesIn(recording, window) : [];
      const links = linked
        .filter((message) => made.shows(message) && isDrawn(frame, message))
        .flatMap((message) =>
          arrow(made.link(message), { stroke: theme.muted, strokeWidth: 0.8, alpha: 0.4 }, 0),
        );
      const shapes = [
        ...axisShapes(frame, made),
        ...window.ranks.flatMap((rank) => laneShapes(frame, made, rank)),
        ...links,
        ...criticalShapes(frame, made),
        ...legendShapes(frame, made),
      ];
      return { layout: made, lanes: { shapes, still: { width, height }, isLasting: true } };
    },
  );

  const { area, pitch } = layout;
  const seconds = recording.timing?.seconds ? secondsAt(recording, playhead) : undefined;
  const x = layout.x(seconds ?? Math.max(0, playhead.step + playhead.progress));
  const strong = [
    ...pathMessages(frame),
    ...(frame.hover?.message === undefined ? [] : [frame.hover.message]),
  ].filter((message) => hasBothEnds(window, trace, message));
  const head = clamp(pitch * 0.3, 4, 8);
  const shapes: Shape[] = [
    {
      kind: 'rect',
      x,
      y: area.y - 2,
      width: area.x + area.width + 8 - x,
      height: area.height + 4,
      fill: theme.surface,
      alpha: x < area.x + area.width ? 0.55 : 0,
    },
    ...focusedRanks(frame, window).map((rank): Shape => ({
      kind: 'rect',
      x: 6,
      y: layout.y(rank) - pitch / 2,
      width: width - 20,
      height: pitch,
      radius: 6,
      stroke: rank === display.rank ? theme.text : theme.line,
    })),
    ...messagesIn(
      recording,
      window.isOverview ? { ...window, ranks: focusedRanks(frame, window) } : window,
      playhead.step,
    )
      .filter((message) => isDrawn(frame, message) && layout.shows(message))
      .flatMap((message) =>
        arrow(
          layout.link(message),
          isFocusedMessage(frame, message)
            ? { stroke: theme.text, strokeWidth: 2 }
            : { stroke: theme.muted, strokeWidth: 1 },
          head,
        ),
      ),
    ...strong.flatMap((message) =>
      arrow(layout.link(message), { stroke: theme.text, strokeWidth: 2, dash: [6, 4] }, head),
    ),
    { kind: 'path', d: `M${x},${area.y - 6}v${area.height + 12}`, stroke: theme.text, strokeWidth: 1.5 },
  ];

  return {
    layers: [lanes, { shapes }],
    pick: (point) => {
      const rank = window.ranks[Math.floor((point.y - area.y) / pitch)];
      if (rank === undefined) return undefined;
      const message = recording
        .rankRows('messages', rank)
        .find(
          (some) =>
            isDrawn(frame, some) &&
            layout.shows(some) &&
            contains(grown(layout.messageBar(some, rank), 1), point),
        );
      const isOnCall =
        message === undefined &&
        foldsCalls(frame) &&
        callsByRank(recording)[rank].some(
          ({ from, to }) => layout.x(from) <= point.x && point.x <= layout.x(to),
        );
      return { rank, message, ...(isOnCall && { isOnCall }) };
    },
  };
}
