import fc from 'fast-check';
import STORE from '../test/stores/version-1.json' with { type: 'json' };
import { button, copiedLink, expect, field, open, region, rewrite, test, verdict } from './support.ts';

const WRITE = 'collective=allreduce&algorithms=ring&ranks=3&mode=write';
const code = (page) => field(page, 'Code');
const text = (page) =>
  code(page)
    .locator('.cm-line')
    .allTextContents()
    .then((lines) => lines.join('\n'));
const sources = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.includes('.draft.'))
      .map(([, value]) => JSON.parse(value).source)
      .toSorted(),
  );

async function append(page, keys, editor = code(page)) {
  await editor.press('ControlOrMeta+End');
  await page.keyboard.type(keys);
}

async function pick(page, menu, name) {
  await button(page, menu).click();
  await page.getByRole('dialog').getByRole('button', { name }).first().click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

async function startDraft(page, name, source) {
  await pick(page, 'Start from', /^The starter/);
  await rewrite(code(page), source);
  await field(page, 'Name of the draft').pressSequentially(name);
}

test('each draft has its name and its own undo, and neither a link nor a second tab replaces it', async ({
  page,
  context,
}) => {
  await open(page, WRITE);
  await startDraft(page, 'One', '// one');
  await pick(page, 'Start from', /^A small MPI program/);
  await expect(region(page, 'What changed')).toContainText('“One” is kept under Drafts');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field(page, 'Name of the draft')).toHaveValue('One');
  await startDraft(page, 'Two', '// two');
  await page.reload();
  for (const key of 'zz') await code(page).press(`ControlOrMeta+${key}`);
  await expect(code(page)).toHaveText('// one');
  for (const key of 'yy') await code(page).press(`ControlOrMeta+${key}`);
  await pick(page, 'Drafts', /^One/);
  await append(page, ' more');
  await pick(page, 'Drafts', /^Two/);
  await code(page).press('ControlOrMeta+z');
  await expect(code(page)).toContainText('function* allreduce');
  await code(page).press('ControlOrMeta+z');
  await code(page).press('ControlOrMeta+y');
  await pick(page, 'Drafts', /^One/);
  await code(page).press('ControlOrMeta+z');
  expect(await sources(page)).toEqual(['// one', '// two']);

  const other = await context.newPage();
  await other.goto(await copiedLink(page));
  await append(other, '!');
  expect(await sources(other)).toEqual(['// one', '// one!', '// two']);
  await other.goBack();
  await expect(code(other)).toHaveText('// one');

  await pick(other, 'Drafts', /^One/);
  await append(other, 'A');
  await expect.poll(() => sources(page)).toContain('// oneA');
  await append(page, 'B');
  await expect(page.getByText('you are now editing a copy')).toBeVisible();
  await page.reload();
  await expect(code(page)).toHaveText('// oneB');
  await expect(field(page, 'Name of the draft')).toHaveValue('One (copy)');

  page.once('dialog', (dialog) => dialog.accept());
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name: /^Delete One \(copy\)/ }).click();
  await page.keyboard.press('Escape');
  await expect(code(page)).toHaveText('// oneB');
  expect(await sources(page)).toEqual(['// one!', '// oneA', '// two']);
});

test('a link shows its own code after a reload, and Back shows a draft as it is now', async ({ page }) => {
  await open(page, WRITE);
  await rewrite(code(page), '// B');
  const compared = (await copiedLink(page)).replace('mode=write', 'mode=compare');
  await startDraft(page, 'A', '// A');
  await field(page, 'Ranks').fill('5');
  await append(page, ' later');
  await page.goBack();
  await expect(field(page, 'Ranks')).toHaveValue('3');
  await expect(code(page)).toHaveText('// A later');
  await page.goto(compared);
  await expect(region(page, 'Results')).toBeVisible();
  await page.reload();
  await button(page, 'Write').click();
  await expect(code(page)).toHaveText('// B');
  expect(await sources(page)).toEqual(['// A later', '// B']);
});

test('a program too long for a link is kept, and gets no verdict of an earlier one', async ({ page }) => {
  await open(page, WRITE);
  const long = `// ${fc.sample(fc.nat(), { seed: 1, numRuns: 16_000, unbiased: true }).join(' ')}`;
  await rewrite(code(page), long);
  await page.reload();
  await expect(region(page, 'Picture')).toContainText('past the limit');
  await expect(verdict(page)).toHaveCount(0);
  expect(await sources(page)).toEqual([long]);
  await pick(page, 'Start from', /^The starter/);
  await expect(verdict(page)).toHaveText('Correct on all 3 ranks');
  await pick(page, 'Drafts', /^A program/);
  await expect(region(page, 'Picture')).toContainText('past the limit');
});

test('drafts and progress of the first release open whole', async ({ page }) => {
  await page.addInitScript((store) => Object.assign(localStorage, store), STORE);
  await open(page, WRITE);
  await expect(code(page)).toContainText('// my allreduce, größer ≥ 2');
  await pick(page, 'Drafts', /^main/);
  await expect(code(page)).toContainText('// my program');
  await expect(button(page, 'Program')).toHaveAttribute('aria-pressed', 'true');
  await pick(page, 'Drafts', /^bcast/);
  await expect(code(page)).toContainText('// my bcast');
  await page.goto('./#lesson=allgather&page=exercise');
  await expect(field(page, 'Program')).toContainText('// half done');
  await page.goto('./#lesson=broadcast&page=exercise');
  await expect(page.getByText('That meets the lower bound')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Write the tree (answered)' })).toBeVisible();
});

test('random typing with slips, among drafts, links, undo and reloads, loses nothing', async ({ page }) => {
  await open(page, WRITE);
  const texts = { P: '// P', Q: '// Q' };
  for (const [name, source] of Object.entries(texts)) await startDraft(page, name, source);
  let current = 'Q';
  const moves = {
    switch: async () => {
      current = Object.keys(texts).at(Object.keys(texts).indexOf(current) - 1);
      await pick(page, 'Drafts', new RegExp(`^${current} `));
    },
    reload: () => page.reload(),
    undo: async () => {
      await code(page).press('ControlOrMeta+z');
      await code(page).press('ControlOrMeta+y');
    },
    collective: async () => {
      for (const name of ['bcast', 'allreduce']) {
        await page.getByRole('combobox', { name: 'Collective' }).selectOption(name);
        await expect(region(page, 'Your program')).toContainText(`the result of ${name}`);
      }
    },
    link: async () => {
      await page.goto((await copiedLink(page)).replace('view=buffers', 'view=buffers&'));
      await expect(field(page, 'Name of the draft')).toHaveValue('');
      const source = texts[current];
      current = `L${Object.keys(texts).length}`;
      texts[current] = source;
      await field(page, 'Name of the draft').pressSequentially(current);
    },
  };
  const names = Object.keys(moves);
  const rounds = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: 13, numRuns: 3 });
  const words = fc.sample(fc.stringMatching(/^[a-z]{1,4}$/), { seed: 13, numRuns: 15 });
  for (const [index, move] of rounds.flat().entries()) {
    await append(page, ` ${words[index]}#`);
    await page.keyboard.press('Backspace');
    texts[current] += ` ${words[index]}`;
    await moves[move]();
    await expect.poll(() => text(page), { message: move }).toBe(texts[current]);
    expect(await sources(page), move).toEqual(Object.values(texts).toSorted());
  }
});
