import { useCompiling } from './compiling.ts';

/** Chromium lets a busy worker run on for two seconds after it is ended. */
const GONE_AFTER_MS = { idle: 200, busy: 2200 };

let crowdedUntil = 0;

/** Collecting also drops the C compiler's machine code, which would double the time of its next job. */
function collect(): void {
  if (useCompiling.getState().isLoaded) return;
  void new Worker(new URL('../../worker/collector.ts', import.meta.url), { type: 'module' });
}

/** Ends a worker, and frees its memory once it has gone. */
export function endWorker(worker: Worker, isBusy = false): void {
  worker.terminate();
  const delay = isBusy ? GONE_AFTER_MS.busy : GONE_AFTER_MS.idle;
  if (isBusy) crowdedUntil = performance.now() + delay;
  setTimeout(collect, delay);
}

/** For how long ended workers may still hold their memory. */
export function crowdedMs(): number {
  return crowdedUntil - performance.now();
}
