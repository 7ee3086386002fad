import {
  CONTEXT,
  EVENT,
  NEWER,
  OLDER,
  PEER,
  RANK,
  TAG,
  type Posting,
  type Postings,
} from '../scheduler/posting.ts';
import { NONE } from '../trace/trace.ts';
import { Lines } from './lines.ts';

/** A queue up to this long is searched from its start. */
const LONGEST_SCAN = 8;

export type OnMatch = (send: Posting, receive: Posting) => void;

/** What a rank probes for. NONE is any peer or any tag. */
export interface Pattern {
  rank: number;
  peer: number;
  context: number;
  tag: number;
}

/** Keeps sends and receives until they match, and reports each pair. */
export interface Matcher {
  send(send: Posting): void;
  receive(receive: Posting): void;
  /** For each rank that has any, the oldest message to it that no receive has taken. */
  unreceived(): Posting[];
  /** The sends that a receive posted now could take, oldest first. */
  unmatched(pattern: Pattern): Iterable<Posting>;
  /** Takes back a receive, unless it has matched. */
  withdraw(receive: Posting): boolean;
}

/** For a source or a tag, of which NONE stands for any. */
export function accepts(wanted: number, given: number): boolean {
  return wanted === given || wanted === NONE;
}

function takes(cells: Int32Array, receive: Posting, send: Posting): boolean {
  return (
    accepts(cells[receive + TAG], cells[send + TAG]) &&
    accepts(cells[receive + PEER], cells[send + RANK]) &&
    cells[receive + CONTEXT] === cells[send + CONTEXT]
  );
}

/**
 * MPI's matching: by destination, context, source and tag, with no overtaking. Each rank has a queue of the
 * unmatched sends to it, and one of its unmatched receives.
 */
export class Mailboxes implements Matcher {
  /** The oldest of each queue. Its OLDER is the newest, which may be itself. */
  private readonly oldest: Int32Array;
  /** How many follow the oldest of each queue. */
  private readonly behind: Int32Array;
  /** Of the queues that have grown long. */
  private readonly lines: (Lines | undefined)[];
  private readonly postings: Postings;
  private readonly onMatch: OnMatch;

  constructor(ranks: number, postings: Postings, onMatch: OnMatch) {
    this.postings = postings;
    this.onMatch = onMatch;
    this.oldest = new Int32Array(2 * ranks).fill(NONE);
    this.behind = new Int32Array(2 * ranks);
    this.lines = Array.from({ length: 2 * ranks }, () => undefined);
  }

  send(send: Posting): void {
    const { cells } = this.postings;
    const receives = 2 * cells[send + PEER] + 1;
    let receive = this.oldest[receives];
    if (receive !== NONE && !takes(cells, receive, send)) receive = this.laterReceive(receives, send);
    if (receive === NONE) return this.add(receives - 1, send);
    this.remove(receives, receive);
    this.onMatch(send, receive);
  }

  receive(receive: Posting): void {
    const { cells } = this.postings;
    const sends = 2 * cells[receive + RANK];
    let send = this.oldest[sends];
    if (send !== NONE && !takes(cells, receive, send)) send = this.laterSend(sends, receive);
    if (send === NONE) return this.add(sends + 1, receive);
    this.remove(sends, send);
    this.onMatch(send, receive);
  }

  unreceived(): Posting[] {
    return [...this.oldest].filter((posting, queue) => posting !== NONE && queue % 2 === 0);
  }

  *unmatched({ rank, peer, context, tag }: Pattern): Iterable<Posting> {
    const { cells } = this.postings;
    for (let send = this.oldest[2 * rank]; send !== NONE; send = cells[send + NEWER])
      if (
        cells[send + CONTEXT] === context &&
        accepts(peer, cells[send + RANK]) &&
        accepts(tag, cells[send + TAG])
      )
        yield send;
  }

  withdraw(receive: Posting): boolean {
    const { cells } = this.postings;
    const queue = 2 * cells[receive + RANK] + 1;
    let posting = this.oldest[queue];
    while (posting !== NONE && posting !== receive) posting = cells[posting + NEWER];
    if (posting !== NONE) this.remove(queue, receive);
    return posting !== NONE;
  }

  private laterReceive(queue: number, send: Posting): Posting {
    const { cells } = this.postings;
    const lines = this.lines[queue];
    if (lines === undefined) {
      let receive = this.oldest[queue];
      while (receive !== NONE && !takes(cells, receive, send)) receive = cells[receive + NEWER];
      return receive;
    }
    const named = this.receiveInLine(lines, cells[send + RANK], send);
    const wildcard = this.receiveInLine(lines, NONE, send);
    const isOlder = wildcard !== NONE && (named === NONE || cells[wildcard + EVENT] < cells[named + EVENT]);
    return isOlder ? wildcard : named;
  }

  private receiveInLine(lines: Lines, source: number, send: Posting): Posting {
    const { cells } = this.postings;
    let receive = lines.first(source);
    while (receive !== NONE && !takes(cells, receive, send)) receive = lines.after(receive);
    return receive;
  }

  private laterSend(queue: number, receive: Posting): Posting {
    const { cells } = this.postings;
    const source = cells[receive + PEER];
    const lines = source === NONE ? undefined : this.lines[queue];
    let send = lines ? lines.first(source) : this.oldest[queue];
    while (send !== NONE && !takes(cells, receive, send))
      send = lines ? lines.after(send) : cells[send + NEWER];
    return send;
  }

  private add(queue: number, posting: Posting): void {
    const { cells } = this.postings;
    cells[posting + NEWER] = NONE;
    if (this.oldest[queue] === NONE) this.oldest[queue] = cells[posting + OLDER] = posting;
    else this.addBehind(queue, posting);
  }

  private remove(queue: number, posting: Posting): void {
    if (this.behind[queue] === 0) this.oldest[queue] = NONE;
    else this.unlink(queue, posting);
  }

  private addBehind(queue: number, posting: Posting): void {
    const { cells } = this.postings;
    const oldest = this.oldest[queue];
    const newest = (cells[posting + OLDER] = cells[oldest + OLDER]);
    cells[oldest + OLDER] = cells[newest + NEWER] = posting;
    const length = ++this.behind[queue] + 1;
    const lines = this.lines[queue];
    if (length > (lines?.capacity ?? LONGEST_SCAN))
      this.lines[queue] = new Lines(this.postings, oldest, length);
    else lines?.join(posting);
  }

  private unlink(queue: number, posting: Posting): void {
    const { cells } = this.postings;
    const older = cells[posting + OLDER];
    const newer = cells[posting + NEWER];
    if (posting === this.oldest[queue]) this.oldest[queue] = newer;
    else cells[older + NEWER] = newer;
    cells[(newer === NONE ? this.oldest[queue] : newer) + OLDER] = older;
    if (--this.behind[queue] === 0) this.lines[queue] = undefined;
    else this.lines[queue]?.leave(posting);
  }
}
