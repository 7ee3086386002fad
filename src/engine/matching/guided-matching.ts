import { CONTEXT, EVENT, PEER, RANK, TAG, type Posting, type Postings } from '../scheduler/posting.ts';
import type { Choices, Option } from './choices.ts';
import { accepts, type Matcher, type OnMatch, type Pattern } from './matching.ts';

/** What matching sees of a posting. Postings are reused, so this is a copy. */
interface Envelope {
  posting: Posting;
  rank: number;
  peer: number;
  context: number;
  tag: number;
  event: number;
}

function takes({ peer, context, tag }: Pattern, send: Envelope): boolean {
  return context === send.context && accepts(peer, send.rank) && accepts(tag, send.tag);
}

/** One rank's unmatched receives and the unmatched sends to it, oldest first. */
class Mailbox {
  readonly sends: Envelope[] = [];
  readonly receives: Envelope[] = [];
  /** Every send that ever came, and the event of the receive that took each. */
  readonly history: Envelope[] = [];
  readonly takenBy = new Map<number, number>();

  /** The pairs that may match now: no earlier receive takes the send, and the receive takes no earlier send of that rank. */
  *pairs(): Generator<[send: Envelope, receive: Envelope]> {
    const claimed = new Set<Envelope>();
    for (const receive of this.receives) {
      if (claimed.size === this.sends.length) return;
      const senders = new Set<number>();
      for (const send of this.sends) {
        if (!takes(receive, send)) continue;
        if (!senders.has(send.rank) && !claimed.has(send)) yield [send, receive];
        senders.add(send.rank);
        claimed.add(send);
      }
    }
  }
}

/** MPI's matching, where a wildcard receive stays open until a guide names its sender. */
export class GuidedMatcher implements Matcher {
  private readonly boxes = new Map<number, Mailbox>();
  private readonly choices: Choices;
  private readonly onMatch: OnMatch;
  private readonly postings: Postings;

  constructor(choices: Choices, postings: Postings, onMatch: OnMatch) {
    this.postings = postings;
    this.choices = choices;
    this.onMatch = onMatch;
  }

  send(posting: Posting): void {
    const send = this.envelope(posting);
    const box = this.box(send.peer);
    box.sends.push(send);
    box.history.push(send);
    this.matchIn(box);
  }

  receive(posting: Posting): void {
    const receive = this.envelope(posting);
    const box = this.box(receive.rank);
    const key = this.choices.receiveKey(receive.event);
    const wasFree = ({ event }: Envelope): boolean => (box.takenBy.get(event) ?? Infinity) >= receive.event;
    if (key !== undefined)
      this.choices.candidates.set(key, () =>
        box.history.filter((send) => takes(receive, send) && wasFree(send)).map(({ rank }) => rank),
      );
    box.receives.push(receive);
    this.matchIn(box);
  }

  unreceived(): Posting[] {
    return [...this.boxes]
      .toSorted(([a], [b]) => a - b)
      .flatMap(([, { sends }]) => sends.at(0)?.posting ?? []);
  }

  /** Of each sender only the oldest, and only if no open receive may still take it. */
  *unmatched(pattern: Pattern): Iterable<Posting> {
    const { sends, receives } = this.box(pattern.rank);
    const senders = new Set<number>();
    for (const send of sends) {
      if (!takes(pattern, send) || senders.has(send.rank)) continue;
      senders.add(send.rank);
      if (!receives.some((receive) => takes(receive, send))) yield send.posting;
    }
  }

  /** Gives the senders that a probe could have found now, as far as the whole run shows. */
  senders(pattern: Pattern): () => number[] {
    const { history, takenBy } = this.box(pattern.rank);
    const gone = new Set(takenBy.keys());
    return () =>
      history.filter((send) => takes(pattern, send) && !gone.has(send.event)).map(({ rank }) => rank);
  }

  withdraw(receive: Posting): boolean {
    const box = this.box(this.postings.cells[receive + RANK]);
    const place = box.receives.findIndex(({ posting }) => posting === receive);
    if (place < 0) return false;
    box.receives.splice(place, 1);
    this.matchIn(box);
    return true;
  }

  /** The senders that the open wildcard receives could take now, the oldest message first. */
  options(): Option[] {
    return [...this.boxes.values()]
      .flatMap((box) => [...box.pairs()])
      .toSorted(([a], [b]) => a.event - b.event)
      .flatMap(([send, receive]) => {
        const key = this.choices.receiveKey(receive.event);
        return key === undefined ? [] : { key, value: send.rank };
      });
  }

  /** Makes the matches that the guide's latest pick allows. */
  matchSettled(): void {
    for (const box of this.boxes.values()) this.matchIn(box);
  }

  private envelope(posting: Posting): Envelope {
    const [rank, peer, context, tag, event] = [RANK, PEER, CONTEXT, TAG, EVENT].map(
      (cell) => this.postings.cells[posting + cell],
    );
    return { posting, rank, peer, context, tag, event };
  }

  private box(rank: number): Mailbox {
    const box = this.boxes.get(rank) ?? new Mailbox();
    this.boxes.set(rank, box);
    return box;
  }

  private matchIn(box: Mailbox): void {
    for (const [send, receive] of box.pairs()) {
      const key = this.choices.receiveKey(receive.event);
      if (key !== undefined && this.choices.settled(key) !== send.rank) continue;
      box.sends.splice(box.sends.indexOf(send), 1);
      box.receives.splice(box.receives.indexOf(receive), 1);
      box.takenBy.set(send.event, receive.event);
      this.onMatch(send.posting, receive.posting);
      return this.matchIn(box);
    }
  }
}
