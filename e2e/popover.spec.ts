import { button, expect, open, test } from './support.ts';

test('a popover opens and closes by its button, and Escape gives the focus back @firefox', async ({
  page,
}) => {
  await open(page);
  const opener = page.getByLabel('Network', { exact: true });
  const popover = page.getByRole('dialog', { name: 'Network settings' });
  await opener.click();
  await expect(popover).toBeVisible();
  await expect(opener).toHaveAttribute('aria-expanded', 'true');
  await opener.click();
  await expect(popover).toBeHidden();
  await opener.press('Enter');
  await expect(popover.getByLabel('Machine')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(opener).toBeFocused();
});

test('a popover closes on a click outside, on Tab past its end, and on Escape in a search @firefox', async ({
  page,
}) => {
  await open(page);
  const opener = page.getByLabel('Algorithm', { exact: true });
  const popover = page.getByRole('dialog', { name: 'Algorithms' });
  await opener.click();
  await popover.getByRole('searchbox').pressSequentially('ring');
  await page.keyboard.press('Escape');
  await expect(popover).toBeHidden();
  await expect(opener).toBeFocused();
  await opener.press('Enter');
  await expect(popover).toContainText('Open MPI');
  await popover.locator('button:visible, summary').last().press('Tab');
  await expect(popover).toBeHidden();
  await opener.click();
  await expect(popover).toBeVisible();
  await page.mouse.click(2, 850);
  await expect(opener).toHaveAttribute('aria-expanded', 'false');
});

test('a popover stays in a small window, on the side of its button that has room @firefox', async ({
  page,
}) => {
  const size = { width: 380, height: 420 };
  await page.setViewportSize(size);
  await open(page, 'collective=allreduce&algorithms=ring,rabenseifner&ranks=4&mode=compare');
  for (const [name, block] of [
    ['Ring', 'end'],
    ['Ring', 'start'],
    ['Export', 'start'],
  ]) {
    const opener = button(page, name).first();
    await opener.evaluate((element, edge) => element.scrollIntoView({ block: edge }), block);
    await opener.click();
    await expect.poll(async () => (await page.getByRole('dialog').boundingBox()).height).toBeGreaterThan(150);
    const [box, own] = [await page.getByRole('dialog').boundingBox(), await opener.boundingBox()];
    expect(
      Math.min(box.x, box.y, size.width - box.x - box.width, size.height - box.y - box.height),
    ).toBeGreaterThanOrEqual(0);
    expect(box.y >= own.y + own.height || box.y + box.height <= own.y).toBe(true);
    await page.keyboard.press('Escape');
  }
});

test('Enter picks the name that was typed and closes the search, and keeps the focus in a form @firefox', async ({
  page,
}) => {
  await open(page, 'collective=allgather&algorithms=bruck&ranks=4');
  const algorithm = page.getByLabel('Algorithm', { exact: true });
  await algorithm.click();
  await page.getByRole('searchbox').pressSequentially('ring');
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('button', { name: /^Bidirectional ring/ })).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(algorithm).toHaveText('Ring');
  await expect(algorithm).toHaveAttribute('aria-expanded', 'false');
  await expect(algorithm).toBeFocused();

  const network = page.getByRole('button', { name: 'Network', exact: true }).first();
  await network.click();
  const latency = page.getByRole('textbox', { name: /^Latency/ }).first();
  await latency.fill('3us');
  await page.keyboard.press('Enter');
  await expect(latency).toHaveValue('3 µs');
  await page.keyboard.press('Escape');
  await expect(network).toBeFocused();
});

test('what is typed while a popover loads goes to it, and is no shortcut', async ({ page }) => {
  const held = [];
  await page.route('**/choices-*.js', (route) => void held.push(route));
  await open(page, 'collective=allgather&algorithms=bruck&ranks=4');
  await page.getByLabel('Algorithm', { exact: true }).click();
  await page.keyboard.type('rinx');
  await page.keyboard.press('Backspace');
  await expect(page.getByRole('searchbox')).toHaveCount(0);
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await expect(page.getByRole('searchbox')).toBeFocused();
  await expect(page.getByRole('searchbox')).toHaveValue('rin');
  await expect(page.getByLabel('Numbers')).not.toBeChecked();
});
