import {
  button,
  clickPicture,
  expect,
  field,
  grid,
  open,
  pixels,
  region,
  stepTitle,
  test,
  verdict,
} from './support.ts';

const BRUCK = [
  [
    '0 . . . . . .',
    '. 1 . . . . .',
    '. . 2 . . . .',
    '. . . 3 . . .',
    '. . . . 4 . .',
    '. . . . . 5 .',
    '. . . . . . 6',
  ],
  [
    '0 . . . . . 0',
    '1 1 . . . . .',
    '. 2 2 . . . .',
    '. . 3 3 . . .',
    '. . . 4 4 . .',
    '. . . . 5 5 .',
    '. . . . . 6 6',
  ],
  [
    '0 . . . 0 0 0',
    '1 1 . . . 1 1',
    '2 2 2 . . . 2',
    '3 3 3 3 . . .',
    '. 4 4 4 4 . .',
    '. . 5 5 5 5 .',
    '. . . 6 6 6 6',
  ],
  [
    '0 0 0 0 0 0 0',
    '1 1 1 1 1 1 1',
    '2 2 2 2 2 2 2',
    '3 3 3 3 3 3 3',
    '4 4 4 4 4 4 4',
    '5 5 5 5 5 5 5',
    '6 6 6 6 6 6 6',
  ],
];

test('opens on Bruck with 7 ranks, and steps through its four grids both ways @firefox', async ({ page }) => {
  await open(page);
  await expect(verdict(page)).toHaveText('Correct on all 7 ranks');
  const frames = [];
  for (const expected of BRUCK) {
    await expect.poll(() => grid(page)).toEqual(expected);
    frames.push(await pixels(page));
    await button(page, 'Step forward').click();
  }
  expect(new Set(frames).size).toBe(4);
  for (const index of [2, 1, 0]) {
    await page.keyboard.press('ArrowLeft');
    await expect.poll(() => grid(page)).toEqual(BRUCK[index]);
    expect(await pixels(page)).toBe(frames[index]);
  }
});

test('tells each step, and lights the line of the selected rank', async ({ page }) => {
  await open(page, 'collective=allgatherv&algorithms=bruck&counts=2,1,3,1,2,2,1&rank=3&step=1');
  await expect(stepTitle(page)).toHaveText('Step 1 · distance 2');
  await expect(region(page, 'This step')).toContainText('Rank 3 sends blocks 3–4 (24 B) to rank 1');
  await expect(region(page, 'Source').locator('mark')).toContainText('sendrecv');
  await page.keyboard.press(']');
  await expect(region(page, 'Source')).toContainText('What rank 4 runs');
});

test.describe('with animation', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('plays by itself to the end, and again on Space', async ({ page }) => {
    await open(page);
    await page.getByLabel('Speed').selectOption('4');
    await expect(button(page, 'Replay')).toBeVisible();
    expect(await grid(page)).toEqual(BRUCK[3]);
    await page.getByLabel('Speed').selectOption('0.25');
    await page.getByLabel('Speed').blur();
    await page.keyboard.press('Space');
    await expect(stepTitle(page)).toContainText('Step 0');
    await page.keyboard.press('Space');
    await expect(button(page, 'Play')).toBeVisible();
  });
});

test('a click on a cell tells what it holds and how it came', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=recursive-doubling&ranks=4&count=1&step=end');
  await clickPicture(page, 0.47, 0.62);
  const card = region(page, 'Selected cell');
  await expect(card).toContainText('Rank 1');
  await expect(card.getByRole('button', { name: 'Step 1' }).first()).toBeVisible();
  await card.getByRole('button', { name: 'Step 0' }).first().click();
  await expect(stepTitle(page)).toContainText('Step 0');
});

test('every view draws its own picture', async ({ page }) => {
  await open(page, 'collective=reduce&algorithms=binomial&ranks=6&step=1');
  const frames = new Set();
  const tabs = await page.getByRole('navigation', { name: 'View' }).getByRole('button').all();
  for (const tab of tabs) {
    await tab.click();
    frames.add(await pixels(page));
  }
  expect(tabs.length).toBeGreaterThan(3);
  expect(frames.size).toBe(tabs.length);
});

test('a bad value is explained beside its field, and the last good picture stays', async ({ page }) => {
  await open(page);
  const before = await pixels(page);
  await field(page, 'Counts').fill('2 1 <b>x');
  await expect(page.getByRole('alert')).toContainText('<b>x');
  await expect(field(page, 'Counts')).toHaveValue('2 1 <b>x');
  expect(await pixels(page)).toBe(before);

  await field(page, 'Counts').fill('1; 2; 3');
  await button(page, 'Use 3 ranks').click();
  await expect(verdict(page)).toHaveText('Correct on all 3 ranks');
  await page.getByLabel('Collective').selectOption('allreduce');
  await field(page, 'Count').fill('64KiB');
  await expect(page).toHaveURL(/count=8192/);
});

test('a phone needs no sideways scrolling', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, 'collective=reduce&algorithms=chain&ranks=64');
  await button(page, 'More options').click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
