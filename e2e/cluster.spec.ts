import { readFileSync } from 'node:fs';
import { imbLog } from '../test/support/logs.ts';
import { button, copiedLink, expect, field, open, region, test, verdict } from './support.ts';

const sizes = (from, count) => Array.from({ length: count }, (_, index) => from * 4 ** index);
const osu = (title, heading, rows) =>
  `# OSU MPI ${title} Test v7.2\n# Size       ${heading}\n${rows.map(([bytes, us]) => `${`${bytes}`.padEnd(14)}${us.toFixed(4)}`).join('\n')}\n`;

/** A network of 1.5 µs and 10 GB/s, and on it four rounds of whole vectors, with a jump that no library causes. */
const LATENCY = osu(
  'Latency',
  'Latency (us)',
  sizes(1, 12).map((bytes) => [bytes, 1.5 + bytes / 1e4]),
);
const ALLREDUCE = osu(
  'Allreduce Latency',
  'Avg Latency(us)',
  sizes(4, 10).map((bytes) => [bytes, 4 * (1.5 + bytes / 1e4) * (bytes > 16 ? 3 : 1)]),
);

const dialog = (page) => page.getByRole('dialog');

async function paste(page, text) {
  await button(page, 'Open').click();
  await field(page, 'Text to read').fill(text);
}

async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'dropped'));
    return transfer;
  }, text);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

test('an engineer fits a network, overlays a benchmark, sees what ran and why, and leaves with rules', async ({
  page,
  context,
}) => {
  await open(page);
  await paste(page, LATENCY);
  await expect(dialog(page)).toContainText('Latency 1.5 µs, bandwidth 10 GB/s; mean error 0%');
  await button(page, 'Use this network').click();
  await expect(page.getByLabel('Network', { exact: true })).toContainText(/switch/i);

  await button(page, 'Open').click();
  const windowsFile = Buffer.from(`\uFEFF${ALLREDUCE.replaceAll('\n', '\r\n')}`, 'utf16le');
  await page
    .getByLabel('File to read')
    .setInputFiles({ name: 'allreduce.out', mimeType: 'text/plain', buffer: windowsFile });
  await expect(dialog(page)).toContainText('10 sizes, 4 B to 1 MiB');
  await expect(button(page, 'Compare with the model')).toBeDisabled();
  await field(dialog(page), 'Ranks').fill('16');
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toBeHidden();
  await button(page, 'Open').click();
  await expect(field(dialog(page), 'Ranks')).toHaveValue('16');
  await field(dialog(page), 'Ranks a node').fill('1');
  await page.keyboard.press('Enter');

  const results = region(page, 'Results');
  await expect(results).toContainText(/From 4 B: openmpi:recursive_doubling.*From .*: openmpi:rabenseifner/);
  await expect(results).toContainText(/16 B.*64 B/);
  await expect(region(page, 'Chart').locator('svg')).toContainText(/jump\?.*◆ OSU.*mean over ranks/);
  await expect(page.getByRole('button', { name: /^Watch 4 B/ })).toHaveAccessibleName(
    /openmpi:auto: 6 µs.*OSU.*: 6.002 µs/,
  );

  const other = await context.newPage();
  await other.goto(await copiedLink(page));
  await other
    .getByRole('button', { name: /^Why openmpi:rabenseifner/ })
    .first()
    .click();
  await expect(region(other, 'What ran and why')).toContainText('coll_tuned_allreduce_algorithm 6');
  await other.close();

  await button(page, 'Write rules for Open MPI').click();
  await expect(dialog(page)).toContainText('Every rank must be able', { timeout: 80_000 });
  await expect(dialog(page).locator('code')).toContainText(
    /coll_han_allreduce_dynamic_global_communicator_module 3.*coll_tuned_dynamic_rules_filename openmpi-rules.txt/,
  );
  await expect(dialog(page).getByRole('list')).not.toContainText('wrong result');
  await dialog(page).getByLabel('Every operation in my program commutes').check();
  await expect(dialog(page)).toContainText('openmpi:ring can give a wrong result', { timeout: 80_000 });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download' }).click(),
  ]);
  const rules = readFileSync(await download.path(), 'utf8');
  await page.keyboard.press('Escape');
  await drop(page, rules);
  await button(page, 'Run its allreduce rules').click();
  await expect(region(page, 'openmpi:rules')).toContainText('runs openmpi:');
  await expect(region(page, 'openmpi:rules')).toContainText(/by line \d+/);
  await expect(page.getByRole('button', { name: /^Watch 4 B.*Your rules file.*Open MPI 5/ })).toBeVisible();
});

test('two logs of one call get two marks and names, a fitted node, and the winner’s flags', async ({
  page,
}) => {
  const times = (factor) => sizes(4, 10).map((bytes) => [bytes, factor * (5 + bytes / 500)]);
  await open(page);
  await paste(page, LATENCY + imbLog('Allreduce', times(1)) + imbLog('Allreduce', times(2)));
  await field(region(page, 'Run 2'), 'Ranks a node').pressSequentially('6');
  await expect(field(region(page, 'Run 3'), 'Ranks a node')).toHaveValue('6');
  await button(page, 'Compare with the model').click();
  const chart = region(page, 'Chart').locator('svg');
  await expect(chart).toContainText(/◆ IMB.*△ IMB.*\(2\)/);

  const name = page.getByLabel('Name of this measurement').first();
  await expect(name).toHaveValue('IMB Allreduce, 12 ranks (2)');
  await name.clear();
  await name.pressSequentially('after <b>');
  await expect(chart).toContainText('△ after <b>');
  await page.goBack();
  await expect(name).toHaveValue('IMB Allreduce, 12 ranks (2)');
  await page.goForward();

  const own = region(page, 'after <b>');
  await button(own, 'Fit the node and the reduction to this log').click();
  await expect(own).toContainText(/Fitted: .*memory bandwidth/, { timeout: 60_000 });
  await own.getByText('Flags for the fastest algorithm').click();
  await expect(own).toContainText(/In the model, at 4 KiB, /);
  await page.reload();
  await expect(chart).toContainText('△ after <b>');
});

test('a spreadsheet’s table is asked about, and a broken one leaves the scenario as it is', async ({
  page,
}) => {
  await open(page);
  await paste(page, 'size;time\n8;2,5\n64;fast\n512;3,1\n');
  await expect(dialog(page).getByRole('alert')).toContainText('Line 3');
  await field(page, 'Text to read').fill('size;time\n8;2,5\n64;2,7\n512;3,1\n');
  await page.getByLabel('What was timed').selectOption('bcast');
  await expect(dialog(page).getByRole('combobox')).toHaveCount(3);
  await expect(page.getByLabel('Unit of time')).toHaveValue('');
  await page.keyboard.press('Escape');
  await expect(verdict(page)).toHaveText('Correct on all 7 ranks');
});

test('a rules file’s traps are told by line', async ({ page }) => {
  await open(page);
  await paste(page, '1\n7\n1\n8\n2\n0 6 0 0\n8k 3 0 0\n');
  await expect(dialog(page).getByRole('list', { name: 'Notes' })).toContainText(/Line 7: .*8k/);
});

test('an exported scenario can be dropped back in', async ({ page, context }) => {
  await open(page, 'collective=scatter&algorithms=binomial&ranks=5&root=2');
  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog(page).getByRole('button', { name: /JSON/ }).first().click(),
  ]);
  const other = await context.newPage();
  await open(other);
  await drop(other, readFileSync(await download.path(), 'utf8'));
  await other.getByRole('button', { name: /^Open Scatter on 5 ranks/ }).click();
  await expect(field(other, 'Root')).toHaveValue('2');
});
