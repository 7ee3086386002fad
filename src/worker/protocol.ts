import type { CheckReport } from '../analysis/check.ts';
import type { Fastest } from '../analysis/fitting/fastest.ts';
import type { Calibration } from '../analysis/fitting/fit.ts';
import type { Explanation } from '../analysis/fitting/prediction.ts';
import type { Entrant } from '../analysis/ranking.ts';
import type { SweepRequest, SweepPlan } from '../analysis/sweep/plan.ts';
import type { SweepPoint } from '../analysis/sweep/sweep.ts';
import type { Assignment } from '../assignments/assignment.ts';
import type { Marking, MarkingProgress } from '../assignments/marking.ts';
import type { Solution, SolutionRequest } from '../assignments/solution.ts';
import type { TraceBatch } from '../engine/index.ts';
import type { ReadOptions } from '../formats/benchmarks/numbers.ts';
import type { Opened } from '../formats/opening.ts';
import type { WrittenRules } from '../formats/openmpi-rules.ts';
import type { PathSegment } from '../network/critical-path.ts';
import type { Timing } from '../network/timing.ts';
import type { Compile } from '../programs/c/delegate.ts';
import type { Compilation, Progress } from '../programs/c/toolchain/index.ts';
import type { ProgramSource } from '../programs/custom-program.ts';
import type { ProgramLog } from '../programs/program-log.ts';
import type { Measurement } from '../scenario/measurement.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import type { Selection } from '../simulation/selection.ts';
import type { RunResult } from '../simulation/simulate.ts';

/** A selection without its functions, which cannot cross threads. */
export interface About extends Pick<
  Selection,
  'ran' | 'reasons' | 'parameters' | 'phases' | 'isTextbookProgram' | 'library'
> {
  textbookId: string | undefined;
  /** How what ran works, in a few sentences. */
  idea: string | undefined;
}

/** Some whole steps of a run. */
export interface Batch {
  batch: TraceBatch;
  about: About | undefined;
  /** Of the messages that the algorithm declares, if it does. */
  share: number | undefined;
}

export interface RunEnd {
  /** The steps that were not reported on the way. */
  last: Batch | undefined;
  result: RunResult;
  timing: Timing | undefined;
  path: PathSegment[];
  worksOnRanks: number | undefined;
  log: ProgramLog | undefined;
  about: About | undefined;
}

export type SurveyRequest =
  | { kind: 'sweep'; sweep: SweepRequest }
  | { kind: 'rank'; scenario: FullScenario; libraries: readonly string[] };

/** First the plan, then what has been found since the last report. */
export type SurveyProgress =
  { total: number; plan?: SweepPlan } | { points: SweepPoint[]; entrants: Entrant[] };

/** What the page can ask of a worker. */
interface Signatures {
  /** Of the scenario's first algorithm. The page keeps every trace, so `panes` runs share the limit on messages. */
  run: {
    request: {
      scenario: FullScenario;
      panes: number;
      /** For how long ended workers may still hold their memory. */
      crowdedMs?: number;
    };
    progress: Batch;
    result: RunEnd;
  };
  /** It reports the whole grid each time. */
  check: { request: FullScenario; progress: CheckReport; result: void };
  /** It ends at the first fault. */
  mark: { request: { assignment: Assignment; source: string }; progress: MarkingProgress; result: Marking };
  solution: { request: SolutionRequest; progress: never; result: Solution };
  survey: { request: SurveyRequest; progress: SurveyProgress; result: void };
  open: { request: { text: string; options: ReadOptions }; progress: never; result: Opened };
  explain: {
    request: { scenario: FullScenario; measured: Measurement[] };
    progress: never;
    result: Explanation[];
  };
  calibrate: {
    request: { scenario: FullScenario; measured: Measurement[] };
    progress: never;
    result: Calibration;
  };
  fastest: {
    request: { scenario: FullScenario; measurement: Measurement; bytes: number };
    progress: never;
    result: Fastest;
  };
  /** It reports the share that is done. */
  tune: { request: { scenario: FullScenario; reorder?: boolean }; progress: number; result: WrittenRules };
}

export type JobName = keyof Signatures;
export type JobRequest<Name extends JobName> = Signatures[Name]['request'];
export type JobProgress<Name extends JobName> = Signatures[Name]['progress'];
export type JobResult<Name extends JobName> = Signatures[Name]['result'];

export type Job<Name extends JobName> = (
  request: JobRequest<Name>,
  report: (progress: JobProgress<Name>) => void,
) => Promise<JobResult<Name>>;

/** What the page offers a job. */
export interface Caller<Name extends JobName = JobName> {
  report: (progress: JobProgress<Name>) => void;
  compile: Compile;
  /** Ends the C compiler, whose memory a large program needs. */
  makeRoom: () => Promise<void>;
}

/** What the compiler's worker exposes. */
export type CompileInWorker = (
  given: ProgramSource,
  onProgress: (progress: Progress) => void,
) => Promise<Compilation>;

/** What a worker exposes. A `Caller` is behind `port`. It rejects with a `Failure`. */
export type Serve = <Name extends JobName>(
  name: Name,
  request: JobRequest<Name>,
  port: MessagePort,
) => Promise<JobResult<Name>>;

export interface Failure {
  message: string;
  /** What would settle it, if something would. */
  field?: string | undefined;
}
