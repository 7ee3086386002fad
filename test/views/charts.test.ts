import { expect, test } from 'vitest';
import { planSweep } from '../../src/analysis/sweep/plan.ts';
import { sweep } from '../../src/analysis/sweep/sweep.ts';
import { buildChart } from '../../src/views/charts/charts.ts';
import { centre, contains, textWidth } from '../../src/views/paint/scene.ts';
import { THEMES } from '../../src/views/paint/theme.ts';
import { broken, textsOf } from './support.ts';

const scenario = {
  collective: 'allreduce',
  algorithms: ['recursive-doubling', 'rabenseifner', 'segmented-ring'],
  ranks: 8,
  count: 64,
};

async function charted(request, most = Infinity, more = {}) {
  const plan = await planSweep({ scenario, ...request });
  const points = [];
  for await (const point of sweep(plan)) if (points.length < most) points.push(point);
  return buildChart({
    plan,
    points,
    current: plan.scenario,
    theme: THEMES.dark,
    width: 760,
    height: 260,
    ...more,
  });
}

test('the size chart labels its crossover, and has one label a decade', async () => {
  const texts = textsOf((await charted({ kind: 'size', sizes: [8, 1024, 4096, 8192, 2 ** 20] })).shapes);
  expect(texts).toContain('Rabenseifner wins above 4.69 KiB');
  expect(texts.filter((text) => /\d [µm]s$/.test(text))).toEqual(['10 µs', '100 µs', '1 ms']);
});

test('a point from a formula is marked so', async () => {
  const { shapes, spots } = await charted({ kind: 'ranks', ranks: [4, 64], mostMessages: 100 });
  expect(textsOf(shapes)).toContain('○ by formula');
  expect(spots.map(({ lines }) => lines[0].endsWith('by formula'))).toEqual([false, true]);
});

test.each([
  { kind: 'size', sizes: [0, 8] },
  { kind: 'ranks', ranks: [1] },
  { kind: 'segment' },
  { kind: 'winner', ranks: [2, 6], sizes: [8, 4096] },
  { kind: 'library', ranks: [2, 6], sizes: [8, 4096] },
  { kind: 'libraries', sizes: [8, 4096] },
])('a $kind chart can be drawn from no point, one, or all', async (request) => {
  for (const most of [0, 1, Infinity]) {
    const { shapes, spots } = await charted(request, most);
    expect(broken([...shapes, ...spots])).toEqual([]);
    expect(spots.length > 0).toBe(most > 0);
  }
});

test('the map’s letters and colours do not depend on the panes', async () => {
  const mapped = async (algorithms) =>
    (
      await charted({
        kind: 'winner',
        scenario: { ...scenario, algorithms },
        ranks: [8],
        sizes: [8, 2 ** 20],
      })
    ).shapes;
  expect(await mapped(['rabenseifner', 'recursive-doubling'])).toEqual(
    await mapped(['recursive-doubling', 'rabenseifner']),
  );
});

test('a narrow chart gives every name in full, inside its edges', async () => {
  const narrow = { width: 350, height: 330 };
  const label = 'osu_allreduce on the cluster';
  const explanations = [{ label, scenario, points: [{ bytes: 8, seconds: 1e-5 }], switches: [], jumps: [] }];
  const lines = await charted({ kind: 'size', sizes: [8, 1024] }, Infinity, { ...narrow, explanations });
  expect(textsOf(lines.shapes)).toEqual(expect.arrayContaining(['Recursive doubling', `◆ ${label}`]));
  const picks = await charted({ kind: 'libraries' }, Infinity, narrow);
  expect(textsOf(picks.shapes)).toEqual(expect.arrayContaining(['A', 'A: recursive_doubling']));
  for (const { text, x, y, size, anchor } of [...lines.shapes, ...picks.shapes].filter(
    (shape) => shape.text,
  )) {
    expect(text).not.toContain('…');
    expect(y + size / 2).toBeLessThan(narrow.height);
    expect(anchor === 'start' ? x + 0.9 * textWidth(text, size) : x, text).toBeLessThan(narrow.width);
  }
});

test.each([350, 760])('at %i px no crossover’s label lies on another or on a point', async (width) => {
  const racing = {
    ...scenario,
    algorithms: ['recursive-doubling', 'rabenseifner', 'ring'],
    ranks: 36,
  };
  const { shapes } = await charted({ kind: 'size', scenario: racing }, Infinity, { width });
  const boxes = shapes.filter((_, index) => shapes[index + 1]?.text?.includes('wins above'));
  const marks = [...shapes.filter(({ kind, radius }) => kind === 'rect' && radius), ...boxes];
  expect(boxes.length).toBeGreaterThan(1);
  for (const box of boxes) expect(marks.filter((mark) => contains(box, centre(mark)))).toEqual([box]);
});
