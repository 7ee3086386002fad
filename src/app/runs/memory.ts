import { discard } from '../../engine/index.ts';
import type { Recording } from '../../views/model/recording.ts';

/* A large run holds hundreds of megabytes, which must go as soon as nothing shows it. */

const MOST_ROWS_OF_A_SMALL_RUN = 250_000;
/** With more rows than this, a run leaves no room beside it for the next run or the C compiler. */
export const MOST_ROWS_BESIDE = 1_000_000;
/** In the worker, a rank and a message on shared links each take as much memory as so many rows. */
const ROWS_FOR = { rank: 80, flow: 30 };
/** By then React has rendered without the run. */
const GRACE_MS = 100;

let reading: Promise<unknown> = Promise.resolve();

export function isLarge(recording: Recording | undefined, mostRows = MOST_ROWS_OF_A_SMALL_RUN): boolean {
  if (!recording) return false;
  const { events, writes, messages, ranks } = recording.trace;
  const flows = recording.timing?.loads ? messages.length : 0;
  return events.length + writes.length + ROWS_FOR.rank * ranks + ROWS_FOR.flow * flows > mostRows;
}

/** The collector would not do it: React keeps each component's earlier props until it renders again. */
export function freeRun(recording: Recording): void {
  const free = (): void => {
    discard(recording.listBuffers());
    recording.release();
  };
  setTimeout(() => void reading.then(free), GRACE_MS);
}

/** Keeps the runs for work that goes on reading them, even if the user leaves them meanwhile. */
export function keepRunsFor<Result>(work: Promise<Result>): Promise<Result> {
  reading = Promise.allSettled([reading, work]).then(() => undefined);
  return work;
}
