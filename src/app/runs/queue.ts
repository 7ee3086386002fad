import type { FullScenario } from '../../scenario/scenario.ts';
import type { RunResult } from '../../simulation/simulate.ts';
import { gatherFacts } from '../../views/model/facts.ts';
import { Recording } from '../../views/model/recording.ts';
import type { Batch, RunEnd } from '../../worker/protocol.ts';
import { JobRunner } from './workers.ts';

const jobs = new JobRunner();
let previous: Promise<unknown> = Promise.resolve();

/** Runs scenarios that have no pane in a worker of their own, one after the other. */
function runInTurn(scenario: FullScenario, onProgress: (batch: Batch) => void = () => {}): Promise<RunEnd> {
  const start = (): Promise<RunEnd> =>
    new Promise((onDone, reject) =>
      jobs.start(
        'run',
        { scenario, panes: 1 },
        { onProgress, onDone, onError: ({ message }) => reject(new Error(message)) },
      ),
    );
  const end = previous.then(start);
  previous = end.catch(() => undefined);
  return end;
}

export async function queueResult(scenario: FullScenario): Promise<RunResult> {
  return (await runInTurn(scenario)).result;
}

export async function queueRecording(scenario: FullScenario): Promise<Recording> {
  const recording = new Recording(gatherFacts(scenario));
  const { last, result, timing, path } = await runInTurn(scenario, ({ batch }) => recording.append(batch));
  if (last) recording.append(last.batch);
  recording.finish(result, timing, path);
  return recording;
}
