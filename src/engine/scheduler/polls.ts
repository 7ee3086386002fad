import type { Endpoint, Site } from '../diagnosis/diagnosis.ts';
import { choiceKey, type Option } from '../matching/choice-keys.ts';
import type { Choices } from '../matching/choices.ts';
import type { Pattern } from '../matching/matching.ts';
import { isAny, type Operation, type Request } from '../operations.ts';
import { NONE } from '../trace/trace.ts';
import type { Exchange } from './exchange.ts';
import { RANK, type Posting } from './posting.ts';
import { makeReceipt, NO_REQUEST } from './receipt.ts';
import type { Position } from './scope.ts';

/** A task that looks for a message without taking it, or that only lets the others go on. */
export interface Poll {
  task: number;
  pattern?: (Pattern & { site: Site | undefined }) | undefined;
  /** It waits until a message is there. */
  isBlocking: boolean;
  /** The message that it found, once it is woken. */
  reply: Request;
}

export function makePoll(
  { task, rank, communicator: own }: Position,
  operation: Operation,
  site: Site | undefined,
): Poll {
  if (operation.kind !== 'probe') return { task, isBlocking: false, reply: NO_REQUEST };
  const { envelope, isBlocking, on: communicator = own } = operation;
  const [from, tag] = envelope;
  const peer = isAny(from) ? NONE : communicator.worldRank(from, 'the rank to probe');
  const pattern = { rank, peer, context: communicator.context, tag: isAny(tag) ? NONE : tag, site };
  return { task, pattern, isBlocking, reply: NO_REQUEST };
}

export function probeEndpoint({ rank, peer, tag, site }: NonNullable<Poll['pattern']>): Endpoint {
  const [from, wanted] = [peer, tag].map((value) => (value === NONE ? undefined : value));
  return { rank, sending: false, peer: from, tag: wanted, bytes: 0, site, isProbe: true };
}

/** The tasks that are in a probe or a pause. Neither is an event: the receive that follows a probe is. */
export class Polls {
  private waiting: Poll[] = [];
  /** How many wildcard probes have found a message on each rank. */
  private readonly hits = new Map<number, number>();
  private readonly exchange: Exchange;
  private readonly choices: Choices | undefined;

  constructor(exchange: Exchange, choices: Choices | undefined) {
    this.exchange = exchange;
    this.choices = choices;
  }

  /** Returns whether the task has to wait. */
  begin(poll: Poll): boolean {
    return !this.answer(poll) && this.waiting.push(poll) > 0;
  }

  /** Wakes the probes whose messages have come, and with `isTurnOver` all that do not block. Says if it woke any. */
  wake(isTurnOver: boolean): boolean {
    const { waiting, exchange } = this;
    if (waiting.length === 0) return false;
    this.waiting = [];
    for (const poll of waiting)
      if (this.answer(poll) || (isTurnOver && !poll.isBlocking)) {
        exchange.missing[poll.task] = 0;
        exchange.wake(poll.task);
      } else this.waiting.push(poll);
    return this.waiting.length < waiting.length;
  }

  /** The senders that the open wildcard probes could find now. */
  options(): Option[] {
    return this.waiting.flatMap(({ pattern }) => {
      if (pattern?.peer !== NONE) return [];
      const senders = new Set(
        [...this.exchange.mailboxes.unmatched(pattern)].map((send) => this.sender(send)),
      );
      return [...senders].map((value) => ({ key: this.key(pattern), value }));
    });
  }

  private answer(poll: Poll): boolean {
    const { pattern } = poll;
    if (!pattern) return false;
    const { mailboxes } = this.exchange;
    const choices = pattern.peer === NONE ? this.choices : undefined;
    const wanted = choices?.guide ? choices.settled(this.key(pattern)) : NONE;
    for (const send of mailboxes.unmatched(pattern)) {
      if (wanted !== NONE && wanted !== this.sender(send)) continue;
      poll.reply = makeReceipt(this.exchange, send);
      if (choices) this.noteChoice(choices, pattern, send);
      return true;
    }
    poll.reply = NO_REQUEST;
    return false;
  }

  private noteChoice(choices: Choices, pattern: NonNullable<Poll['pattern']>, send: Posting): void {
    const { guided, postings } = this.exchange;
    const key = this.key(pattern);
    if (guided) choices.noteSenders(key, guided.senders(pattern));
    choices.made.addProbe(key, this.sender(send), pattern.site, postings, send);
    this.hits.set(pattern.rank, (this.hits.get(pattern.rank) ?? 0) + 1);
  }

  private key({ rank }: Pattern): number {
    return choiceKey(rank, this.hits.get(rank) ?? 0, true);
  }

  private sender(send: Posting): number {
    return this.exchange.postings.cells[send + RANK];
  }
}
