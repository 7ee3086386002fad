// The resident memory of a tab's process, workers included, on the largest runs that the page allows.
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { deflateSync } from 'node:zlib';
import { inProject } from './measure.mjs';
import { holdings, openTab } from './tab.mjs';

const MOST_MEGABYTES = 1000;
const SMALL = 'collective=allreduce&algorithms=ring&ranks=4';
const FLOW = 'network=flow&topology=switch&linkLatency=1e-6&linkBandwidth=1e9';
const COMPARE = 'mode=compare&chart=none';
/** A new mode's code has to load before its runs and its sweep start. */
const START_MS = 2000;
/** A worker that is told to end may go on for two seconds, and memory that is collected is given back a little later. */
const LEAVING_MS = 4000;

const OWN_RING = { id: 'custom', source: readFileSync(inProject('scripts/bench/ring.js'), 'utf8') };
const LARGE_PROGRAM = {
  id: 'custom',
  language: 'c',
  source: readFileSync(inProject('scripts/bench/large.c'), 'utf8'),
};
const pack = (fields) => deflateSync(JSON.stringify(fields)).toString('base64url');

/** A link that is past a limit is then run on as many ranks as its refusal advises. */
export const SHAPES = {
  'ring allreduce': 'collective=allreduce&algorithms=ring&ranks=2000&count=1500',
  'ring allreduce on a switch': `collective=allreduce&algorithms=ring&ranks=2000&count=1500&${FLOW}`,
  'ring reduce-scatter': 'collective=reduce_scatter_block&algorithms=ring&ranks=1284&count=1',
  'linear alltoall': 'collective=alltoall&algorithms=linear&ranks=1500&count=1',
  'linear alltoall on a torus':
    'collective=alltoall&algorithms=linear&ranks=256&count=1024&network=flow&topology=torus&dims=16x16&linkLatency=1e-6&linkBandwidth=1e9',
  'Bruck alltoall': 'collective=alltoall&algorithms=bruck&ranks=750&count=1',
  Sparbit: 'collective=allgather&algorithms=sparbit&ranks=1470&count=1',
  'binomial reduce': 'collective=reduce&algorithms=binomial&ranks=65536&count=1',
  'Rabenseifner’s allreduce': 'collective=allreduce&algorithms=rabenseifner&ranks=32768&count=65536',
  'NCCL’s allreduce of 8 GiB':
    'collective=allreduce&algorithms=nccl:auto&preset=gpu&datatype=float32&count=2147483648&ranks=256',
  'a ring in JavaScript': `collective=allreduce&z=${pack({ algorithms: [OWN_RING] })}&ranks=1000&count=1500`,
  'a large C program': `collective=program&z=${pack({ algorithms: [LARGE_PROGRAM] })}&ranks=64`,
  'two panes and a ranking':
    'collective=allreduce&algorithms=ring,openmpi:ring&ranks=713&count=2000&mode=compare&chart=all',
  'four panes': `collective=allreduce&algorithms=ring,openmpi:ring,simgrid:lr,mpich:ring&ranks=2000&count=2000&${COMPARE}`,
  'four panes and a sweep':
    'collective=allreduce&algorithms=recursive-doubling,rabenseifner,swing,reduce-bcast&ranks=8192&count=8&mode=compare',
};

/** Each of these runs leaves another kind of memory behind: a worker's heap, hidden panes, the C compiler. */
const IN_A_ROW = [
  'Rabenseifner’s allreduce',
  'four panes',
  'ring allreduce',
  'a large C program',
  'ring reduce-scatter',
];

function readMegabytes(pid, field) {
  const [, kilobytes] = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return (kilobytes * 1024) / 1e6;
}

async function listRenderers(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
}

/** Follows a link until nothing runs any more, and gives the least rank count that a refusal advises. */
async function follow({ page, act }, link) {
  await act('follow', link, '');
  await pause(START_MS);
  const isIdle = () =>
    !document.querySelector('progress') &&
    [...document.querySelectorAll('output')].every(({ textContent }) => !textContent.includes('Running'));
  await page.waitForFunction(isIdle, undefined, { polling: 500 });
  const text = await page.locator('body').innerText();
  const advised = [...text.matchAll(/at most ([\d,]+) ranks/g)].map(([, ranks]) =>
    Number(ranks.replaceAll(',', '')),
  );
  return {
    advised: advised.length > 0 ? Math.min(...advised) : undefined,
    isRefused: /the limit of|can be kept/.test(text),
  };
}

async function runLargest(tab, link) {
  const first = await follow(tab, link);
  const ranks = first.advised ?? Number(new URLSearchParams(link).get('ranks'));
  const { isRefused } = first.advised
    ? await follow(tab, link.replace(/ranks=\d+/, `ranks=${ranks}`))
    : first;
  // The last step needs every rank's writes.
  if (!isRefused) await tab.act('seek', 1);
  return { ranks, isRefused };
}

export async function measureShapes(browser, address, links) {
  const others = await listRenderers(browser);
  const tab = await openTab(browser, `${address}#${SMALL}`);
  const pid = (await listRenderers(browser)).find((id) => !others.includes(id));
  const runs = [];
  for (const link of links) runs.push(await runLargest(tab, link));
  await follow(tab, SMALL);
  await pause(LEAVING_MS);
  await holdings(tab.page);
  await pause(LEAVING_MS);
  const peak = readMegabytes(pid, 'VmHWM');
  const afterLeaving = readMegabytes(pid, 'VmRSS');
  await tab.page.close();
  return { runs, peak, afterLeaving };
}

export async function* peakRows(browser, address) {
  if (!existsSync('/proc/self/status'))
    return yield { what: 'Peak memory', measured: 'Not run: it needs Linux' };
  for (const names of [...Object.keys(SHAPES).map((name) => [name]), IN_A_ROW]) {
    const links = names.map((name) => SHAPES[name]);
    const { runs, peak, afterLeaving } = await measureShapes(browser, address, links);
    const isRefused = runs.some((run) => run.isRefused);
    const what =
      names.length > 1 ? `${names.length} of these in a row` : `${names[0]} on ${runs[0].ranks} ranks`;
    yield {
      what: `Memory at the peak and after leaving, ${what}`,
      measured: isRefused
        ? 'Refused, against its own advice'
        : `${Math.round(peak)} MB, then ${Math.round(afterLeaving)} MB`,
      target: `At most ${MOST_MEGABYTES} MB`,
      met: !isRefused && peak <= MOST_MEGABYTES,
    };
  }
}
