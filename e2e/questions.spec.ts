import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { button, copiedLink, expect, field, grid, pixels, region, test } from './support.ts';

const QUESTION = '#collective=allgather&algorithms=bruck&ranks=6&rank=2&step=0&predict=1';
const PROMPT = 'Where does rank 2 send in step 1, and what?';
const KEYS =
  'Space PageDown ArrowRight Shift+ArrowRight ArrowDown End Home PageUp ArrowLeft ArrowUp 2 3 4 5 6 ] [ n i + Enter'.split(
    ' ',
  );

const card = (page) => region(page, 'Predict');
const slider = (page) => page.getByRole('slider', { name: 'Position' });
/** What can be seen, and what a screen reader is given. */
const everything = async (page) => [await pixels(page), await page.locator('body').ariaSnapshot()];

/** Step 1 is "distance 2". Before it, rank 0 has two blocks. */
async function expectOpen(page) {
  await expect(card(page)).toContainText(PROMPT);
  await expect(field(page, 'To rank')).toBeVisible();
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(/distance|slider/);
  expect((await grid(page)).map((row) => row[0]).join('')).toBe('01....');
}

async function expectNoKeyMoves(page, keys = KEYS) {
  const before = await everything(page);
  for (const key of keys) {
    await page.keyboard.press(key);
    expect(await everything(page), key).toEqual(before);
  }
}

async function answer(page) {
  await field(page, 'To rank').pressSequentially('0');
  await button(page, 'Choose all').click();
  await button(page, 'Check').click();
  await expect(card(page)).toContainText('Right. Rank 2 sends blocks 2–3');
}

async function exported(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('no key passes a question, and its link is the same before and after the answer', async ({ page }) => {
  await page.goto(`./${QUESTION}&loop=0-2&view=storyboard`);
  await expectOpen(page);
  await expectNoKeyMoves(page, [...KEYS, 'Escape']);
  await page.goto(`./${QUESTION}&mode=compare`);
  await expectOpen(page);
  const link = await copiedLink(page);

  await answer(page);
  for (const key of ['4', 'End']) await page.keyboard.press(key);
  await expect(slider(page)).toHaveValue('1');
  await expect(slider(page)).toHaveAttribute('max', '1');
  await expect(page.locator('body')).not.toContainText('distance 4');
  expect((await grid(page)).map((row) => row[0]).join('')).toBe('0123..');
  await page.keyboard.press(']');
  expect(await copiedLink(page)).toBe(link);
  await expect(page).toHaveURL(link);
  await page.reload();
  await expectOpen(page);

  // Another run has not been answered.
  await answer(page);
  await field(page, 'Ranks').fill('7');
  await expect(field(page, 'To rank')).toHaveValue('');
  await expect(card(page)).toContainText(PROMPT);
});

test('Present asks, keeps a guess in the making, and lets a clicker go on only after the answer', async ({
  page,
}) => {
  await page.goto(`./${QUESTION}`);
  await field(page, 'To rank').pressSequentially('5');
  await button(page, 'Present').click();
  await expect(button(page, 'Stop presenting')).toBeVisible();
  await expectOpen(page);
  await expect(field(page, 'To rank')).toHaveValue('5');
  await expectNoKeyMoves(page);
  await field(page, 'To rank').clear();
  await answer(page);
  for (const key of ['End', 'PageDown', 'PageDown', 'PageDown']) await page.keyboard.press(key);
  await expect(card(page)).toContainText('Where does rank 2 send in step 2');
  await expect(field(page, 'To rank')).toBeVisible();
  await button(page, 'Show the answer').click();
  await expect(card(page)).toContainText('1 of 2 right');
});

test('files, paper and an embed hold the question, also once it is answered', async ({ page }) => {
  await page.addInitScript(() => (window.print = () => {}));
  await page.goto(`./${QUESTION}`);
  await button(page, 'Export').click();
  const svg = await exported(page, 'The question: SVG');
  expect(svg).toContain(PROMPT);
  expect(svg).not.toMatch(/distance|<path/);
  const offered = page.getByRole('dialog').locator('button:enabled');
  await expect(offered).toHaveText(['SVG', 'PNG', 'Print', 'Copy iframe', 'Copy with words']);
  await button(page, 'The question: Print').click();
  await expect(page.locator('.printed-steps > svg')).toHaveText([new RegExp('Where does rank 2')]);
  await page.keyboard.press('Escape');

  const collex = (format) =>
    spawnSync(process.execPath, ['lib/collex.js', 'export', QUESTION, '--format', format], {
      encoding: 'utf8',
    });
  expect(collex('svg').stdout).toBe(svg);
  expect(collex('ascii')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('predict=1'),
  });

  await answer(page);
  await button(page, 'Export').click();
  expect(await exported(page, 'The question: SVG')).toBe(svg);
  expect(await exported(page, 'The answer: SVG')).toContain('Step 1 · distance 2');
  await button(page, 'Copy iframe').click();
  await expect(button(page, 'Copied')).toBeVisible();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await page.setViewportSize({ width: 960, height: 560 });
  await page.goto(/src="(.*?)"/.exec(code)[1].replaceAll('&amp;', '&'));
  await expectOpen(page);
  await expectNoKeyMoves(page, ['Space', 'End', 'p']);
  await answer(page);
  await expect(page.getByRole('link', { name: /^Open in/ })).toHaveAttribute('href', /predict=1.*step=0/);
});

test('the course’s questions stay open for keys, for links, and when they are asked again', async ({
  page,
  browser,
}) => {
  await page.goto('./#lesson=broadcast&page=doubling');
  await expect(field(page, 'To rank')).toBeVisible();
  const asked = await pixels(page);
  await expectNoKeyMoves(page);
  await field(page, 'To rank').pressSequentially('6');
  await region(page, 'Question').getByRole('checkbox').check();
  await button(page, 'Check').click();
  await expect(slider(page)).toBeVisible();

  const student = await browser.newPage();
  await student.goto(await copiedLink(page));
  await expect(field(student, 'To rank')).toHaveValue('');
  await expect(slider(student)).toHaveCount(0);
  await student.close();

  await button(page, 'Ask again').click();
  await expect(field(page, 'To rank')).toHaveValue('');
  await expect.poll(() => pixels(page)).toBe(asked);

  // Here the answer is the collective's name.
  await page.goto('./#lesson=collectives&page=moving');
  for (const choice of await page.getByRole('group', { name: 'Answers' }).getByRole('button').all())
    if (await choice.isVisible()) await choice.click();
  await expect(slider(page)).toBeVisible();
  expect(await copiedLink(page)).not.toContain('collective=');
});
