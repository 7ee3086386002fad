import { describe, expect, test } from 'vitest';
import { algorithmsFor } from '../../src/algorithms/registry.ts';
import { applicableChoices } from '../../src/analysis/ranking.ts';
import { choiceTitle } from '../../src/scenario/titles.ts';
import {
  boundsOf,
  decodeLink,
  encodeLink,
  parseScenario,
  PRESETS,
  rankAll,
  ranked,
  simulate,
  whyWinnerWins,
  withPreset,
} from '../../src/index.ts';
import { matchingPreset, withNetworkKind } from '../../src/scenario/network-edits.ts';
import { collect, flowOn } from '../support/scenarios.ts';

const allreduce = { collective: 'allreduce', algorithms: ['ring'], ranks: 8, count: 8192 };
const measure = async (scenario) =>
  (await simulate(scenario, { metrics: true })).runs.map(({ metrics }) => metrics);

describe('metrics', () => {
  test('of a ring allreduce on two nodes', async () => {
    const [metrics] = await measure({ ...allreduce, ranksPerNode: 4 });
    const sent = 14 * 8192;
    expect(metrics).toMatchObject({
      steps: 14,
      messages: 112,
      sentBytes: sent,
      meanSentBytes: sent,
      receivedBytes: sent,
      scratchBytes: 8192,
      nodeSentBytes: [sent, sent],
      nodeReceivedBytes: [sent, sent],
      busiestNodeBytes: sent,
    });
    expect(metrics.algorithmBandwidth).toBeCloseTo(65_536 / 142.688e-6, 0);
  });

  test('of a gather count each direction apart', async () => {
    const [metrics] = await measure({
      collective: 'gather',
      algorithms: ['linear'],
      ranks: 5,
      ranksPerNode: 2,
      count: 10,
    });
    expect(metrics).toMatchObject({
      sentBytes: 80,
      meanSentBytes: 64,
      receivedBytes: 320,
      nodeSentBytes: [0, 160, 80],
      nodeReceivedBytes: [240, 0, 0],
    });
  });

  test.each([
    ['allreduce', 'ring'],
    ['allgather', 'ring'],
    ['reduce_scatter', 'ring'],
    ['alltoall', 'pairwise'],
    ['gather', 'linear'],
    ['scatter', 'linear'],
  ])('%s %s without latency has the link’s bandwidth as its bus bandwidth', async (collective, id) => {
    const [{ busBandwidth }] = await measure({
      collective,
      algorithms: [id],
      ranks: 6,
      count: 600,
      network: { alpha: 0 },
    });
    expect(busBandwidth / 1e9).toBeCloseTo(1, 9);
  });

  test('count a late rank’s time from its arrival, and give a barrier no bandwidth', async () => {
    const arrivals = [{ rank: 1, seconds: 1e-5 }];
    const [metrics] = await measure({
      collective: 'barrier',
      algorithms: ['dissemination'],
      ranks: 2,
      arrivals,
    });
    expect(metrics.meanSeconds).toBeCloseTo((12e-6 + 2e-6) / 2, 12);
    expect(metrics.busBandwidth).toBeUndefined();
  });

  test('bound the time only where all ranks are joined alike', () => {
    const bound = (more) => boundsOf(parseScenario({ ...allreduce, ...more })).seconds;
    const network = { nodeAlpha: 0, nodeBeta: 1e-10 };
    expect(bound({ network })).toBeCloseTo(120.688e-6, 12);
    expect(bound({ network, ranksPerNode: 8 })).toBeCloseTo(11.4688e-6, 12);
    expect(bound({ network, ranksPerNode: 4 })).toBeUndefined();
    expect(bound({ network: flowOn({ kind: 'switch' }) })).toBeUndefined();
  });
});

describe('why the winner wins', () => {
  async function why(algorithms, more) {
    const all = await measure({ ...allreduce, algorithms, ...more });
    return whyWinnerWins(all.map((metrics, index) => ({ title: algorithms[index], metrics })));
  }

  test('names the term that decides, and what is traded for it', async () => {
    expect(await why(['recursive-doubling', 'rabenseifner'])).toBe(
      'rabenseifner takes 37% less time than recursive-doubling. recursive-doubling spends 97% of its time on bandwidth. rabenseifner moves 112 KiB along its critical path against 192 KiB, which outweighs its extra 6 µs of latency.',
    );
    expect(await why(['ring', 'recursive-doubling'], { count: 8 })).toContain(
      '3 messages on its critical path against 14',
    );
  });

  test('blames shared links when Rabenseifner loses to the ring on a ring', async () => {
    const network = flowOn({ kind: 'torus', dims: [8] });
    expect(await why(['rabenseifner', 'ring'], { network })).toMatch(
      /^ring takes .* on waiting for shared links/,
    );
  });

  test('calls a tie a tie, and says nothing of one runner', async () => {
    expect(await why(['swing', 'rabenseifner'])).toBe('swing and rabenseifner tie at 126.7 µs.');
    expect(await why(['ring'])).toBeUndefined();
  });
});

describe('ranking them all', () => {
  const ids = async (scenario, field) =>
    (await applicableChoices(parseScenario(scenario), field)).map(({ id }) => id);

  test('leaves out what cannot run, or would reorder the operands', async () => {
    const alltoall = { collective: 'alltoall', algorithms: ['bruck'] };
    expect(await ids({ ...alltoall, ranks: 8 })).toContain('pairwise-xor');
    expect(await ids({ ...alltoall, ranks: 6 })).toEqual([
      'bruck',
      'hierarchical',
      'linear',
      'pairwise',
      'ring',
    ]);
    expect(await ids({ ...allreduce, op: 'noncommutative' })).not.toContain('ring');
    expect(await ids(allreduce, { libraries: ['openmpi'] })).toContain('openmpi:ring');
    await expect(ids(allreduce, { libraries: ['intel'] })).rejects.toThrow('Choose from openmpi');
  });

  test('keeps one program twice if it runs on two libraries', async () => {
    const algorithms = ['openmpi', 'mpich'].map((library) => ({ id: 'custom', source: '', library }));
    expect(await ids({ algorithms, standalone: true, ranks: 2 })).toEqual(['custom', 'custom']);
  });

  test('puts the fastest first', async () => {
    const ranking = ranked(await collect(rankAll({ ...allreduce, count: 1 })));
    expect([ranking[0].title, ranking.length]).toEqual([
      'Recursive doubling',
      algorithmsFor('allreduce').length,
    ]);
  });

  test('titles show the parameters that differ', () => {
    const [usual, own] = parseScenario({
      collective: 'alltoall',
      ranks: 4,
      algorithms: ['bruck', { id: 'bruck', radix: 4 }],
    }).algorithms;
    expect(choiceTitle({ collective: 'alltoall' }, own)).toBe(
      `${choiceTitle({ collective: 'alltoall' }, usual)} (radix=4)`,
    );
  });
});

test.each(PRESETS.filter(({ topology }) => !topology))(
  'the preset $id holds under both models, and a link spells it out',
  (preset) => {
    const plain = withPreset(parseScenario(allreduce), preset.id);
    const backplane = withPreset(withNetworkKind(parseScenario(allreduce), 'backplane'), preset.id);
    for (const { network } of [plain, backplane, withNetworkKind(plain, 'torus')])
      expect(matchingPreset(network)).toBe(preset);
    expect(backplane.network.topology.backplaneBandwidth).toBe(4 * preset.bandwidth);
    const typed = `#v=2&collective=allreduce&algorithms=ring&ranks=8&count=8192&preset=${preset.id}`;
    expect(decodeLink(typed).scenario).toEqual(plain);
    expect(encodeLink(plain)).not.toContain('preset');
    expect(matchingPreset(decodeLink(`${typed}&alpha=1s`).scenario.network)).toBeUndefined();
  },
);
