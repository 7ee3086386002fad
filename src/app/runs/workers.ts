import { expose, transfer, wrap } from 'comlink';
import type {
  Caller,
  Failure,
  JobName,
  JobProgress,
  JobRequest,
  JobResult,
  Serve,
} from '../../worker/protocol.ts';
import { reloadIfReplaced } from '../offline/offline.ts';
import { endWorker } from './ended-workers.ts';

const CRASH =
  'The simulation stopped unexpectedly, perhaps for lack of memory. If it does so again, lower the number of ranks or reload the page.';

/** None of these is called once the job is cancelled. */
interface Listeners<Name extends JobName> {
  onProgress?: (progress: JobProgress<Name>) => void;
  onDone?: (result: JobResult<Name>) => void;
  onError: (failure: Failure) => void;
}

/** A worker that does one job at a time. A job never pauses to listen, so it is cancelled by ending the worker. */
export class JobRunner {
  private thread: { worker: Worker; serve: Serve } | undefined;
  /** Where the job that is under way reports its progress. */
  private port: MessagePort | undefined;

  start<Name extends JobName>(
    name: Name,
    request: JobRequest<Name>,
    { onProgress, onDone, onError }: Listeners<Name>,
  ): void {
    this.cancel();
    const { worker, serve } = (this.thread ??= startThread());
    const { port1: port, port2: workerPort } = new MessageChannel();
    this.port = port;
    const crash = (isUnderWay = this.port === port): void => {
      this.dispose();
      if (isUnderWay) onError({ message: CRASH });
      void reloadIfReplaced();
    };
    const deliver =
      <Value>(listener: ((value: Value) => void) | undefined, isLast = true) =>
      (value: Value): void => {
        if (this.port !== port) return;
        if (isLast) this.endJob();
        try {
          listener?.(value);
        } catch (error) {
          // A RangeError: the page has no room for what the worker sent.
          if (error instanceof RangeError) crash(true);
          else reportError(error);
        }
      };
    worker.onerror = worker.onmessageerror = port.onmessageerror = () => crash();
    const caller: Caller<Name> = {
      report: deliver(onProgress, false),
      compile: async (given) =>
        (await import('../program/compiler.ts')).compileForJob(given, () => this.port === port),
      makeRoom: async () => (await import('../program/compiler.ts')).makeRoom(),
    };
    expose(caller, port);
    serve(name, request, transfer(workerPort, [workerPort])).then(deliver(onDone), deliver(onError));
  }

  cancel(): void {
    if (this.port) this.dispose();
  }

  /** Ends the worker, idle or not. */
  dispose(): void {
    const isBusy = this.port !== undefined;
    this.endJob();
    if (!this.thread) return;
    const { worker } = this.thread;
    worker.onerror = worker.onmessageerror = null;
    endWorker(worker, isBusy);
    this.thread = undefined;
  }

  private endJob(): void {
    this.port?.close();
    this.port = undefined;
  }
}

function startThread(): { worker: Worker; serve: Serve } {
  const worker = new Worker(new URL('../../worker/worker.ts', import.meta.url), { type: 'module' });
  // Comlink's types lose the type parameter.
  return { worker, serve: wrap<Serve>(worker) as Serve };
}
