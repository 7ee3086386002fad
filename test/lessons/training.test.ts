import { expect, test } from 'vitest';
import { simulate } from '../../src/index.ts';
import { TRAINING_EXAMPLES, trainingScenario } from '../../src/lessons/training.ts';
import { record } from '../../src/views/model/record.ts';
import { onChannel } from '../../src/views/model/channels.ts';
import { callsByRank, programStretches } from '../../src/views/timeline/calls.ts';
import { describeStep } from '../../src/views/words/narration.ts';
import { parseScenario } from '../../src/scenario/parse.ts';

async function measure(id, before = '', after = '') {
  const example = TRAINING_EXAMPLES.find((known) => known.id === id);
  expect(example.source).toContain(before);
  const scenario = trainingScenario({ source: example.source.replace(before, after) });
  const [run] = (await simulate({ ...scenario, ranks: 8 }, { metrics: true })).runs;
  expect([run.verdict, run.problems, run.warnings]).toEqual(['correct', [], []]);
  return run.metrics;
}

test.each([
  ['data-parallel', '= 25e6', '= 200e6'],
  ['fsdp', 'PREFETCH = true', 'PREFETCH = false'],
])('%s exposes far more without its overlap', async (id, before, after) => {
  const [hidden, bare] = [await measure(id), await measure(id, before, after)];
  expect(bare.computeSeconds).toBeCloseTo(hidden.computeSeconds, 12);
  expect(bare.exposedSeconds).toBeGreaterThan(2 * hidden.exposedSeconds);
});

test('a popular expert holds up all GPUs', async () => {
  const [skewed, even] = [await measure('experts'), await measure('experts', 'SKEW = 2', 'SKEW = 1')];
  expect(skewed.seconds).toBeGreaterThan(1.3 * even.seconds);
});

test('the Timeline has a bar for each call, and for the time that nothing hides', async () => {
  const source = `function* main({ world }) {
    const request = yield world.ibarrier();
    yield compute(1);
    yield wait(request);
    for (const _ of [1, 2]) yield world.barrier();
    yield compute(5);
  }`;
  const scenario = parseScenario({
    version: 2,
    standalone: true,
    algorithms: [{ id: 'custom', source }],
    ranks: 2,
    network: { alpha: 3, beta: 0 },
  });
  const { recording } = await record(scenario, scenario.algorithms[0]);
  const spans = (stretches) => stretches.map(({ from, to }) => `${from}-${to}`);
  expect(callsByRank(recording)[1].map(({ labels }) => labels[0])).toEqual([
    'ibarrier 3 s',
    'barrier 3 s',
    'barrier 3 s',
  ]);
  const { computing, exposed } = programStretches(recording, 1);
  expect([spans(computing), spans(exposed)]).toEqual([['0-1', '9-14'], ['1-9']]);
});

test('one channel is drawn with only its own messages', async () => {
  const algorithms = [{ id: 'nccl:ring', channels: 3 }];
  const scenario = parseScenario({ collective: 'allreduce', algorithms, ranks: 4, count: 24 });
  const { recording } = await record(scenario, algorithms[0]);
  const drawn = (channel) =>
    onChannel(recording, channel)
      .rankRows('messages', 0)
      .map((message) => recording.trace.channel(message).index);
  expect([drawn(undefined).length, drawn(2)]).toEqual([36, Array(12).fill(2)]);
  expect(describeStep(recording, 0, 0)).toBe(describeStep(recording, 0));
  expect(describeStep(recording, 0, 2)).toContain('Only other channels');
});
