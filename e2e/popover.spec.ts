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
