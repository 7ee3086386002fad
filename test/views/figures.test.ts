import { expect, test } from 'vitest';
import { DEFAULT_DISPLAY } from '../../src/scenario/links/display.ts';
import { viewFigure } from '../../src/views/figures/view.ts';
import { THEMES } from '../../src/views/paint/theme.ts';
import { recorded, shapesOf, textsOf } from './support.ts';

const RING = { collective: 'allreduce', algorithms: ['ring'], ranks: 8 };

function figureTexts(scenario, runs, display = {}) {
  const subject = {
    scenario,
    runs,
    display: { ...DEFAULT_DISPLAY, ...display },
    clock: 'steps',
    theme: THEMES.light,
  };
  return viewFigure(subject, 0)
    .panels.flatMap((panel) => textsOf(shapesOf(panel)))
    .join('\n');
}

test('a run that was cut short says so', async () => {
  const { scenario, recording } = await recorded(RING);
  recording.verdict = undefined;
  for (const view of ['buffers', 'storyboard'])
    expect(figureTexts(scenario, [{ title: 'Ring', recording }], { view })).toContain('(did not finish)');
});

test('a figure names its stretch of ranks only where zooming picks one', async () => {
  const { scenario, recording } = await recorded(RING);
  const zoom = { scale: 2, across: 0, along: 0 };
  const named = ['buffers', 'pattern', 'network'].filter((view) =>
    figureTexts(scenario, [{ title: 'Ring', recording }], { view, zoom }).includes('Showing ranks 0–3'),
  );
  expect(named).toEqual(['buffers']);
});

test('every program in a figure is drawn with its own source', async () => {
  const { scenario, recording } = await recorded(RING);
  // A figure takes each line by its number, so any trace will do, without the compiler.
  const algorithms = ['first();', 'second();'].map((line) => ({
    id: 'custom',
    language: 'c',
    source: `${line}\n`.repeat(200),
  }));
  const runs = algorithms.map((choice) => ({ title: 'Program', choice, recording }));
  const sources = (shown) => [
    ...new Set(figureTexts({ ...scenario, standalone: true, algorithms }, shown).match(/first|second/g)),
  ];
  expect([sources(runs.slice(1)), sources(runs)]).toEqual([['second'], ['first', 'second']]);
});
