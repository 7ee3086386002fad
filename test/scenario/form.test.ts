import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  afterChange,
  afterReplacing,
  afterTyping,
  afterVisiting,
  linkedForm,
  newForm,
  sets,
  typedSize,
} from '../../src/app/controls/form/form.ts';
import { describeLosses } from '../../src/app/controls/form/losses.ts';
import { COLLECTIVE_NAMES } from '../../src/collectives/collective.ts';
import { COLLECTIVES } from '../../src/collectives/index.ts';
import { withCollective, withCountPattern, withRanks } from '../../src/scenario/edits.ts';
import { decodeLink } from '../../src/scenario/links/link.ts';
import { withNetworkKind, withPreset } from '../../src/scenario/network-edits.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { DATATYPES } from '../../src/scenario/scenario.ts';
import { scenarioRefusal } from '../../src/simulation/scenario-refusal.ts';
import { ScenarioError } from '../../src/text/errors.ts';
import { SEED } from '../support/scenarios.ts';

function check(scenario) {
  const refusal = scenarioRefusal(scenario);
  if (refusal?.kind === 'limit') throw new ScenarioError(refusal.message);
}

const open = (link) => linkedForm(decodeLink(`#${link}`).scenario, /\bcount=([^&]+)/.exec(link)?.[1]);
const type = (name, text) => (form) =>
  afterTyping(form, { name, label: name, edit: sets(name) }, text, check);
const change = (edit) => (form) => afterChange(form, edit, check);
const pick = (name, text) => change((scenario) => sets(name)(scenario, text));
const call = (collective) => change((scenario) => withCollective(scenario, collective));
const ranks = (count) => change((scenario) => withRanks(scenario, count));
const after = (form, ...steps) => steps.reduce((given, step) => step(given), form);
const notice = (form, step) => describeLosses(form, step(form), 'field');
const ids = ({ scenario }) => scenario.algorithms.map(({ id }) => id);

const uneven = open('collective=allgatherv&algorithms=ring&counts=3,0,2,1&displacements=0,3,3,5');
const bcast = open('collective=bcast&algorithms=binomial&ranks=8');

test.each([
  ['counts', '1, 0, 2, x'],
  ['ranks', '4x'],
  ['beta', '100 apples'],
  ['displacements', '0 0 0 0'],
])('%s refuses %j, and keeps it', (name, text) => {
  const form = after(uneven, type(name, text), pick('datatype', 'int32'), pick('datatype', 'int64'));
  expect(form.scenario).toEqual(uneven.scenario);
  expect(form.refused[name].text).toBe(text);
});

test.each([
  ['the displacements', uneven, '3 3 3 3', type('displacements', '0 3 6 9')],
  ['no displacements', uneven, '3 3 3 3', type('displacements', '')],
  ['displacements that are refused alone', uneven, '1 4 1 1', type('displacements', '0 1 5 6')],
  ['the ranks', uneven, '1 2 3', type('ranks', '3')],
  [
    'in place',
    open('collective=alltoallv&algorithms=pairwise&ranks=2&inPlace=1'),
    '1 2; 3 4',
    pick('inPlace', '0'),
  ],
])('refused counts are mended by %s', (_, start, text, mend) => {
  const refused = type('counts', text)(start);
  expect(refused.scenario).toEqual(start.scenario);
  const form = mend(refused);
  expect(form.scenario.counts.flat()).toEqual(text.match(/\d/g).map(Number));
  expect(form.refused).toEqual({});
});

test('a refused text is given its present reason, and waits while its field is away', () => {
  const form = after(bcast, type('root', '9'), ranks(6), call('allgather'), ranks(7), call('reduce'));
  expect(form.refused.root.problem).toMatch(/last rank is 6/);
  expect(ranks(10)(form).scenario.root).toBe(9);
});

test('only a count that nobody has set follows the ranks', () => {
  const trip = [ranks(256), ranks(4096), ranks(8)];
  expect(ranks(12)(bcast).scenario.count).toBe(12);
  expect(after(bcast, type('count', '2 KiB'), ...trip).scenario.count).toBe(256);
  expect(after(bcast, type('count', '8'), ranks(12)).scenario.count).toBe(8);
  expect(ranks(12)(open('collective=bcast&algorithms=linear&ranks=8&count=8')).scenario.count).toBe(8);
});

test('bytes stay bytes and elements stay elements under another datatype', () => {
  const form = after(bcast, type('count', '25 MB'), pick('datatype', 'bfloat16'));
  expect([form.scenario.count, typedSize(form, 'count')]).toEqual([12_500_000, '25 MB']);
  expect(after(bcast, type('count', '64k'), pick('datatype', 'byte')).scenario.count).toBe(65_536);
  const list = after(
    uneven,
    type('displacements', ''),
    type('counts', '8B 0 16B 1'),
    pick('datatype', 'int32'),
  );
  expect(list.scenario.counts).toEqual([2, 0, 4, 1]);
  expect(notice(type('count', '6 B')(form), pick('datatype', 'int64'))).toBe(
    'Set aside for now: Count “6 B”.',
  );
});

test('the notice names what has no place, and only that', () => {
  expect(notice(uneven, call('gatherv'))).toBeUndefined();
  expect(notice(uneven, ranks(3))).toBe('Set aside for now: Counts “3 0 2 1”, Displacements “0 3 3 5”.');
  const rising = change((scenario) => withCountPattern(scenario, 'rising'));
  expect(notice(uneven, rising)).toBe('Set aside for now: Displacements “0 3 3 5”.');
  expect(notice(bcast, call('allreduce'))).toBeUndefined();
  const tree = open(
    'collective=bcast&algorithms=linear&ranks=8&topology=fat-tree&leaves=2&nodesPerLeaf=4&spines=1&linkLatency=1us&linkBandwidth=1e9',
  );
  expect(notice(tree, ranks(9))).toBeUndefined();
  expect(notice(tree, type('nodesPerLeaf', '2'))).toMatch(/Leaves went from 2 to 4/);
});

const race = newForm(
  parseScenario({
    collective: 'allreduce',
    ranks: 4,
    algorithms: [{ id: 'openmpi:rules', source: '0' }, 'openmpi:auto', { id: 'custom', source: 'mine' }],
  }),
);

test('rules and selectors serve another collective, and a program comes back with its own', () => {
  expect(ids(call('bcast')(race))).toEqual(['openmpi:rules', 'openmpi:auto']);
  expect(notice(race, call('bcast'))).toMatch(/your program/);
  expect(after(race, call('bcast'), call('scan'), call('allreduce')).scenario).toEqual(race.scenario);
});

test('a map’s algorithms join the user’s, and the next cell’s replace them', () => {
  const visit = (id, size) => (form) =>
    afterVisiting(
      form,
      parseScenario({ collective: 'allreduce', algorithms: [id], ranks: size, count: 64 }),
      check,
    );
  const form = after(race, visit('ring', 6), visit('rabenseifner', 8));
  expect(ids(form)).toEqual([...ids(race), 'rabenseifner']);
  expect(form.scenario).toMatchObject({ ranks: 8, count: 64 });
});

test('a whole scenario is shown as it is, and the notice names the typed text that it replaces', () => {
  const typed = after(bcast, type('count', '25 MB'), type('root', '9'));
  const file = parseScenario({ collective: 'reduce', algorithms: ['binomial'], ranks: 16 });
  const form = afterReplacing(typed, file, check);
  expect(form.scenario).toEqual(file);
  expect(describeLosses(typed, form, 'whole')).toBe('Replaced or removed: Count “25 MB”, root “9”.');
});

test('a pasted program names no algorithm that merely stood beside the last one', () => {
  const own = { id: 'custom', source: 'function* mine() {}' };
  const pasted = parseScenario({ collective: 'bcast', algorithms: [own], ranks: 4 });
  const lost = (...others) => {
    const form = newForm(parseScenario({ collective: 'allgather', algorithms: [own, ...others], ranks: 4 }));
    return describeLosses(form, afterReplacing(form, pasted, check), 'whole');
  };
  expect(lost('bruck')).toBeUndefined();
  expect(lost('bruck', 'ring')).toMatch(/Bruck, Ring/);
});

const small = fc.integer({ min: 0, max: 6 });
const numbers = (scale) =>
  fc
    .array(small, { minLength: 3, maxLength: 5 })
    .map((list) => list.map((n, at) => n + scale * at).join(' '));
const TEXTS = {
  ranks: fc.integer({ min: 3, max: 5 }).map(String),
  count: fc.constantFrom('4', '5', '2 KiB', '25 MB', '6 B'),
  counts: numbers(0),
  displacements: numbers(7),
  root: small.map(String),
  overrides: small.map((rank) => `${rank}:absent`),
  arrivals: small.map((rank) => `${rank}:0.001`),
  dims: fc.constantFrom('2x2', '3x2', '1x5'),
};
const typing = fc.oneof(
  ...Object.entries(TEXTS).map(([name, text]) =>
    fc.record({ name: fc.constant(name), text, slip: fc.constantFrom('', '', '', '?', ' ?9') }),
  ),
);
const reframing = fc.oneof(
  fc.record({ name: fc.constant('collective'), value: fc.constantFrom(...COLLECTIVE_NAMES) }),
  fc.record({ name: fc.constant('collective'), value: fc.constantFrom('gatherv', 'allgatherv', 'scatterv') }),
  fc.record({ name: fc.constant('ranks'), value: fc.integer({ min: 1, max: 9 }) }),
  fc.record({ name: fc.constant('datatype'), value: fc.constantFrom(...DATATYPES) }),
);
const reframe = ({ name, value }) =>
  name === 'collective' ? call(value) : name === 'ranks' ? ranks(value) : pick(name, value);

function isOnScreen({ collective }, name) {
  const { sized, rooted, displaced } = COLLECTIVES[collective];
  const shown = { count: ['vector', 'block'].includes(sized), counts: sized === 'counts', root: rooted };
  return { ...shown, displacements: displaced && sized === 'counts' }[name] ?? true;
}

const LABELS = {
  counts: 'Counts',
  displacements: 'Displacements',
  root: 'Root',
  inPlace: 'In place',
  overrides: 'disagree',
  arrivals: 'Late',
};
const torus = open(
  'collective=gatherv&algorithms=linear,openmpi:auto&counts=3,0,2,1&root=2&inPlace=1&topology=torus&dims=4x1&linkLatency=1us&linkBandwidth=1e9',
);

/** A text is either in force or still in its field. */
function expectKept({ scenario, refused }, name, text) {
  const kept = name in refused ? refused[name].text : sets(name)(scenario, text);
  expect(kept).toEqual(name in refused ? text : scenario);
}

function expectTypingToHold(form, { name, text, slip }) {
  const next = type(name, text + slip)(form);
  expectKept(next, name, text + slip);
  expect(name in next.refused ? next.scenario : form.scenario).toEqual(form.scenario);
  return next;
}

function expectChangeToLoseNothing(form, step) {
  const next = reframe(step)(form);
  for (const [name, { text }] of Object.entries(form.refused)) expectKept(next, name, text);
  if (Object.keys(next.refused).length < Object.keys(form.refused).length) return next;

  const told = describeLosses(form, next, 'field') ?? '';
  const untold = Object.entries(LABELS).filter(([name, label]) => {
    const [was, is] = [form, next].map(({ scenario }) => JSON.stringify(scenario[name]));
    const isUsers = form.scenario[name] && was === JSON.stringify(form.settings[name]?.scenario[name]);
    return isUsers && was !== is && !told.includes(label);
  });
  expect(untold).toEqual([]);
  const back = reframe({ ...step, value: form.scenario[step.name] })(next);
  const { count, ...rest } = form.scenario;
  // A size in bytes that these elements do not divide was already set aside.
  const isAside = form.settings.count?.text && !typedSize(form, 'count');
  expect(back.scenario).toEqual(isAside ? { ...rest, count: back.scenario.count } : { ...rest, count });
  return next;
}

test('random edits with slips lose nothing', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(typing, reframing), { minLength: 6, maxLength: 16 }), (steps) => {
      let form = torus;
      for (const step of steps)
        if ('value' in step) form = expectChangeToLoseNothing(form, step);
        else if (isOnScreen(form.scenario, step.name)) form = expectTypingToHold(form, step);
    }),
    { seed: SEED, numRuns: 80 },
  );
});

test('a network follows the ranks without a notice, until its shape is typed', () => {
  const tree = change((scenario) => withNetworkKind(scenario, 'fat-tree'))(bcast);
  expect(notice(tree, ranks(16))).toBeUndefined();
  expect(notice(type('spines', '1')(tree), ranks(16))).toContain('Network');
});

const machine = (id) => change((scenario) => withPreset(scenario, id));
const wiring = (kind) => change((scenario) => withNetworkKind(scenario, kind));

test.each(['switch', 'torus', 'fat-tree', 'rails'])('a GPU preset replaces a %s, for good', (kind) => {
  const form = after(bcast, wiring(kind), machine('gpu'));
  const { network } = withPreset(bcast.scenario, 'gpu');
  expect(form.scenario.network).toEqual(network);
  expect(ranks(32)(form).scenario.network).toEqual(network);
});

test('a model or a preset names the figures that it replaces, if they are the user’s own', () => {
  const gpus = after(bcast, machine('gpu'), type('nics', '2'), type('memoryBandwidth', '1 TB/s'));
  expect(notice(gpus, wiring('torus'))).toBe('Replaced or removed: Network cards a node “2”.');
  expect(notice(gpus, wiring('alpha-beta'))).toContain('Memory bandwidth “1 TB/s”');
  expect(notice(gpus, machine('a100'))).toMatch(/1 TB\/s.*cards/);
  const typed = after(bcast, type('alpha', '7us'), type('beta', '25 GB/s'));
  expect(notice(typed, machine('ethernet'))).toBe(
    'Replaced or removed: Latency “7 µs”, Bandwidth “25 GB/s”.',
  );
  expect(notice(after(bcast, wiring('torus'), type('dims', '8x1')), wiring('switch'))).toContain('“8x1”');

  expect(notice(typed, wiring('torus'))).toBeUndefined();
  expect(notice(gpus, type('nics', ''))).toBeUndefined();
  for (const start of [bcast, wiring('fat-tree')(bcast), machine('gpu')(bcast), machine('ethernet')(bcast)])
    for (const step of [machine('a100'), machine('infiniband'), wiring('ring'), wiring('alpha-beta')])
      expect(notice(start, step)).toBeUndefined();
});
