import AxeBuilder from '@axe-core/playwright';
import { ANSWERS } from '../test/support/answers.ts';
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
  rewrite,
  test,
  verdict,
} from './support.ts';

const marking = (page) => page.getByRole('status', { name: 'Marking' }).filter({ hasText: /./ });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const slider = (page) => page.getByRole('slider', { name: 'Position' });
const program = (page) => field(page, 'Program');

async function type(page, answer) {
  await field(page, 'Your answer').fill(answer);
  await page.keyboard.press('Enter');
}

/** The two attempts at the question on screen: a wrong one, and the right one. */
function attemptsAt(page, answer) {
  if (answer.source)
    return [
      () => button(page, 'Check').click(),
      async () => {
        await rewrite(program(page), answer.source);
        await button(page, 'Check').click();
      },
    ];
  if (answer.parts)
    return [
      () => button(page, 'It sends nothing').click(),
      async () => {
        await field(page, 'To rank').fill(`${answer.to}`);
        for (const name of answer.parts) await page.getByRole('checkbox', { name, exact: true }).check();
        await button(page, 'Check').click();
      },
    ];
  if (/^[\d.]+$/.test(answer)) return [() => type(page, `${answer * 2}`), () => type(page, answer)];
  const choices = page.getByRole('group', { name: 'Answers' });
  return [
    () =>
      choices
        .getByRole('button')
        .filter({ hasNot: page.getByText(answer, { exact: true }), hasNotText: answer })
        .first()
        .click(),
    () => button(choices, answer).click(),
  ];
}

for (const lesson of new Set(Object.keys(ANSWERS).map((name) => name.split('/')[0])))
  test(`a student finishes the lesson ${lesson}, wrong at first and then right`, async ({ page }) => {
    await page.goto(`./#lesson=${lesson}`);
    for (const [name, answer] of Object.entries(ANSWERS).filter(([own]) => own.startsWith(`${lesson}/`)))
      await test.step(name, async () => {
        const [wrong, right] = attemptsAt(page, answer);
        await wrong();
        await expect(marking(page)).toContainText('Not yet.');
        await right();
        await expect(marking(page)).toContainText('Right.');
        await expect(verdict(page).first()).not.toContainText(/Running|Not run|Failed/);
        await page
          .getByRole('link', { name: /^(Next|All lessons)/ })
          .last()
          .click();
        await expect(marking(page)).toHaveCount(0);
      });
    await button(page, 'Learn').click();
    await expect(region(page, 'Lessons')).toContainText('1 of 13 finished');
  });

test('the gallery shows each call before and after, on the ranks and root chosen', async ({ page }) => {
  await open(page);
  await button(page, 'Learn').click();
  await expect(region(page, 'Gallery').locator('canvas')).toHaveCount(32);
  await button(page.getByRole('navigation', { name: 'Ranks' }), '3').click();
  await button(page.getByRole('navigation', { name: 'Root' }), '1').click();
  const gather = page.getByRole('article', { name: 'MPI_Gather', exact: true });
  await expect.poll(() => grid(gather)).toEqual(['. 0 .', '. 1 .', '. 2 .']);
  expect(await grid(gather, 'input')).toEqual(['0 1 2']);
  await link(page, 'Watch MPI_Gather').click();
  await expect(verdict(page)).toHaveText('Correct on all 3 ranks');
});

test('an open question hides the run, and links lead to the question and to the moment @firefox', async ({
  page,
  browser,
}) => {
  await page.goto('./#lesson=practice&page=steps&seed=41');
  await type(page, 'many');
  await expect(page.getByRole('alert')).toHaveText('Write a whole number.');
  await expect(slider(page).or(verdict(page))).toHaveCount(0);
  const asked = await region(page, 'Question').locator('..').locator('> p').textContent();
  const start = await pixels(page);
  await region(page, 'Question').getByRole('heading').click();
  await page.keyboard.press('End');
  expect(await pixels(page)).toBe(start);

  await type(page, '0');
  await button(page, 'Show the answer').click();
  await expect(marking(page)).toContainText('The answer:');
  await button(page, 'Link to this question').click();
  const address = await page.evaluate(() => navigator.clipboard.readText());
  expect(address).toMatch(/#v=2&begin=1&mode=learn&lesson=practice&page=steps&seed=41&end=1$/);
  const other = await browser.newPage();
  await other.goto(address);
  await expect(other.getByRole('article')).toContainText(asked);
  await other.close();
  await link(page, 'Another').click();
  await expect(page).toHaveURL(/seed=42&end=1$/);

  await page.goto('./#lesson=cost&page=ports');
  await type(page, '7');
  await button(page, 'Storyboard').click();
  await button(page, 'Step back').click();
  const moment = await copiedLink(page);
  await page.goto('about:blank');
  await page.goto(moment);
  await expect(button(page, 'Storyboard')).toHaveAttribute('aria-pressed', 'true');
  await expect(slider(page)).toHaveValue('5');

  await page.goto('./#lesson=<b>nothing');
  await expect(page.getByRole('alert')).toContainText(/There is no lesson .<b>nothing/);
});

test('progress and programs reach a second tab and outlast a reload', async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto('./#mode=learn');
  await page.goto('./#lesson=cost');
  await type(page, '10');
  await expect(link(other, 'One message (answered)')).toBeVisible();

  await page.goto('./#lesson=broadcast&page=exercise');
  await rewrite(program(page), 'function* mine() {}');
  await link(other, 'Write the tree').click();
  await other.reload();
  await expect(program(other)).toHaveText('function* mine() {}');
});

test('a program that is handed in as a link can be checked again, and spares the marker’s own', async ({
  page,
}) => {
  await page.goto('./#lesson=any-ranks&page=exercise');
  await rewrite(program(page), ANSWERS['any-ranks/exercise'].source);
  await expect(verdict(page)).toHaveText('Correct on all 6 ranks');
  const handedIn = await copiedLink(page);
  await rewrite(program(page), 'function* mine() {}');
  await expect(verdict(page)).toHaveText('Wrong result');
  await page.goto(handedIn);
  await expect(program(page)).toContainText('mod(rank + d, size)');
  await expect(verdict(page)).toHaveText('Correct on all 6 ranks');
  await link(page, 'Mend a barrier').click();
  await expect(program(page)).toHaveText('function* mine() {}');
});

test('with storage blocked the course still works, and says that it cannot save', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    }),
  );
  await page.goto('./#lesson=cost');
  await type(page, '10');
  await expect(page.getByRole('alert')).toContainText('storage is blocked or full');
  await link(page, 'Next').click();
  await expect(link(page, 'One message (answered)')).toBeVisible();
});

test('Explore asks for the next step, by pointer and by keyboard', async ({ page }) => {
  await open(page, 'collective=allgather&algorithms=bruck&ranks=7&rank=3&step=0');
  await button(page, 'Predict the next step').click();
  const card = region(page, 'Predict');
  await expect(card).toContainText('Where does rank 3 send in step 1, and what?');
  await expect(page.locator('body')).not.toContainText('distance');
  await expect(page).toHaveURL(/predict=1/);

  // Rank 1's column, then blocks 3 and 4 in rank 3's.
  await clickPicture(page, 0.31, 0.5);
  await clickPicture(page, 0.55, 0.64);
  await button(card, 'Check').click();
  await expect(marking(page)).toContainText('The receiver is right, but it gets more than that.');
  await clickPicture(page, 0.55, 0.74);
  await button(card, 'Check').click();
  await expect(marking(page)).toContainText('Right. Rank 3 sends blocks 3–4');
  await expect(card).toContainText('to the rank 2 below it');
  await expect(slider(page)).toHaveValue('1');

  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await expect(field(page, 'To rank')).toBeFocused();
  // Rank 6 gets blocks 3 to 5, past "Choose all", and not block 6.
  for (const key of '6 Tab Tab Space Tab Space Tab Space Tab Tab Enter'.split(' '))
    await page.keyboard.press(key);
  await expect(card).toContainText('1 of 2 right at the first try');
  await button(card, 'Stop predicting').click();
  await expect(region(page, 'This step')).toContainText('Step 2');
});

test('a link followed while the address is being written is not lost', async ({ page }) => {
  await page.goto('./#lesson=cost');
  await type(page, '10');
  await expect(marking(page)).toContainText('Right.');
  await page.evaluate(() => {
    location.hash = '#lesson=broadcast';
    // Writes the address at once, before the page has heard of the link.
    dispatchEvent(new Event('beforeunload'));
  });
  await expect(page.getByRole('heading', { name: 'The root does it all' })).toBeVisible();
});

for (const colorScheme of ['light', 'dark'])
  test(`axe finds nothing in the course, in ${colorScheme}`, async ({ page }) => {
    const expectNoFaults = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await page.goto('./#lesson=allgather&page=bruck');
    await button(page, 'It sends nothing').click();
    await expectNoFaults();
    await page.goto('./#lesson=allgather&page=bytes');
    await type(page, '7');
    await expect(region(page, 'Results')).toContainText('tie');
    await expectNoFaults();
    await button(page, 'Learn').click();
    await expect(region(page, 'Gallery').locator('canvas')).toHaveCount(32);
    await expectNoFaults();
  });
