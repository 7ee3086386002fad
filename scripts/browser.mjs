// Installs a Chromium and a Firefox for the browser tests if there is none. Only Chromium is required.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser, findFirefox } from './find-browser.mjs';

const DOWNLOAD_TIMEOUT_MS = 120_000;
const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
const run = (command, options) => spawnSync(command, { shell: true, stdio: 'inherit', env, ...options });

/** Installs the first of the packages that Debian has. */
function installWithApt(...packages) {
  const tries = packages.map((name) => `apt-get install -y -qq --no-install-recommends ${name}`);
  if (canUseApt) run(`apt-get update -qq && (${tries.join(' || ')})`);
}

if (!findBrowser()) {
  const { status } = run('npx playwright install --no-shell chromium', { timeout: DOWNLOAD_TIMEOUT_MS });
  if (status !== 0) installWithApt('chromium-headless-shell', 'chromium');
  else if (canUseApt) run('npx playwright install-deps chromium');
}
if (!findBrowser()) {
  console.error(
    'The browser tests need Chromium or Chrome, and none could be installed. Put one on PATH, or name it in CHROMIUM_PATH.',
  );
  process.exit(1);
}

if (!findFirefox()) installWithApt('firefox-esr');
if (!findFirefox())
  console.warn(
    'The tests in Firefox are LEFT OUT, since none is installed and none could be. Put one on PATH, or name it in FIREFOX_PATH.',
  );
