import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from './hosting.ts';
import { button, expect, region, verdict } from './support.ts';

const LINK = '#collective=allreduce&algorithms=openmpi:auto,ring&ranks=6&step=1';

async function visit(page, host) {
  await page.goto(host.app + LINK);
  await expect(verdict(page)).toHaveText('Correct on all 6 ranks');
}

const kept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** Needs a script, a style sheet and a worker that the page has not loaded so far. */
async function expectCompareToOpen(page) {
  await button(page, 'Compare').click();
  await expect(region(page, 'Chart')).toContainText('Click a point');
}

/** A release in which every script and style sheet has a new address, and the old ones are gone. */
function release({ folder }) {
  renameSync(join(folder, 'assets'), join(folder, 'next'));
  for (const name of ['index.html', 'sw.js']) {
    const text = readFileSync(join(folder, name), 'utf8');
    writeFileSync(join(folder, name), text.replaceAll('assets/', 'next/').replaceAll('revision:"', '$&next'));
  }
}

const entry = (page) => page.locator('script[src]');

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit to a sub-path, all of it works with the server stopped', async ({
    page,
    context,
    host,
  }) => {
    const asked = [];
    context.on('request', (request) => asked.push(request.url()));
    await visit(page, host);
    await kept(page);
    host.stop();
    await expect(fetch(host.app)).rejects.toThrow('fetch failed');

    await page.reload();
    await expect(verdict(page)).toHaveText('Correct on all 6 ranks');
    await expectCompareToOpen(page);
    await button(page, 'Export').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Chart: PNG').click()]);
    expect(download.suggestedFilename()).toMatch(/size\.png$/);
    // The editor, and a program of one's own in the sandbox.
    await page.keyboard.press('Escape');
    await button(page, 'Write').click();
    await expect(page.locator('.cm-content')).toContainText('function*');
    await expect(page).toHaveURL(/&z=/);
    await page.reload();
    await expect(verdict(page)).toHaveText('Correct on all 6 ranks');
    expect(asked.filter((url) => /\/sandbox-[^/]*\.js$/.test(url))).not.toEqual([]);
    expect(asked.filter((url) => !url.startsWith(host.app) && !url.startsWith('blob:'))).toEqual([]);

    const files = readdirSync(host.folder, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile() && file.name !== 'sw.js' && !file.parentPath.includes('toolchain'))
      .map((file) => relative(host.folder, join(file.parentPath, file.name)));
    const missing = await page.evaluate(
      (paths) =>
        Promise.all(
          paths.map((path) =>
            fetch(path).then(
              () => [],
              () => [path],
            ),
          ),
        ),
      files,
    );
    expect(missing.flat()).toEqual([]);
  });

  test('an open page keeps its release, and every tab keeps its place through the update', async ({
    page,
    context,
    host,
  }) => {
    await visit(page, host);
    await kept(page);
    release(host);
    const other = await context.newPage();
    await visit(other, host);
    await other.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(region(other, 'Update')).toBeVisible();
    await page.bringToFront();
    await expectCompareToOpen(page);
    await expect(entry(page)).toHaveAttribute('src', /assets\//);

    await other.bringToFront();
    await button(other, 'Reload').click();
    for (const tab of [page, other]) await expect(entry(tab)).toHaveAttribute('src', /next\//);
    await expect(verdict(other)).toHaveText('Correct on all 6 ranks');
    await expect(verdict(page).last()).toHaveText('step 1 of 0–9');
  });
});

test('without a service worker, a page whose files are gone loads the new release', async ({
  page,
  host,
}) => {
  await visit(page, host);
  // What the page fetches after its first picture would start the reload itself, and the click would be lost.
  await expect(region(page, 'What ran and why')).toBeVisible();
  await page.waitForLoadState('networkidle');
  release(host);
  await expectCompareToOpen(page);
  await expect(entry(page)).toHaveAttribute('src', /next\//);
});

test('on a static host the page itself forbids inline scripts', async ({ browser, host }) => {
  // A context of its own, since a breach fails a test in the usual one.
  const page = await browser.newPage();
  await visit(page, host);
  const directive = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        addEventListener('ran', () => resolve('it ran'));
        document.body.append(
          Object.assign(document.createElement('script'), { text: 'dispatchEvent(new Event("ran"))' }),
        );
      }),
  );
  expect(directive).toBe('script-src-elem');
  await page.close();
});
