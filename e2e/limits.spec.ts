import { deflateSync } from 'node:zlib';
import { button, expect, field, open, region, stepTitle, test, verdict } from './support.ts';

const RING = 'collective=allreduce&algorithms=ring';
/** The largest ring that is allowed. It comes in many batches, however fast the machine is. */
const LONG = `${RING}&ranks=1030&count=1030`;

const progress = (page) => page.getByRole('progressbar', { name: 'Progress of the run' });

/** A worker never pauses to be told, so it gets a statement of its own to run in place of sending later batches. */
function afterTwoBatches(page, statement) {
  return page.context().route('**/worker-*.js', async (route) => {
    const response = await route.fetch();
    const fault = `{
      let posts = 0;
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (...args) {
        if (++posts < 3) postMessage.apply(this, args);
        else ${statement};
      };
    }`;
    await route.fulfill({ response, body: `${fault}\n${await response.text()}` });
  });
}

async function startLong(page, more = '') {
  await afterTwoBatches(page, 'return');
  await page.goto(`./#${LONG}${more}`);
  await expect.poll(() => progress(page).evaluate((bar) => bar.value)).toBeGreaterThan(0);
}

async function expectToLive(page) {
  await open(page, `${RING}&ranks=5`);
  await expect(verdict(page)).toHaveText('Correct on all 5 ranks');
}

test('a long run shows its progress in every view, and once cancelled can be watched and run again', async ({
  page,
}) => {
  await startLong(page, '&time=0');
  for (const view of await page.getByRole('navigation', { name: 'View' }).getByRole('button').all()) {
    await view.click();
    await expect(view).toHaveAttribute('aria-pressed', 'true');
  }
  await button(page, 'Cancel the run').press('Enter');
  await expect(verdict(page)).toHaveText('Cancelled');
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(button(page, 'Run again')).toBeFocused();

  const [steps] = /[\d,]+(?= steps?)/.exec(await page.getByRole('alert').textContent());
  await button(page, 'To the end').click();
  await expect(stepTitle(page)).toContainText(`Step ${(steps.replace(',', '') - 1).toLocaleString('en')}`);
  await expect(button(page, 'Replay')).toBeVisible();
  await button(page, 'Export').click();
  await expect(button(page, 'Messages: Perfetto')).toBeDisabled();
  await page.keyboard.press('Escape');

  await button(page, 'Run again').click();
  await expect(verdict(page)).toContainText('Running:');
  await page.context().unrouteAll({ behavior: 'wait' });
  await expectToLive(page);
  await expect(progress(page)).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(1);
});

test('a long run shows before it ends, and a newer scenario cancels it', async ({ page }) => {
  await startLong(page, '&step=0');
  await expect(verdict(page)).toContainText(/Running: [\d,]+ steps?/);
  await expect(stepTitle(page)).toContainText('Step 0');
  await page.context().unrouteAll();
  await field(page, 'Ranks').fill('5');
  await expect(verdict(page)).toHaveText('Correct on all 5 ranks');
});

test('a worker that dies in mid-run leaves what it had sent', async ({ page }) => {
  await afterTwoBatches(page, "reportError(new Error('expected'))");
  await page.goto(`./#${LONG}&step=0`);
  await expect(verdict(page)).toHaveText('Stopped');
  await expect(page.getByRole('alert')).toContainText('stopped unexpectedly');
  await expect(region(page, 'This step')).toContainText('Each rank sends');
  await expect(button(page, 'Run again')).toBeVisible();
});

test('a worker that cannot start says so, and the next try works', async ({ page, context }) => {
  await context.route('**/worker-*.js', (route) => route.abort(), { times: 1 });
  await open(page, `${RING}&ranks=5`);
  await expect(page.getByRole('alert')).toContainText('stopped unexpectedly');
  await button(page, 'Run again').click();
  await expect(verdict(page)).toHaveText('Correct on all 5 ranks');
});

test('a link past any limit is refused by name, and the tab lives', async ({ page }) => {
  const bomb = deflateSync(`{"counts":[${'1,'.repeat(1e6)}1]}`).toString('base64url');
  for (const [link, message] of [
    [`${RING}&ranks=65537`, 'limit of 65,536'],
    [`${RING}&ranks=1050&count=1050`, /limit of 2,120,000 messages/],
    [`${RING},ring,ring,ring&ranks=600&mode=compare&chart=none`, /limit of 466,000 messages.*side by side/],
    [`${RING}&ranks=1000000000&view=network`, 'limit of 65,536'],
    [`${RING}&ranks=4&count=${2 ** 37 + 1}`, 'limit of 1 TiB'],
    ['collective=alltoallv&algorithms=pairwise&ranks=65536', 'ranges'],
    [`${RING}&ranks=4&counts=${'1,'.repeat(33_000)}1`, 'limit of 64 KiB'],
    [`collective=allgatherv&algorithms=ring&z=${bomb}`, 'limit of 1 MiB'],
    ['collective=allgatherv&algorithms=ring,bruck&ranks=1000000000&mode=compare', 'limit of 32,768'],
  ]) {
    await page.goto(`./#${link}`);
    await expect(page.getByRole('alert').first()).toContainText(message);
    await expectToLive(page);
  }
});

test('a large run is freed when it is left', async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  const heldMegabytes = async () => {
    await session.send('HeapProfiler.collectGarbage');
    return (await session.send('Runtime.getHeapUsage')).backingStorageSize / 1e6;
  };
  await open(page, `${RING}&ranks=400&count=400`);
  await expect(verdict(page)).toHaveText('Correct on all 400 ranks');
  expect(await heldMegabytes()).toBeGreaterThan(50);
  await page.goto(`./#${RING}&ranks=4`);
  await expect(verdict(page)).toHaveText('Correct on all 4 ranks');
  await expect.poll(heldMegabytes).toBeLessThan(15);
  await expectToLive(page);
});

test('a field past any limit is refused by name, and the tab lives', async ({ page }) => {
  for (const [link, name, text, message] of [
    [RING, 'Ranks', '65537', '1 to 65,536 ranks'],
    [RING, 'Ranks', '1050', /limit of 2,120,000 messages/],
    [RING, 'Count', `${2 ** 37 + 1}`, 'limit of 1 TiB'],
    ['collective=alltoallv&algorithms=pairwise', 'Ranks', '65536', 'ranges'],
    ['collective=alltoallv&algorithms=pairwise&counts=1,2;3,4', 'Ranks', '65536', 'can be edited for up to'],
  ]) {
    await open(page, link.includes('counts') ? link : `${link}&ranks=4&count=4096`);
    await field(page, name).fill(text);
    await expect(page.getByRole('alert')).toContainText(message);
    await expectToLive(page);
  }
});
