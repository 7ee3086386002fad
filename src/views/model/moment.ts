import { BEFORE_FIRST_STEP, rowsOfStep } from '../../engine/index.ts';
import type { Timing } from '../../network/timing.ts';
import type { Playhead } from './playhead.ts';
import { countUpTo, type Recording } from './recording.ts';

/** A run between its start and its end in simulated time, where each rank goes at its own pace. */
export interface Moment {
  /** The last step whose result a rank's buffers hold. */
  stepDone: (rank: number) => number;
  /** The messages under way that some ranks send or receive, each with the share of its time that is over. */
  underWay: (ranks: readonly number[]) => Map<number, number>;
  /** The same for all ranks, without listing each rank's messages. */
  forEachUnderWay: (visit: (message: number, share: number) => void) => void;
}

/** For each step, when its first message starts and its last one ends. */
function stepSpans(
  recording: Recording,
  { messageStart, messageEnd }: Timing,
): [starts: Float64Array, ends: Float64Array] {
  return recording.memo('step spans', () => {
    const { steps, messages } = recording.trace;
    const [starts, ends] = [new Float64Array(steps).fill(Infinity), new Float64Array(steps)];
    for (let message = 0; message < messages.length; message++) {
      const step = messages.columns.step[message];
      starts[step] = Math.min(starts[step], messageStart[message]);
      ends[step] = Math.max(ends[step], messageEnd[message]);
    }
    return [starts, ends];
  });
}

/** Undefined on the clock of steps, where all ranks move together. */
export function momentAt(recording: Recording, { seconds }: Playhead): Moment | undefined {
  const { trace, timing } = recording;
  if (!timing || !seconds || seconds >= timing.seconds) return undefined;
  const { messageStart, messageEnd } = timing;
  const [starts, ends] = stepSpans(recording, timing);
  const found = ends.findIndex((end) => end >= seconds);
  const firstOpen = found < 0 ? trace.steps : found;
  const lastOpen = starts.findLastIndex((start) => start <= seconds);
  /** Without those of the steps that are long over, and with only the first of the steps that have not begun. */
  const openMessages = (some: Recording, rank: number): number[] => {
    const messages = some.rankRows('messages', rank);
    const upTo = (step: number): number => countUpTo(messages, trace.messages.columns.step, step);
    return messages.slice(upTo(firstOpen - 1), upTo(lastOpen) + 1);
  };
  return {
    stepDone: (rank) => {
      const next = openMessages(recording.whole, rank).find(
        (message) => (trace.receiver(message) === rank ? messageEnd : messageStart)[message] > seconds,
      );
      return Math.max(
        BEFORE_FIRST_STEP,
        (next === undefined ? trace.steps : trace.messages.columns.step[next]) - 1,
      );
    },
    underWay: (ranks) => {
      const shares = new Map<number, number>();
      for (const rank of ranks)
        for (const message of openMessages(recording, rank)) {
          const [start, end] = [messageStart[message], messageEnd[message]];
          if (start < seconds && seconds <= end) shares.set(message, (seconds - start) / (end - start));
        }
      return shares;
    },
    forEachUnderWay: (visit) => {
      for (let step = firstOpen; step <= lastOpen; step++) {
        if (seconds <= starts[step] || seconds > ends[step]) continue;
        const [first, last] = rowsOfStep(trace.messages, step);
        for (let message = first; message < last; message++) {
          const start = messageStart[message];
          const end = messageEnd[message];
          if (start < seconds && seconds <= end) visit(message, (seconds - start) / (end - start));
        }
      }
    },
  };
}
