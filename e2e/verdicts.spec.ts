import { pack } from '../src/scenario/links/packing.ts';
import { ANSWERS } from '../test/support/answers.ts';
import { button, expect, field, open, region, rewrite, test, verdict } from './support.ts';

const code = (page) => field(page, 'Code');
const program = (page) => field(page, 'Program');
const marking = (page) => page.getByRole('status', { name: 'Marking' }).filter({ hasText: /./ });
const linkTo = (fields, source) => `${fields}&z=${pack({ algorithms: [{ id: 'custom', source }] })}`;

test('a check belongs to the code and settings on screen, and takes no setting away', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=ring&ranks=5&count=10');
  await button(page, 'Edit a copy').click();
  await button(page, 'Check').click();
  await expect(region(page, 'Check')).toContainText('All 60 runs pass');
  await page.getByRole('combobox', { name: 'Operation' }).selectOption('noncommutative');
  await expect(verdict(page)).toHaveText('Wrong result');
  await expect(region(page, 'Check')).toHaveCount(0);

  await button(page, 'Check').click();
  await expect(region(page, 'Check')).toContainText('The smallest failure is on');
  await expect(field(page, 'Ranks')).toHaveValue('5');
  await button(page, 'Show the smallest failure').click();
  await expect(field(page, 'Ranks')).not.toHaveValue('5');
  await button(page, '4 ranks, an operation that commutes: passes').click();
  await expect(verdict(page)).toHaveText('Correct on all 4 ranks');

  // With the very key, before any new run.
  await code(page).press('ControlOrMeta+End');
  await page.keyboard.type(')');
  expect(await verdict(page).textContent()).not.toContain('Correct');
  expect(await region(page, 'Check').count()).toBe(0);
  await button(page, 'Back to your settings').click();
  await expect(page.getByRole('combobox', { name: 'Operation' })).toHaveValue('noncommutative');

  await expect(verdict(page)).toHaveText('Failed');
  await expect(region(page, 'Picture').getByRole('button', { name: /^Use / })).toHaveCount(0);
  await button(page, 'Check').click();
  await expect(region(page, 'Check')).toContainText('stopped early');
  await expect(page).toHaveURL(/ranks=5&count=10&/);
});

test('a whole program is never called correct, and a switch has it judged', async ({ page }) => {
  await open(page, 'collective=allreduce&algorithms=ring&ranks=4&mode=write');
  await expect(button(page, 'Algorithm')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Classic bugs').click();
  await page.getByRole('button', { name: /^Everyone sends first/ }).click();
  await rewrite(code(page), 'function* allreduce({ input, output }) { yield copy(input, output); }');
  await expect(verdict(page)).toHaveText('Ends on all 4 ranks; result not checked');
  await expect(button(page, 'Program')).toHaveAttribute('aria-pressed', 'true');
  await expect(region(page, 'Classic bug')).toContainText('You have changed this example');
  await button(page, 'Check').click();
  await expect(region(page, 'Check')).toContainText('Their results were not checked');
  await expect(page.locator('.good')).toHaveCount(0);
  await button(page, 'Compare').click();
  await expect(verdict(page).first()).toContainText('result not checked');
  await button(page, 'Write').click();
  await button(page, 'Algorithm').click();
  await expect(verdict(page)).toHaveText('Wrong result');
  await expect(region(page, 'Check')).toHaveCount(0);
});

test('an exercise’s tick is for the program on screen, and a link replaces no answer', async ({ page }) => {
  const tick = page.getByRole('link', { name: 'Write the tree (answered)' });
  const praise = page.getByText('That meets the lower bound');
  const { source } = ANSWERS['broadcast/exercise'];
  const saved = () =>
    page.evaluate(() => localStorage['collective-explorer.lessons.1.program.broadcast.exercise']);
  const theirs = (text) =>
    linkTo('collective=bcast&ranks=4&standalone=1&mode=learn&lesson=broadcast&page=exercise', text);
  await page.goto('./#lesson=broadcast&page=exercise');
  await rewrite(program(page), source);
  await button(page, 'Check').click();
  await expect(tick).toBeVisible();

  await open(page, theirs('function* theirs() {}'));
  await expect(program(page)).toHaveText('function* theirs() {}');
  await expect(tick.or(praise).or(marking(page))).toHaveCount(0);
  await expect(verdict(page)).toContainText('not with the exercise’s settings');
  await program(page).press('ControlOrMeta+z');
  await program(page).press('End');
  await page.keyboard.type(' // seen');
  await page.reload();
  await expect(program(page)).toHaveText('function* theirs() {} // seen');
  await button(page, 'Check').click();
  await expect(marking(page)).toContainText('Not yet. On 2 ranks');
  expect(await saved()).toBe(source);

  await button(page, 'Back to my answer').click();
  await expect(praise).toBeVisible();
  await rewrite(
    program(page),
    'function* bcast({ output, root, world }) { yield world.bcast(output, root); }',
  );
  await expect(tick.or(praise)).toHaveCount(0);
  await expect(verdict(page)).toHaveText('Calls a built-in collective');
  await button(page, 'Check').click();
  await expect(marking(page)).toContainText('which is not allowed here');

  await open(page, theirs('function* taken() {}'));
  await button(page, 'Make this my answer').click();
  expect(await saved()).toBe('function* taken() {}');
  await button(page, 'Write').click();
  await button(page, 'Drafts').click();
  await page.getByRole('button', { name: /^Write the tree, an earlier answer/ }).click();
  await expect(code(page)).toContainText('world.bcast');
});

const gather = (block) => `function* gather({ rank, size, root, input, output, scratch }) {
  if (rank !== root) return yield send(root, input);
  yield copy(input, output.block(root));
  const incoming = scratch('incoming', input);
  for (let i = 1; i < size; i++) {
    const { source } = yield recv(ANY, incoming);
    yield copy(incoming, output.block(${block}));
  }
}`;

test('a right result with a warning does not look like a pass', async ({ page }) => {
  const unwaited = gather('source').replace('yield send', 'yield isend');
  await open(page, linkTo('collective=gather&ranks=2&mode=write', unwaited));
  await expect(verdict(page)).toHaveText('Right result, but 1 warning');
});

test('Write says how many orders were tried, and which function ran', async ({ page }) => {
  await open(page, linkTo('collective=gather&ranks=4&mode=write', gather('source')));
  await expect(verdict(page)).toHaveText('Correct on all 4 ranks');
  await expect(region(page, 'About the run')).toContainText(/6 orders/);
  await rewrite(code(page), gather('i'));
  await expect(verdict(page)).toHaveText('Wrong result');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('depends on the order');
  await rewrite(code(page), `${gather('source')}\nfunction* spare({ rank }) {}`);
  await expect(region(page, 'About the run')).toContainText(
    /The function that runs is \w+ \(line \d+\), not/,
  );
});
