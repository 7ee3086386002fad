import { smallInteger } from '../data/small-integer.ts';
import type { Span } from '../data/span.ts';
import type { Request } from '../operations.ts';
import { NONE } from '../trace/trace.ts';
import { SOURCE, TAG, WITH_NETWORK, type Posting, type Postings } from './posting.ts';

/** The task that may wait for a receipt. */
export interface Owner {
  readonly postings: Postings;
}

/** What a send or receive gives back to its program, which may keep it for good. */
export interface Receipt {
  source: number;
  tag: number;
  bytes: number;
  readonly owner: Owner;
}

/** The receipt of a nonblocking operation, which owns its span until it has been waited for. */
export interface OpenRequest extends Receipt {
  /** NONE once it has been waited for. */
  posting: Posting;
  /** What a send reads, or what a receive or a task writes. */
  readonly span: Span;
}

export const NO_REQUEST: Request = { source: NONE, tag: NONE, bytes: 0 };

export function makeReceipt(owner: Owner, posting: Posting): Receipt {
  const { postings } = owner;
  const { cells } = postings;
  const bytes = smallInteger(postings.bytes(posting));
  return { source: cells[posting + SOURCE], tag: cells[posting + TAG], bytes, owner };
}

/** A literal, and not a class: V8 learns whether a literal's objects live long, and then does not copy them. */
export function makeRequest(owner: Owner, posting: Posting, span: Span): OpenRequest {
  const { source, tag, bytes } = makeReceipt(owner, posting);
  return { source, tag, bytes, owner, posting, span };
}

export function isOpen(request: Request & { posting?: Posting }): request is OpenRequest {
  return (request.posting ?? NONE) !== NONE;
}

/** Whether a wait would end at once, even if no send were buffered. */
export function hasEnded(request: Request): boolean {
  return !isOpen(request) || !request.owner.postings.has(request.posting, WITH_NETWORK);
}
