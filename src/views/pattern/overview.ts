import { grouped } from '../../text/phrases.ts';
import { bundleMessages, GROUPS } from '../model/bundles.ts';
import { momentAt } from '../model/moment.ts';
import { hasBothEnds, spread, type RankWindow } from '../model/window.ts';
import { bundleDots, bundleShapes, type BundleCurve } from '../paint/bundle-shapes.ts';
import { arrow, bowed, coordinates, nearestCurve } from '../paint/curves.ts';
import { focusedRanks } from '../paint/focus.ts';
import { viewportKey, type Frame, type Point, type Scene, type Shape } from '../paint/scene.ts';
import { discShape, textShape } from '../paint/shapes.ts';
import { rankColour } from '../paint/theme.ts';

const LABEL_ROOM = 34;
const BAND = 12;

/** Many ranks as a ring of groups, with the messages under way bundled between them. */
export function overviewScene(frame: Frame, window: RankWindow): Scene {
  const { recording, playhead, theme, width, height } = frame;
  const { trace } = recording;
  const radius = Math.max(BAND, Math.min(width, height) / 2 - LABEL_ROOM);
  const around = (share: number, reach = radius - BAND): Point => ({
    x: width / 2 + reach * Math.sin(2 * Math.PI * share),
    y: height / 2 - reach * Math.cos(2 * Math.PI * share),
  });
  const rankPoint = (rank: number): Point => around((rank + 0.5 - window.first) / window.count);
  const still = { width, height };
  const key = `overview ${viewportKey(frame, window)}`;

  const ring = recording.memo(key, () =>
    spread(window.first, window.count, GROUPS).flatMap((rank, group): Shape[] => {
      const [from, to] = [0.22, 0.78].map((part) => coordinates(around((group + part) / GROUPS, radius)));
      const name = textShape(around(group / GROUPS, radius + 22), grouped(rank), 11, theme.muted, 'middle');
      return [
        {
          kind: 'path',
          d: `M${from}L${to}`,
          stroke: rankColour(rank, trace.ranks).fill,
          strokeWidth: Math.min(BAND, radius / 14),
        },
        ...(group % (radius > 150 ? 2 : 8) === 0 ? [name] : []),
      ];
    }),
  );
  const moment = momentAt(recording, playhead);
  const drawBundles = (): { bundles: BundleCurve[]; shapes: Shape[] } => {
    const curves = bundleMessages(recording, window, moment ?? playhead.step).map((bundle) => {
      const [start, end] = [around((bundle.from + 0.2) / GROUPS), around((bundle.to + 0.8) / GROUPS)];
      const ahead = (bundle.to - bundle.from + GROUPS) % GROUPS;
      return {
        ...bundle,
        curve: bowed(start, end, ahead < 2 ? -0.9 : ahead * 2 <= GROUPS ? -0.15 : 0.15, 0),
      };
    });
    return { bundles: curves, shapes: bundleShapes(frame, curves) };
  };
  const { bundles, shapes } = moment ? drawBundles() : recording.memo(`${key} ${playhead.step}`, drawBundles);
  const followed = focusedRanks(frame, window).flatMap((rank): Shape[] => [
    discShape(rankPoint(rank), 8, { fill: theme.text }),
    ...(moment ? [...moment.underWay([rank]).keys()] : recording.inStep('messages', rank, playhead.step))
      .filter((message) => hasBothEnds(window, trace, message))
      .map((message) => [trace.sender(message), trace.receiver(message)])
      .flatMap(([from, to]) =>
        arrow(bowed(rankPoint(from), rankPoint(to), -0.15, 0), { stroke: theme.text, strokeWidth: 2 }, 9),
      ),
  ]);

  return {
    layers: [
      { shapes: ring, still },
      moment ? { shapes } : { shapes, still },
      { shapes: [...bundleDots(frame, bundles), ...followed] },
    ],
    pick: (point) => {
      const [dx, dy] = [point.x - width / 2, point.y - height / 2];
      if (Math.abs(Math.hypot(dx, dy) - radius) > BAND) {
        const bundle = nearestCurve(bundles, point, 10);
        return bundle && { message: bundle.message };
      }
      return {
        rank: window.first + Math.floor(((Math.atan2(dx, -dy) / (2 * Math.PI) + 1) % 1) * window.count),
      };
    },
  };
}
