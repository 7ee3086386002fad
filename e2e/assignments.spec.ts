import { readFileSync } from 'node:fs';
import { pack } from '../src/scenario/links/packing.ts';
import { button, expect, field, open, region, rewrite, test, verdict } from './support.ts';

const frozen = (name) => readFileSync(`test/examples/assignment-1/tree.${name}`, 'utf8');
const { source: TREE, assignment: ASSIGNMENT } = JSON.parse(frozen('hand-in.json'));
const written = (source) =>
  `collective=bcast&ranks=6&mode=write&z=${pack({ algorithms: [{ id: 'custom', source }] })}`;
const marking = (page) => page.getByRole('status', { name: 'Marking' });

async function copied(page, label) {
  await button(page, label).click();
  await expect(button(page, 'Copied')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('an assignment goes from a teacher to a student and back', async ({ page }) => {
  await open(page, written(TREE));
  await button(page, 'Export').click();
  await button(page, 'Make an assignment').click();
  await field(page, 'Title').pressSequentially('Trees <b>');
  await field(page, 'Your words').pressSequentially('Use `send`: 2 * p * n is too much.');
  await field(page, 'Numbers of ranks to check').fill('2 5');
  await field(page, 'Most steps on p ranks').pressSequentially('ceil(lg p');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('ends too soon');
  await page.reload();
  await button(page, 'Export').click();
  await button(page, 'Make an assignment').click();
  await field(page, 'Most steps on p ranks').press('End');
  await page.keyboard.type(')');
  await expect(page.getByRole('status', { name: 'Trial' })).toContainText('passes. Students do not get it');
  const handout = await copied(page, 'Copy the link');

  await page.goto(handout);
  await expect(page.getByRole('heading', { name: 'Trees <b>' })).toBeVisible();
  await expect(page.getByRole('article')).toContainText('2 * p * n is too much');
  await expect(field(page, 'Program')).toContainText('Write your algorithm here');
  await expect(region(page, 'Picture')).toContainText('runs here once you change it');
  await expect(verdict(page)).toHaveCount(0);
  await button(page, 'Check').click();
  await expect(marking(page)).toContainText('Not yet. On 2 ranks');
  await rewrite(field(page, 'Program'), TREE);
  await button(page, 'Check').click();
  await expect(marking(page).last()).toContainText('all 14 cases');
  await button(page, 'Hand in').click();
  await expect(field(page, 'Your name or student number')).toBeFocused();
  await page.keyboard.type('Student 17');
  const handedIn = await copied(page, 'Copy the link');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save the file').click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
    student: 'Student 17',
    source: TREE,
  });
  await page.keyboard.press('Escape');

  await rewrite(field(page, 'Program'), 'function* mine() {}');
  await page.goto(handedIn);
  await expect(region(page, 'From a link')).toContainText('handed in by Student 17');
  await expect(verdict(page)).toHaveText('Correct on all 6 ranks');
  await page.goto(handout.replace(/.{9}&end/, '&end'));
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
  await page.goto(handout);
  await expect(field(page, 'Program')).toHaveText('function* mine() {}');
  await page.getByRole('tab', { name: 'Explore' }).or(button(page, 'Explore')).click();
  expect(page.url()).not.toContain('assignment=');
});

test('an assignment opens from its file, and can be made into another', async ({ page }) => {
  await open(page, 'collective=bcast&algorithms=linear&ranks=2');
  await button(page, 'Open').click();
  await page.getByLabel('File to read').setInputFiles('test/examples/assignment-1/tree.assignment.json');
  await page.getByRole('button', { name: 'Open this assignment' }).click();
  await expect(page.getByRole('heading', { name: ASSIGNMENT.title })).toBeVisible();
  await button(page, 'Make an assignment from it').click();
  await expect(field(page, 'Hint')).toHaveValue(ASSIGNMENT.hint);

  // A second copy must ask before it replaces the edits to the first.
  await field(page, 'Hint').fill('x'.repeat(10_001));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('at most 10,000 characters');
  await page.goBack();
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await button(page, 'Make an assignment from it').click();
  await asked;
});

test('a corrected link loses no work, and nor does Start over or a second tab', async ({ page }) => {
  const visit = (change) => page.goto(`./#mode=learn&assignment=${pack({ ...ASSIGNMENT, ...change })}`);
  await visit({});
  await rewrite(field(page, 'Program'), 'function* mine() {}');
  await visit({ title: 'Trees' });
  await expect(page.getByRole('heading', { name: 'Trees' })).toBeVisible();
  await expect(field(page, 'Program')).toHaveText('function* mine() {}');
  await visit({ title: 'Week 2', text: 'Due on Monday.' });
  await button(page, ASSIGNMENT.title).click();
  await expect(field(page, 'Program')).toHaveText('function* mine() {}');
  await button(page, 'Start over').click();
  await expect(field(page, 'Program')).toBeFocused();
  await expect(region(page, 'Question')).toContainText('under Drafts');

  const other = await page.context().newPage();
  await other.goto(`./#mode=learn&assignment=${pack({ ...ASSIGNMENT, title: 'Week 2' })}`);
  await rewrite(field(other, 'Program'), 'function* newer() {}');
  await expect(field(page, 'Program')).toHaveText('function* newer() {}');
});

test('a whole program in C is set from its solution, and answered with a file', async ({ page }) => {
  const source = (call) => `#include <mpi.h>
#include <stdio.h>
int main() {
  int rank, sum = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  ${call}
  if (rank == 0) printf("sum %d\\n", sum);
  MPI_Finalize();
}`;
  const algorithms = [
    {
      id: 'custom',
      language: 'c',
      source: source('MPI_Reduce(&rank, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);'),
    },
  ];
  await open(page, `collective=program&ranks=4&mode=write&z=${pack({ algorithms })}`);
  await button(page, 'Export').click();
  await button(page, 'Make an assignment').click();
  await field(page, 'Title').fill('Sums');
  await page.goto(await copied(page, 'Copy the link'));
  await expect(region(page, 'Expected output')).toContainText('sum 6');
  await expect(field(page, 'Program')).not.toContainText('MPI_Reduce');

  await button(page, 'Open').click();
  const buffer = Buffer.from(source('MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)'));
  await page.getByLabel('File to read').setInputFiles({ name: 'sums.c', mimeType: 'text/plain', buffer });
  await button(page, 'Line 7').click();
  await page.keyboard.type(';');
  await expect(verdict(page)).toHaveText('Ends with the expected output');
  await button(page, 'Check').click();
  await expect(marking(page).last()).toContainText('passes all 3 cases');
});

test('an exercise of the course is answered in C', async ({ page }) => {
  await open(page, 'lesson=any-ranks&page=exercise');
  await button(page, 'Answer in C').click();
  await expect(verdict(page)).toHaveCount(0);
  await page.getByText('// Write your algorithm here.').click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(`
  for (int d = 1; d < size; d *= 2)
    MPI_Sendrecv_replace(NULL, 0, MPI_INT, (rank + d) % size, 0, (rank - d + size) % size, 0, comm, MPI_STATUS_IGNORE);`);
  await button(page, 'Check').click();
  await expect(marking(page).last()).toContainText('meets the goal in all 24 cases');
});

test('a teacher’s words travel with a question', async ({ page }) => {
  await page.goto('./#collective=allreduce&algorithms=ring&ranks=4&predict=1');
  await button(page, 'Export').click();
  await field(page, 'Your words').fill('x'.repeat(2001));
  await expect(page.getByRole('alert')).toContainText('these are 2,001');
  await field(page, 'Your words').clear();
  await field(page, 'Your words').pressSequentially('Is 100%ab <i>sent</i>?');
  const link = await copied(page, 'Copy with words');
  await page.goto('about:blank');
  await page.goto(link);
  await expect(region(page, 'From the link’s author')).toContainText('Is 100%ab <i>sent</i>?');
  expect(page.url()).toContain('predict=1');
});

test('one’s own algorithm has its name and its fields, and Write presents it', async ({ page }) => {
  await open(
    page,
    written(
      `// @name My tree\n// @parameter depth = 2\n${TREE.replace('}) {', '}, { depth }) { console.log("depth", depth);')}`,
    ),
  );
  await field(page, 'depth').fill('7');
  await expect(region(page, 'Printed')).toContainText('depth 7');
  await button(page, 'Present').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('My tree (depth=7)');
  await page.keyboard.press('Escape');
  await expect(field(page, 'Code')).toContainText('@name My tree');
});
