import { test as base, expect } from '@playwright/test';
import { VISITED_KEY } from '../src/app/story/entrance.ts';

export { expect };

/** In Firefox, Playwright's `fill` assigns to the field's value, which React takes for no edit. This makes it a real one. */
function insertTextAsEdit() {
  const insert = (text) => void document.execCommand('insertText', false, text);
  Object.defineProperty(window, '__pw_bidiInsertText', { get: () => insert, set() {} });
}

/** Any uncaught error in the page fails the test. So does a breach of the content security policy, such as asking another host. */
export const test = base.extend({
  context: async ({ context, browserName }, run) => {
    if (browserName === 'firefox') await context.addInitScript(insertTextAsEdit);
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error().stack));
    context.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
    );
    await run(context);
    expect(errors).toEqual([]);
  },
});

export const verdict = (page) => page.getByRole('status', { name: 'Verdict' });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const field = (page, name) => page.getByRole('textbox', { name, exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const stepTitle = (page) => region(page, 'This step').getByRole('heading');

/** Opens a link and waits for its runs. Without one it comes as a returning user, who is not shown the story. */
export async function open(page, fragment = '') {
  if (!fragment)
    await page.addInitScript((key) => location.host && localStorage.setItem(key, '1'), VISITED_KEY);
  await page.goto(`./${fragment && '#'}${fragment}`);
  await expect(verdict(page).first()).toBeVisible();
  await expect(verdict(page).filter({ hasText: 'Running' })).toHaveCount(0);
}

/** A buffer as the page tells it to screen readers: a string a row, with "." for an empty cell. */
export async function grid(page, name = 'output') {
  const table = page.getByRole('table', { name, exact: true });
  await table.first().waitFor({ state: 'attached' });
  return table
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll('td')].map((cell) => cell.textContent || '.').join(' ')),
    );
}

/** The pixels of every canvas, once fonts have loaded and the frame is drawn. */
export function pixels(page) {
  return page.evaluate(async () => {
    while (document.querySelector('.picture[aria-busy=true]')) await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const data = [...document.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL()).join('');
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(data));
    return new Uint8Array(digest).join(' ');
  });
}

export async function copiedLink(page) {
  await button(page, 'Copy link').click();
  await expect(button(page, 'Copied')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Clicks a canvas at shares of its width and height. */
export async function clickPicture(page, x, y, index = 0) {
  const canvas = page.locator('canvas').nth(index);
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: x * width, y: y * height } });
}

/** Replaces an editor's text. `fill` alone selects behind the editor's back, and a redraw can undo that. */
export async function rewrite(editor, text) {
  await editor.press('ControlOrMeta+a');
  await editor.fill(text);
}
