import { deflateSync } from 'node:zlib';
import { expect, open, test, verdict } from './support.ts';

function linkTo(source) {
  const packed = deflateSync(JSON.stringify({ algorithms: [{ id: 'custom', source }] })).toString(
    'base64url',
  );
  return `v=1&collective=bcast&ranks=3&z=${packed}`;
}

const BCAST = `function* bcast({ rank, size, output }) {
  if (rank > 0) yield recv(rank - 1, output);
  if (rank < size - 1) yield send(rank + 1, output);
}`;

test('QuickJS loads only for a program of one’s own', async ({ page, context }) => {
  const loaded = [];
  context.on('request', (request) => loaded.push(request.url()));
  await open(page);
  expect(loaded.filter((url) => /sandbox|emscripten|quickjs/.test(url))).toEqual([]);
  await page.goto(`./#${linkTo(BCAST)}`);
  await expect(verdict(page)).toHaveText(/Correct on all 3 ranks/);
  expect(loaded.filter((url) => /sandbox|emscripten|quickjs/.test(url))).not.toEqual([]);
});

test('a program that stalls in a built-in fails, and the next one runs', async ({ page }) => {
  await page.goto(`./#${linkTo('function* main() { [].indexOf.call({ length: 2 ** 50 }, 1); }')}`);
  await expect(page.getByText(/keeps computing/).first()).toBeVisible({ timeout: 15_000 });
  await page.goto(`./#${linkTo(BCAST)}`);
  await expect(verdict(page)).toContainText(/correct/i);
});
