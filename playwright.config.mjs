import { defineConfig } from '@playwright/test';
import { findBrowser, findFirefox, QUIET_ARGS } from './scripts/find-browser.mjs';

const chromium = {
  name: 'chromium',
  use: {
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findBrowser(), args: QUIET_ARGS },
  },
};

// Playwright stays at 1.64: later ones need emulation.setMediaFeaturesOverride, which Firefox 157 still lacks.
const firefox = {
  name: 'firefox',
  grep: process.env.ALL_IN_FIREFOX ? undefined : /@firefox/,
  use: {
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: {
      executablePath: findFirefox(),
      firefoxUserPrefs: {
        // No calls home: the tests' servers need no name looked up.
        'network.dns.disabled': true,
        'network.proxy.type': 0,
        // Playwright can neither emulate reduced motion in Firefox nor grant it the clipboard.
        'ui.prefersReducedMotion': 1,
        'dom.events.testing.asyncClipboard': true,
      },
    },
  },
};

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 860 },
    // Steps then land at once. The tests of animation switch it off.
    contextOptions: { reducedMotion: 'reduce' },
    // Each test would fetch the whole app. The tests of offline use allow it.
    serviceWorkers: 'block',
  },
  projects: findFirefox() ? [chromium, firefox] : [chromium],
  // The built app, from the built command. The named group becomes the tests' base URL.
  webServer: {
    command: 'node lib/collex.js serve --port 0',
    wait: { stdout: /(?<playwright_test_base_url>http:\/\/127\.0\.0\.1:\d+)/ },
  },
});
