import { proxy, wrap, type Remote } from 'comlink';
import type { Compilation, Progress } from '../../programs/c/toolchain/index.ts';
import type { ProgramSource } from '../../programs/custom-program.ts';
import type { CompileInWorker } from '../../worker/protocol.ts';
import { sourceKey, useCompiling } from '../runs/compiling.ts';
import { isLarge, MOST_ROWS_BESIDE } from '../runs/memory.ts';
import { endWorker } from '../runs/ended-workers.ts';
import { useStore } from '../shell/store.ts';

/* Every job's C is compiled in one worker that the page keeps, one source after the other. */

const KEPT_COMPILATIONS = 16;
/** A source can keep the compiler busy for ever. One that nobody waits for is given up after this long. */
const PATIENCE_MS = 20_000;
const CRASH =
  'The C compiler stopped unexpectedly, perhaps for lack of memory or of a connection. Your code is kept.';

const compilations = new Map<string, Compilation>();
/** For each source that is asked for: whether each who asked still waits. */
const askers = new Map<string, (() => boolean)[]>();
let thread: { worker: Worker; compile: Remote<CompileInWorker> } | undefined;
let previous: Promise<unknown> = Promise.resolve();

const isLoaded = (): boolean => useCompiling.getState().isLoaded;

function startThread(): NonNullable<typeof thread> {
  const worker = new Worker(new URL('../../worker/compiler.ts', import.meta.url), { type: 'module' });
  return { worker, compile: wrap<CompileInWorker>(worker) };
}

function endThread(): void {
  if (thread) endWorker(thread.worker);
  thread = undefined;
  useCompiling.setState({ isLoaded: false });
}

/** The idle toolchain holds 200 to 400 MB, which a large run needs. */
export function makeRoom(): void {
  if (askers.size === 0 && !useCompiling.getState().task) endThread();
}

useStore.subscribe(({ runs }, earlier) => {
  if (runs.some((run, pane) => run !== earlier.runs[pane] && isLarge(run?.recording, MOST_ROWS_BESIDE)))
    makeRoom();
});

function showProgress(progress: Progress): void {
  const { task } = useCompiling.getState();
  useCompiling.setState({ isLoaded: progress.loadedBytes >= progress.totalBytes });
  if (task) useCompiling.setState({ task: isLoaded() ? 'compiling' : progress });
}

async function compileInThread(given: ProgramSource, isWanted: () => boolean): Promise<Compilation> {
  const { worker, compile } = (thread ??= startThread());
  useCompiling.setState({ task: isLoaded() ? 'compiling' : { loadedBytes: 0, totalBytes: 0 } });
  let watch: number | undefined;
  try {
    return await new Promise((resolve, reject) => {
      worker.onerror = reject;
      watch = window.setInterval(
        () => isLoaded() && !isWanted() && reject(new Error('Given up')),
        PATIENCE_MS,
      );
      compile(given, proxy(showProgress)).then(resolve, reject);
    });
  } catch (cause) {
    endThread();
    throw new Error(CRASH, { cause });
  } finally {
    clearInterval(watch);
    useCompiling.setState({ task: undefined });
  }
}

function keep(key: string, compilation: Compilation): Compilation {
  compilations.delete(key);
  compilations.set(key, compilation);
  if (compilations.size > KEPT_COMPILATIONS) compilations.delete([...compilations.keys()][0]);
  useCompiling.setState({
    diagnostics: new Map([...compilations].map(([some, { diagnostics }]) => [some, diagnostics])),
  });
  return compilation;
}

/** A source that nobody waits for by its turn is skipped, so typing builds up no queue. */
export async function compileForJob(given: ProgramSource, isWaiting: () => boolean): Promise<Compilation> {
  const key = sourceKey(given);
  const known = compilations.get(key);
  if (known) return keep(key, known);
  askers.set(key, [...(askers.get(key) ?? []), isWaiting]);
  const isWanted = (): boolean => (askers.get(key) ?? [isWaiting]).some((waits) => waits());
  const turn = previous.then(async () => {
    try {
      const earlier = compilations.get(key);
      if (earlier || !isWanted()) return earlier ?? { diagnostics: [] };
      const compilation = await compileInThread(given, isWanted);
      // An error in no file says that the toolchain did not load. A new worker forgets the imports that failed.
      if (compilation.diagnostics.every(({ file }) => file)) return keep(key, compilation);
      endThread();
      throw new Error(compilation.diagnostics[0].message);
    } finally {
      askers.delete(key);
    }
  });
  previous = turn.catch(() => undefined);
  return turn;
}
