import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ALGORITHMS } from '../../src/algorithms/registry.ts';
import { copy, irecv, recv, send, sendrecv, simulate } from '../../src/index.ts';
import { lockstepSeconds } from '../../src/network/lockstep.ts';
import { execute } from '../../src/scenario/execution.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { planOf } from '../../src/scenario/scenario.ts';
import { runChoice } from '../../src/scenario/simulate.ts';
import { doing } from '../support/machine.ts';
import { anyScenario, runFirst, SEED, upTo } from '../support/scenarios.ts';

const RING = { collective: 'allreduce', algorithms: ['ring'], ranks: 8, count: 8 };

test('a run for its totals gives exactly the result and the time of a full replay', async () => {
  let shortcuts = 0;
  for (const { id, collectives, parameters = {} } of ALGORITHMS)
    await fc.assert(
      fc.asyncProperty(anyScenario({ collective: collectives[0], id, parameters }), async (scenario) => {
        const { result, totals } = await runFirst(scenario);
        expect((await simulate(scenario)).runs[0]).toEqual({ ...result, sends: undefined });
        if (result.messages > 1 && lockstepSeconds(totals, parseScenario(scenario)) !== undefined)
          shortcuts++;
      }),
      { seed: SEED, numRuns: 8 },
    );
  expect(shortcuts).toBeGreaterThan(50);
});

test.each([
  { count: 9 },
  { network: { alpha: 2e-6, beta: 1e-9, gamma: 1e-9 } },
  { ranksPerNode: 2, network: { alpha: 2e-6, beta: 1e-9, nodeAlpha: 1e-7 } },
  { arrivals: [{ rank: 3, seconds: 1e-5 }] },
  { network: { model: 'flow', linkLatency: 1e-6, linkBandwidth: 1e9, topology: { kind: 'switch' } } },
])('the steps do not give the time with %j', async (changes) => {
  const scenario = { ...RING, ...changes };
  expect(lockstepSeconds((await runFirst(scenario)).totals, parseScenario(scenario))).toBeUndefined();
});

describe('a long run for its totals', () => {
  const LONG = { ...RING, ranks: 20, count: 20 };
  const forTotals = (scenario, options) => {
    const full = parseScenario(scenario);
    return runChoice(full, full.algorithms[0], { ...options, totalsOnly: true });
  };

  test.each([
    [{}, false],
    [{ eagerBytes: 0 }, false],
    [{ collective: 'alltoall', algorithms: ['pairwise'], ranks: 40 }, false],
    [{ count: 21 }, true],
    [{ inputs: upTo(20) }, true],
    [{ overrides: [{ rank: 1, op: 'max' }] }, true],
    [{ network: { alpha: 2e-6, beta: 1e-9, gamma: 1e-9 } }, true],
    // Only the last of its segments is shorter.
    [
      { collective: 'bcast', algorithms: [{ id: 'chain', segmentBytes: 16 }], count: 201, eagerBytes: 0 },
      true,
    ],
  ])('with %j gives what a traced run gives, and needs a trace: %s', async (changes, isTraced) => {
    const scenario = { ...LONG, ...changes };
    const { result, trace } = await forTotals(scenario);
    expect(result).toEqual({ ...(await runFirst(scenario)).result, sends: undefined });
    expect(trace !== undefined).toBe(isTraced);
  });

  test('has its sends when they are asked for', async () => {
    expect((await forTotals(LONG, { sends: true })).result).toEqual((await runFirst(LONG)).result);
  });

  test.each([
    ['a wrong result', 'misplaced-data', ({ input, output }) => [copy(input, output)]],
    ['a deadlock', 'deadlock', ({ rank, output }) => [recv(1 - rank, output)]],
    ['a misuse', 'out-of-bounds', ({ input }) => [send(2, input)]],
    ['a lost message', 'message-never-received', ({ rank, input }) => [send(1 - rank, input)]],
    ['an open request', 'request-never-waited', ({ rank, output }) => [irecv(1 - rank, output)]],
    [
      'a send that had to be buffered',
      'needs-buffering',
      ({ rank, input, scratch }) => [send(1 - rank, input), recv(1 - rank, scratch('inbox', input))],
    ],
  ])('still finds %s', (_name, kind, fault) => {
    const scenario = parseScenario({ collective: 'allgather', algorithms: ['ring'], ranks: 2, count: 1 });
    const program = doing((call) => {
      const { rank, input, output } = call;
      const block = output.block(rank);
      return [
        copy(input, block),
        sendrecv(1 - rank, input, 1 - rank, output.block(1 - rank)),
        ...fault({ ...call, output: output.block(1 - rank) }),
      ];
    });
    const options = { totalsOnly: true, expectedMessages: 1000 };
    const { problems, warnings } = execute(scenario, planOf(scenario), { program }, options);
    expect([...problems, ...warnings].map((problem) => problem.kind)).toContain(kind);
  });
});
