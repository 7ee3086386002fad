import { keepRunsFor } from '../runs/memory.ts';
import { clearJob, useJob } from './job-state.ts';

/** What a long export tells of its progress. It throws once the export is cancelled. */
export type Report = (share: number) => Promise<void>;

export interface Download {
  name: string;
  blob: Blob;
}

const KEEP_URL_MS = 60_000;

export function save({ name, blob }: Download): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** Lets the page draw and listen. Unlike a timer, a message is not slowed in a hidden tab. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export async function runJob(
  label: string,
  make: (report: Report) => Promise<Download | undefined>,
): Promise<void> {
  if (useJob.getState().running) return;
  const control = new AbortController();
  const running = { label, cancel: () => control.abort() };
  useJob.setState({ running }, true);
  try {
    const report: Report = async (share) => {
      useJob.setState({ running: { ...running, share } });
      await pause();
      control.signal.throwIfAborted();
    };
    const download = await keepRunsFor(pause().then(() => make(report)));
    if (download && !control.signal.aborted) save(download);
    clearJob();
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    useJob.setState(control.signal.aborted ? {} : { error: message }, true);
  }
}
