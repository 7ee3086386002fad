import type { Call } from '../../collectives/collective.ts';
import {
  FIRST_RANK,
  INPUT,
  LimitError,
  lineNote,
  parseSite,
  SourceError,
  type RankSetup,
} from '../../engine/index.ts';
import { grouped } from '../../text/phrases.ts';
import type { CollectiveJob, CustomProgram, Machine, ProgramSource, Report } from '../custom-program.ts';
import { AlgorithmRun, findAlgorithm, lacksAlgorithm } from './algorithm/algorithm.ts';
import { delegate } from './delegate.ts';
import { STAGING_BYTES } from './mpi/data/staging.ts';
import { MPI_LIBRARY } from './mpi/header.ts';
import { unavailableText } from './mpi/rank.ts';
import { Session, siteText, type Launch } from './mpi/session.ts';
import { timeReadings } from './mpi/times.ts';
import {
  compile,
  ToolchainUnavailable,
  unloadToolchain,
  type Compilation,
  type Language,
  type Progress,
} from './toolchain/index.ts';

const MOST_RANKS = 4096;
/** What starting a process and an instruction of it cost, in the engine's operations. */
const WORK = { process: 50, instruction: 1 / 5000 };

/** The name under which `source` is compiled. */
function mainFileName({ language, files = {} }: ProgramSource): string {
  let name = language === 'c++' ? 'main.cpp' : 'main.c';
  while (Object.hasOwn(files, name)) name = `_${name}`;
  return name;
}

/** The same source compiles only once. */
export async function compileSource(
  given: ProgramSource,
  onProgress?: (progress: Progress) => void,
): Promise<Compilation> {
  if (delegate.compile) return delegate.compile(given);
  delegate.beforeCompiling?.();
  const files = { [mainFileName(given)]: given.source ?? '', ...given.files };
  try {
    return await compile({ language: given.language as Language, files }, MPI_LIBRARY, onProgress);
  } catch (error) {
    if (!(error instanceof ToolchainUnavailable)) throw error;
    return { diagnostics: [{ severity: 'error', file: '', line: 0, column: 0, message: error.message }] };
  }
}

function compileError({ diagnostics }: Compilation, mainFile: string): SourceError {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first.file) return new SourceError('no-compiler', first.message);
  const site = parseSite(siteText(first, mainFile));
  if (/^P?MPI_/.test(first.missing ?? ''))
    return new SourceError(
      'unsupported',
      `The program${lineNote(site)} uses ${unavailableText(first.missing ?? '')}. Check its spelling too.`,
      { site },
    );
  const more = errors.length > 1 ? ` It is the first of ${errors.length} errors.` : '';
  return new SourceError(
    'syntax-error',
    `The program does not compile${lineNote(site)}: ${first.message.replace(/\.$/, '')}.${more}`,
    { site },
  );
}

function stagingBuffers(rank: number): Omit<RankSetup, 'program'> {
  return {
    bufferBytes: [STAGING_BYTES, STAGING_BYTES],
    fills: [{ buffer: INPUT, start: 0, bytes: STAGING_BYTES, node: FIRST_RANK + rank, offset: 0 }],
  };
}

/** Makes a rank program of a whole C or C++ program or, given a job, of the function that performs it. */
export async function loadC(given: ProgramSource, size: number, job?: CollectiveJob): Promise<CustomProgram> {
  // `begin` refuses too many ranks, and nobody should wait for the compiler first.
  const compilation: Compilation = size > MOST_RANKS ? { diagnostics: [] } : await compileSource(given);
  if (delegate.hasOneSource) unloadToolchain();
  const { program, diagnostics } = compilation;
  const mainFile = mainFileName(given);
  const { files = {}, arguments: args = [], stdin = '' } = given;
  let session: Session | undefined;
  let times: number[][] = [];
  const [algorithm, entry] = (program && job && findAlgorithm(program, job.collective)) ?? [];
  let algorithmRun: AlgorithmRun | undefined;

  function launch(): Launch {
    if (!program) throw compileError(compilation, mainFile);
    if (job && !algorithm) throw lacksAlgorithm(job.collective);
    if (job || program.functions.some(({ name }) => name === 'main'))
      return { program, mainFile, files, arguments: args, stdin };
    throw new SourceError(
      'no-program',
      'The program has no function main. To run a function as an algorithm, choose its collective.',
    );
  }

  function begin(machine: Machine): void {
    if (machine.trace.ranks > MOST_RANKS)
      throw new LimitError(
        `A C program runs on at most ${grouped(MOST_RANKS)} ranks. Lower the number of ranks.`,
      );
    session?.job.dispose();
    // An algorithm is drawn by the scenario's buffers, and needs no log of its arrays.
    session = new Session(launch(), { ...machine, isDrawn: machine.isDrawn && !job }, times);
    algorithmRun = job && algorithm && new AlgorithmRun(session, algorithm, job);
  }

  function current(): Session {
    if (!session) throw new Error('A C program runs only on a machine');
    return session;
  }

  function report(): Report {
    current().flush();
    const { ranks, machine, problems, warnings, printed, logger } = current();
    const readings = ranks.map(({ clock }) => clock.readings);
    const retime: Report['retime'] = (timing) => {
      times = timeReadings(readings, machine.trace, timing);
      return readings.some((own, rank) => own.some(({ seconds }, index) => seconds !== times[rank][index]));
    };
    return {
      problems: problems.toArray(),
      warnings: warnings.toArray(),
      printed,
      log: logger?.log,
      retime: readings.some(({ length }) => length > 0) ? retime : undefined,
    };
  }

  return Object.assign((call: Call) => algorithmRun?.run(call) ?? current().runMain(call), {
    supervise<Result>(run: () => Result): Result {
      try {
        return run();
      } finally {
        session?.job.dispose();
        session = undefined;
      }
    },
    begin,
    report,
    diagnostics,
    entry,
    currentCall: (rank: number) => current().ranks[rank].callName,
    work: () =>
      current().ranks.length * WORK.process +
      current().job.work * WORK.instruction +
      (algorithmRun?.work ?? 0),
    buffers: job ? undefined : stagingBuffers,
  });
}
