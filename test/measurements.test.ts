import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitPingPong, withFit } from '../src/analysis/fitting/fit.ts';
import { findJumps, summarizeJumps } from '../src/analysis/fitting/jumps.ts';
import { explainMeasurement, measures, overlayPoints } from '../src/analysis/fitting/prediction.ts';
import { findSwitches } from '../src/analysis/fitting/switches.ts';
import { decodeLink, encodeLink, parseScenario, simulate } from '../src/index.ts';
import { MOST_POINTS } from '../src/scenario/measurement.ts';
import { withNetworkKind } from '../src/scenario/network-edits.ts';
import { SEED, upTo } from './support/scenarios.ts';

const curve = (time, sizes = upTo(21).map((power) => 2 ** power)) =>
  sizes.map((bytes) => ({ bytes, seconds: time(bytes) }));
const line = (bytes) => 3e-6 + bytes * 2e-10;
const base = parseScenario({ collective: 'bcast', algorithms: ['linear'], ranks: 2, datatype: 'byte' });
const measurement = (fields?) => ({
  label: 'a run',
  collective: 'bcast',
  ranks: 4,
  ranksPerNode: 1,
  datatype: 'byte',
  size: 'count',
  time: 'last',
  points: [{ bytes: 1000, seconds: 1e-5 }],
  ...fields,
});

describe('a fit', () => {
  test('finds the line that made the times', () => {
    const fit = fitPingPong(curve(line));
    expect(fit).toMatchObject({ alpha: 3e-6, beta: 2e-10 });
    expect(fit.meanError).toBeLessThan(1e-12);
  });

  test('keeps its latency when the largest size is off, and names that size', () => {
    const fit = fitPingPong(curve((bytes) => line(bytes) * (bytes === 2 ** 20 ? 2 : 1)));
    expect(fit.alpha / 3e-6).toBeCloseTo(1, 1);
    expect(fit.worstBytes).toBe(2 ** 20);
    expect(fit.worstError).toBeLessThan(-0.4);
  });

  test.each([
    [curve(line, [8, 8]), 'two sizes'],
    [curve(() => 0), 'two sizes'],
    [curve((bytes) => 1 / bytes), 'no bandwidth'],
    [curve((bytes) => bytes ** 2, [1000, 2000]), 'too large'],
  ])('says why there is none: %#', (points, message) => {
    expect(() => fitPingPong(points)).toThrow(message);
  });

  test.each(['alpha-beta', 'switch', 'ring', 'fat-tree'])(
    'makes one message on %s take the measured time',
    async (kind) => {
      for (const ranksPerNode of [1, 2]) {
        const scenario = withNetworkKind({ ...base, count: 4096, ranksPerNode }, kind);
        const { runs } = await simulate(withFit(scenario, fitPingPong(curve(line)), ranksPerNode === 2));
        expect(runs[0].seconds / line(4096)).toBeCloseTo(1, 3);
      }
    },
  );
});

describe('like with like', () => {
  test('a total is shared among the ranks, where there are blocks', () => {
    expect(overlayPoints(measurement({ collective: 'allgather', size: 'total' }))[0].bytes).toBe(250);
    expect(overlayPoints(measurement({ collective: 'allgather' }))[0].bytes).toBe(1000);
    expect(overlayPoints(measurement({ size: 'total' }))[0].bytes).toBe(1000);
  });

  test('a mean over ranks is set against the mean', async () => {
    // Each send takes 3 µs. The root's are eager, so it ends at once, and the others after 3, 6 and 9 µs.
    const model = async (time) =>
      (await explainMeasurement(base, measurement({ time }))).points[0].modelSeconds;
    expect(await model('last')).toBeCloseTo(9e-6, 12);
    expect(await model('mean')).toBeCloseTo(4.5e-6, 12);
  });

  test('a vector that does not divide evenly is not rounded up', async () => {
    const uneven = measurement({
      collective: 'reduce_scatter',
      algorithm: 'ring',
      size: 'total',
      points: [{ bytes: 1001, seconds: 1 }],
    });
    const { runs } = await simulate({
      ...base,
      collective: 'reduce_scatter',
      algorithms: ['ring'],
      ranks: 4,
      count: undefined,
      counts: [251, 250, 250, 250],
    });
    expect((await explainMeasurement(base, uneven)).points[0].modelSeconds).toBe(runs[0].seconds);
  });

  test('a measurement belongs only to a scenario with its collective, ranks and placement', () => {
    const others = [{}, { ranks: 8 }, { ranksPerNode: 2 }, { collective: 'reduce' }];
    expect(others.map((other) => measures(measurement(other), { ...base, ranks: 4 }))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});

describe('changes of algorithm', () => {
  test.each([
    ['allreduce', 'openmpi:auto', 64],
    ['bcast', 'mpich:auto', 12],
    ['alltoall', 'simgrid:mpich', 8],
    ['allreduce', 'openmpi:ring', 7],
  ])('of %s %s on %i ranks are exact to the element', async (collective, id, ranks) => {
    const scenario = parseScenario({ collective, algorithms: [id], ranks });
    const ran = async (bytes) => (await simulate({ ...scenario, count: bytes / 8 })).runs[0].ran;
    const switches = await findSwitches(scenario, { id }, [8, 2 ** 20]);
    let current = await ran(8);
    for (const { bytes, below, above } of switches) {
      expect([below.ran, await ran(bytes - 8), await ran(bytes)]).toEqual([current, current, above.ran]);
      current = above.ran;
    }
    expect(switches).not.toEqual([]);
    expect(current).toBe(await ran(2 ** 20));
  });

  test('include those of inner calls', async () => {
    const id = 'openmpi:nonoverlapping';
    const scenario = parseScenario({ collective: 'allreduce', algorithms: [id], ranks: 8 });
    const [{ below, above }] = await findSwitches(scenario, { id }, [8, 2 ** 20]);
    expect([below.ran, above.ran]).toEqual([id, id]);
    expect(above.title).toContain('calling openmpi:');
  });
});

describe('jumps', () => {
  const stepped = (at) => (bytes) => line(bytes) * (bytes >= at ? 2 : 1);
  const change = { bytes: 300, below: { ran: 'a', title: 'a' }, above: { ran: 'b', title: 'b' }, why: [] };
  const found = (time, model, switches) =>
    findJumps(
      curve(time).map((point) => ({ ...point, modelSeconds: model(point.bytes) })),
      switches,
      'x',
    ).map(({ toBytes, verdict }) => [toBytes, verdict]);

  test('a line with a little noise has none', () => {
    expect(found((bytes) => line(bytes) * (1 + 0.04 * Math.sin(bytes)), line, [change])).toEqual([]);
  });

  test('unexplained jumps share one sentence', () => {
    const jumps = findJumps(
      curve((bytes) => line(bytes) * (bytes > 16 ? 2 : 1) * (bytes > 3000 ? 2 : 1)),
      [],
      'x',
    );
    expect(summarizeJumps(jumps, 'x', String)).toMatchObject([
      { text: expect.stringMatching(/at 32 \(\+\d+%\) and 4096 \(\+\d+%\)\. x does not change/) },
    ]);
  });

  test('a step is one jump, explained only if the algorithm changes there and the model steps too', () => {
    expect(found(stepped(300), stepped(300), [change])).toEqual([[512, 'explained']]);
    expect(found(stepped(300), line, [change])).toEqual([[512, 'coincides']]);
    expect(found(stepped(3000), stepped(300), [change])).toEqual([[4096, 'unexplained']]);
    expect(found((bytes) => line(bytes) ** 2 / stepped(300)(bytes), stepped(300), [change])).toEqual([
      [512, 'coincides'],
    ]);
  });
});

describe('in a link', () => {
  test('the most that is allowed fits, and comes back the same', () => {
    const figures = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: MOST_POINTS });
    const points = figures.map((figure, at) => ({
      bytes: at * 2 ** 29 + (figure % 2 ** 29),
      seconds: 1 / (figure + 1),
    }));
    const measured = [measurement({ label: '<b>µ & =', algorithm: 'openmpi:auto', points })];
    expect(decodeLink(encodeLink(base, { measured })).display.measured).toEqual(measured);
    expect(() => encodeLink(base, { measured: [...measured, measurement()] })).toThrow('2,000 points in all');
  });

  test('damage is blamed on their own field', () => {
    const link = encodeLink(base, { measured: [measurement()] }).replace(/(measured=.{20})./, '$1');
    expect(() => decodeLink(link)).toThrow(expect.objectContaining({ field: 'measured' }));
  });
});
