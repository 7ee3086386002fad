import {
  button,
  clickPicture,
  copiedLink,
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

test('a copied link gives the same frame in a new page', async ({ page, context }) => {
  await open(page);
  await button(page, 'Step forward').click();
  await button(page, 'Step forward').click();
  await page.keyboard.press('Shift+ArrowRight');
  await clickPicture(page, 0.3, 0.55);
  const link = await copiedLink(page);
  expect(link).toMatch(
    /#v=2&begin=1&collective=allgatherv&algorithms=bruck&ranks=7&.*cell=.*step=1\.1&end=1$/,
  );
  const [cells, frame] = [await grid(page), await pixels(page)];

  const other = await context.newPage();
  await other.goto(link);
  await expect(verdict(other)).toHaveText('Correct on all 7 ranks');
  expect(await grid(other)).toEqual(cells);
  await expect.poll(() => pixels(other)).toBe(frame);
});

test('reload, Back and Forward restore the scenario and the position', async ({ page }) => {
  await open(page, 'v=1&collective=allgatherv&algorithms=bruck&ranks=7&step=1');
  await button(page, 'One rank more').click();
  await button(page, 'Step forward').click();
  await expect(page).toHaveURL(/ranks=8.*step=2/);
  await page.reload();
  await expect(verdict(page)).toHaveText('Correct on all 8 ranks');
  await expect(stepTitle(page)).toContainText('Step 2');
  await page.goBack();
  await expect(field(page, 'Ranks')).toHaveValue('7');
  await expect(stepTitle(page)).toContainText('Step 1');
  await page.goForward();
  await expect(verdict(page)).toHaveText('Correct on all 8 ranks');
});

test('a reload right after the last key loses none @firefox', async ({ page }) => {
  await open(page, 'v=2&collective=allreduce&algorithms=ring&ranks=8&step=0');
  await field(page, 'Ranks').fill('8x');
  await button(page, 'Export').click();
  await field(page, 'Your words').focus();
  const reloaded = page.waitForEvent('load');
  await page.evaluate(() => {
    for (const key of 'Watch rank 2') document.execCommand('insertText', false, key);
    location.reload();
  });
  await reloaded;
  await expect(region(page, 'From the link’s author')).toContainText('Watch rank 2');
  await expect(field(page, 'Ranks')).toHaveValue('8x');
});

for (const [kind, fragment, message] of [
  ['damaged', 'v=1&collective=bcast&algorithms=linear&ranks=4&z=AAAA', /damaged/],
  ['cut', 'v=1&collective=allg%', /damaged/],
  ['oversized', `v=1&collective=bcast&z=${'A'.repeat(70_000)}`, /past the limit of 64 KiB/],
  ['newer', 'v=3&collective=bcast&algorithms=linear&ranks=4', /version 3/],
])
  test(`a link that is ${kind} says so and leaves a way on`, async ({ page }) => {
    await open(page, fragment);
    await expect(page.getByRole('alert')).toContainText(message);
    expect(page.url()).toContain(fragment);
    await button(page, 'Go on with the scenario below').click();
    await expect(page).toHaveURL(/algorithms=bruck/);
  });

test('a link with one bad field opens without it', async ({ page }) => {
  await open(page, 'collective=bcast&algorithms=linear&ranks=4&root=9');
  await button(page, 'Open it without root').click();
  await expect(verdict(page)).toHaveText('Correct on all 4 ranks');
});
