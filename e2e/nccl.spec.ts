import { button, expect, field, open, pixels, region, test, verdict } from './support.ts';

test('a newcomer reads what NCCL runs for a 25 MB bucket on 4 nodes of H100s', async ({ page }) => {
  await open(page);
  await page.getByRole('combobox', { name: 'Collective' }).selectOption('allreduce');
  await button(region(page, 'Scenario'), 'Network').click();
  await page.getByRole('combobox', { name: 'Machine preset' }).selectOption('gpu');
  await field(page, 'Nodes').fill('4');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await field(page, 'Count').fill('25 MB');
  await page.keyboard.press('Enter');
  await button(page, 'Algorithm').click();
  await page.getByRole('button', { name: /^NCCL/ }).click();

  await expect(verdict(page)).toContainText('Correct');
  const why = region(page, 'What ran and why');
  await expect(why.getByRole('heading')).toHaveText('nccl:auto ran nccl:nvls');
  await expect(why.getByRole('row', { name: /^NVLSTree/ }).locator('strong')).toHaveText('237 µs');
  await expect(why).toContainText('NCCL_ALGO=NVLSTree NCCL_PROTO=Simple');
  await expect(why.getByText(/takes \d+ µs: a bus bandwidth of .* network card/)).toBeInViewport();
  const cost = region(page, 'Cost');
  await expect(cost.getByRole('row', { name: /^Bus bandwidth/ })).toContainText('GB/s');
  await expect(cost).toContainText('network card');

  await page.getByRole('combobox', { name: 'Channels to draw' }).selectOption('Channel 3');
  await expect(page).toHaveURL(/channel=3/);
});

test('Buffers draws only the messages of the chosen channel', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=nccl:ring;channels=2&ranks=4&count=1M&step=2');
  const all = await pixels(page);
  await page.getByRole('combobox', { name: 'Channels to draw' }).selectOption('Channel 1');
  await expect.poll(() => pixels(page)).not.toBe(all);
});
