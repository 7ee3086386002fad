import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { VIEWS } from '../../src/scenario/links/display.ts';
import { catalogue } from '../../src/simulation/catalogue.ts';
import { layOutStage } from '../../src/views/buffers/buffers.ts';
import { planMotion } from '../../src/views/buffers/motion.ts';
import { buildTrack } from '../../src/views/model/track.ts';
import { rankWindow } from '../../src/views/model/window.ts';
import { countSharers, measureTraffic, underWay } from '../../src/views/network/links.ts';
import { pointOn } from '../../src/views/paint/curves.ts';
import { detectPattern } from '../../src/views/pattern/structure.ts';
import { buildScene } from '../../src/views/scenes.ts';
import { anyScenario, flowOn, NETWORKS, SEED } from '../support/scenarios.ts';
import { broken, frameOf, recorded, shapesOf, textsOf } from './support.ts';

const textbook = catalogue.filter(({ kind }) => kind === 'textbook');

test('every view of any run has only finite shapes, and the same ones after seeking elsewhere', async () => {
  const cases = fc.tuple(
    fc.constantFrom(...textbook).chain(anyScenario),
    fc.constantFrom(...NETWORKS),
    fc.double({ min: 0, max: 1, noNaN: true }),
    fc.constantFrom('steps', 'time'),
    fc.constantFrom({ width: 1000, height: 640 }, { width: 240, height: 180 }),
    fc.record({
      numbers: fc.boolean(),
      input: fc.boolean(),
      scratch: fc.boolean(),
      zoom: fc.constantFrom(undefined, { scale: 3, across: 0.4, along: 1 }),
    }),
  );
  await fc.assert(
    fc.asyncProperty(cases, async ([written, network, share, clock, size, shown]) => {
      const [run, fresh] = [await recorded({ ...written, network }), await recorded({ ...written, network })];
      fc.pre(run.recording !== undefined);
      const track = buildTrack([run.recording], clock);
      const playhead = track.playhead(run.recording, track.first + share * (track.last - track.first));
      for (const view of VIEWS) {
        const display = { ...shown, view, rank: 0, cell: { rank: 0, buffer: 1, offset: 0 } };
        buildScene(frameOf(run, Infinity, display, size));
        const shapes = shapesOf(buildScene(frameOf(run, 0, display, { ...size, playhead })));
        expect(broken(shapes), view).toEqual([]);
        expect(JSON.stringify(shapes)).toBe(
          JSON.stringify(shapesOf(buildScene(frameOf(fresh, 0, display, { ...size, playhead })))),
        );
      }
    }),
    { seed: SEED, numRuns: 60 },
  );
});

test.each([
  ['allreduce', 'ring', 7, 'ring', undefined],
  ['allreduce', 'recursive-doubling', 7, 'butterfly', undefined],
  ['allreduce', 'recursive-doubling', 8, 'butterfly', undefined],
  ['allreduce', 'double-binary-tree', 7, 'trees', 2],
  ['allreduce', 'double-binary-tree', 16, 'trees', 2],
  ['allreduce', 'reduce-bcast', 7, 'trees', 1],
  ['reduce', 'in-order-binary', 6, 'trees', 1],
  ['bcast', 'binomial', 64, 'trees', 1],
])('%s %s on %i ranks is drawn as %s', async (collective, id, ranks, kind, trees) => {
  const { recording } = await recorded({ collective, algorithms: [id], ranks });
  const figure = detectPattern(recording, rankWindow(ranks));
  expect([figure.kind, figure.trees?.length]).toEqual([kind, trees]);
});

describe('the network view', () => {
  const onRing = (id) =>
    recorded({
      collective: 'allreduce',
      algorithms: [id],
      ranks: 16,
      count: 1600,
      network: flowOn({ kind: 'torus', dims: [16] }),
    });

  async function mostSharers(id, step) {
    const { recording, scenario } = await onRing(id);
    const playhead = { step, progress: 0.5 };
    const messages = [...underWay(recording, playhead).keys()];
    return Math.max(
      ...countSharers(recording, measureTraffic(recording, scenario.network), playhead, messages),
    );
  }

  test('shows recursive doubling crowding a ring, where Swing crowds it less and the ring algorithm not at all', async () => {
    expect([
      await mostSharers('recursive-doubling', 2),
      await mostSharers('swing', 2),
      await mostSharers('ring', 2),
    ]).toEqual([4, 2, 1]);
  });

  test('counts the bytes on each link as the flow model does', async () => {
    const { recording, scenario, timing } = await onRing('recursive-doubling');
    expect(measureTraffic(recording, scenario.network).bytes).toEqual([...timing.loads.bytes]);
  });
});

test('the timeline names a late rank and marks the critical path', async () => {
  const run = await recorded({
    collective: 'bcast',
    algorithms: ['binomial'],
    ranks: 4,
    arrivals: [{ rank: 2, seconds: 1e-5 }],
  });
  const texts = textsOf(shapesOf(buildScene(frameOf(run, Infinity, { view: 'timeline' }))));
  expect(texts).toEqual(expect.arrayContaining(['10 µs late', 'critical path']));
});

test('a clock in simulated time stops wherever some run ends a step', async () => {
  const network = { alpha: 1, beta: 0, gamma: 0 };
  const runs = await Promise.all(
    [1, 1.5].map((alpha) =>
      recorded({ collective: 'bcast', algorithms: ['linear'], ranks: 3, network: { ...network, alpha } }),
    ),
  );
  const track = buildTrack(
    runs.map(({ recording }) => recording),
    'time',
  );
  expect([0, 1, 1.5, 2, 3].map((time) => track.stop(time, 1))).toEqual([1, 1.5, 2, 3, 3]);
  expect([3, 2, 1.2, 1].map((time) => track.stop(time, -1))).toEqual([2, 1.5, 1, 0]);
  expect(runs.map(({ recording }) => track.playhead(recording, 1.5))).toEqual([
    { step: 1, progress: 0.5, seconds: 1.5 },
    { step: 0, progress: 1, seconds: 1.5 },
  ]);
});

test.each([
  ['allreduce', 'ring'],
  ['allgather', 'bruck'],
])('in %s by %s the message that wraps around flies clear of the others', async (collective, id) => {
  const frame = frameOf(await recorded({ collective, algorithms: [id], ranks: 7, count: 7 }), 0);
  for (const room of [40, 80, 150]) {
    const { flights, chipSize } = planMotion(frame, layOutStage(frame).grid, 0, room, room);
    const [highest, next] = flights.map(({ curve }) => pointOn(curve, 0.5).y).toSorted((a, b) => a - b);
    expect(next - highest).toBeGreaterThan(chipSize);
  }
});
