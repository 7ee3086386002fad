import type { Recording } from '../model/recording.ts';
import type { Frame } from '../paint/scene.ts';

/* Where the timeline draws bars for whole calls in place of single messages. */

function hasComputing(recording: Recording): boolean {
  return recording.memo('computes', () => recording.trace.computeSeconds().some((seconds) => seconds > 0));
}

function hasCalls({ facts, trace }: Recording): boolean {
  return !facts.call && trace.calls.length > 0;
}

/** Whether some messages stay hidden until all are asked for. */
export function hidesMessages(recording: Recording): boolean {
  return recording.timing !== undefined && (hasCalls(recording) || hasComputing(recording));
}

/** Whether the lanes show computing against calls. */
export function computes({ recording, display }: Frame): boolean {
  return !display.messages && recording.timing !== undefined && hasComputing(recording);
}

/** Whether each collective of a whole program is one bar. */
export function foldsCalls({ recording, display }: Frame): boolean {
  return !display.messages && recording.timing !== undefined && hasCalls(recording);
}

/** Whether an event is part of a call that is drawn as one bar. */
export function isFolded(frame: Frame, event: number): boolean {
  if (!foldsCalls(frame)) return false;
  const { trace } = frame.recording;
  const { calls } = trace;
  const callSites = frame.recording.memo(
    'call sites',
    () => new Set(Array.from({ length: calls.length }, (_, call) => trace.site(calls.columns.first[call]))),
  );
  return trace.phase(event) !== 0 && callSites.has(trace.site(event));
}

/** Whether a message has bars and an arrow of its own. */
export function isDrawn(frame: Frame, message: number): boolean {
  return !computes(frame) && !isFolded(frame, frame.recording.trace.messages.columns.send[message]);
}
