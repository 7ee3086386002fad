import { range } from 'd3-array';
import { EVENT, RANK, type Posting, type Postings } from '../scheduler/posting.ts';
import { ByChoice, choiceKey, type Option } from './choice-keys.ts';
import { Decisions } from './decisions.ts';
import type { Matcher, OnMatch, Pattern } from './matching.ts';

/** Matching in which a wildcard receive stays open until it is settled. */
export interface OpenMatcher extends Matcher {
  options(): readonly Option[];
  matchSettled({ key }: Option): void;
  senders(pattern: Pattern): Iterable<number>;
}

/** Steers a run. A choice that `given` does not settle stays open until nothing else can move. */
export interface Guide {
  given: ByChoice<number>;
  /** Picks one of the options that are open then, or none to stop the run. */
  pick: (options: readonly Option[]) => Option | undefined;
  /** The guide brings it, so that runs without one need not load it. */
  matcher: new (choices: Choices, postings: Postings, onMatch: OnMatch) => OpenMatcher;
}

/** The choices in one run of a user's program. Without a guide, the first message or request to come is taken. */
export class Choices {
  readonly made = new Decisions();
  /** Whether the guide stopped a run that could have gone on. */
  isCutShort = false;
  /** Whether any rank has had a choice in a waitAny. */
  hasWaits = false;
  readonly guide: Guide | undefined;
  /** Under a guide: the senders of each receive or probe, and how many requests each waitAny has. */
  private readonly open = new ByChoice<Iterable<number> | number>();
  private readonly picked = new ByChoice<number>();
  /** By rank. */
  private readonly counts: (number | undefined)[] = [];
  /** The keys of the unmatched wildcard receives, by their events. */
  private readonly receives = new Map<number, number>();

  constructor(guide?: Guide) {
    this.guide = guide;
  }

  /** For a second run that goes as this one did. */
  again(): Choices {
    const { guide, made } = this;
    return new Choices(guide && { ...guide, given: ByChoice.of(made), pick: (options) => options[0] });
  }

  /** Gives the key of its choice. */
  openWait(rank: number, requests: number): number {
    const key = this.nextKey(rank);
    this.hasWaits = true;
    if (this.guide) this.open.set(key, requests);
    return key;
  }

  openReceive(rank: number, event: number): void {
    this.receives.set(event, this.nextKey(rank));
  }

  /** Undefined for a receive that names its source. */
  receiveKey(event: number): number | undefined {
    return this.receives.get(event);
  }

  /** `senders` is read only once the run is over. */
  noteSenders(key: number, senders: Iterable<number>): void {
    this.open.set(key, senders);
  }

  /** Under a guide: the values that a choice could have had, as far as the whole run shows. */
  candidates(key: number): Iterable<number> {
    const open = this.open.get(key) ?? 0;
    return typeof open === 'number' ? range(open) : open;
  }

  noteMatch(postings: Postings, send: Posting, receive: Posting): void {
    const { cells } = postings;
    const event = cells[receive + EVENT];
    const key = this.receiveKey(event);
    if (key === undefined) return;
    this.receives.delete(event);
    this.made.add(key, cells[send + RANK], event, postings, send);
  }

  /** The value that the guide has given a choice so far. */
  settled(key: number): number | undefined {
    // A program that polls may take another course than the one that was given.
    return this.picked.get(key) ?? this.guide?.given.get(key);
  }

  /** Lets the guide settle one of the open choices, and gives its pick. */
  decide(options: readonly Option[]): Option | undefined {
    if (options.length === 0) return undefined;
    const option = this.guide?.pick(options);
    if (option) this.picked.set(option.key, option.value);
    this.isCutShort = !option;
    return option;
  }

  private nextKey(rank: number): number {
    const count = this.counts[rank] ?? 0;
    this.counts[rank] = count + 1;
    return choiceKey(rank, count);
  }
}
