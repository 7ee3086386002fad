import AxeBuilder from '@axe-core/playwright';
import { button, expect, test, verdict } from './support.ts';

const title = (page) => page.getByRole('heading', { level: 1 });
const link = (page, name) => page.getByRole('link', { name });
const caption = (page) => page.getByRole('status');

async function tabTo(page, target) {
  await target.waitFor();
  for (let tabs = 0; tabs < 4 && !(await target.evaluate((own) => own === document.activeElement)); tabs++)
    await page.keyboard.press('Tab');
  await expect(target).toBeFocused();
}

async function expectAccessible(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} ${target}`))).toEqual([]);
  }
}

test('the keyboard alone leads a newcomer to the trade between steps and bytes', async ({ page }) => {
  await page.goto('./');
  await expect(caption(page)).toContainText('The first numbers make');
  await expectAccessible(page);
  for (const [name, ending, isNewFigure] of [
    ['Through one of them', '6 steps, with 4 numbers in each message'],
    ['In a ring', '6 steps, with 1 number in each message', true],
    ['In pairs', '2 steps, with 4 numbers in each message'],
    ['The price of a message', 'Now the bytes cost more'],
    ['More computers', /^In pairs, the sum is done \d\d times as fast/],
    ['Longer vectors', /^In a ring.*You found it/, true],
    ['Steps or bytes', 'won by pairs: 21 of 28', true],
  ]) {
    await tabTo(page, link(page, 'Next'));
    await page.keyboard.press('Enter');
    await expect(title(page)).toHaveText(name);
    await expect(title(page)).toBeFocused();
    await tabTo(page, page.getByRole('slider'));
    await page.keyboard.press('End');
    await expect(caption(page)).toContainText(ending);
    if (isNewFigure) await expectAccessible(page);
  }
});

test('one click skips it, a second visit is spared it, and it can be found again', async ({
  page,
  context,
}) => {
  await page.goto('./');
  await link(page, 'Skip to the explorer').click();
  await expect(verdict(page)).toHaveText('Correct on all 7 ranks');
  const again = await context.newPage();
  await again.goto('./');
  await button(again, 'One rank more').click();
  await again.setViewportSize({ width: 390, height: 844 });
  await link(again, 'Introduction').click();
  await expect(title(again)).toHaveText('Four computers, one sum');
  await link(again, 'Skip to the explorer').click();
  await expect(verdict(again)).toHaveText('Correct on all 8 ranks');
});

test('work that the last release stored counts as a visit', async ({ page }) => {
  await page.addInitScript(() =>
    localStorage.setItem('collective-explorer.lessons.1.mark.cost.message', 'right'),
  );
  await page.goto('./');
  await expect(verdict(page)).toHaveText('Correct on all 7 ranks');
});

test('Back and a reload keep the chapter and its control, and a wrong chapter is named @firefox', async ({
  page,
}) => {
  await page.goto('./#story=ring');
  await button(page, 'Take a step').click();
  await button(page, 'Take a step').click();
  await link(page, 'Skip to the explorer').click();
  await expect(page).toHaveURL(/ranks=7/);
  await page.goBack();
  await expect(page.getByRole('slider')).toHaveValue('2');
  await page.reload();
  await expect(title(page)).toHaveText('In a ring');
  await expect(page.getByRole('slider')).toHaveValue('2');
  await page.goto('./#story=rign');
  await expect(page.getByRole('alert')).toContainText('no chapter "rign"');
});

test('the gallery runs its cards without a compiler, and a card opens its run', async ({ page, context }) => {
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await page.goto('./#story=questions');
  await expect(page.getByText('among 7 ranks in 3 steps')).toBeVisible();
  await expect(page.getByText('Running…')).toHaveCount(0);
  await expectAccessible(page);
  expect(asked.filter((url) => /toolchain\/|\.wasm$/.test(url))).toEqual([]);
  await link(page, 'do not pair up').click();
  await expect(verdict(page)).toHaveText('Correct on all 7 ranks');
});

test('on a phone each chapter fits the screen, and on a short one Next stays in sight', async ({ page }) => {
  await page.goto('./');
  for (let chapter = 0; chapter < 8; chapter++) {
    await expect(caption(page)).toBeVisible();
    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollHeight)).toBe(844);
    await page.setViewportSize({ width: 360, height: 600 });
    await expect(link(page, 'Next')).toBeInViewport({ ratio: 1 });
    await link(page, 'Next').click();
    await expect(page.locator('header .reached')).toHaveCount(chapter + 2);
  }
});
