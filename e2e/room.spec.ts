import { button, copiedLink, expect, field, open, region, stepTitle, test } from './support.ts';

const RING = 'collective=allreduce&algorithms=ring&ranks=5';
const mode = (page, name) => page.getByRole('navigation', { name: 'Mode' }).getByRole('button', { name });

test('the header and the transport fit a tablet and a phone on its side', async ({ page }) => {
  await open(page, RING);
  for (const [width, height] of [
    [820, 1180],
    [844, 390],
    [910, 700],
    [980, 700],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(button(page, 'Copy link')).toBeInViewport({ ratio: 1 });
    await expect(button(page, 'Step forward')).toBeInViewport({ ratio: 1 });
  }
});

test('narrow windows cut no word, tab or step number', async ({ page }) => {
  await page.setViewportSize({ width: 820, height: 1180 });
  await open(page, RING);
  await button(page, 'Edit a copy').click();
  const rowHeight = async (name) =>
    (await page.locator('.outcome').getByRole('rowheader', { name, exact: true }).boundingBox()).height;
  expect(await rowHeight('Messages')).toBeCloseTo(await rowHeight('Steps'), 0);

  await page.goto('./#lesson=broadcast&page=exercise');
  await expect(button(page, 'Traffic')).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, 'collective=allreduce&algorithms=ring,rabenseifner&ranks=16&mode=compare');
  const numbers = page.locator('.segment .short');
  await expect(numbers).toHaveCount(30);
  expect(
    await numbers.evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length),
  ).toBe(0);
});

test('on a phone a question about a picture shows it before the answers', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('./#lesson=collectives&page=moving');
  const answer = await button(page, 'Bcast').boundingBox();
  const picture = await region(page, 'Picture').boundingBox();
  expect(picture.y + picture.height).toBeLessThanOrEqual(answer.y);
});

test('a narrow embed shows the whole sentence of a step', async ({ page }) => {
  await page.setViewportSize({ width: 600, height: 420 });
  await open(page, 'collective=allreduce&algorithms=rabenseifner&ranks=7&step=2&layout=embed');
  expect(await region(page, 'This step').evaluate((text) => text.scrollHeight - text.clientHeight)).toBe(0);
});

test('in a low window Write keeps its picture beside a finding', async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await open(page, `${RING}&op=noncommutative`);
  await button(page, 'Edit a copy').click();
  await expect(mode(page, 'Write')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Show the cell').click();
  await expect(page.locator('.cell-card')).toBeVisible();
  expect((await page.locator('.picture').boundingBox()).height).toBeGreaterThan(170);
});

test('the picker shows that the libraries lie below, and a bubble can be put away', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 640 });
  await open(page, RING);
  await button(page, 'Algorithm').click();
  await expect(page.getByRole('heading', { name: 'What my library picks' })).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.press('Escape');
  await field(page, 'Ranks').pressSequentially('x');
  await button(page, 'Hide this message').click();
  await expect(page.locator('.field-problem')).toBeHidden();
  await page.keyboard.type('y');
  await expect(page.locator('.field-problem')).toBeVisible();
});

test('Space plays after a click on a tab, a link keeps the speed, and Speed gives up the arrows in a talk', async ({
  page,
}) => {
  await open(page, `${RING}&speed=0.25`);
  await button(page, 'Pattern').click();
  await page.keyboard.press('Space');
  await button(page, 'Pause').click();
  expect(await copiedLink(page)).toContain('&speed=0.25');
  await open(page, `${RING}&step=0&layout=present`);
  await page.getByRole('combobox', { name: 'Speed' }).focus();
  await page.keyboard.press('ArrowRight');
  await expect(stepTitle(page)).toContainText('Step 1');
  await expect(page.getByRole('combobox', { name: 'Speed' })).toHaveValue('1');
});

test('a link of a mode alone opens that mode', async ({ page }) => {
  await open(page, 'mode=write');
  await expect(mode(page, 'Write')).toHaveAttribute('aria-pressed', 'true');
});

test('Learn scrolls by key, and Learn and Explore each keep their place', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await open(page, RING.replace('5', '11'));
  await mode(page, 'Learn').click();
  const text = page.locator('.lesson-text');
  await expect(text).toBeVisible();
  await page.keyboard.press('End');
  await expect(text.getByRole('listitem').last()).toBeInViewport();
  expect(await text.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  await page.locator('main a[href*="lesson="]').nth(2).click();
  const title = await page.locator('.lesson-text').getByRole('heading').first().textContent();
  await mode(page, 'Explore').click();
  await expect(field(page, 'Ranks')).toHaveValue('11');
  await mode(page, 'Learn').click();
  await expect(page.locator('.lesson-text').getByRole('heading').first()).toHaveText(title);
});

test('a ranking does not push an algorithm out of a full race', async ({ page }) => {
  await open(
    page,
    'collective=allreduce&algorithms=ring,swing,rabenseifner,reduce-bcast&ranks=4&mode=compare&chart=all',
  );
  await expect(
    page.getByRole('list', { name: 'Ranking' }).getByRole('button', { name: /Recursive doubling/ }),
  ).toBeDisabled();
  await expect(page.getByText('Remove one above to add another')).toBeVisible();
});

test('on a phone the transport covers neither the foot of the stage nor what has the focus', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, 'collective=allreduce&algorithms=ring&ranks=64');
  const finder = page.getByLabel('Find a rank');
  const gap = async () => {
    const { y, height } = await finder.boundingBox();
    return (await page.locator('.transport').boundingBox()).y - y - height;
  };
  expect(await gap()).toBeGreaterThan(0);
  await page.setViewportSize({ width: 390, height: 700 });
  await page.getByRole('checkbox', { name: 'Numbers' }).focus();
  await page.keyboard.press('Tab');
  await expect(finder).toBeFocused();
  expect(await gap()).toBeGreaterThan(0);
});
