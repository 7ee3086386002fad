import { group } from 'd3-array';
import type { Posting } from '../scheduler/posting.ts';
import { NONE } from '../trace/trace.ts';
import { accepts, type Pattern } from './matching.ts';

/* What matching sees of a posting. Postings are reused, so these are copies. */

export interface Send {
  posting: Posting;
  rank: number;
  context: number;
  tag: number;
  event: number;
  /** The next unmatched send of the same rank. */
  next: Send | undefined;
}

export interface Receive extends Pattern {
  posting: Posting;
  event: number;
  /** Of its choice, if it is from any rank. */
  key: number | undefined;
}

/** A send that nobody has taken counts as taken after all others. */
const NEVER = 2 ** 30 - 1;

/** The latest that some messages of a sender were taken. */
interface Reach extends Pick<Send, 'rank' | 'context' | 'tag'> {
  /** The event of the receive. */
  takenBy: number;
  /** How many matches the mailbox had made before. */
  takenAfter: number;
}

type Measure = 'takenBy' | 'takenAfter';

function extend(reach: Reach, takenBy: number, takenAfter: number): void {
  reach.takenBy = Math.max(reach.takenBy, takenBy);
  reach.takenAfter = Math.max(reach.takenAfter, takenAfter);
}

/** Once the run is over: the senders of messages that fit a wildcard, and were taken no sooner than `least`. */
export class Senders {
  private readonly box: GuidedMailbox;
  private readonly context: number;
  private readonly tag: number;
  private readonly measure: Measure;
  private readonly least: number;

  constructor(box: GuidedMailbox, { context, tag }: Pattern, measure: Measure, least: number) {
    this.box = box;
    this.context = context;
    this.tag = tag;
    this.measure = measure;
    this.least = least;
  }

  *[Symbol.iterator](): Iterator<number> {
    for (const reach of this.box.reaches(this.context, this.tag))
      if (reach[this.measure] >= this.least) yield reach.rank;
  }
}

function takes({ peer, context, tag }: Pattern, send: Send): boolean {
  return context === send.context && accepts(peer, send.rank) && accepts(tag, send.tag);
}

/** One rank's unmatched receives, oldest first, and the sends to it. */
export class GuidedMailbox {
  readonly receives: Receive[] = [];
  matches = 0;
  /** The unmatched sends of each rank that has any. */
  private readonly lines = new Map<number, { first: Send; last: Send }>();
  /** The matched sends. Those of one rank share a record for as long as they keep their context and tag. */
  private readonly history: Reach[] = [];
  private readonly latest = new Map<number, Reach>();
  private historyByTag: Map<number, Reach[]> | undefined = undefined;
  private readonly knownReaches = new Map<string, Reach[]>();

  /** The oldest unmatched send of each rank. */
  get firsts(): Send[] {
    return Array.from(this.lines.values(), ({ first }) => first);
  }

  add(send: Send): void {
    const line = this.lines.get(send.rank);
    if (line) line.last = line.last.next = send;
    else this.lines.set(send.rank, { first: send, last: send });
  }

  /** A sender's oldest send that fits, unless one of the first `earlier` receives may still take it. */
  offer(pattern: Pattern, sender: number, earlier: number): Send | undefined {
    return this.firstFree(pattern, this.lines.get(sender)?.first, earlier);
  }

  /** The same for every sender, in no order. */
  eachOffer(pattern: Pattern, earlier: number, visit: (send: Send) => void): void {
    for (const { first } of this.lines.values()) {
      const send = accepts(pattern.peer, first.rank) && this.firstFree(pattern, first, earlier);
      if (send) visit(send);
    }
  }

  /** Removes a send, and the receive at a place. */
  match(send: Send, place: number): void {
    const { receives, lines } = this;
    this.record(send, receives[place].event, this.matches++);
    if (place === 0) receives.shift();
    else receives.splice(place, 1);
    const line = lines.get(send.rank);
    if (line?.first === send) {
      if (send.next) line.first = send.next;
      else lines.delete(send.rank);
    } else if (line) {
      let before = line.first;
      while (before.next && before.next !== send) before = before.next;
      before.next = send.next;
      if (!send.next) line.last = before;
    }
  }

  /** Once the run is over: one for each sender. */
  reaches(context: number, tag: number): Reach[] {
    if (this.knownReaches.size === 0)
      for (const first of this.firsts)
        for (let send: Send | undefined = first; send; send = send.next) this.record(send, NEVER, NEVER);
    const name = `${context} ${tag}`;
    let reaches = this.knownReaches.get(name);
    if (!reaches) this.knownReaches.set(name, (reaches = this.findReaches(context, tag)));
    return reaches;
  }

  private findReaches(context: number, tag: number): Reach[] {
    const { history } = this;
    const fitting =
      tag === NONE ? history : (this.historyByTag ??= group(history, (reach) => reach.tag)).get(tag);
    const bySender = new Map<number, Reach>();
    for (const reach of fitting ?? []) {
      if (reach.context !== context) continue;
      const known = bySender.get(reach.rank);
      if (known) extend(known, reach.takenBy, reach.takenAfter);
      else bySender.set(reach.rank, { ...reach });
    }
    return [...bySender.values()];
  }

  private record({ rank, context, tag }: Send, takenBy: number, takenAfter: number): void {
    const latest = this.latest.get(rank);
    if (latest?.context === context && latest.tag === tag) return extend(latest, takenBy, takenAfter);
    const reach = { rank, context, tag, takenBy, takenAfter };
    this.history.push(reach);
    this.latest.set(rank, reach);
  }

  private firstFree(pattern: Pattern, first: Send | undefined, earlier: number): Send | undefined {
    let send = first;
    while (send && !takes(pattern, send)) send = send.next;
    for (let place = 0; send && place < earlier; place++)
      if (takes(this.receives[place], send)) return undefined;
    return send;
  }
}
