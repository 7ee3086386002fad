import type { Channel } from './channel.ts';
import type { Communicator } from './communicator.ts';
import type { Span } from './data/span.ts';
import type { Group } from './groups.ts';
import type { Operation, Program } from './operations.ts';

type EnterOptions = Omit<Extract<Operation, { kind: 'enter' }>, 'kind' | 'site'>;

function* entering<Result>({ group, on, callSite }: EnterOptions, part: Program<Result>): Program<Result> {
  yield { site: '', kind: 'enter', group, on, callSite };
  const result = yield* part;
  yield { site: '', kind: 'leave' };
  return result;
}

/** Runs one part of an algorithm with tags of its own. Every rank of the group must do the same. */
export function apart(part: Program): Program {
  return entering({}, part);
}

/** The same on a subgroup, for a member whose part already counts ranks in that group. */
export function among(group: Group, part: Program): Program {
  return entering({ group }, part);
}

function* nothing(): Program {}

/** Runs one part of an algorithm on a subgroup, with its own tags, `rank` and `size`. Other ranks skip it. */
export function within<Call extends { rank: number; size: number }>(
  group: Group,
  call: Call,
  part: (call: Call) => Program,
): Program {
  const rank = group.indexOf(call.rank);
  return rank < 0 ? nothing() : among(group, part({ ...call, rank, size: group.size }));
}

/** Runs a part on a communicator. With `callSite`, it is a built-in that a user's program calls on that line. */
export function onCommunicator(communicator: Communicator, part: Program, callSite?: string): Program {
  return entering({ on: communicator, callSite }, part);
}

/**
 * Starts a part as a task, which runs beside the rank's program, and gives back its request. Until that is waited
 * for, the task owns the spans that it `reads` and `writes`. Tasks that could confuse their messages run `apart`.
 */
export function start(part: Program, reads: readonly Span[] = [], writes: readonly Span[] = []): Operation {
  return { site: '', kind: 'start', part, reads, writes };
}

/** Starts a task on a channel. What it computes counts as latency: it is the library's work, not the user's. */
export function startOn(channel: Channel, part: Program): Operation {
  return { site: '', kind: 'start', part, reads: [], writes: [], channel };
}
