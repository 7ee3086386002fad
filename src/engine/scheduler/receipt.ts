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

/** Copies the envelope of a posting, as far as it is known. */
export function fillReceipt<Own extends Receipt>(receipt: Own, posting: Posting): Own {
  const { postings } = receipt.owner;
  receipt.source = postings.cells[posting + SOURCE];
  receipt.tag = postings.cells[posting + TAG];
  receipt.bytes = smallInteger(postings.bytes(posting));
  return receipt;
}

export function makeReceipt(owner: Owner, posting: Posting): Receipt {
  return fillReceipt({ source: 0, tag: 0, bytes: 0, owner }, posting);
}

/** A literal, and not a class: V8 learns whether a literal's objects live long, and then does not copy them. */
export function makeRequest(owner: Owner, posting: Posting, span: Span): OpenRequest {
  return fillReceipt({ source: 0, tag: 0, bytes: 0, owner, posting, span }, posting);
}

export function isOpen(request: Request & { posting?: Posting }): request is OpenRequest {
  return (request.posting ?? NONE) !== NONE;
}

/** Whether a wait would end at once, even if no send were buffered. */
export function hasEnded(request: Request): boolean {
  return !isOpen(request) || !request.owner.postings.has(request.posting, WITH_NETWORK);
}
