import { expect, test } from 'vitest';
import { VIEWS } from '../../src/scenario/links/display.ts';
import { chooseBands } from '../../src/views/memory/bands.ts';
import { bundleMessages } from '../../src/views/model/bundles.ts';
import { momentAt } from '../../src/views/model/moment.ts';
import { sampleStrip } from '../../src/views/memory/samples.ts';
import { buildTrack } from '../../src/views/model/track.ts';
import { columnIndex, inWindow, WHOLE, rankWindow, zoomed, zoomOn } from '../../src/views/model/window.ts';
import { buildScene } from '../../src/views/scenes.ts';
import { upTo } from '../support/scenarios.ts';
import { broken, frameOf, recorded, shapesOf, textsOf } from './support.ts';

test.each([65, 129, 1000, 65_536])(
  'on %i ranks each column stands for its own rank, and any rank can be found',
  (size) => {
    const window = rankWindow(size);
    expect(window.ranks.map((rank) => columnIndex(window, rank))).toEqual(upTo(window.ranks.length));
    for (const rank of [0, 1, Math.floor(size / 3), size - 1]) {
      const found = rankWindow(size, zoomOn(rank, size));
      expect([found.isOverview, inWindow(found, rank)]).toEqual([false, true]);
    }
  },
);

test.each([512, 4096, 65_536])('the columns of %i ranks are not all multiples of four', (size) => {
  expect(new Set(rankWindow(size).ranks.map((rank) => rank % 4)).size).toBe(4);
});

test.each([6, 70])(
  'on %i ranks, cells that are kept from step to step are those of a fresh picture',
  async (ranks) => {
    const written = { collective: 'allreduce', algorithms: ['ring'], ranks, count: ranks };
    const [played, fresh] = [await recorded(written), await recorded(written)];
    const cellsAt = (run, step) => buildScene(frameOf(run, step)).layers.find(({ changes }) => changes);
    const [before, after] = [cellsAt(played, 1), cellsAt(played, 2)];
    expect(after.shapes).toEqual(cellsAt(fresh, 2).shapes);
    expect(after.changes.since).toBe(before.shapes);
    // A step of a ring changes one cell a rank.
    expect(after.changes.boxes.length).toBe(ranks);
  },
);

test.each([
  ['allreduce', 'rabenseifner'],
  ['alltoall', 'bruck'],
])('kept cells of %s %s are right after jumps both ways', async (collective, id) => {
  const written = { collective, algorithms: [id], ranks: 6, count: 6 };
  const played = await recorded(written);
  const cellsAt = (run, step) =>
    buildScene(frameOf(run, step, { scratch: true })).layers.find(({ changes }) => changes).shapes;
  for (const step of [0, 2, 1, -1, 2])
    expect(cellsAt(played, step)).toEqual(cellsAt(await recorded(written), step));
});

test('a timeline of heat maps has their legend', async () => {
  const legend = async (count) => {
    const algorithms = [{ id: 'pipeline', segmentBytes: 8 }];
    const run = await recorded({ collective: 'bcast', algorithms, ranks: 3, count });
    return textsOf(shapesOf(buildScene(frameOf(run, 0, { view: 'timeline' })))).join();
  };
  expect(await legend(4)).toContain('in the sender’s colour');
  expect(await legend(300)).toContain('The stronger the colour');
});

test('zooming keeps the point under the pointer in place, and zooming out ends at the whole', () => {
  const at = { across: 0.25, along: 1 };
  const zoom = zoomed(zoomed(WHOLE, 2, 1024, at), 4, 1024, at);
  expect(rankWindow(1024, zoom)).toMatchObject({ first: 256 - 32, count: 128, zoom: { along: 1 } });
  expect(zoomed(zoom, 1 / 16, 1024)).toBeUndefined();
});

test.each([
  ['allreduce', 'ring'],
  ['allgather', 'bruck'],
  ['alltoall', 'bruck'],
  ['barrier', 'dissemination'],
  ['gather', 'binomial'],
])(
  '%s %s on 150 ranks: the heat map samples what a replay gives, and every view draws at every scale',
  async (collective, id) => {
    const run = await recorded({ collective, algorithms: [id], ranks: 150, ranksPerNode: 4 });
    const { recording } = run;
    const strips = chooseBands(recording, rankWindow(150), { input: true, scratch: true }).map(
      (band) => band.strips.values().next().value,
    );
    for (const strip of strips)
      for (const step of [5, -1, 2]) {
        const [sampled, replayed] = [[], []];
        sampleStrip(recording, strip).read(step, (_row, node, offset) =>
          sampled.push(node > 1 && [node, offset]),
        );
        for (const { start } of strip.rows)
          recording
            .contents(strip.rank, strip.buffer, step)
            .each(start, start + 1, (_start, _end, node, shift) =>
              replayed.push(node > 1 && [node, start + shift]),
            );
        expect(sampled).toEqual(replayed);
      }
    for (const view of VIEWS)
      for (const zoom of [undefined, { scale: 1.5, across: 1, along: 0 }, zoomOn(77, 150)])
        expect(broken(shapesOf(buildScene(frameOf(run, 2.5, { view, zoom, rank: 77 }))))).toEqual([]);
  },
);

test('bundles hold every message of a step', async () => {
  const { recording } = await recorded({
    collective: 'allreduce',
    algorithms: ['recursive-doubling'],
    ranks: 256,
  });
  const bundles = bundleMessages(recording, rankWindow(256), 3);
  expect(bundles.map(({ from, to, messages }) => [from ^ to, messages])).toEqual(upTo(32).map(() => [1, 8]));
});

test('a found rank has labelled cells again, and the matrix gives each pair’s bytes', async () => {
  const run = await recorded({ collective: 'allgather', algorithms: ['ring'], ranks: 300 });
  const zoom = zoomOn(200, 300);
  expect(textsOf(shapesOf(buildScene(frameOf(run, 0, { zoom }))))).toContain('block 200 · 8 B');
  const small = await recorded({ collective: 'allgather', algorithms: ['ring'], ranks: 4 });
  const texts = textsOf(shapesOf(buildScene(frameOf(small, 0, { view: 'traffic' }, { hover: { pair: 1 } }))));
  expect(texts).toContain('From rank 0 to rank 1: 3 messages, 24 B');
});

test.each(['buffers', 'pattern', 'traffic'])(
  'in simulated time, %s of many ranks shows only what is under way',
  async (view) => {
    const run = await recorded({
      collective: 'bcast',
      algorithms: ['binomial'],
      ranks: 256,
      network: { alpha: 1, beta: 0, gamma: 0 },
      arrivals: [{ rank: 255, seconds: 20 }],
    });
    const at = (seconds) => buildTrack([run.recording], 'time').playhead(run.recording, seconds);
    const bundles = (seconds) =>
      bundleMessages(run.recording, rankWindow(256), momentAt(run.recording, at(seconds)));
    expect(bundles(15)).toEqual([]);
    expect(bundles(20.25)).toMatchObject([{ to: 31, messages: 1, share: 0.25 }]);
    const count = (seconds) =>
      shapesOf(buildScene(frameOf(run, 0, { view }, { playhead: at(seconds) }))).length;
    // An arrow with its head and its dot, or one cell.
    expect(count(20.25) - count(15)).toBe(view === 'traffic' ? 1 : 3);
  },
);

test('a heat map does not depend on the steps that were drawn before it', async () => {
  const written = { collective: 'allreduce', algorithms: ['ring'], ranks: 70 };
  const [forwards, backwards] = [await recorded(written), await recorded(written)];
  const steps = [-1, 0, 1, 68, 69, 137];
  const draw = (run) => (step) => JSON.stringify(shapesOf(buildScene(frameOf(run, step))));
  expect(steps.map(draw(forwards))).toEqual(steps.toReversed().map(draw(backwards)).toReversed());
});
