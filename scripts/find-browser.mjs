import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The headless shell comes first, since it opens a page faster. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/** The program named in an environment variable, else the first of `names` on PATH, else the first of `others`. */
function findProgram(variable, names, others) {
  const { [variable]: named, PATH = '' } = process.env;
  if (named && !existsSync(named))
    throw new Error(`${variable} is "${named}", and there is no such file. Correct it, or unset it.`);
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return named || [...onPath, ...others].find((path) => existsSync(path));
}

/** The Chromium for the browser tests. Playwright's own comes last. */
export const findBrowser = () => findProgram('CHROMIUM_PATH', NAMES, [chromium.executablePath()]);

/** A stock Firefox, which Playwright drives over WebDriver BiDi. */
export const findFirefox = () =>
  findProgram(
    'FIREFOX_PATH',
    ['firefox-esr', 'firefox', 'firefox.exe'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox'],
  );

/** No calls home, and none of the browser's own pages, which it would otherwise load for every test's window. */
export const QUIET_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-gpu',
  '--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton',
];
