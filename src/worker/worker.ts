import { expose, wrap } from 'comlink';
import { delegate } from '../programs/c/delegate.ts';
import { PROGRAM_BYTES } from '../simulation/page-limits.ts';
import { ScenarioError } from '../text/errors.ts';
import { collectGarbage } from './garbage.ts';
import type { Caller, Failure, Job, JobName, JobRequest, Serve } from './protocol.ts';
import { stream } from './stream.ts';

/** Only a run is needed for the first picture. */
const JOBS: { [Name in JobName]: Job<Name> } = {
  run: stream,
  async check(scenario, report) {
    const { check } = await import('../analysis/check.ts');
    for await (const grid of check(scenario)) report(grid);
  },
  async mark({ assignment, source }, onProgress) {
    const { markAnswer } = await import('../assignments/marking.ts');
    return markAnswer(assignment, { source }, { onProgress, stopsAtFault: true });
  },
  solution: async (request) => (await import('../assignments/solution.ts')).recordSolution(request),
  survey: async (request, report) => (await import('./survey.ts')).survey(request, report),
  open: async ({ text, options }) => (await import('../formats/opening.ts')).openText(text, options),
  async explain({ scenario, measured }) {
    const { explainMeasurement } = await import('../analysis/fitting/prediction.ts');
    return Promise.all(measured.map((measurement) => explainMeasurement(scenario, measurement)));
  },
  calibrate: async ({ scenario, measured }) =>
    (await import('../analysis/fitting/calibration.ts')).calibrate(scenario, measured),
  fastest: async ({ scenario, measurement, bytes }) =>
    (await import('../analysis/fitting/fastest.ts')).findFastest(scenario, measurement, bytes),
  tune: async (request, report) => (await import('./tuning.ts')).tune(request, report),
};

const serve: Serve = async (name, request, port) => {
  const caller = wrap<Caller>(port);
  delegate.compile = (given) => caller.compile(given);
  // Other jobs run beside what is on screen.
  const shares = name === 'run' ? (request as JobRequest<'run'>).panes : 2;
  let isLarge = false;
  // A program's memory goes only with the garbage: before it runs again, and before the worker falls idle.
  const onLarge = (): void => {
    isLarge = true;
    // An edit follows a check or a marking, whose half of the room fits beside the compiler.
    if (name !== 'check' && name !== 'mark') void caller.makeRoom();
    collectGarbage();
  };
  delegate.room = { mostBytes: PROGRAM_BYTES / shares, onLarge };
  let reported: Promise<void> | undefined;
  try {
    return await JOBS[name](request, (progress) => void (reported = caller.report(progress)));
  } catch (error) {
    // Of an Error, Comlink would drop the field.
    throw {
      message: error instanceof Error ? error.message : String(error),
      field: error instanceof ScenarioError ? error.field : undefined,
    } satisfies Failure;
  } finally {
    // The reply goes through another port, and must not overtake the reports.
    await reported;
    if (isLarge) collectGarbage();
  }
};

expose(serve);
