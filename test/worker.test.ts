import { expect, test } from 'vitest';
import { transferables } from '../src/engine/index.ts';
import { parseScenario } from '../src/scenario/parse.ts';
import { gatherFacts } from '../src/views/model/facts.ts';
import { Recording } from '../src/views/model/recording.ts';
import { rankWindow } from '../src/views/model/window.ts';
import { buildTables } from '../src/views/words/tables.ts';
import { stream } from '../src/worker/stream.ts';
import { survey } from '../src/worker/survey.ts';
import { recorded } from './views/support.ts';

test('batches come in whole steps before the end, and add up to the run made in one piece', async () => {
  const written = { collective: 'allreduce', algorithms: ['ring'], ranks: 9 };
  const scenario = parseScenario(written);
  const responses = [];
  let clock = 0;
  const { last, result } = await stream(
    { scenario, panes: 1 },
    (response) => responses.push(structuredClone(response, { transfer: transferables(response.batch) })),
    () => (clock += 100),
  );

  const whole = await recorded(written);
  const recording = new Recording(gatherFacts(scenario));
  const output = (some, step) =>
    buildTables(some, rankWindow(9), step, {})
      .at(-1)
      .rows.flatMap(({ cells }) => cells);
  const batches = [...responses, last].map(({ batch }) => batch);
  expect(batches.length).toBeGreaterThan(2);
  for (const batch of batches) {
    recording.append(batch);
    expect(recording.trace.messages.length).toBe(9 * batch.steps);

    expect(output(recording, batch.steps - 1)).toEqual(output(whole.recording, batch.steps - 1));
  }
  expect(result).toMatchObject(whole.result);
});

test('a run that arrives in one piece is not copied on its way', async () => {
  const scenario = parseScenario({ collective: 'allreduce', algorithms: ['ring'], ranks: 9 });
  const { last } = await stream({ scenario, panes: 1 }, expect.unreachable, () => 0);
  const recording = new Recording(gatherFacts(scenario));
  recording.append(last.batch);
  const { events, writes } = recording.trace;
  expect(events.columns.task).toBe(last.batch.events.task);
  expect(writes.columns.start).toBe(last.batch.writes.start);
  // A copy would have none of the room that the worker's table had to spare.
  expect(writes.columns.start.buffer.byteLength).toBeGreaterThan(writes.columns.start.byteLength);
});

test('a ranking has the limits of a pane', async () => {
  const written = { collective: 'barrier', algorithms: ['dissemination'], ranks: 40_000 };
  const entrants = [];
  await survey({ kind: 'rank', scenario: parseScenario(written), libraries: [] }, (progress) =>
    entrants.push(...(progress.entrants ?? [])),
  );
  expect(new Set(entrants.map(({ result }) => result.problems[0]?.kind))).toEqual(new Set(['limit']));
});
