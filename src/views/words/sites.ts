import { range } from 'd3-array';
import { EventKind } from '../../engine/index.ts';
import type { Recording } from '../model/recording.ts';

/** A rank's place in the source: a file under src/, the lines of its generator, and those to highlight. */
export interface SourcePlace {
  path: string;
  top: number;
  bottom: number;
  lit: number[];
}

/** Which part of a step to highlight: its messages, the local work after them, or both once it is done. */
export type StepPart = 'messages' | 'local' | 'done';

function eventsAt(recording: Recording, rank: number, step: number, part: StepPart): number[] {
  const { trace } = recording;
  const transfers = recording
    .inStep('messages', rank, step)
    .map((message) => recording.posting(rank, message));
  const local = recording
    .inStep('events', rank, step)
    .filter((event) => trace.kind(event) === EventKind.copy || trace.kind(event) === EventKind.reduce);
  const busy = {
    messages: transfers,
    local: local.length > 0 ? local : transfers,
    done: [...transfers, ...local],
  }[part];
  if (busy.length > 0 || step < 0) return busy.length > 0 ? busy : local;

  const events = recording.rankRows('events', rank);
  const hasMore = recording.nextMessage(rank, step) !== undefined;
  const reached = recording.countEvents(events, step);
  return hasMore || recording.verdict === 'deadlock' ? events.slice(Math.max(0, reached - 1), reached) : [];
}

export function sourcePlace(
  recording: Recording,
  rank: number,
  step: number,
  part: StepPart,
): SourcePlace | undefined {
  const { trace } = recording;
  const eventSite = (event: number): string[] => trace.names[trace.site(event)].split(':');
  const events = recording.rankRows('events', rank);
  const active = eventsAt(recording, rank, step, part);
  const nearest = active.at(0) ?? events.at(step < 0 ? 0 : recording.countEvents(events, step) - 1);
  // A site in C is one line, and its whole file is shown.
  const [path, , , top, bottom] = nearest === undefined ? [] : eventSite(nearest);
  if (!path) return undefined;
  const lit = active
    .map(eventSite)
    .filter((site) => site[0] === path && site[3] === top)
    .flatMap(([, first, last = first]) => range(Number(first), Number(last) + 1));
  return { path, top: Number(top ?? 1), bottom: Number(bottom ?? Infinity), lit: [...new Set(lit)] };
}
