import { expect, test } from 'vitest';
import { decodeLink } from '../../src/index.ts';
import { linkName } from '../../src/network/topologies/fabric.ts';
import { networkScene } from '../../src/views/network/network.ts';
import { findFullLinks, measureTraffic, underWay } from '../../src/views/network/links.ts';
import { rankColour } from '../../src/views/paint/theme.ts';
import { upTo } from '../support/scenarios.ts';
import { broken, frameOf, recorded, shapesOf, textsOf } from './support.ts';

const LINKS = 'linkLatency=1us&linkBandwidth=1e9';
const ring = (fields) =>
  recorded(decodeLink(`#v=2&collective=allreduce&algorithms=ring&count=64MiB&${fields}`).scenario);

test.each([
  ['preset=gpu&ranks=16', ['NVSwitch', 'rail 7', 'node 1']],
  ['preset=a100&ranks=11&nics=3', ['NVSwitch', 'rail 2']],
  ['preset=gpu&ranks=1', ['NVSwitch']],
  ['preset=gpu&ranks=5&ranksPerNode=1', ['rail 0']],
  [`topology=hypercube&ranks=6&${LINKS}`, ['000', '101', '111']],
  [`topology=hypercube&ranks=8&ranksPerNode=2&${LINKS}`, ['00', '11', '7']],
  [`topology=hypercube&ranks=1&${LINKS}`, ['0']],
  [`topology=mesh&dims=3x2&ranks=6&${LINKS}`, ['5']],
])('%s is drawn with its names', async (fields, names) => {
  const shapes = shapesOf(networkScene(frameOf(await ring(fields), 0.5)));
  expect(broken(shapes)).toEqual([]);
  expect(textsOf(shapes)).toEqual(expect.arrayContaining(names));
});

test('one ring over two GPU nodes fills one rail, by either clock', async () => {
  const { scenario, recording } = await ring('preset=gpu&ranks=16&count=64MiB');
  const traffic = measureTraffic(recording, scenario.network);
  const full = (playhead) => {
    const messages = [...underWay(recording, playhead).keys()];
    return findFullLinks(recording, traffic, playhead, messages).flatMap((isFull, link) =>
      isFull ? linkName(traffic.fabric, link) : [],
    );
  };
  const rail = ['out of node 0', 'into node 0', 'out of node 1', 'into node 1'].map(
    (way) => `network card 0 ${way}`,
  );
  expect(full({ step: 0, progress: 0.5 })).toEqual(rail);
  // By then the first messages inside the nodes have arrived.
  expect(full({ step: 0, progress: 0.5, seconds: 95e-6 })).toEqual(rail);
});

test('across a switch, a ring, recursive doubling and a tree look different, even in a small pane', async () => {
  const crossings = async (algorithm) => {
    const run = await recorded({ collective: 'allreduce', algorithms: [algorithm], ranks: 64 });
    const { layers, pick } = networkScene(frameOf(run, 3, {}, { width: 400, height: 190 }));
    const colours = new Set(upTo(64).map((rank) => rankColour(rank, 64).fill));
    const ends = shapesOf({ layers })
      .filter(({ stroke }) => colours.has(stroke))
      .map(({ d }) => d.match(/-?[\d.]+/g).map(Number));
    expect(pick({ x: ends[0][0], y: ends[0][1] })).toHaveProperty('message');
    return {
      count: ends.length,
      longest: Math.max(...ends.map((at) => Math.hypot(at[6] - at[0], at[7] - at[1]))),
    };
  };
  const [round, doubling, tree] = await Promise.all(
    ['ring', 'recursive-doubling', 'reduce-bcast'].map(crossings),
  );
  expect([round, doubling, tree].map(({ count }) => count)).toEqual([64, 64, 4]);
  expect(doubling.longest).toBeGreaterThan(6 * round.longest);
});
