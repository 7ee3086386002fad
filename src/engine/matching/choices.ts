import type { Endpoint } from '../diagnosis/diagnosis.ts';
import type { Postings } from '../scheduler/posting.ts';
import type { Matcher, OnMatch, Pattern } from './matching.ts';

/** One way to settle a choice that MPI leaves open: a wildcard receive's sender, or the place of a request in a waitAny. */
export interface Option {
  /** From `choiceKey`. */
  key: number;
  value: number;
}

/** More than the bits of any rank. */
const WIDTHS = 32;

/**
 * Names a choice by its rank, and by how many that rank met before. Probes are counted apart. The rank takes only
 * the bits that it needs, since maps are much slower with keys past 31 bits.
 */
export function choiceKey(rank: number, before: number, isProbe = false): number {
  const width = 32 - Math.clz32(rank);
  return ((2 * before + Number(isProbe)) * (1 << width) + rank) * WIDTHS + width;
}

/** The rank whose choice it is. */
export function chooser(key: number): number {
  return Math.floor(key / WIDTHS) % (1 << (key % WIDTHS));
}

/** A choice as a run made it. */
export interface Decision extends Option {
  kind: 'receive' | 'waitAny';
  /** The event of the receive or of the wait. */
  event: number;
  /** The send that the receive took, or the request that the wait gave back. */
  taken: Endpoint;
  /** Of a probe, which has no event. */
  probe?: Pick<Endpoint, 'rank' | 'site'>;
}

/** Matching in which a wildcard receive stays open until it is settled. */
export interface OpenMatcher extends Matcher {
  options(): readonly Option[];
  matchSettled({ key }: Option): void;
  senders(pattern: Pattern): () => Iterable<number>;
}

/** Steers a run. A choice that `given` does not settle stays open until nothing else can move. */
export interface Guide {
  given: ReadonlyMap<number, number>;
  /** Picks one of the options that are open then, or none to stop the run. */
  pick: (options: readonly Option[]) => Option | undefined;
  /** The guide brings it, so that runs without one need not load it. */
  matcher: new (choices: Choices, postings: Postings, onMatch: OnMatch) => OpenMatcher;
}

/** The choices in one run of a user's program. Without a guide, the first message or request to come is taken. */
export class Choices {
  /** In the order in which they were made, so each depends only on earlier ones. */
  readonly made: Decision[] = [];
  /** Whether the guide stopped a run that could have gone on. */
  isCutShort = false;
  /** Whether any rank has had a choice in a waitAny. */
  hasWaits = false;
  readonly guide: Guide | undefined;
  /** Under a guide: the values that each choice could have had, as far as the whole run shows. */
  readonly candidates = new Map<number, () => Iterable<number>>();
  private readonly picked = new Map<number, number>();
  private readonly counts = new Map<number, number>();
  /** The keys of the unmatched wildcard receives, by their events. */
  private readonly receives = new Map<number, number>();

  constructor(guide?: Guide) {
    this.guide = guide;
  }

  /** For a second run that goes as this one did. */
  again(): Choices {
    const given = new Map(this.made.map(({ key, value }) => [key, value]));
    return new Choices(this.guide && { ...this.guide, given, pick: (options) => options[0] });
  }

  /** Gives the key of its choice. */
  openWait(rank: number): number {
    this.hasWaits = true;
    return this.nextKey(rank);
  }

  openReceive(rank: number, event: number): void {
    this.receives.set(event, this.nextKey(rank));
  }

  /** Undefined for a receive that names its source. */
  receiveKey(event: number): number | undefined {
    return this.receives.get(event);
  }

  /** `event` is that of the receive. */
  noteMatch(event: number, taken: Endpoint): void {
    const key = this.receiveKey(event);
    if (key === undefined) return;
    this.receives.delete(event);
    this.picked.delete(key);
    this.made.push({ key, value: taken.rank, kind: 'receive', event, taken });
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
    const count = this.counts.get(rank) ?? 0;
    this.counts.set(rank, count + 1);
    return choiceKey(rank, count);
  }
}
