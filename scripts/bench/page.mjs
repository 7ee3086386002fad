// The rows of the table that are measured in a browser.
import { chromium } from '@playwright/test';
import { max, quantile, range, sum } from 'd3';
import { preview } from 'vite';
import { findBrowser, QUIET_ARGS } from '../find-browser.mjs';
import { firstLoad, MOST_FIRST_LOAD_BYTES } from '../first-load.mjs';
import { YARDSTICK } from './engine.mjs';
import { inProject } from './measure.mjs';
import { peakRows } from './page-memory.mjs';
import { holdings, openTab, repeated, traced } from './tab.mjs';

const VIEWS = ['buffers', 'pattern', 'timeline', 'storyboard', 'network', 'traffic'];
const RING = 'collective=allreduce&algorithms=ring';
const YARDSTICK_LINK = `${RING}&ranks=${YARDSTICK.ranks}&count=${YARDSTICK.count}`;
const LANES =
  'collective=allreduce&algorithms=ring,recursive-doubling,rabenseifner,openmpi:auto&ranks=64&count=64&mode=compare';
/** Where playback starts. In simulated time a long run passes a step every few frames. */
const CLOCKS = {
  'in steps': { ring: 'step=100', lanes: 'step=1' },
  'in simulated time': { ring: 'time=0.0001', lanes: 'time=0.000002' },
};
const EDITED = {
  'ring allreduce': RING,
  'Bruck allgather': 'collective=allgather&algorithms=bruck',
  'pairwise alltoall': 'collective=alltoall&algorithms=pairwise',
};
const EDITED_RANKS = range(10, 65, 3);
/** A view's or a mode's code may arrive after the verdict, and its first picture is no frame of playback. */
const LOADING_MS = 500;
const FRAMES = 240;
const SEEKS = 20;
const CHANGES = { warmUp: 300, measured: 600 };
const MOST_GROWTH = 1.1;

function within(what, milliseconds, most) {
  return {
    what,
    measured: `${milliseconds.toFixed(most < 10 ? 1 : 0)} ms`,
    target: `At most ${most} ms`,
    met: milliseconds <= most,
  };
}

function delayRow(what, { results, cpu }, most) {
  const row = within(what, quantile(results, 0.95), most);
  return { ...row, measured: `${row.measured}; ${cpu.toFixed(0)} ms of CPU` };
}

async function* loadRows({ page }, address) {
  const fresh = await page.context().browser().newPage({ serviceWorkers: 'block' });
  const bytes = sum(await firstLoad(fresh, address), (script) => script.bytes);
  await fresh.close();
  yield {
    what: 'Gzipped script before the first picture',
    measured: `${(bytes / 1000).toFixed(1)} kB`,
    target: `At most ${MOST_FIRST_LOAD_BYTES / 1000} kB`,
    met: bytes <= MOST_FIRST_LOAD_BYTES,
  };
}

async function* editRows({ page, act }) {
  for (const [name, link] of Object.entries(EDITED)) {
    await act('follow', `${link}&ranks=7&count=64&step=2`);
    const edits = await repeated(page, EDITED_RANKS, (ranks) => act('setRanks', ranks));
    yield delayRow(`From a field to the new picture, ${name}`, edits, 100);
  }
}

async function* playbackRows({ page, act }) {
  const links = Object.entries(CLOCKS).flatMap(([clock, { ring, lanes }]) => [
    ...VIEWS.map((view) => [
      `on 256 ranks ${clock}, ${view}`,
      `${RING}&ranks=256&count=256&${ring}&view=${view}`,
    ]),
    [`for four lanes of 64 ranks ${clock}`, `${LANES}&chart=none&${lanes}`],
  ]);
  for (const [what, link] of links) {
    await act('follow', link);
    await page.waitForTimeout(LOADING_MS);
    await act('settle');
    const { frames } = await traced(page, () => act('play', FRAMES));
    yield within(`Script a frame ${what}`, quantile(frames, 0.95), 8);
  }
}

async function* yardstickRows({ page, act }) {
  yield within('First frame of the yardstick', await act('follow', YARDSTICK_LINK, 'steps?'), 500);
  const { tasks } = await traced(page, () => act('settle'));
  yield { what: 'Longest task while it streams', measured: `${max(tasks).toFixed(0)} ms` };
  for (const view of VIEWS) {
    await act('follow', `${YARDSTICK_LINK}&view=${view}`);
    // Multiples of the golden ratio jump back and forth over the whole run.
    const seeks = await repeated(page, range(1, SEEKS + 1), (index) => act('seek', (index * 0.618) % 1));
    yield delayRow(`Seeking in the yardstick, ${view}`, seeks, 50);
  }
}

/** Goes round the views and two modes. Every tenth change cuts a long run short, which ends its worker. */
async function changeScenario(act, index) {
  const links = Object.values(EDITED);
  if (index % 10 === 0) await act('follow', YARDSTICK_LINK, 'Running');
  const link =
    index % 20 === 5
      ? LANES.replaceAll('=64', '=8')
      : `${links[index % links.length]}&ranks=${3 + (index % 25)}`;
  await act('follow', `${link}&step=1&view=${VIEWS[(index >> 1) % VIEWS.length]}`);
}

async function* memoryRows({ page, act }) {
  const after = async (changes) => {
    for (const index of range(changes)) await changeScenario(act, index);
    await act('follow', `${RING}&ranks=8`);
    return holdings(page);
  };
  const [early, late] = [await after(CHANGES.warmUp), await after(CHANGES.measured)];
  const change = (name, digits = 0) => `${early[name].toFixed(digits)} to ${late[name].toFixed(digits)}`;
  yield {
    what: `Memory over ${CHANGES.measured} changes of scenario`,
    measured: `${change('megabytes', 1)} MB, ${change('nodes')} nodes, ${change('listeners')} listeners, ${change('workers')} workers`,
    target: `At most ${MOST_GROWTH}×`,
    met: Object.keys(early).every((name) => late[name] <= MOST_GROWTH * early[name]),
  };
}

export async function* pageRows() {
  const executablePath = findBrowser();
  if (!executablePath) return yield { what: 'The page', measured: 'Not run: there is no Chromium' };
  const server = await preview({
    root: inProject(''),
    logLevel: 'warn',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch({
    executablePath,
    args: QUIET_ARGS,
  });
  try {
    const [address] = server.resolvedUrls.local;
    for (const rows of [loadRows, editRows, playbackRows, yardstickRows, memoryRows]) {
      const tab = await openTab(browser, `${address}#${RING}&ranks=4`);
      yield* rows(tab, address);
      await tab.page.close();
    }
    yield* peakRows(browser, address);
  } finally {
    await browser.close();
    await server.close();
  }
}
