import {
  button,
  copiedLink,
  expect,
  field,
  grid,
  open,
  region,
  stepTitle,
  test,
  verdict,
} from './support.ts';

const code = (page) => field(page, 'Code');
const findings = (page) => page.getByRole('list', { name: 'Findings' });

async function write(page, text) {
  await code(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

const tree = (goesOn) => `function* tree({ rank, size, input, output, scratch }) {
  const incoming = scratch('incoming', input);
  yield copy(input, output);
  let d = 1;
  for (; ${goesOn}; d *= 2) {
    if (rank % (2 * d) === d) yield send(rank - d, output);
    if (rank % (2 * d) === 0 && rank + d < size) {
      yield recv(rank + d, incoming);
      yield reduce(output, incoming, output);
    }
  }
  if (rank === 0) for (let to = 1; to < size; to++) yield send(to, output);
  else yield recv(0, output);
}`;

test('a student writes a tree allreduce, sees it fail on 6 ranks, mends it, compares it and hands it in @firefox', async ({
  page,
  browser,
}) => {
  await open(page, 'collective=allreduce&algorithms=ring&ranks=8');
  await button(page, 'Write').click();
  await write(page, tree('2 * d <= size'));
  await expect(region(page, 'Cost').getByRole('row', { name: /^Steps/ })).toContainText('10');
  await expect(verdict(page)).toHaveText('Correct on all 8 ranks');

  await field(page, 'Ranks').fill('6');
  await expect(verdict(page)).toHaveText('Wrong result');
  await expect(findings(page)).toContainText(/ank 0.*ranks 4(–| and |, )5/);
  await button(page, 'Show the cell').first().click();
  await expect(region(page, 'Selected cell')).toContainText('(x₀ + x₁) + (x₂ + x₃)');
  await button(page, 'Check').click();
  await expect(region(page, 'Check')).toContainText('The smallest failure is on 3 ranks');
  await button(page, 'Show the smallest failure').click();
  await expect(field(page, 'Ranks')).toHaveValue('3');

  await write(page, tree('d < size'));
  await button(page, 'Check').click();
  await expect(region(page, 'Check')).toContainText('All 60 runs pass');
  await button(page, 'Compare').click();
  await expect(region(page, 'Results')).toContainText('less time than');
  const link = await copiedLink(page);

  const teacher = await (await browser.newContext()).newPage();
  await teacher.goto(link);
  await button(teacher, 'Write').click();
  await expect(code(teacher)).toContainText('for (; d < size; d *= 2)');
  await expect(verdict(teacher)).toHaveText('Correct on all 3 ranks');
});

const shift = (exchange) => `function* main({ rank, size, input, output }) {
  const [left, right] = [mod(rank - 1, size), mod(rank + 1, size)];
  ${exchange}
}`;

test('a program that hangs only on large input: buffering, the wait cycle, and the fix', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=ring&ranks=4&mode=write');
  await button(page, 'Start from').click();
  await page.getByRole('button', { name: /^A small MPI program/ }).click();
  await write(page, shift('yield send(right, input);\n  yield recv(left, output);'));
  await expect(findings(page)).toContainText(/only.*buffer/);
  await button(page, 'Show the hang').click();
  await expect(verdict(page)).toHaveText('Deadlock');
  await page.goBack();
  await expect(verdict(page)).toHaveText('Ends on all 4 ranks; result not checked');

  await field(page, 'Count').fill('64 KiB');
  await expect(findings(page).getByRole('img')).toHaveAccessibleName('Wait cycle: 0 → 1 → 2 → 3 → 0');
  await expect(findings(page)).toContainText('Rank 3 waits to send 64 KiB to rank 0 at line 3');
  await write(page, shift('yield sendrecv(right, input, left, output);'));
  await expect(verdict(page)).toHaveText('Ends on all 4 ranks; result not checked');
  await expect(findings(page)).toHaveCount(0);
});

test('a copy of a textbook algorithm runs unchanged, with its line lit and completion at hand', async ({
  page,
}) => {
  await open(page, 'collective=allgather&algorithms=bruck&ranks=7&step=1');
  const before = await grid(page);
  await button(page, 'Edit a copy').click();
  await expect(code(page)).toContainText('function* bruck');
  await expect(verdict(page)).toHaveText('Correct on all 7 ranks');
  await button(page, 'Step forward').click();
  await button(page, 'Step forward').click();
  await expect(stepTitle(page)).toHaveText('Step 1 · distance 2');
  expect(await grid(page)).toEqual(before);
  await expect(page.locator('.cm-lit')).toContainText('sendrecv');
  await code(page).press('ControlOrMeta+End');
  await page.keyboard.type('\nwaitAn');
  await expect(page.getByRole('option', { name: /^waitAny/ })).toBeVisible();
});

test('a draft survives a reload, and someone’s link does not overwrite it', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=ring&ranks=4&mode=write');
  await button(page, 'Classic bugs').click();
  await page.getByRole('button', { name: /^A tree for powers of two/ }).click();
  const theirs = await copiedLink(page);
  await open(page, 'collective=allreduce&algorithms=ring&ranks=5&mode=write');
  await write(page, 'function* mine() {}');
  await page.reload();
  await expect(code(page)).toHaveText('function* mine() {}');

  await page.goto(theirs);
  await expect(code(page)).toContainText('treeAllreduce');
  await code(page).press('ControlOrMeta+End');
  await page.keyboard.type('// seen');
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name: /^mine/ }).click();
  await expect(code(page)).toHaveText('function* mine() {}');
});

for (const [trouble, spoil] of [
  ['blocked', () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('') })],
  ['full', () => (Storage.prototype.setItem = () => JSON.parse(''))],
])
  test(`with storage ${trouble}, a program outlasts a visit to another collective`, async ({ page }) => {
    await page.addInitScript(spoil);
    await open(page, 'collective=allreduce&algorithms=ring&ranks=4&mode=write');
    await write(page, 'function* mine() {}');
    await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
    await expect(verdict(page)).toHaveText('Wrong result');
    const collective = page.getByRole('combobox', { name: 'Collective' });
    await collective.selectOption('bcast');
    await expect(code(page)).toContainText('function* bcast');
    await collective.selectOption('allreduce');
    await expect(code(page)).toHaveText('function* mine() {}');
  });

for (const [fault, body, message] of [
  ['a syntax error', 'yield send(0,;', /Line 2/],
  ['an endless loop', 'for (;;);', /line 2|too long|seconds?/],
  ['a huge allocation', 'for (const all = []; ; ) all.push(new Uint8Array(1e7));', /memory/],
  ['a look at the page', 'localStorage.clear();', /localStorage.* not defined/],
])
  test(`${fault} fails with a message, and the page and the text live on`, async ({ page }) => {
    await open(page, 'collective=bcast&algorithms=linear&ranks=3&mode=write');
    await write(page, `function* main() {\n${body}\n}`);
    await expect(verdict(page)).toHaveText('Failed');
    await expect(region(page, 'Picture')).toContainText(message);
    await expect(code(page)).toContainText(body);
    await button(page, 'Start from').click();
    await page.getByRole('button', { name: /^The starter/ }).click();
    await expect(verdict(page)).toHaveText('Correct on all 3 ranks');
  });

test('every classic bug is one click from its fix', async ({ page }) => {
  await open(page, 'collective=bcast&algorithms=linear&ranks=3&mode=write');
  for (let index = 0, count = 1; index < count; index++) {
    await button(page, 'Write').click();
    await button(page, 'Classic bugs').click();
    const bugs = page.getByRole('dialog').getByRole('button');
    count = await bugs.count();
    await bugs.nth(index).click();
    await expect(findings(page)).toBeVisible();
    await button(page, 'Fix it').click();
    await expect(findings(page)).toHaveCount(0);
    await expect(verdict(page)).toContainText(/^(Correct|Ends) on/);
  }
});

test('a rank is made to disagree without code, and typed inputs round in the real order', async ({
  page,
}) => {
  await open(page, 'collective=allreduce&algorithms=openmpi:recursive_doubling&ranks=4&count=1&step=end');
  await button(page, 'More options').click();
  await button(page, 'Make rank 2 disagree').click();
  await button(page, 'Rank 2 never calls').click();
  await expect(verdict(page)).toHaveText('Mismatched calls');
  await expect(findings(page)).toContainText(/Unchecked, the run would hang/);
  await field(page, 'Make a rank disagree').fill('');

  await page.getByLabel('Element').selectOption('float32');
  await field(page, 'Inputs').fill('1e8, 1, -1e8, 1');
  await page.goto(`${await copiedLink(page)}&cell=0:1:0`.replace(/step=\w+/, 'step=end'));
  await expect(region(page, 'Selected cell')).toContainText('= 0 (exactly 2)');
});
