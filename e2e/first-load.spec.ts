import { sum } from 'd3';
import { firstLoad, MOST_FIRST_LOAD_BYTES } from '../scripts/first-load.mjs';
import { button, expect, open, test, verdict } from './support.ts';

for (const [name, address] of [
  ['the story', './'],
  ['a link', './#collective=allgatherv&algorithms=bruck&ranks=7&counts=2,1,3,1,2,2,1'],
  [
    'a heavy textbook link',
    './#collective=allgather&algorithms=torus&ranks=8&preset=gpu&ranksPerNode=1&topology=torus&dims=4x2',
  ],
])
  test(`the first picture of ${name} needs at most 260 kB of gzipped script, the worker’s included`, async ({
    page,
  }) => {
    const scripts = await firstLoad(page, address);
    await expect(page.getByRole('alert')).toHaveCount(0);
    const urls = scripts.map(({ url }) => url);
    expect(urls).toContain(page.workers()[0].url());
    // What only the worker imports is counted too.
    expect(urls).toContainEqual(expect.stringContaining('/simulate-'));
    expect(sum(scripts, ({ bytes }) => bytes)).toBeLessThanOrEqual(MOST_FIRST_LOAD_BYTES);
  });

test('a link to a library’s choice asks for at most 70 scripts', async ({ page }) => {
  const scripts = await firstLoad(page, './#collective=allreduce&algorithms=openmpi:auto&ranks=8');
  await expect(verdict(page)).toContainText('Correct');
  expect(scripts.length).toBeLessThanOrEqual(70);
});

test('a view or a library that cannot be fetched says so, and the rest works', async ({ page, context }) => {
  await context.route(/\/(pattern|openmpi)-[^/]*\.js$/, (route) => route.abort());
  await open(page, 'collective=bcast&algorithms=binomial&ranks=4&view=pattern');
  await expect(page.getByRole('alert')).toContainText('This view could not be loaded');
  await button(page, 'Buffers').click();
  await expect(page.locator('canvas')).toBeVisible();
  await open(page, 'collective=bcast&algorithms=openmpi:auto&ranks=4');
  await expect(verdict(page)).toHaveText('Not run');
  await expect(page.getByRole('alert')).toContainText('Failed to fetch');
});
