import { BEFORE_FIRST_STEP, EventKind, parseSite, type Problem, type Site } from '../../engine/index.ts';
import type { ArrayView, Moment, OutputLine, ProgramLog } from '../../programs/program-log.ts';
import { listed } from '../../text/phrases.ts';
import type { Playhead } from '../model/playhead.ts';
import { countUpTo, type Recording } from '../model/recording.ts';

/* Where each rank of a program with real values is, and what it has seen and printed by then. */

const MOST_NAMED_PEERS = 4;
/** So many ranks are shown at a time, and so many calls of each. */
export const PAGE_RANKS = 32;
export const MOST_CALLS = 3;

export interface Activity {
  kind: 'busy' | 'waiting' | 'ended' | 'stopped';
  text: string;
  /** The calls that it is in, in program order. */
  sites: Site[];
}

/** The ranks that are shown with the selected one. */
export function ranksOnPage(ranks: number, selected = 0): [first: number, end: number] {
  const first = selected < ranks ? selected - (selected % PAGE_RANKS) : 0;
  return [first, Math.min(ranks, first + PAGE_RANKS)];
}

function eventSites({ trace }: Recording, events: number[]): Site[] {
  const names = new Set(events.toSorted((a, b) => a - b).map((event) => trace.site(event)));
  return [...names].flatMap((name) => parseSite(trace.names[name]) ?? []);
}

/**
 * A small send returns at once, so its rank runs ahead of the picture. This is the first such send that comes after
 * all that the rank has exchanged by `step`: the picture holds the rank there.
 */
function findHeldSend(recording: Recording, rank: number, step: number): number | undefined {
  const messages = recording.rankRows('messages', rank);
  const carried = countUpTo(messages, recording.trace.messages.columns.step, step);
  if (carried === messages.length) return undefined;
  let last = -1;
  for (let index = 0; index < carried; index++)
    last = Math.max(last, recording.posting(rank, messages[index]));
  return recording
    .rankRows('events', rank)
    .find(
      (event) =>
        event > last &&
        recording.trace.kind(event) === EventKind.eagerSend &&
        recording.trace.step(event) <= step,
    );
}

function describeTransfers({ trace }: Recording, rank: number, messages: number[]): string {
  const part = (verb: string, own: number[], peer: (message: number) => number): string[] => {
    if (own.length === 0) return [];
    const peers = [...new Set(own.map(peer))].toSorted((a, b) => a - b).map(String);
    const who =
      peers.length > MOST_NAMED_PEERS
        ? `${peers.length} ranks`
        : `${peers.length > 1 ? 'ranks' : 'rank'} ${listed(peers)}`;
    return [`${verb} ${who}`];
  };
  const sent = messages.filter((message) => trace.sender(message) === rank);
  const received = messages.filter((message) => trace.receiver(message) === rank);
  return [
    ...part('sends to', sent, (message) => trace.receiver(message)),
    ...part('receives from', received, (message) => trace.sender(message)),
  ].join('\n');
}

function findStop(problems: readonly Problem[], rank: number): Activity | undefined {
  for (const { waits, mismatch, ranks, site } of problems) {
    const wait = waits?.find((some) => some.rank === rank);
    const side = mismatch?.sides.find((some) => some.ranks.includes(rank));
    if (wait) {
      const peer = wait.peer === undefined ? 'any rank' : `rank ${wait.peer}`;
      const text = wait.isCollective ? 'is stuck' : `is stuck on ${peer}`;
      return { kind: 'stopped', text, sites: wait.site ? [wait.site] : [] };
    }
    if (side) return { kind: 'stopped', text: side.text, sites: side.site ? [side.site] : [] };
    if (site && ranks.includes(rank)) return { kind: 'stopped', text: 'goes wrong here', sites: [site] };
  }
  return undefined;
}

/** What a rank does in a step. The problems of the run show once its last step is done. */
export function rankActivity(
  recording: Recording,
  problems: readonly Problem[],
  rank: number,
  { step, progress }: Playhead,
): Activity {
  const { trace } = recording;
  const isAtEnd = step >= trace.steps - 1 && progress === 1;
  const stop = isAtEnd ? findStop(problems, rank) : undefined;
  if (stop) return stop;
  if (step < BEFORE_FIRST_STEP) return { kind: 'waiting', text: 'is about to start', sites: [] };
  const messages = [...new Set(recording.inStep('messages', rank, step))];
  if (messages.length > 0) {
    const events = messages.map((message) => recording.posting(rank, message));
    const text = describeTransfers(recording, rank, messages);
    return { kind: 'busy', text, sites: eventSites(recording, events) };
  }
  const hasMore = !recording.isOver || recording.nextMessage(rank, step) !== undefined;
  const stopsLater = !isAtEnd && findStop(problems, rank);
  if (!hasMore && !stopsLater)
    return { kind: 'ended', text: problems.length > 0 ? 'has no more messages' : 'has ended', sites: [] };
  const events = recording.rankRows('events', rank);
  const event = findHeldSend(recording, rank, step) ?? events[recording.countEvents(events, step) - 1];
  const sites =
    !hasMore && stopsLater ? stopsLater.sites : event === undefined ? [] : eventSites(recording, [event]);
  return { kind: 'waiting', text: step < 0 ? 'has come this far' : 'waits', sites };
}

/** A rank's part of the log, once `step` is done. */
export function rankHistory(
  recording: Recording,
  log: ProgramLog,
  rank: number,
  step: number,
): { lines: OutputLine[]; views: ArrayView[] } {
  const { trace } = recording;
  const held = findHeldSend(recording, rank, step) ?? Infinity;
  const isAtEnd = step >= trace.steps - 1;
  const isPast = (moment: Moment): boolean =>
    moment.rank === rank && (isAtEnd || (moment.step <= step && moment.event <= held));
  // While the lit line is a receive, its array shows what came in, and not yet what the next call makes of it.
  const lit = recording.inStep('messages', rank, step).map((message) => recording.posting(rank, message));
  const litSites = eventSites(recording, lit);
  const isNextCall = ({ isReceived, site, ...moment }: ArrayView): boolean =>
    !isAtEnd &&
    lit.length > 0 &&
    !isReceived &&
    moment.step === step &&
    !litSites.some(({ line }) => line === site?.line);
  return {
    lines: log.lines.filter(isPast),
    views: log.views.filter((view) => isPast(view) && !isNextCall(view)),
  };
}
