import { button, copiedLink, expect, field, grid, open, pixels, region, test, verdict } from './support.ts';

const row = (page, name) =>
  region(page, 'Results')
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name, exact: true }) })
    .getByRole('cell');
const settled = (page) => expect(region(page, 'Chart')).toContainText('Click');

test('a lecturer races three allreduces, finds the crossover and hands out a link @firefox', async ({
  page,
  context,
}) => {
  await open(page);
  await page.getByLabel('Collective').selectOption('allreduce');
  await field(page, 'Ranks').fill('8');
  await button(page, 'Compare').click();
  await expect(row(page, 'Steps')).toHaveText(['14', '3', '6', '3']);

  // A clicker sends Page Down.
  for (let press = 0; press < 3; press++) await page.keyboard.press('PageDown');
  await expect(verdict(page)).toHaveText(['step 2 of 0–13', /^done at/, 'step 2 of 0–5']);
  expect(await grid(region(page, 'Recursive doubling'))).toEqual(
    Array(8).fill(Array(8).fill('0…7').join(' ')),
  );

  await field(page, 'Ranks').fill('6');
  await expect(row(page, 'Steps')).toHaveText(['10', '4', '7', '3']);
  await field(page, 'Ranks').fill('8');
  await settled(page);
  // 3(α + nβ) = 6α + 1.75nβ at n = 4,800 bytes.
  await expect(region(page, 'Chart').locator('svg')).toContainText('Rabenseifner wins above 4.69 KiB');
  await page.getByRole('button', { name: /^Watch 64 KiB/ }).click();
  await expect(row(page, 'Time')).toHaveText(['142.7 µs', '202.6 µs', '126.7 µs', '116.7 µs']);
  await expect(region(page, 'Results')).toContainText('Rabenseifner takes 11% less time than Ring');

  await button(page, 'To the start').click();
  await page.keyboard.press('PageDown');
  const other = await context.newPage();
  await other.goto(await copiedLink(page));
  await expect(verdict(other)).toHaveText(['step 0 of 0–13', 'step 0 of 0–2', 'step 0 of 0–5']);
  await expect.poll(() => pixels(other)).toBe(await pixels(page));
});

test('an ML engineer sets 4 nodes of 8 ranks and reads ring against tree', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=ring&ranks=8');
  await field(page, 'Ranks').fill('32');
  await field(page, 'Count').fill('24 MiB');
  await page.getByLabel('Network', { exact: true }).click();
  await page.getByLabel('Preset').selectOption('gpu');
  await page.getByLabel('Model').selectOption('switch');
  await field(page, 'Ranks a node').fill('8');
  await page.keyboard.press('Escape');
  await button(page, 'Compare').click();
  await button(page, 'Remove Rabenseifner').click();
  await button(page, 'Recursive doubling').click();
  await page.getByRole('button', { name: /^Double binary tree/ }).click();

  await expect(region(page, 'Double binary tree')).toBeVisible();
  // One edge of the ring leaves each node, with 2 × 31/32 of the vector.
  await expect(row(page, 'Bytes a node’s link')).toHaveText(['46.5 MiB', /MiB/, '']);
  await expect(row(page, 'Time')).toHaveText([/ms/, /ms/, '']);
  await expect(row(page, 'Bus bandwidth')).toHaveText([/GB\/s/, /GB\/s/, '']);
  expect(await copiedLink(page)).toMatch(
    /ranksPerNode=8.*network=flow&topology=switch.*linkBandwidth=48000000000/,
  );
});

const RACE = 'collective=allreduce&algorithms=recursive-doubling,ring&ranks=8&count=8192&mode=compare';

test('in simulated time the faster one ends first, and the link holds the moment', async ({ page }) => {
  await open(page, `${RACE}&time=150us`);
  await expect(verdict(page)).toHaveText(['step 2 of 0–2', 'done at 142.7 µs']);
  await page.getByLabel('Clock').selectOption('steps');
  await expect(verdict(page)).toHaveText(['step 2 of 0–2', 'step 2 of 0–13']);
  await page.goto(`./#${RACE}&time=end`);
  await expect(verdict(page)).toHaveText(['done at 202.6 µs', 'done at 142.7 µs']);
});

test('one click goes to Explore and back', async ({ page }) => {
  await open(page, RACE);
  await button(page, 'Explore Ring').click();
  await expect(page.getByLabel('Algorithm', { exact: true })).toHaveText('Ring');
  await expect(page).toHaveURL(/pane=1/);
  await button(page, 'Compare').click();
  await expect(verdict(page)).toHaveCount(2);
});

test('a map can be cancelled and started again, and a click on it opens that run', async ({ page }) => {
  await open(page, RACE);
  await button(page, 'Who wins where').click();
  await button(page, 'Cancel').click();
  await expect(region(page, 'Chart')).toContainText('Stopped');
  await button(page, 'Start again').click();
  await page.getByRole('button', { name: /^Watch 8 B on 2 ranks/ }).click();
  await expect(field(page, 'Ranks')).toHaveValue('2');
  await expect(field(page, 'Count')).toHaveValue('1');
});

test('a click that adds a pane leaves the map as it is', async ({ page }) => {
  await open(page, `${RACE}&chart=winner`);
  const cell = await page.getByRole('button', { name: /^Watch 8 B on 2 ranks/ }).elementHandle();
  await cell.click();
  await expect(verdict(page)).toHaveCount(3);
  // A map that began again would have new cells.
  expect(await cell.evaluate((element) => element.isConnected)).toBe(true);
});

test('ranking them all orders by time, and adds one to the race', async ({ page }) => {
  await open(page, `${RACE}&chart=all`);
  await settled(page);
  const entrants = page.getByRole('list', { name: 'Ranking' }).getByRole('button');
  await expect(entrants).toHaveCount(12);
  await expect(entrants.first()).toContainText('126.7 µs');
  await entrants.filter({ hasText: 'Swing' }).click();
  await expect(region(page, 'Swing')).toBeVisible();
});

test('a late rank delays the run', async ({ page }) => {
  await open(page, `${RACE}&view=timeline`);
  await page.getByLabel('Network', { exact: true }).click();
  await field(page, 'Late ranks').fill('3: 100 µs');
  await expect(row(page, 'Time').first()).toHaveText('302.6 µs');
  await expect(row(page, 'Critical path').first()).toContainText('waiting 100 µs');
});
