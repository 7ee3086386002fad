import { expect, test } from 'vitest';
import { inspect } from '../../src/views/words/inspection.ts';
import { describeRank, describeStep } from '../../src/views/words/narration.ts';
import { recorded } from './support.ts';

test.each([
  [
    { collective: 'allgatherv', algorithms: ['bruck'], counts: [2, 1, 3, 1, 2, 2, 1] },
    'Each rank sends 2 blocks to the rank 2 below it and receives from the rank 2 above, wrapping around.',
    'Rank 3 sends blocks 3–4 (24 B) to rank 1 and receives blocks 5–6 (24 B) from rank 5.',
  ],
  [
    { collective: 'allreduce', algorithms: ['recursive-doubling'], ranks: 4, count: 1 },
    'All ranks swap 8 B in pairs, 2 apart. The receivers then reduce.',
    'Rank 3 sends 8 B (ranks 2, 3 combined) to rank 1 and receives 8 B (ranks 0, 1 combined) from rank 1, then reduces.',
  ],
  [
    { collective: 'gather', algorithms: ['linear'], ranks: 4 },
    'Rank 2 sends 1 block to rank 0.',
    'Rank 3 waits until step 2 to send to rank 0.',
  ],
])('step 1 and rank 3 are told in plain words: %#', async (scenario, step, rank) => {
  const { recording } = await recorded(scenario);
  expect([describeStep(recording, 1), describeRank(recording, 3, 1)]).toEqual([step, rank]);
});

test('a cell gives its expression with the real brackets', async () => {
  const { recording } = await recorded({
    collective: 'allreduce',
    algorithms: ['recursive-doubling'],
    ranks: 4,
    count: 1,
  });
  expect(inspect(recording, { rank: 2, buffer: 1, offset: 0 }, 1, 'sum').expression).toBe(
    '(x₀ + x₁) + (x₂ + x₃)',
  );
});

test('a cell gives the path by which its block came', async () => {
  const { recording } = await recorded({ collective: 'allgather', algorithms: ['bruck'], ranks: 7 });
  expect(inspect(recording, { rank: 0, buffer: 1, offset: 3 * 8 }, 2, 'sum').hops).toEqual([
    { step: -1, text: 'rank 3 copies it from input to output' },
    { step: 0, text: 'rank 3 sends it to rank 2' },
    { step: 1, text: 'rank 2 sends it to rank 0' },
  ]);
});

test('a cell can be inspected in any scratch buffer that is drawn', async () => {
  const source = `function* bcast({ rank, output, scratch }) {
    const last = [...'abcde'].map((name) => scratch(name, output)).at(-1);
    if (rank === 1) return yield recv(0, output);
    yield copy(output, last);
    yield send(1, last);
  }`;
  const { recording } = await recorded({
    collective: 'bcast',
    algorithms: [{ id: 'custom', source }],
    ranks: 2,
  });
  expect(inspect(recording, { rank: 0, buffer: 6, offset: 0 }, 0, 'sum').title).toContain('Rank 0 · e');
});
