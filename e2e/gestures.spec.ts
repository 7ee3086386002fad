import { expect, open, test } from './support.ts';

const LARGE = 'collective=allgather&algorithms=bruck&ranks=256';
const linked = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
const zoom = (page) => linked(page, 'zoom')?.split(':').map(Number);

/** The gestures load after the first picture, and d3 then marks the canvas. */
async function openListening(page) {
  await open(page, LARGE);
  await page.waitForFunction(() => '__zoom' in (document.querySelector('canvas') ?? {}));
}

test('Ctrl and the wheel zoom on from where the buttons left off, and a drag pans without selecting', async ({
  page,
}) => {
  await openListening(page);
  await page.getByRole('button', { name: /^Zoom in/ }).click();
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -160);
  await page.keyboard.up('Control');
  await expect.poll(() => zoom(page)).toEqual([4, expect.closeTo(0.5), expect.closeTo(0.5)]);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 0.3 * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => zoom(page)).toEqual([4, expect.closeTo(0.6), expect.closeTo(0.5)]);
  expect(linked(page, 'rank')).toBeNull();
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test('a pinch zooms', async ({ page, context }) => {
    await openListening(page);
    const { y } = await page.locator('canvas').boundingBox();
    const session = await context.newCDPSession(page);
    for (const [type, xs] of [
      ['touchStart', [170, 220]],
      ['touchMove', [120, 270]],
      ['touchEnd', []],
    ])
      await session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: xs.map((x, id) => ({ x, y: y + 60, id })),
      });
    await expect.poll(() => zoom(page)?.[0]).toBeCloseTo(3);
  });
});
