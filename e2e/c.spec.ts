import { readFileSync } from 'node:fs';
import { test } from './hosting.ts';
import { button, copiedLink, expect, field, open, region, verdict } from './support.ts';

// Each new page loads the compiler, which takes seconds. So one visit tries many things.
test.use({ serviceWorkers: 'allow' });
const patiently = expect.configure({ timeout: 60_000 });

const RING = `#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include "twice.h"

int main(int argc, char **argv) {
  int rank, size, token = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  char how = argc > 1 ? argv[1][0] : 0;
  if (how == 'c' && rank == 1) *(int *)0 = 1;
  while (how == 'm') *(char *)malloc(1 << 24) = 1;
  if (rank == 0) scanf("%d", &token);
  else MPI_Recv(&token, 1, MPI_INT, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  printf("%d doubles to %d\\n", token, twice(token));
  while (how == 'l') {}
  token++;
  if (rank < size - 1) MPI_Send(&token, 1, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);
  MPI_Finalize();
}
`;
const FILES = {
  'twice.c': 'int twice(int x) { return 2 * x; }\n',
  'ring.c': RING,
  'twice.h': 'int twice(int);\n',
};

const code = (page) => field(page, 'Code');
const row = (page, rank) => page.getByRole('listitem', { name: `Rank ${rank}`, exact: true });
const output = (page, rank) => region(page, `Output of rank ${rank}`);
const findings = (page) => page.getByRole('list', { name: 'Findings' });

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((given) => {
    const data = new DataTransfer();
    for (const [name, text] of Object.entries(given)) data.items.add(new File([text], name));
    return data;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await code(page).click();
  await page.keyboard.press('ControlOrMeta+v');
}

test('dropped C runs in step on 256 ranks, survives its faults, and then works offline in an embed', async ({
  page,
  context,
  host,
}) => {
  test.slow();
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await page.goto(`${host.app}#collective=bcast&algorithms=binomial&ranks=3`);
  await expect(verdict(page)).toContainText('Correct');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(asked.filter((url) => url.includes('/toolchain/'))).toEqual([]);

  await drop(page, FILES);
  await expect(page.getByRole('progressbar', { name: 'Progress of the compiler' })).toBeVisible();
  await patiently(output(page, 2)).toHaveText('2 doubles to 4');

  // From here on nothing is compiled until the text changes.
  await page.evaluate(() => {
    new MutationObserver(() => {
      window.hasCompiled ||= document.querySelector('[aria-label="Progress of the compiler"]') !== null;
    }).observe(document.body, { childList: true, subtree: true });
  });
  await button(page, 'Input').click();
  await page.getByRole('textbox', { name: /Standard input/ }).fill('40');
  await page.keyboard.press('Escape');
  await expect(output(page, 2)).toHaveText('42 doubles to 84');

  await button(page, 'Step back').click();
  await expect(row(page, 1)).toContainText('receives from rank 0');
  await expect(row(page, 1).getByRole('code')).toContainText('line 15 else MPI_Recv(&token');
  await expect(row(page, 2)).toContainText('waits');
  await expect(output(page, 1)).toHaveText('41 doubles to 82');
  await expect(output(page, 2)).toHaveCount(0);
  await expect(page.locator('.cm-lit')).toHaveText([/MPI_Recv/, /MPI_Send/]);
  await button(page, 'Step forward').click();
  await expect(row(page, 2).getByRole('figure', { name: 'token' })).toContainText(/42\s*from rank 1/);

  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'This view: SVG').click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/-3-arrays-step-1\.svg$/);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    />Rank 2<.*line 15: else MPI_Recv\(&amp;token.*>int token<.*>from rank 1<.*>42<.*42 doubles to 84/s,
  );
  const [trace] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Messages: Perfetto').click(),
  ]);
  expect(readFileSync(await trace.path(), 'utf8')).toContain('"4 B from 1"');
  await page.keyboard.press('Escape');

  await field(page, 'Arguments').fill('crash');
  await expect(findings(page)).toContainText(/rank 1 \(line 12\).*null pointer/);
  await field(page, 'Arguments').fill('memory');
  await patiently(findings(page)).toContainText(/line 13.*memory/);
  await field(page, 'Arguments').fill('loop');
  await button(page, 'Cancel the run').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await field(page, 'Arguments').fill('');
  await field(page, 'Ranks').fill('256');
  await patiently(verdict(page)).toContainText('Ends on all 256 ranks');
  await page.getByRole('combobox', { name: 'Ranks on screen' }).selectOption('224');
  await page.keyboard.press('Escape');
  await page.getByText('All output (256 lines)').click();
  await expect(page.getByText('rank 255: 295 doubles to 590')).toBeVisible();
  expect(await page.evaluate(() => window.hasCompiled)).toBeFalsy();

  await field(page, 'Ranks').fill('2');
  await expect(verdict(page)).toContainText('Ends on both ranks');
  const link = await copiedLink(page);
  await button(page, 'twice.c').click();
  await code(page).click();
  await page.keyboard.type('int broken = missing;');
  await expect(page.getByRole('list', { name: 'What the compiler says' })).toContainText(
    "twice.c, line 2 error: use of undeclared identifier 'missing'",
  );
  await expect(page.locator('.cm-lintRange-error').first()).toContainText('missing');

  host.stop();
  await page.goto('about:blank');
  await page.goto(`${link.replace('mode=write', 'layout=embed').replace(/step=[^&]*/, 'step=end')}`);
  await patiently(output(page, 1)).toHaveText('41 doubles to 82');
  await expect(region(page, 'Source')).toContainText('MPI_Recv');
});

test.describe(() => {
  test.use({ serviceWorkers: 'block' });
  test.skip(({ browserName }) => browserName === 'chromium', 'The test above tries all this and more.');

  test('dropped C compiles, runs, and has its crash found @firefox', async ({ page }) => {
    test.slow();
    await open(page, 'collective=bcast&algorithms=binomial&ranks=3');
    await drop(page, FILES);
    await expect(output(page, 2)).toHaveText('2 doubles to 4', { timeout: 120_000 });
    await expect(row(page, 2).getByRole('figure', { name: 'token' })).toContainText(/2\s*from rank 1/);
    await field(page, 'Arguments').fill('crash');
    await expect(findings(page)).toContainText(/rank 1 \(line 12\).*null pointer/);
    await field(page, 'Arguments').fill('memory');
    await patiently(findings(page)).toContainText(/line 13.*memory/);
  });
});

test('a paste is known for what it is, and stays a draft when the compiler does not load', async ({
  browser,
  baseURL,
}) => {
  const context = await browser.newContext({ serviceWorkers: 'block', baseURL });
  await context.route('**/llvm.bin', (route) => route.abort());
  const page = await context.newPage();
  const language = page.getByRole('combobox', { name: 'Language' });
  await page.goto('./#collective=allreduce&algorithms=ring&ranks=4&mode=write');

  await paste(page, 'from mpi4py import MPI\nprint(MPI.COMM_WORLD.rank)\n');
  await expect(page.getByRole('alert')).toHaveText(
    'That looks like Python, which does not run here. Programs in C, C++ and JavaScript do.',
  );
  await expect(code(page)).not.toContainText('mpi4py');

  await language.selectOption('C');
  await expect(code(page)).toContainText('MPI_Comm');
  await expect(button(page, 'More options (int32)')).toBeVisible();

  await paste(page, '#include <iostream>\nint main() { std::cout << "kept"; }\n');
  await expect(language).toHaveValue('c++');
  await expect(page.getByRole('combobox', { name: 'Collective', exact: true })).toHaveValue('program');
  await expect(page.getByRole('alert')).toContainText(/The C compiler could not be loaded .* try again/);
  await expect(button(page, 'Run again')).toBeVisible();

  await language.selectOption('JavaScript');
  await expect(verdict(page)).toContainText('Ends on all 4 ranks');
  await page.reload();
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name: /^main · MPI program in C\+\+/ }).click();
  await expect(language).toHaveValue('c++');
  await expect(code(page)).toContainText('"kept"');
  await context.close();
});
