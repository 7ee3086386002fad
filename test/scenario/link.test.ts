import { zlibSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  catalogue,
  decodeLink,
  encodeLink,
  parseScenario,
  ScenarioError,
  simulate,
} from '../../src/index.ts';
import { MODES, START, VIEWS } from '../../src/scenario/links/display.ts';
import { expectRejected } from '../support/errors.ts';
import { anyScenario, SEED, upTo } from '../support/scenarios.ts';

const BCAST = '#v=1&collective=bcast&algorithms=linear&ranks=4';
const packed = (text) => Buffer.from(zlibSync(Buffer.from(text))).toString('base64url');
const custom = (source) => ({ collective: 'bcast', algorithms: [{ id: 'custom', source }], ranks: 2 });

const figure = fc.double({ min: 0, max: 1e6, noNaN: true });
const anyExtras = fc.record(
  {
    op: fc.constantFrom('sum', 'prod', 'min', 'max', 'noncommutative'),
    network: fc.record(
      { alpha: figure, beta: figure, gamma: figure, nodeAlpha: figure, nodeBeta: figure },
      { requiredKeys: [] },
    ),
    overrides: fc.constant([{ rank: 0, absent: true }]),
    algorithms: fc.string({ unit: 'binary' }).map((source) => [{ id: 'custom', source }]),
  },
  { requiredKeys: [] },
);

const anyDisplay = ({ ranks }) =>
  fc.record(
    {
      mode: fc.constantFrom(...MODES),
      view: fc.constantFrom(...VIEWS),
      step: fc.oneof(
        fc.constantFrom(START, Infinity),
        fc.integer({ min: -1000, max: 99_000 }).map((step) => step / 1000),
      ),
      numbers: fc.boolean(),
      rank: fc.nat(ranks - 1),
      cell: fc.record({
        rank: fc.nat(ranks - 1),
        buffer: fc.nat(65_535),
        offset: fc.integer({ min: 0, max: 2 ** 40 }),
      }),
      input: fc.boolean(),
      scratch: fc.boolean(),
    },
    { requiredKeys: ['mode', 'view', 'step', 'numbers'] },
  );

const anyLink = fc
  .tuple(fc.constantFrom(...catalogue).chain(anyScenario), anyExtras)
  .map(([scenario, extras]) => ({ ...scenario, ...extras }))
  .chain((scenario) => fc.tuple(fc.constant(scenario), anyDisplay(scenario)));

test('any scenario and display come back from their link, as a browser passes it on', () => {
  fc.assert(
    fc.property(anyLink, ([scenario, display]) => {
      const link = encodeLink(scenario, display);
      const opened = decodeLink(new URL(link, 'https://example.org/a/b/').href);
      expect(opened).toEqual({ scenario: parseScenario(scenario), display });
      expect(encodeLink(opened.scenario, opened.display)).toBe(link);
    }),
    { seed: SEED, numRuns: 150 },
  );
});

test('a link spells out the defaults, and stays readable', () => {
  expect(encodeLink({ collective: 'reduce', algorithms: ['chain'], ranks: 3 })).toMatch(
    /^#v=2&begin=1&collective=reduce&algorithms=chain;segmentBytes=\d+;fanout=\d+&ranks=3&count=3&datatype=int64&op=sum&root=0&inPlace=0&ranksPerNode=1&eagerBytes=65536&network=alpha-beta&alpha=0.000002&beta=1e-9&gamma=0&end=1$/,
  );
});

test('a selection that the scenario lacks does not spoil its link', () => {
  const link = encodeLink(
    { collective: 'bcast', algorithms: ['linear'], ranks: 2 },
    { rank: 2, pane: 1, cell: { rank: 2, buffer: 1, offset: 0 }, step: 0 },
  );
  expect(decodeLink(link).display).toEqual({ mode: 'explore', view: 'buffers', numbers: false, step: 0 });
});

describe('a damaged link', () => {
  test.each([
    [`${BCAST}&count=%E0%A4`, /damaged at "%E0%A4"/],
    ['#collective=allreduce', /names no algorithm. Add one, as in “&algorithms=ring”/],
    [`${BCAST}&rnaks=4`, /no field "rnaks"/],
    [`${BCAST}&__proto__=1`, /no field "__proto__"/],
    [`${BCAST}&ranks=5`, /gives ranks twice/],
    [`${BCAST}&root=4`, /Choose a rank from 0 to 3/],
    [`${BCAST}&rank=4`, /rank must be a rank from 0 to 3/],
    [`${BCAST}&view=pie`, /view must be one of buffers/],
    [`${BCAST}&step=${'9'.repeat(30)}`, /step must be/],
    [`${BCAST}&cell=1:2`, /rank:buffer:byte/],
    [`${BCAST}&z=`, /damaged or cut short/],
    [`${BCAST}&z=${packed('no JSON')}`, /damaged or cut short/],
    [
      `${BCAST}&z=${packed(`{"op":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)}`,
      /op must be one of .*, not a list/,
    ],
    ['#v=one&collective=bcast', /v must be 1/],
    ['#v=1&collective=bcast&algorithms=linear', /ranks is missing/],
    ['https://example.org/collex/', /holds no scenario/],
  ])('%# says what is wrong', (link, message) => expectRejected(() => decodeLink(link), message));

  test('never opens with other code, wherever its compressed part is cut or changed', () => {
    const scenario = custom('function* program({ rank }) { yield send(rank + 1, input); }');
    const link = encodeLink(scenario).replaceAll(/&(begin|end)=1/g, '');
    // The last character can hold bits that stand for nothing, and so can the header and the end of the data.
    const damaged = upTo(link.length - 1)
      .slice(link.indexOf('z=') + 2)
      .flatMap((at) => [
        link.slice(0, at),
        link.slice(0, at) + (link[at] === 'A' ? 'Q' : 'A') + link.slice(at + 1),
      ]);
    const outcomes = damaged.map((text) => {
      try {
        return decodeLink(text).scenario.algorithms[0].source === scenario.algorithms[0].source
          ? 'same'
          : text;
      } catch (error) {
        return error.field;
      }
    });
    expect(outcomes.filter((outcome) => outcome !== 'z' && outcome !== 'same')).toEqual([]);
    expect(outcomes.filter((outcome) => outcome === 'same').length).toBeLessThan(4);
  });

  test('opens or gets a message, whatever is typed into it', () => {
    const typed = fc.string({ unit: fc.constantFrom(...'&=;,:%#-.e19 k[é'.split('')), maxLength: 4 });
    fc.assert(
      fc.property(anyLink, fc.nat(), fc.nat(6), typed, ([scenario, display], at, cut, text) => {
        const link = encodeLink(scenario, display);
        try {
          decodeLink(link.slice(0, at % link.length) + text + link.slice((at % link.length) + cut));
          return true;
        } catch (error) {
          return error instanceof ScenarioError;
        }
      }),
      { seed: SEED, numRuns: 300 },
    );
  });
});

describe('an oversized link', () => {
  test('is refused from one character past 64 KiB', () => {
    const padded = (length) => BCAST.padEnd(length + 1, '&');
    expect(decodeLink(padded(65_536)).scenario.ranks).toBe(4);
    expectRejected(() => decodeLink(padded(65_537)), /65,537 characters, past the limit of 64 KiB/);
  });

  test('is refused from one byte past 1 MiB unpacked', () => {
    const unpackingTo = (bytes) => `${BCAST}&z=${packed('{"root":2}'.padEnd(bytes))}`;
    expect(decodeLink(unpackingTo(2 ** 20)).scenario.root).toBe(2);
    expectRejected(() => decodeLink(unpackingTo(2 ** 20 + 1)), /more than the limit of 1 MiB/);
  });

  test('is never written', () => {
    const noise = fc.sample(fc.nat(), { seed: SEED, numRuns: 20_000, unbiased: true }).join('');
    expectRejected(() => encodeLink(custom(noise)), /past the limit of 64 KiB/);
    expectRejected(() => encodeLink(custom(' '.repeat(2 ** 20))), /more than the limit of 1 MiB/);
  });
});

test.each(['#v=3&collective=shuffle&colour=red', `#z=${packed('{"version":3}')}`])(
  'a newer link says so before all else: %s',
  (link) => expectRejected(() => decodeLink(link), /version 3 .* Open it in a newer release/),
);

test.each([
  ['', 136.789333e-6],
  ['&network=flow&topology=switch', 136.794e-6],
  ['&alpha=1us', 47.901811e-6],
])('a typed link of version 1 with preset=gpu%s takes as long as it did then', async (more, seconds) => {
  const link = `#v=1&collective=allreduce&algorithms=ring&ranks=8&count=8192&ranksPerNode=2&preset=gpu${more}`;
  expect((await simulate(decodeLink(link).scenario)).runs[0].seconds).toBeCloseTo(seconds, 11);
});

test('a link that is typed without a version gets the GPU machine', () => {
  const { scenario } = decodeLink('#collective=allreduce&algorithms=nccl:auto&ranks=32&preset=gpu');
  expect(scenario).toEqual(
    decodeLink('#v=2&collective=allreduce&algorithms=nccl:auto&ranks=32&preset=gpu').scenario,
  );
  expect(scenario.network.topology.kind).toBe('rails');
});
