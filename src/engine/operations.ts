import type { Channel } from './channel.ts';
import type { Communicator } from './communicator.ts';
import { requireWhole } from './data/bounds.ts';
import type { Span } from './data/span.ts';
import type { Group } from './groups.ts';

/** Matches any source or any tag. It is not a number, so a rank that goes negative by mistake is an error. */
export const ANY = 'any';
export type Wildcard = typeof ANY;

/** Tests the type first, because comparing a number with a string is slow. */
export function isAny(value: number | Wildcard): value is Wildcard {
  return typeof value !== 'number' && value === ANY;
}

const LARGEST_TAG = 2 ** 31 - 1;

export function requireTag(tag: number): number {
  if (typeof tag !== 'number' || (tag & LARGEST_TAG) !== tag) requireWhole(tag, 0, LARGEST_TAG, 'a tag');
  return tag;
}

/** What `yield` gives back. For a receive that has ended, the fields describe the message. */
export interface Request {
  readonly source: number;
  readonly tag: number;
  readonly bytes: number;
}

export type Operation = {
  /** Where the `yield` stands in its source file. The build fills it in. */
  site: string;
  /** Of a send or receive; by default that of the part that the task is in. Of a part, the one that it goes into. */
  on?: Communicator | undefined;
} & (
  | { kind: 'send' | 'ssend' | 'isend' | 'issend'; to: number; data: Span; tag: number }
  | { kind: 'recv' | 'irecv'; from: number | Wildcard; into: Span; tag: number | Wildcard }
  | {
      kind: 'sendrecv';
      to: number;
      data: Span;
      from: number | Wildcard;
      into: Span;
      tag: number;
      replaces?: boolean;
    }
  | { kind: 'waitAll' | 'waitAny'; requests: readonly Request[] }
  /** Gives back the envelope of a message without taking it. One that does not block first lets the others go on, and may give back a negative source. */
  | { kind: 'probe'; envelope: [from: number | Wildcard, tag: number | Wildcard]; isBlocking: boolean }
  /** Lets the other ranks go on for a step. */
  | { kind: 'pause' }
  /** Each closes a request without a wait. Only a receive that has no message yet is cancelled, and then the reply's `bytes` is 1. */
  | { kind: 'free' | 'cancel'; request: Request }
  | { kind: 'copy'; data: Span; into: Span }
  | { kind: 'reduce'; left: Span; right: Span; into: Span }
  | { kind: 'compute'; seconds: number }
  | { kind: 'phase'; name: string }
  | { kind: 'start'; part: Program; reads: readonly Span[]; writes: readonly Span[]; channel?: Channel }
  /** Without a communicator, the part gets a new one: of the group, or of all ranks. */
  | { kind: 'enter'; group?: Group | undefined; callSite?: string | undefined }
  | { kind: 'leave' }
);

/** One rank's part in an algorithm. */
export type Program<Result = void> = IterableIterator<Operation, Result, Request>;

/** Sends, and goes on at once if the message is below the eager limit; otherwise when it has arrived. */
export function send(to: number, data: Span, tag = 0): Operation {
  return { site: '', kind: 'send', to, data, tag };
}

/** Sends, and goes on when the message has arrived, whatever its size. */
export function ssend(to: number, data: Span, tag = 0): Operation {
  return { site: '', kind: 'ssend', to, data, tag };
}

/** Waits for a message, which may be shorter than `into` but not longer. */
export function recv(from: number | Wildcard, into: Span, tag: number | Wildcard = 0): Operation {
  return { site: '', kind: 'recv', from, into, tag };
}

/** Sends and receives together. `data` and `into` must not overlap. */
export function sendrecv(to: number, data: Span, from: number | Wildcard, into: Span, tag = 0): Operation {
  return { site: '', kind: 'sendrecv', to, data, from, into, tag };
}

/** Sends `data`, and replaces it with the message that it receives. */
export function sendrecvReplace(to: number, data: Span, from: number | Wildcard, tag = 0): Operation {
  return { site: '', kind: 'sendrecv', to, data, from, into: data, tag, replaces: true };
}

/** Starts a send and gives back its request. */
export function isend(to: number, data: Span, tag = 0): Operation {
  return { site: '', kind: 'isend', to, data, tag };
}

/** Starts a send that ends only when the message has arrived, and gives back its request. */
export function issend(to: number, data: Span, tag = 0): Operation {
  return { site: '', kind: 'issend', to, data, tag };
}

/** Starts a receive and gives back its request. */
export function irecv(from: number | Wildcard, into: Span, tag: number | Wildcard = 0): Operation {
  return { site: '', kind: 'irecv', from, into, tag };
}

/** Waits until the request has ended. Waiting for it again does nothing. */
export function wait(request: Request): Operation {
  return waitAll([request]);
}

export function waitAll(requests: readonly Request[]): Operation {
  return { site: '', kind: 'waitAll', requests };
}

/** Waits for one of the requests that nobody has waited for yet, and gives it back. */
export function waitAny(requests: readonly Request[]): Operation {
  return { site: '', kind: 'waitAny', requests };
}

/** Copies between spans of one size, which may overlap. Copying a span onto itself does nothing. */
export function copy(data: Span, into: Span): Operation {
  return { site: '', kind: 'copy', data, into };
}

/** into = left ⊕ right, element by element. As in MPI_Reduce_local, the result replaces `right` by default. */
export function reduce(left: Span, right: Span, into: Span = right): Operation {
  return { site: '', kind: 'reduce', left, right, into };
}

/** Passes simulated time. Messages that are under way, and the rank's other tasks, go on meanwhile. */
export function compute(seconds: number): Operation {
  return { site: '', kind: 'compute', seconds };
}

/** Names what this rank does from here on. */
export function phase(name: string): Operation {
  return { site: '', kind: 'phase', name };
}
