import { expect, test } from 'vitest';
import { catalogue, LIMITS, parseScenario } from '../../src/index.ts';
import { advisedScenarioRefusal } from '../../src/simulation/advice.ts';
import { runChoice } from '../../src/simulation/simulate.ts';
import { runBody } from '../support/programs.ts';

async function run(given, limits = LIMITS) {
  const scenario = parseScenario(given);
  return (await runChoice(scenario, scenario.algorithms[0], { limits })).result;
}

const adviceIn = ({ message }) => message.slice(message.indexOf('. ') + 2);

test.each([
  ['allreduce', 'ring', { ranks: 4096 }, 'Use at most 2,236 ranks.'],
  ['allreduce', 'ring', { ranks: 100_000 }, 'Use at most 2,236 ranks.'],
  ['alltoall', 'pairwise', { ranks: 4096 }, 'Use at most 3,162 ranks.'],
  ['alltoall', 'pairwise-xor', { ranks: 4096 }, 'Use at most 2,048 ranks.'],
  ['alltoall', 'bruck', { ranks: 4096 }, 'Use at most 3,464 ranks.'],
  [
    'alltoall',
    'openmpi:linear_sync',
    { ranks: 4096 },
    'Use at most 1,225 ranks (this algorithm may need fewer).',
  ],
  ['alltoall', 'linear', { ranks: 2000 }, 'Use at most 1,225 ranks, or a cap of 16 open requests.'],
  [
    'bcast',
    { id: 'pipeline', segmentBytes: 8 },
    { ranks: 3, count: 1e7 },
    'Use at most 2 ranks, or segments of 16 B or more.',
  ],
])('%s %j with %j: %s', async (collective, choice, fields, advice) => {
  const { problems } = await run({ collective, algorithms: [choice], ...fields });
  expect(adviceIn(problems[0])).toBe(advice);
});

test('an edit is refused with the same advice', () => {
  const scenario = parseScenario({ collective: 'alltoall', algorithms: ['pairwise'], ranks: 4096 });
  expect(adviceIn(advisedScenarioRefusal(scenario))).toBe('Use at most 3,162 ranks.');
});

/** The limits that grow with p², in their true proportions, for about a hundredth of the ranks. */
const SMALL = { ...LIMITS, messages: 1000, pending: 300, ranges: 2400, operations: 6000 };
/** These pass a limit in mid-run on the advised ranks, so their advice must say that it is an upper bound. */
const KNOWN_FROM_BELOW = new Set(['allgather simgrid:2dmesh', 'alltoall simgrid:2dmesh']);

test.each(
  catalogue
    .filter(({ collective }) => ['alltoall', 'alltoallv', 'allreduce', 'allgather'].includes(collective))
    .map(({ collective, id }) => [collective, id]),
)('%s %s runs on as many ranks as it advises', async (collective, id) => {
  const scenario = { collective, algorithms: [id], ranks: 64, count: collective === 'allreduce' ? 64 : 1 };
  const [problem] = (await run(scenario, SMALL)).problems;
  const most = problem?.message.match(/at most (\d+) ranks/)?.[1];
  if (!most) return;
  const { verdict } = await run({ ...scenario, ranks: Number(most) }, SMALL);
  expect(verdict).toBe(KNOWN_FROM_BELOW.has(`${collective} ${id}`) ? 'refused' : 'correct');
  expect(verdict === 'correct' || problem.message.includes('may need fewer')).toBe(true);
});

test.each([
  ['binomial', 'Use fewer ranks.'],
  [{ id: 'pipeline', segmentBytes: 8 }, 'Use fewer ranks, or larger segments.'],
  [
    {
      id: 'custom',
      source: 'export default function* ({ rank }) { for (let i = 0; i < 9; i++) yield phase(`${i}`); }',
    },
    'Use fewer ranks, or check that the program’s loops end.',
  ],
])('in mid-run, bcast %j is told: %s', async (choice, advice) => {
  const { problems } = await run(
    { collective: 'bcast', algorithms: [choice], ranks: 16 },
    { ...LIMITS, operations: 20 },
  );
  expect(adviceIn(problems[0])).toBe(advice);
});

test('a program whose built-in collective is past a limit is refused, not failed', async () => {
  const body = "yield world.bcast(output, 0, { algorithm: 'pipeline' });";
  expect((await runBody(body, { collective: 'bcast', count: 2 ** 37 })).verdict).toBe('refused');
});
