import { expect, test } from 'vitest';
import { decodeLink } from '../../src/index.ts';
import { VIEWS } from '../../src/scenario/links/display.ts';
import { buildScene } from '../../src/views/scenes.ts';
import { upTo } from '../support/scenarios.ts';
import { broken, frameOf, recorded, shapesOf } from './support.ts';

test.each([4, 129])('on %i ranks, every view leaves out the channels that are not chosen', async (ranks) => {
  const link = `#v=2&collective=bcast&algorithms=nccl:ring;channels=2&ranks=${ranks}&count=64k`;
  const run = await recorded(decodeLink(link).scenario);
  const { trace, timing } = run.recording;
  const other = 1 - trace.channel(0).index;
  const seconds = (timing.messageStart[0] + timing.messageEnd[0]) / 2;
  // A heat map of time has its bars whatever they count.
  for (const view of VIEWS.filter((name) => ranks === 4 || name !== 'timeline'))
    for (const playhead of [
      { step: 0, progress: 0.5 },
      { step: 0, progress: 0.5, seconds },
    ]) {
      const count = (channel) =>
        shapesOf(buildScene(frameOf(run, 0, { view, channel }, { playhead }))).length;
      expect(count(other), view).toBeLessThan(count(undefined));
    }
});

test('a key may change the view under the pointer, so every view takes what any other has picked', async () => {
  const run = await recorded({ collective: 'allreduce', algorithms: ['ring'], ranks: 6 });
  const scene = (view, hover) => buildScene(frameOf(run, 0.5, { view }, { hover }));
  const points = upTo(30 * 20).map((at) => ({ x: (at % 30) * 30, y: Math.floor(at / 30) * 30 }));
  // The last target of each kind has the highest numbers.
  const targets = VIEWS.flatMap((view) => {
    const picked = points.map(scene(view).pick).filter(Boolean);
    return [...new Map(picked.map((target) => [`${Object.keys(target)}`, target])).values()];
  });
  for (const hover of targets)
    for (const view of VIEWS) expect(broken(shapesOf(scene(view, hover)))).toEqual([]);
});
