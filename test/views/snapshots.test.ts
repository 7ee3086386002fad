import { expect, test } from 'vitest';
import { toSvg } from '../../src/formats/svg.ts';
import { DEFAULT_DISPLAY, VIEWS } from '../../src/scenario/links/display.ts';
import { viewFigure } from '../../src/views/figures/view.ts';
import { THEMES } from '../../src/views/paint/theme.ts';
import { flowOn } from '../support/scenarios.ts';
import { recorded } from './support.ts';

const SCENES = {
  'ring-allreduce': [{ collective: 'allreduce', algorithms: ['ring'], ranks: 3, count: 3 }, 1.5, 'light'],
  'bruck-allgatherv': [
    { collective: 'allgatherv', algorithms: ['bruck'], ranks: 4, counts: [3, 0, 2, 1] },
    1,
    'dark',
  ],
  'bcast-on-a-torus': [
    {
      collective: 'bcast',
      algorithms: ['binomial'],
      ranks: 6,
      count: 600,
      arrivals: [{ rank: 2, seconds: 1e-5 }],
      network: flowOn({ kind: 'torus', dims: [3, 2] }),
    },
    1.5,
    'light',
  ],
};

test.each(Object.keys(SCENES))('%s looks as it did, in every view', async (name) => {
  const [written, position, theme] = SCENES[name];
  const { scenario, recording } = await recorded(written);
  for (const view of VIEWS) {
    const runs = [{ title: name, recording }];
    const display = { ...DEFAULT_DISPLAY, view };
    const figure = viewFigure({ scenario, runs, display, clock: 'steps', theme: THEMES[theme] }, position);
    await expect(toSvg(figure)).toMatchFileSnapshot(`snapshots/${name}-${view}.svg`);
  }
});
