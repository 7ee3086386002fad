import { Meter } from './budget.ts';
import { Expressions } from './expressions.ts';
import { LocalWork } from './local-work.ts';
import { Memory } from './memory.ts';
import { requireTag, type Operation, type Program, type Request, type Wildcard } from './operations.ts';
import { Piece } from './piece.ts';
import { NO_REQUEST } from './posting.ts';
import { LimitError } from './problems.ts';
import type { Location, Totals } from './recorder.ts';
import { Scope } from './scopes.ts';
import { setUpRank, type RunSetup } from './setup.ts';
import { requireSpan, type Span } from './span.ts';
import { NONE } from './trace.ts';

function giveUp(): never {
  throw new Error('This run needs the machine');
}

/** A rank with at most one send and one receive open. Its clocks count the steps that are over. */
class Party implements Location {
  readonly rank: number;
  readonly site = 0;
  readonly phase = 0;
  readonly program: Program;
  scope: Scope;
  /** The world ranks that it waits to send to and to receive from, or NONE. */
  to = NONE;
  from = NONE;
  tag = 0;
  readonly payload = new Piece();
  sentBytes = 0;
  isEager = false;
  readonly places = new Piece();
  room = 0;
  /** What the reply to its operation tells. `source` is NONE if that was no send or receive. */
  source = NONE;
  bytes = 0;
  /** The latest, which serves again if the next is the same. */
  private reply = NO_REQUEST;
  postedAt = 0;
  goesOnAt = 0;
  /** When its latest send had both ends posted, and when that left its port. */
  offeredAt = 0;
  portFreeAt = 0;

  constructor(rank: number, ranks: number, program: Program) {
    this.rank = rank;
    this.program = program;
    this.scope = new Scope(rank, ranks);
  }

  get isWaiting(): boolean {
    return this.to !== NONE || this.from !== NONE;
  }

  takeReply(): Request {
    const { source, tag, bytes, reply } = this;
    if (source === NONE) return NO_REQUEST;
    this.source = NONE;
    if (reply.source !== source || reply.tag !== tag || reply.bytes !== bytes)
      this.reply = { source, tag, bytes };
    return this.reply;
  }
}

/**
 * Runs programs for their final memory and their totals alone, with no queues and no trace.
 *
 * Blocking operations that name their peers match alike in any order of the ranks. So every send here waits for its
 * receive, and each message's step is worked out from its two ends' clocks, as the `Machine` would have given it.
 * Whatever else happens, from a nonblocking operation to a fault, ends the attempt and is left to the `Machine`.
 */
export class Rendezvous {
  readonly memory: Memory;
  readonly expressions: Expressions;
  private readonly setup: RunSetup;
  private readonly local: LocalWork;
  /** Undefined before a rank starts and after it ends. */
  private readonly parties: (Party | undefined)[];
  /** Those that can go on. The latest goes first, while it is still in the processor's cache. */
  private readonly ready: Party[] = [];
  private readonly contexts = new Map<string, number>();
  private readonly messages: Meter;
  private readonly operations: Meter;
  private ended = 0;
  private steps = 0;
  private evenBytes = 0;

  constructor(setup: RunSetup, expectedMessages: number) {
    const { ranks, limits } = setup;
    this.setup = setup;
    this.memory = new Memory(ranks, new Meter('ranges', limits));
    this.memory.maps.reserve(expectedMessages);
    this.expressions = new Expressions(ranks);
    this.expressions.reserve(expectedMessages);
    this.local = new LocalWork(this.memory, this.expressions);
    this.parties = Array.from({ length: ranks }, () => undefined);
    this.messages = new Meter('messages', limits);
    this.operations = new Meter('operations', limits);
  }

  /**
   * The totals, if the ranks end with nothing to warn of and all messages are of one size: only then do the
   * totals tell the time. Throws a `LimitError` if the run outgrows a limit.
   */
  run(): Totals | undefined {
    const { ranks } = this.setup;
    try {
      for (let rank = 0; rank < ranks; rank++) this.start(rank);
    } catch (error) {
      if (error instanceof LimitError) throw error;
      return undefined;
    }
    if (this.ended < ranks) return undefined;
    const { steps, evenBytes } = this;
    return { steps, messages: this.messages.used, bytes: this.messages.used * evenBytes, evenBytes };
  }

  /** Adds a rank, and runs all as far as they can go. So an attempt that ends early has set up only a few. */
  private start(rank: number): void {
    const { setup, ready } = this;
    let party: Party | undefined = new Party(rank, setup.ranks, setUpRank(setup, this.memory, rank));
    this.parties[rank] = party;
    for (; party !== undefined; party = ready.pop()) this.resume(party);
  }

  private resume(party: Party): void {
    const { program } = party;
    do {
      party.postedAt = party.goesOnAt;
      const next = program.next(party.takeReply());
      if (next.done === true) {
        this.parties[party.rank] = undefined;
        this.ended++;
        return;
      }
      this.operations.add(1);
      this.perform(party, next.value);
    } while (!party.isWaiting);
  }

  private perform(party: Party, operation: Operation): void {
    switch (operation.kind) {
      case 'sendrecv':
        this.send(party, operation.to, operation.data, operation.tag, false);
        return this.receive(party, operation.from, operation.into, operation.tag);
      case 'reduce':
        return this.local.reduce(
          party,
          requireSpan(operation.left),
          requireSpan(operation.right),
          requireSpan(operation.into),
        );
      case 'send':
      case 'ssend':
        return this.send(party, operation.to, operation.data, operation.tag, operation.kind === 'ssend');
      case 'recv':
        return this.receive(party, operation.from, operation.into, operation.tag);
      case 'copy':
        return this.local.copy(party, requireSpan(operation.data), requireSpan(operation.into));
      case 'enter':
        party.scope = party.scope.enter(operation.group, 0, this.contexts, operation.name);
        return;
      case 'leave':
        party.scope = party.scope.parent ?? party.scope;
        return;
      case 'phase':
        return;
      default:
        giveUp();
    }
  }

  private send(party: Party, to: number, data: Span, tag: number, isSynchronous: boolean): void {
    party.to = party.scope.worldRank(to, 'the rank to send to');
    this.memory.read(party.rank, requireSpan(data), party.payload);
    party.tag = requireTag(tag);
    party.source = party.scope.rank;
    party.bytes = party.sentBytes = data.bytes;
    party.isEager = !isSynchronous && data.bytes < this.setup.eagerBytes;
    const peer = this.parties[party.to];
    if (peer === undefined || peer.from !== party.rank) return;
    this.deliver(party, peer);
    if (!peer.isWaiting) this.ready.push(peer);
  }

  private receive(party: Party, from: number | Wildcard, into: Span, tag: number | Wildcard): void {
    if (typeof from !== 'number' || typeof tag !== 'number') giveUp();
    party.from = party.scope.worldRank(from, 'the rank to receive from');
    party.places.cover(requireSpan(into));
    party.tag = requireTag(tag);
    party.room = into.bytes;
    const peer = this.parties[party.from];
    if (peer === undefined || peer.to !== party.rank) return;
    this.deliver(peer, party);
    if (peer !== party && !peer.isWaiting) this.ready.push(peer);
  }

  private deliver(sender: Party, receiver: Party): void {
    const { sentBytes, tag, scope } = sender;
    if (tag !== receiver.tag || scope.context !== receiver.scope.context || sentBytes > receiver.room)
      giveUp();
    if (sender !== receiver) this.carry(sender, receiver);
    this.memory.write(receiver.rank, sender.payload, receiver.places);
    receiver.source = scope.rank;
    receiver.bytes = sentBytes;
    sender.to = receiver.from = NONE;
  }

  /** Gives a message its step. A receiver has one receive open at a time, so only the sender's port can be busy. */
  private carry(sender: Party, receiver: Party): void {
    if (this.messages.used === 0) this.evenBytes = sender.sentBytes;
    const offeredAt = Math.max(sender.postedAt, receiver.postedAt);
    // One that is offered before an earlier eager send may delay it, whose step is given already.
    if (sender.sentBytes !== this.evenBytes || offeredAt < sender.offeredAt) giveUp();
    this.messages.add(1);
    const arrivesAt = Math.max(offeredAt, sender.portFreeAt) + 1;
    sender.offeredAt = offeredAt;
    sender.portFreeAt = arrivesAt;
    if (!sender.isEager) sender.goesOnAt = Math.max(sender.goesOnAt, arrivesAt);
    receiver.goesOnAt = Math.max(receiver.goesOnAt, arrivesAt);
    this.steps = Math.max(this.steps, arrivesAt);
  }
}
