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
  /** The event of the receive that took it, and how many matches the mailbox had made before. */
  takenBy: number;
  takenAfter: number;
}

export interface Receive extends Pattern {
  posting: Posting;
  event: number;
  /** Of its choice, if it is from any rank. */
  key: number | undefined;
}

/** A send that nobody has taken counts as taken after all others. */
export const NEVER = 2 ** 30 - 1;

/** The latest that a sender's messages were taken. */
type Reach = Pick<Send, 'rank' | 'takenBy' | 'takenAfter'>;

function takes({ peer, context, tag }: Pattern, send: Send): boolean {
  return context === send.context && accepts(peer, send.rank) && accepts(tag, send.tag);
}

/** One rank's unmatched receives, oldest first, and the sends to it. */
export class GuidedMailbox {
  readonly receives: Receive[] = [];
  matches = 0;
  /** The unmatched sends of each rank that has any. */
  private readonly lines = new Map<number, { first: Send; last: Send }>();
  /** Every send that ever came. */
  private readonly history: Send[] = [];
  private historyByTag: Map<number, Send[]> | undefined = undefined;
  private readonly reaches = new Map<string, Reach[]>();

  /** The oldest unmatched send of each rank. */
  get firsts(): Send[] {
    return Array.from(this.lines.values(), ({ first }) => first);
  }

  add(send: Send): void {
    this.history.push(send);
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
    send.takenBy = receives[place].event;
    send.takenAfter = this.matches++;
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

  /** Once the run is over: the senders of messages that fit a wildcard, and were taken no sooner than `least`. */
  *senders({ context, tag }: Pattern, by: 'takenBy' | 'takenAfter', least: number): Iterable<number> {
    const name = `${context} ${tag}`;
    let reaches = this.reaches.get(name);
    if (!reaches) this.reaches.set(name, (reaches = this.findReaches(context, tag)));
    for (const reach of reaches) if (reach[by] >= least) yield reach.rank;
  }

  private findReaches(context: number, tag: number): Reach[] {
    const { history } = this;
    const sends =
      tag === NONE ? history : (this.historyByTag ??= group(history, (send) => send.tag)).get(tag);
    const reaches = new Map<number, Reach>();
    for (const { rank, takenBy, takenAfter, context: own } of sends ?? []) {
      if (own !== context) continue;
      const reach = reaches.get(rank);
      if (reach) {
        reach.takenBy = Math.max(reach.takenBy, takenBy);
        reach.takenAfter = Math.max(reach.takenAfter, takenAfter);
      } else reaches.set(rank, { rank, takenBy, takenAfter });
    }
    return [...reaches.values()];
  }

  private firstFree(pattern: Pattern, first: Send | undefined, earlier: number): Send | undefined {
    let send = first;
    while (send && !takes(pattern, send)) send = send.next;
    for (let place = 0; send && place < earlier; place++)
      if (takes(this.receives[place], send)) return undefined;
    return send;
  }
}
