import { describe, expect, test } from 'vitest';
import { findFastest } from '../src/analysis/fitting/fastest.ts';
import { sizeNamer } from '../src/analysis/fitting/prediction.ts';
import {
  calibrate,
  decodeLink,
  encodeLink,
  explainMeasurement,
  fitPingPong,
  parseScenario,
  simulate,
  withCalibration,
  withFit,
  withSharedLinks,
} from '../src/index.ts';
import { upTo } from './support/scenarios.ts';

const SIZES = upTo(23).map((power) => 2 ** power);
const curve = (time, sizes = SIZES) => sizes.map((bytes) => ({ bytes, seconds: time(bytes) }));
/** Eager, and from 8 KiB a handshake. */
const twoProtocols = (bytes) => (bytes < 8192 ? 1e-6 + bytes * 4e-10 : 8e-6 + bytes * 1e-10);
const FIT = fitPingPong(curve(twoProtocols));
const call = (fields) =>
  withSharedLinks(
    parseScenario({ collective: 'bcast', algorithms: ['linear'], ranks: 2, datatype: 'byte', ...fields }),
  );
const seconds = async (scenario) => (await simulate(scenario)).runs[0].seconds;
const measurement = (fields) => ({
  label: 'a run',
  collective: 'bcast',
  ranks: 2,
  ranksPerNode: 1,
  datatype: 'byte',
  size: 'count',
  time: 'last',
  points: curve(twoProtocols),
  ...fields,
});

describe('a fit in pieces', () => {
  test('finds each protocol', () => {
    expect(FIT.piecewise.pieces).toEqual([
      { fromBytes: 0, alpha: 1e-6, beta: 4e-10 },
      { fromBytes: 8192, alpha: 8e-6, beta: 1e-10 },
    ]);
  });

  test('takes noise of 3% for no protocol', () => {
    const noisy = curve((bytes) => (2e-6 + bytes * 1e-9) * (Math.log2(bytes) % 2 ? 1.03 : 0.97));
    expect(fitPingPong(noisy).piecewise.pieces).toHaveLength(1);
  });

  test.each([1, 2])('gives one message its measured time, with %i ranks a node', async (ranksPerNode) => {
    for (const count of [1, 4096, 8192, 2 ** 20]) {
      const time = await seconds(withFit(call({ count, ranksPerNode }), FIT, ranksPerNode === 2));
      expect(time / twoProtocols(count)).toBeCloseTo(1, 2);
    }
  });

  test('explains the jump at the change of protocol', async () => {
    const { jumps } = await explainMeasurement(withFit(call({}), FIT, false), measurement({}));
    expect(jumps).toMatchObject([{ toBytes: 8192, verdict: 'explained', switches: [] }]);
  });

  test('stays in a link, and α–β keeps one line', () => {
    const fitted = withFit(withFit(call({}), FIT, false), FIT, true);
    expect(decodeLink(encodeLink(fitted)).scenario).toEqual(fitted);
    const plain = parseScenario({ collective: 'bcast', algorithms: ['linear'], ranks: 2 });
    expect(withFit(plain, FIT, false).network).toEqual({
      ...plain.network,
      alpha: FIT.alpha,
      beta: FIT.beta,
    });
  });

  test.each([
    ['8k:1', 'is not a piece'],
    ['8k:1:1,4k:1:1', 'ascending order'],
  ])('is refused as %s', (pieces, message) => {
    const link = `#v=2&collective=bcast&algorithms=linear&ranks=2&topology=switch&linkLatency=1us&linkBandwidth=1GB/s&pieces=${pieces}`;
    expect(() => decodeLink(link)).toThrow(message);
  });
});

test('the transfers inside a node share its memory', async () => {
  const ring = call({ collective: 'allgather', algorithms: ['ring'], ranks: 8, ranksPerNode: 8, count: 1e6 });
  const network = { ...ring.network, nodeLatency: 0, nodeBandwidth: 'free', memoryBandwidth: 1e9 };
  expect(await seconds({ ...ring, network })).toBeCloseTo(8 * 7 * 1e-3, 5);
});

describe('a calibration', () => {
  const base = withFit(call({}), FIT, false);
  const machine = withCalibration(base, {
    parameters: { nodeLatency: 1.5e-6, memoryBandwidth: 8e9, gamma: 6e-10 },
  });
  async function measured(collective, algorithm) {
    const points = curve(() => 1, [64, 4096, 65536, 2 ** 20]);
    const blank = measurement({ collective, algorithm, ranks: 16, ranksPerNode: 8, time: 'mean', points });
    const times = (await explainMeasurement(machine, blank)).points;
    return { ...blank, points: times.map(({ bytes, modelSeconds }) => ({ bytes, seconds: modelSeconds })) };
  }

  test('predicts a collective that it was not fitted to', async () => {
    const unseen = await measured('allgather', 'ring');
    const error = async (scenario) => (await explainMeasurement(scenario, unseen)).accuracy.meanError;
    const fitted = await calibrate(base, [
      await measured('allreduce', 'recursive-doubling'),
      await measured('alltoall', 'pairwise'),
    ]);
    expect(await error(base)).toBeGreaterThan(0.3);
    expect(await error(withCalibration(base, fitted))).toBeLessThan(0.1);
    expect(fitted.parameters.gamma / 6e-10).toBeCloseTo(1, 0);
  });

  test('refuses a fit that is further from the log than the given model', async () => {
    const guess = parseScenario({ collective: 'bcast', algorithms: ['linear'], ranks: 2 });
    const points = curve(() => 1, [65536, 2 ** 20]);
    const blank = measurement({
      collective: 'alltoall',
      algorithm: 'pairwise',
      ranks: 16,
      ranksPerNode: 8,
      points,
    });
    const times = (await explainMeasurement(guess, blank)).points;
    const log = {
      ...blank,
      points: times.map(({ bytes, modelSeconds }) => ({ bytes, seconds: modelSeconds })),
    };
    await expect(calibrate(guess, [log])).rejects.toThrow('the model as it is by 0%. Fit the links');
  });

  test('says when a log shows nothing to fit', () =>
    expect(calibrate(base, [measurement({})])).rejects.toThrow('neither the inside'));
});

test('a measurement leads to the flags of a faster algorithm', async () => {
  const linear = measurement({ ranks: 16, algorithm: 'openmpi:basic_linear' });
  const { text, command } = await findFastest(call({}), linear, 2 ** 20);
  expect(text).toMatch(/at 1 MiB, openmpi:\w+ is fastest/);
  expect(command).toContain('coll_tuned_bcast_algorithm');
});

test('a total that does not divide by the ranks is named as the log has it', () => {
  expect(sizeNamer(measurement({ collective: 'reduce_scatter', ranks: 12, size: 'total' }))(4 / 12)).toBe(
    '4 B in all',
  );
});
