import { csvParse, sum } from 'd3';
import { describe, expect, test } from 'vitest';
import { choiceTitle } from '../../src/scenario/titles.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { Recorder } from '../../src/engine/trace/recorder.ts';
import { EventKind } from '../../src/engine/trace/trace.ts';
import { GifWriter } from '../../src/formats/gif.ts';
import { goalSchedule } from '../../src/formats/goal.ts';
import { resultsCsv } from '../../src/formats/results-table.ts';
import { toSvg } from '../../src/formats/svg.ts';
import { traceEventLines } from '../../src/formats/trace-events.ts';
import { DEFAULT_DISPLAY, VIEWS } from '../../src/scenario/links/display.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { planShots } from '../../src/views/figures/film.ts';
import { momentFigure, storyboardFigure } from '../../src/views/figures/runs.ts';
import { viewFigure } from '../../src/views/figures/view.ts';
import { record } from '../../src/views/model/record.ts';
import { THEMES } from '../../src/views/paint/theme.ts';
import { flowOn } from '../support/scenarios.ts';

const BRUCK = { collective: 'allgather', algorithms: ['bruck'], ranks: 7, count: 2 };
const RACE = { collective: 'allreduce', algorithms: ['ring', 'recursive-doubling'], ranks: 6, count: 60 };
const COSTLY = { alpha: 2e-6, beta: 1e-9, gamma: 1e-9 };

async function subjectOf(written, view = 'buffers') {
  const scenario = parseScenario(written);
  const runs = [];
  for (const choice of scenario.algorithms)
    runs.push({ title: choiceTitle(scenario, choice), choice, ...(await record(scenario, choice)) });
  return { scenario, runs, display: { ...DEFAULT_DISPLAY, view }, clock: 'steps', theme: THEMES.light };
}

const texts = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text);

describe('SVG', () => {
  test.each(VIEWS)('the %s view stands alone, and names each run', async (view) => {
    const svg = toSvg(viewFigure(await subjectOf(RACE, view), 0.5));
    expect(texts(svg)).toEqual(
      expect.arrayContaining(['Allreduce on 6 ranks', 'Ring', 'Recursive doubling']),
    );
    expect(svg.match(/<(rect|path) /g).length).toBeGreaterThan(30);
    expect(svg).not.toMatch(
      /NaN|undefined|Infinity|var\(|href|<style|<script|url\([^#]| [a-z]+(?<!view)[A-Z]\w*=/,
    );
  });

  test.each([2, 7, 20])('a storyboard on %i ranks has every step inside it', async (ranks) => {
    const figure = storyboardFigure(await subjectOf({ ...BRUCK, algorithms: ['ring'], ranks }));
    const steps = texts(toSvg(figure)).flatMap((text) => /^Step (\d+)/.exec(text)?.[1] ?? []);
    expect(steps.map(Number)).toEqual([...Array(ranks - 1).keys()]);
    const { y, height, layers } = figure.panels.at(-1);
    expect(y + height).toBe(figure.height);
    for (const { at, still } of layers) expect(at.y + (still?.height ?? 0)).toBeLessThan(height);
  });

  test('a storyboard too long to read is refused', async () => {
    const subject = await subjectOf({ collective: 'gather', algorithms: ['linear'], ranks: 258, count: 1 });
    expect(() => storyboardFigure(subject)).toThrow('up to 256 steps, and this run has 257');
  });

  test('a title stays text', async () => {
    const subject = await subjectOf(BRUCK);
    subject.runs[0].title = '<b a="1">&\u0007\uD800';
    expect(texts(toSvg(momentFigure(subject, 0)))[0]).toBe(
      'Allgather on 7 ranks: &lt;b a=&quot;1&quot;&gt;&amp;\uFFFD\uFFFD',
    );
  });

  test('a faulty run is marked', async () => {
    const subject = await subjectOf({ ...RACE, algorithms: ['ring'], op: 'noncommutative' });
    for (const figure of [momentFigure(subject, 0), storyboardFigure(subject)])
      expect(toSvg(figure)).toContain('(verdict: wrong)');
  });
});

describe('Trace Event JSON', () => {
  const ns = (microseconds) => Math.round(microseconds * 1000);
  const end = ({ ts, dur }) => ns(ts) + ns(dur);

  test.each([
    ['one run', BRUCK],
    ['two runs with reductions', { ...RACE, network: COSTLY, arrivals: [{ rank: 2, seconds: 5e-6 }] }],
    [
      'transfers that overlap',
      {
        collective: 'alltoall',
        algorithms: ['linear'],
        ranks: 5,
        count: 999,
        network: flowOn({ kind: 'switch' }),
      },
    ],
  ])('%s: slices nest, arrows join them, and the totals are the run’s', async (_, written) => {
    const { scenario, runs } = await subjectOf(written);
    const { traceEvents } = JSON.parse([...traceEventLines(scenario, runs)].join('\n'));
    const having = (key, value) => traceEvents.filter((event) => event[key] === value);
    const slices = having('ph', 'X');
    expect(having('name', 'process_name')).toHaveLength(scenario.ranks * runs.length);
    expect(having('cat', 'send')).toHaveLength(sum(runs, ({ result }) => result.messages));
    expect(sum(having('cat', 'receive'), ({ args }) => args.bytes)).toBe(
      sum(runs, ({ result }) => result.bytes),
    );
    expect(Math.max(...slices.map(end))).toBe(
      Math.round(Math.max(...runs.map(({ result }) => result.seconds)) * 1e9),
    );
    expect(having('cat', 'reduce').length > 0).toBe(written.network === COSTLY);

    const named = having('name', 'thread_name').map(({ tid }) => tid);
    for (const [index, a] of slices.entries()) {
      expect(named).toContain(a.tid);
      const overlapping = slices
        .slice(index + 1)
        .filter((b) => b.tid === a.tid && ns(b.ts) < end(a) && ns(a.ts) < end(b));
      expect(overlapping.filter((b) => b.cat !== 'reduce' || b.ts < a.ts || end(b) > end(a))).toEqual([]);
    }
    const around = ({ tid, ts }) =>
      slices.find((some) => some.tid === tid && some.ts < ts && ns(ts) < end(some));
    expect(having('ph', 's')).toHaveLength(having('cat', 'send').length);
    for (const { id } of having('ph', 's')) {
      const [from, to] = having('id', id).map(around);
      expect([from.cat, to.cat, to.args]).toEqual(['send', 'receive', from.args]);
    }
  });
});

describe('GOAL', () => {
  async function goalOf(written) {
    const { scenario, runs } = await subjectOf(written);
    return { text: [...goalSchedule(scenario, runs[0].recording.trace)].join('\n'), result: runs[0].result };
  }

  /** When a schedule ends, in nanoseconds, if a transfer starts once both ends have and takes 2000 + its bytes. It knows no ports, so it suits runs that never compete for one. */
  function finishOf(text) {
    const operations = new Map();
    const ends = new Map();
    let rank;
    for (const line of text
      .split('\n')
      .slice(1)
      .filter((some) => some && some !== '}')) {
      const [label, verb, amount, , peer, , tag] = line.replace(':', '').split(' ');
      expect(line).toMatch(
        /^(rank \d+ \{|l\d+ i?requires l\d+|l\d+: (calc \d+|(send [1-9]\d*b to|recv [1-9]\d*b from) \d+ tag \d+))$/,
      );
      if (label === 'rank') rank = verb;
      else if (verb.endsWith('requires'))
        operations.get(`${rank} ${label}`)[verb].push(operations.get(`${rank} ${amount}`));
      else {
        const key = verb === 'send' ? `${rank} ${peer} ${tag}` : `${peer} ${rank} ${tag}`;
        const operation = { verb, amount: Number.parseInt(amount), key, requires: [], irequires: [] };
        operations.set(`${rank} ${label}`, operation);
        if (verb !== 'calc') ends.set(key, [...(ends.get(key) ?? []), operation]);
      }
    }
    for (const pair of ends.values())
      expect(pair.map(({ verb }) => verb).toSorted()).toEqual(['recv', 'send']);
    const start = (own) =>
      (own.start ??= Math.max(0, ...own.requires.map(finish), ...own.irequires.map(start)));
    const finish = (own) =>
      own.amount + (own.verb === 'calc' ? start(own) : 2000 + Math.max(...ends.get(own.key).map(start)));
    return Math.max(...[...operations.values()].map(finish));
  }

  test.each([
    BRUCK,
    { ...RACE, algorithms: ['ring'], arrivals: [{ rank: 2, seconds: 5e-6 }] },
    { ...RACE, algorithms: ['recursive-doubling'], ranks: 8 },
    { collective: 'reduce', algorithms: ['pipeline'], ranks: 11, count: 100, root: 3 },
    { collective: 'alltoall', algorithms: ['pairwise'], ranks: 5, count: 3 },
    { collective: 'bcast', algorithms: ['openmpi:binomial'], ranks: 2, count: 100 },
  ])('the schedule of $collective $algorithms takes as long as the run', async (written) => {
    const { text, result } = await goalOf({ ...written, network: COSTLY, eagerBytes: 0 });
    expect(finishOf(text)).toBe(Math.round(result.seconds * 1e9));
  });

  test('a send and a receive together wait for the pair before, and an empty message has one byte', async () => {
    const { text } = await goalOf({ collective: 'barrier', algorithms: ['dissemination'], ranks: 4 });
    expect(text.split('\n\n').slice(0, 2)).toMatchInlineSnapshot(`
      [
        "num_ranks 4",
        "rank 0 {
      l1: send 1b to 1 tag 0
      l2: recv 1b from 3 tag 0
      l2 irequires l1
      l3: send 1b to 2 tag 0
      l3 requires l1
      l3 requires l2
      l4: recv 1b from 2 tag 0
      l4 irequires l3
      }",
      ]
    `);
  });

  test.each([
    [{ collective: 'bcast', algorithms: ['linear'], ranks: 1 }, [0]],
    [{ collective: 'gatherv', algorithms: ['openmpi:auto'], ranks: 3, counts: [0, 0, 0] }, [0, 1, 2]],
    [{ collective: 'gatherv', algorithms: ['openmpi:auto'], ranks: 3, counts: [0, 0, 1] }, [1]],
  ])('a rank with nothing to do has an operation, as LogGOPSim needs one: %j', async (written, idle) => {
    const { text } = await goalOf(written);
    expect([...text.matchAll(/rank (\d+) \{\nl1: calc 0\n\}/g)].map(([, rank]) => Number(rank))).toEqual(
      idle,
    );
  });

  test('an end without a partner matches nothing', () => {
    const recorder = new Recorder(2, 'events', LIMITS);
    recorder.event({ rank: 0, task: 0, site: 0, phase: 0 }, EventKind.send, 1, 8, 1);
    recorder.event({ rank: 1, task: 1, site: 0, phase: 0 }, EventKind.recv, 0, 8, 1);
    const text = [...goalSchedule(parseScenario({ ...BRUCK, ranks: 2 }), recorder.trace)].join('\n');
    expect(text.match(/l1: .*/g)).toEqual(['l1: send 8b to 1 tag 1', 'l1: recv 8b from 0 tag 0']);
  });
});

test('the results table has plain numbers, the bounds, and titles that stay text', async () => {
  const { scenario, runs } = await subjectOf(RACE);
  runs[1] = { title: '=1+1, "x"', result: { ...runs[1].result, verdict: 'wrong' } };
  const [ring, wrong, bound] = csvParse(resultsCsv(scenario, runs));
  expect(ring).toMatchObject({ Algorithm: 'Ring', Steps: '10', Messages: '60', 'Bytes a rank (B)': '800' });
  expect(Number(ring['Time (s)'])).toBeCloseTo(10 * (2e-6 + 80e-9), 12);
  expect(wrong).toMatchObject({ Algorithm: `'=1+1, "x"`, Verdict: 'wrong', 'Time (s)': '' });
  expect(bound).toMatchObject({ Algorithm: 'Lower bound', Steps: '3' });
});

describe('animation', () => {
  const shots = (steps) => planShots({ first: -1, last: steps - 1, stride: 1 }, 2200, 50);

  test('it shows the end of each step, and rests at both ends', () => {
    expect(shots(3).map(({ position }) => position)).toEqual(expect.arrayContaining([-1, 0, 1, 2]));
    expect(shots(3).map(({ frames }) => frames)).toEqual([20, ...Array(131).fill(1), 40]);
    expect(shots(0)).toEqual([{ position: -1, frames: 40 }]);
  });

  test.each([19, 799, 801, 5e6])('%i steps take at most 40 seconds, and reach the end', (steps) => {
    expect(shots(steps).length).toBeLessThanOrEqual(801);
    expect(shots(steps).at(-1).position).toBe(steps - 1);
  });

  test('a GIF keeps flat colours exactly, and pays only for what changes', () => {
    const noise = Uint32Array.from(
      { length: 10_000 },
      (_, at) => 0xff000000 | (at % 2 ? 0xf7f2f0 : Math.imul(at, 2_654_435_761) >>> 8),
    );
    const [once, twice] = [1, 2].map((frames) => {
      const writer = new GifWriter(100, 100);
      for (let frame = 0; frame < frames; frame++) writer.add(new Uint8ClampedArray(noise.buffer), 50);
      return Buffer.from(writer.finish());
    });
    expect(once.toString('latin1', 0, 10)).toBe('GIF89ad\0d\0');
    expect(once.toString('hex', 13, 16)).toBe('f0f2f7');
    expect(twice.length - once.length).toBeLessThan(once.length / 5);
  });
});
