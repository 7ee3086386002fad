import { least } from 'd3-array';
import { CONTEXT, EVENT, PEER, RANK, TAG, type Posting, type Postings } from '../scheduler/posting.ts';
import { NONE } from '../trace/trace.ts';
import { chooser, type Option } from './choice-keys.ts';
import type { Choices, OpenMatcher } from './choices.ts';
import { GuidedMailbox, Senders, type Send } from './guided-mailbox.ts';
import type { OnMatch, Pattern } from './matching.ts';

/** A send that an open wildcard receive could take. */
interface Offer extends Option {
  event: number;
  box: Box;
}

class Box extends GuidedMailbox {
  /** Its offers have to be listed again. */
  hasChanged = false;
}

const byEvent = (a: { event: number }, b: { event: number }): number => a.event - b.event;

function areAlike(a: Pattern, b: Pattern): boolean {
  return a.peer === b.peer && a.context === b.context && a.tag === b.tag;
}

/** MPI's matching, where a wildcard receive stays open until a guide names its sender. */
export class GuidedMatcher implements OpenMatcher {
  private readonly boxes = new Map<number, Box>();
  private readonly changed: Box[] = [];
  /** Oldest first. */
  private readonly offers: Offer[] = [];
  private readonly choices: Choices;
  private readonly onMatch: OnMatch;
  private readonly postings: Postings;

  constructor(choices: Choices, postings: Postings, onMatch: OnMatch) {
    this.postings = postings;
    this.choices = choices;
    this.onMatch = onMatch;
  }

  send(posting: Posting): void {
    const { cells } = this.postings;
    const box = this.box(cells[posting + PEER]);
    box.add({
      posting,
      rank: cells[posting + RANK],
      context: cells[posting + CONTEXT],
      tag: cells[posting + TAG],
      event: cells[posting + EVENT],
      next: undefined,
    });
    this.matchIn(box);
  }

  receive(posting: Posting): void {
    const { cells } = this.postings;
    const event = cells[posting + EVENT];
    const key = this.choices.receiveKey(event);
    const receive = {
      posting,
      rank: cells[posting + RANK],
      peer: cells[posting + PEER],
      context: cells[posting + CONTEXT],
      tag: cells[posting + TAG],
      event,
      key,
    };
    const box = this.box(receive.rank);
    if (key !== undefined) this.choices.noteSenders(key, new Senders(box, receive, 'takenBy', event));
    // The earlier receives can match no more than they could.
    this.matchIn(box, box.receives.push(receive) - 1);
  }

  unreceived(): Posting[] {
    return [...this.boxes]
      .toSorted(([a], [b]) => a - b)
      .flatMap(([, { firsts }]) => least(firsts, byEvent)?.posting ?? []);
  }

  /** Of each sender only the oldest, and only if no open receive may still take it. */
  unmatched(pattern: Pattern): Posting[] {
    const box = this.box(pattern.rank);
    const sends: Send[] = [];
    box.eachOffer(pattern, box.receives.length, (send) => sends.push(send));
    return sends.toSorted(byEvent).map(({ posting }) => posting);
  }

  /** Gives the senders that a probe could have found now, as far as the whole run shows. */
  senders(pattern: Pattern): Senders {
    const box = this.box(pattern.rank);
    return new Senders(box, pattern, 'takenAfter', box.matches);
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
  options(): readonly Option[] {
    const { offers, changed } = this;
    let kept = 0;
    for (const offer of offers) if (!offer.box.hasChanged) offers[kept++] = offer;
    while (offers.length > kept) offers.pop();
    for (let box = changed.pop(); box; box = changed.pop()) this.listOffers(box);
    for (let place = Math.max(kept, 1); place < offers.length; place++)
      if (offers[place - 1].event > offers[place].event) return offers.sort(byEvent);
    return offers;
  }

  /** Makes the matches that the guide's pick allows. */
  matchSettled({ key }: Option): void {
    this.matchIn(this.box(chooser(key)));
  }

  private listOffers(box: Box): void {
    const { receives } = box;
    box.hasChanged = false;
    for (let place = 0; place < receives.length; place++) {
      const receive = receives[place];
      const { key } = receive;
      if (key === undefined || (place > 0 && areAlike(receive, receives[place - 1]))) continue;
      box.eachOffer(receive, place, ({ rank, event }) => this.offers.push({ key, value: rank, event, box }));
    }
  }

  private box(rank: number): Box {
    let box = this.boxes.get(rank);
    if (!box) this.boxes.set(rank, (box = new Box()));
    return box;
  }

  /** A match never frees an earlier receive, which would have kept that send from the later one. */
  private matchIn(box: Box, first = 0): void {
    if (!box.hasChanged) this.changed.push(box);
    box.hasChanged = true;
    const { receives } = box;
    for (let place = first; place < receives.length;) {
      const receive = receives[place];
      const sender = receive.key === undefined ? receive.peer : (this.choices.settled(receive.key) ?? NONE);
      const send = box.offer(receive, sender, place);
      if (send) {
        box.match(send, place);
        this.onMatch(send.posting, receive.posting);
      } else place++;
    }
  }
}
