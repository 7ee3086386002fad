import { criticalPath, type PathSegment } from '../../network/critical-path.ts';
import type { Choice, FullScenario } from '../../scenario/scenario.ts';
import { runChoice, type Run, type SimulateOptions } from '../../simulation/simulate.ts';
import { gatherFacts } from './facts.ts';
import { Recording } from './recording.ts';

const MOST_MARKED_MESSAGES = 4096;

/** A run's critical path, unless it has more messages than a timeline could show. */
export function markedPath(scenario: FullScenario, { trace, timing, result }: Run): PathSegment[] {
  if (!trace || !timing || (result.metrics?.criticalPath.messages ?? 0) > MOST_MARKED_MESSAGES) return [];
  return criticalPath(trace, timing, scenario).segments;
}

/** Runs an algorithm to its end on this thread, ready to draw. A refused run has no recording. */
export async function record(
  scenario: FullScenario,
  choice: Choice,
  options: SimulateOptions = {},
): Promise<Run & { recording?: Recording }> {
  const run = await runChoice(scenario, choice, { ...options, metrics: true }, {});
  if (!run.trace) return run;
  const recording = new Recording(gatherFacts(scenario));
  recording.append(run.trace.takeBatch(true));
  recording.finish(run.result, run.timing, markedPath(scenario, run));
  return { ...run, recording };
}
