import { describe, expect, test } from 'vitest';
import { layOutStage } from '../../src/views/buffers/buffers.ts';
import { flightShapes } from '../../src/views/buffers/flights.ts';
import { planMotion } from '../../src/views/buffers/motion.ts';
import { viewFigure } from '../../src/views/figures/view.ts';
import { momentAt } from '../../src/views/model/moment.ts';
import { buildTrack } from '../../src/views/model/track.ts';
import { rankWindow, zoomOn } from '../../src/views/model/window.ts';
import { cellShapes } from '../../src/views/paint/cell-shapes.ts';
import { packetBox } from '../../src/views/paint/chips.ts';
import { boxAround, centre, contains, textWidth } from '../../src/views/paint/scene.ts';
import { rankColour, THEMES } from '../../src/views/paint/theme.ts';
import { buildScene } from '../../src/views/scenes.ts';
import { upTo } from '../support/scenarios.ts';
import { frameOf, recorded, shapesOf, textsOf } from './support.ts';

const theme = THEMES.light;
const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.01 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.01;
const anyOverlap = (boxes) => boxes.some((a, index) => boxes.slice(0, index).some((b) => overlap(a, b)));
const inRankColours = (shapes, ranks) => {
  const fills = new Set(upTo(ranks).map((rank) => rankColour(rank, ranks).fill));
  return shapes.filter(({ kind, fill }) => kind === 'rect' && fills.has(fill));
};
const custom = (body) => ({
  id: 'custom',
  source: `export default function* ({ rank, size, world, input, output }) { ${body} }`,
});

describe('a partial sum', () => {
  const draw = (width, height, ranks, runs, lines) =>
    cellShapes(
      { x: 0, y: 0, width, height },
      { kind: 'partial', contributors: runs },
      { theme, ranks, finishedSymbol: 'Σ', lines },
    );

  test.each([
    [
      90,
      44,
      7,
      [
        [0, 3],
        [6, 7],
      ],
      undefined,
      '0…2+6',
    ],
    [40, 40, 7, [[2, 4]], undefined, '2+3'],
    [60, 200, 16, upTo(8).map((index) => [2 * index, 2 * index + 1]), undefined, '8 of 16'],
    [90, 20, 7, [[0, 3]], () => ['42'], '42'],
  ])('in a cell of %i by %i has its name clear of its stripes', (width, height, ranks, runs, lines, name) => {
    const shapes = draw(width, height, ranks, runs, lines);
    const label = shapes.find(({ text }) => text === name);
    const box = boxAround(label, textWidth(name, label.size), label.size);
    const stripes = inRankColours(shapes, ranks);
    expect(stripes).toHaveLength(runs.reduce((sum, [first, end]) => sum + end - first, 0));
    expect(stripes.filter((stripe) => overlap(stripe, box))).toEqual([]);
  });

  test('in a low cell numbers each stripe', () => {
    expect(
      textsOf(
        draw(90, 18, 7, [
          [0, 2],
          [5, 6],
        ]),
      ),
    ).toEqual(['0', '1', '5']);
  });

  test('on 64 ranks never looks empty, and deepens and widens as it grows', () => {
    const cells = [1, 16, 32, 63].map((count) => draw(12, 5, 64, [[0, count]]));
    expect(cells.map(([ground]) => ground.fill)).not.toContain(theme.empty);
    expect(cells.map(([, bar]) => bar.width)).toEqual([1.75, 3, 6, 11.8125]);
    const lightness = cells.map(([{ fill }]) =>
      fill.match(/\d+/g).reduce((sum, part) => sum + Number(part), 0),
    );
    expect(lightness).toEqual(lightness.toSorted((a, b) => b - a));
  });
});

test.each([7, 16])(
  'Bruck’s last step on %i ranks opens one message, and keeps the others apart',
  async (ranks) => {
    const run = await recorded({ collective: 'allgather', algorithms: ['bruck'], ranks });
    const frame = frameOf(run, Infinity, { rank: 2 });
    const { grid, headerTop } = layOutStage(frame);
    const { trace } = run.recording;
    const { flights, chipSize } = planMotion(frame, grid, trace.steps - 1, headerTop - 7, headerTop - 10);
    expect(flights.filter(({ isOpen }) => isOpen).map(({ message }) => trace.sender(message))).toEqual([2]);
    expect(anyOverlap(flights.map(({ dock }) => packetBox(dock.chips, dock.at)))).toBe(false);
    for (const t of upTo(20)) {
      const blocks = inRankColours(
        flights.flatMap((flight) => flightShapes(frame, flight, chipSize, t / 20)),
        ranks,
      );
      const overCells = blocks.filter(({ y, alpha }) => y > grid.box.y && alpha > 0);
      expect(anyOverlap(overCells), `at ${t / 20}`).toBe(false);
    }
  },
);

test.each([5, 8])('alltoall on %i ranks has a large label on every block on a projector', async (ranks) => {
  const run = await recorded({ collective: 'alltoall', algorithms: ['pairwise'], ranks });
  const frame = frameOf(run, Infinity, {}, { width: 880, height: 400 });
  const { grid } = layOutStage(frame);
  const labels = shapesOf(buildScene(frame)).filter(
    (shape) => shape.text?.includes('→') && contains(grid.box, shape),
  );
  expect(labels).toHaveLength(2 * ranks * ranks);
  expect(Math.min(...labels.map(({ size }) => size))).toBeGreaterThan(13);
  const output = grid.visibleBox(3, 1, 0, 8);
  expect(buildScene(frame).pick(centre(output)).cell).toEqual({ rank: 3, buffer: 1, offset: 0 });
});

test('uneven blocks show their offsets, and a gap differs from an empty block', async () => {
  const run = await recorded({
    collective: 'alltoallv',
    algorithms: ['pairwise'],
    ranks: 2,
    counts: [
      [2, 0],
      [3, 2],
    ],
    receiveDisplacements: [
      [0, 5],
      [0, 0],
    ],
  });
  const texts = textsOf(shapesOf(buildScene(frameOf(run, Infinity))));
  expect(texts).toEqual(expect.arrayContaining(['5', 'gap', 'empty']));
});

test('a heat map marks a wrong cell that lies between its samples', async () => {
  const run = await recorded({
    collective: 'bcast',
    algorithms: [
      custom(
        'yield world.bcast(output, 0); if (rank === 101) yield copy(output.slice(0, 1), output.slice(777, 1));',
      ),
    ],
    ranks: 200,
    count: 1000,
  });
  const frame = frameOf(run, Infinity);
  const { grid } = layOutStage(frame);
  expect(grid.window.ranks).not.toContain(101);
  const marks = shapesOf(buildScene(frame)).filter(({ stroke }) => stroke === theme.danger);
  expect(marks).toHaveLength(1);
  const band = grid.bands.at(-1);
  expect(contains(marks[0], { x: grid.left(101) + 1, y: band.top + 0.777 * band.height })).toBe(true);
});

test('in simulated time each rank and each message goes at its own pace', async () => {
  const run = await recorded({
    collective: 'bcast',
    algorithms: ['binomial'],
    ranks: 4,
    network: { alpha: 1, beta: 0, gamma: 0 },
    arrivals: [{ rank: 1, seconds: 5 }],
  });
  const { recording } = run;
  const at = (seconds) => buildTrack([recording], 'time').playhead(recording, seconds);
  const flying = (seconds) =>
    [...momentAt(recording, at(seconds)).underWay(upTo(4))].map(([message, share]) => [
      recording.trace.receiver(message),
      share,
    ]);
  expect([1.25, 3, 5.5].map(flying)).toEqual([[[3, 0.25]], [], [[1, 0.5]]]);
  const blocks = (view, seconds) =>
    textsOf(shapesOf(buildScene(frameOf(run, 0, { view }, { playhead: at(seconds) })))).filter(
      (text) => text === '0',
    ).length;
  // Three ranks hold the data while the late one is awaited, and nothing flies.
  expect(blocks('buffers', 3) / blocks('buffers', 0)).toBe(3);
  expect(blocks('pattern', 5.5) - blocks('pattern', 3)).toBe(1);
});

test('finding one rank after another brings its own block into view', () => {
  const zoom = zoomOn(200, 256, zoomOn(20, 256));
  expect(zoom).toEqual(zoomOn(200, 256));
  expect(rankWindow(256, zoom).ranks).toContain(200);
});

test.each(['buffers', 'storyboard'])('a figure of a faulty run gives the finding, in %s', async (view) => {
  const shapes = async (written) => {
    const { scenario, recording } = await recorded({ collective: 'allreduce', ranks: 3, ...written });
    const { panels } = viewFigure(
      { scenario, runs: [{ title: '', recording }], display: { view }, clock: 'steps', theme },
      Infinity,
    );
    return panels.flatMap(shapesOf);
  };
  const deadlock = await shapes({ algorithms: [custom('yield recv((rank + 1) % size, output);')] });
  expect(textsOf(deadlock).join(' ')).toMatch(/Deadlock The ranks wait for each other in a cycle/);
  expect(deadlock.filter(({ kind, stroke }) => kind === 'path' && stroke === theme.danger)).toHaveLength(3);
  const wrong = await shapes({ algorithms: ['ring'], op: 'noncommutative' });
  expect(textsOf(wrong).join(' ')).toMatch(/Wrong result .* needs rank order/);
});
