import { expect, test } from 'vitest';
import { transferables } from '../src/engine/index.ts';
import { parseScenario } from '../src/scenario/parse.ts';
import { gatherFacts } from '../src/views/model/facts.ts';
import { Recording } from '../src/views/model/recording.ts';
import { rankWindow } from '../src/views/model/window.ts';
import { buildTables } from '../src/views/words/tables.ts';
import { stream } from '../src/worker/stream.ts';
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
