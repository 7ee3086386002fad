import type { Communicator } from '../communicator.ts';
import { READS, WRITES, type Access } from '../data/claims.ts';
import { NOTHING, requireSpan, type Span } from '../data/span.ts';
import { MOST_LISTED, parseSite, type Diagnosis, type Endpoint } from '../diagnosis/diagnosis.ts';
import { noOperation } from '../diagnosis/problems.ts';
import type { Option } from '../matching/choice-keys.ts';
import type { Choices } from '../matching/choices.ts';
import { isAny, requireTag, type Operation, type Program, type Request } from '../operations.ts';
import { EventKind, NONE } from '../trace/trace.ts';
import { makePoll, probeEndpoint, type Poll } from './polls.ts';
import { EVENT, SENDING, UNFINISHED, type Posting, type Postings } from './posting.ts';
import { makeReceipt, NO_REQUEST, type Owner } from './receipt.ts';
import { Requests } from './requests.ts';
import { move, type Position, type Scope } from './scope.ts';
import type { World } from './world.ts';

type Kind<Name extends Operation['kind']> = Operation & { kind: Name };
type Sending = Kind<'send' | 'ssend' | 'isend' | 'issend' | 'sendrecv'>;
type Receiving = Kind<'recv' | 'irecv' | 'sendrecv'>;

/** One program on one rank: runs its operations until it has to wait. */
export class Task implements Position, Owner {
  readonly rank: number;
  readonly task: number;
  readonly postings: Postings;
  site = 0;
  phase = 0;
  communicator: Communicator;
  isLibrary = false;
  outerPhase = 0;
  outer: Scope['outer'] = undefined;
  /** Undefined once it has ended. */
  program: Program | undefined;
  private waitsForRequests = false;
  /** The postings of the blocking operation that the task is in. */
  private sending: Posting = NONE;
  private receiving: Posting = NONE;
  private poll: Poll | undefined = undefined;
  /** Made by the first nonblocking operation. */
  private requests: Requests | undefined = undefined;
  /** What the task that started this one waits on. */
  private outcome: Posting = NONE;
  private readonly world: World<Task>;

  constructor(world: World<Task>, rank: number, program: Program, communicator: Communicator) {
    this.rank = rank;
    this.task = world.tasks.push(this) - 1;
    this.postings = world.exchange.postings;
    this.program = program;
    this.communicator = communicator;
    this.world = world;
  }

  /** The first send or receive that holds the task up, itself or in a task that it waits for. */
  get stuckOn(): Endpoint | undefined {
    if (this.poll?.pattern) return probeEndpoint(this.poll.pattern);
    const { postings } = this;
    const { trace } = this.world.recorder;
    const posting = this.waitsForRequests
      ? this.requests?.stuckOn
      : [this.sending, this.receiving].find((end) => end !== NONE && postings.has(end, UNFINISHED));
    if (posting === undefined) return undefined;
    const event = postings.cells[posting + EVENT];
    return trace.kind(event) === EventKind.start
      ? this.world.tasks[trace.events.columns.target[event]].stuckOn
      : postings.endpoint(posting, trace);
  }

  /** The line that the task is on, and the last step that is over. */
  get whereabouts(): Diagnosis {
    const { names, steps } = this.world.recorder.trace;
    return { site: parseSite(names[this.site]), step: steps - 1 };
  }

  /** The requests that an open waitAny could give back now. */
  get options(): Option[] {
    return this.requests?.options ?? [];
  }

  /** Waits only for the request that a guide has picked, if it has. */
  blockOnSettled(): void {
    const missing = this.requests?.blockOnSettled();
    if (missing === undefined) return;
    this.wait(true, missing);
    if (missing === 0) this.world.exchange.wake(this.task);
  }

  run(): void {
    const { program, world } = this;
    if (program === undefined) return;
    let reply: Request | undefined;
    while (reply !== undefined || world.exchange.missing[this.task] <= 0) {
      const next = program.next(reply ?? this.endWait());
      if (next.done === true) return this.end();
      world.operations.add(1);
      reply = this.perform(next.value);
    }
  }

  private end(): void {
    const { exchange, recorder, memory, choices, tasks, warnings } = this.world;
    if (this.outcome !== NONE) exchange.complete(this.outcome);
    const unwaited = this.requests?.openCount ?? 0;
    this.program = this.requests = undefined;
    if (unwaited === 0) {
      // A user's program may have let go of a request, and another task may still be at work.
      if (!choices && tasks.length === recorder.trace.ranks) memory.freeScratch(this.rank);
      return;
    }
    warnings.neverWaited(this, unwaited, () =>
      this.postings
        .unwaited(this.task)
        .slice(0, MOST_LISTED)
        .map((open) => this.postings.endpoint(open, recorder.trace)),
    );
  }

  /** Returns the reply, or undefined after starting a wait. */
  private perform(operation: Operation): Request | undefined {
    const site: unknown = operation?.site;
    if (typeof site !== 'string') throw noOperation();
    const { recorder, local } = this.world;
    const { postings } = this;
    if (!this.isLibrary) this.site = recorder.site(site, this.site);
    switch (operation.kind) {
      case 'sendrecv': {
        const send = (this.sending = this.send(operation, 0));
        const receive = (this.receiving = this.receive(operation, 2));
        if (!operation.replaces && operation.data.overlaps(operation.into))
          this.world.warnings.sendrecvOverlap(this);
        return this.wait(false, postings.block(send) + postings.block(receive));
      }
      case 'reduce':
        this.checkAccess(operation.left, READS);
        this.checkAccess(operation.right, READS);
        this.checkAccess(operation.into, WRITES);
        local.reduce(this, operation.left, operation.right, operation.into);
        return NO_REQUEST;
      case 'send':
      case 'ssend':
        return this.wait(false, postings.block((this.sending = this.send(operation, 1))));
      case 'recv':
        return this.wait(false, postings.block((this.receiving = this.receive(operation, 1))));
      case 'isend':
      case 'issend':
        return this.nonblocking.open(this.send(operation, 0), operation.data, READS);
      case 'irecv':
        return this.nonblocking.open(this.receive(operation, 0), operation.into, WRITES);
      case 'start':
        return this.start(operation);
      case 'waitAll':
        return this.wait(true, this.nonblocking.waitAll(operation.requests));
      case 'waitAny':
        return this.wait(true, this.nonblocking.waitAny(operation.requests, this.ownChoices));
      case 'copy':
        this.checkAccess(operation.data, READS);
        this.checkAccess(operation.into, WRITES);
        local.copy(this, operation.data, operation.into);
        return NO_REQUEST;
      case 'compute':
        local.compute(this, operation.seconds);
        return NO_REQUEST;
      case 'probe':
      case 'pause':
        return this.beginPoll(operation);
      case 'free':
      case 'cancel':
        return this.nonblocking.abandon(operation.request, operation.kind === 'cancel');
      default:
        move(this, operation, recorder);
        return NO_REQUEST;
    }
  }

  /** The task then waits for the last `awaitCount` events. */
  private send(operation: Sending, awaitCount: number): Posting {
    const { kind, to, data, tag, on: communicator = this.communicator } = operation;
    const { world, postings } = this;
    const peer = communicator.worldRank(to, 'the rank to send to');
    requireTag(tag);
    this.checkAccess(data, READS);
    const eager = data.bytes < world.eagerBytes && kind !== 'ssend' && kind !== 'issend';
    const event = world.recorder.event(
      this,
      eager ? EventKind.eagerSend : EventKind.send,
      peer,
      data.bytes,
      awaitCount,
    );
    const posting = postings.open(
      eager ? SENDING : SENDING | UNFINISHED,
      this,
      event,
      peer,
      communicator.context,
      tag,
      data,
    );
    if (eager && this.ownChoices !== undefined) world.recorder.ownSend(event);
    world.exchange.send(posting, this.rank, peer, communicator.rank, data);
    return posting;
  }

  private receive(operation: Receiving, awaitCount: number): Posting {
    const { from, into, tag, on: communicator = this.communicator } = operation;
    const { world } = this;
    const peer = isAny(from) ? NONE : communicator.worldRank(from, 'the rank to receive from');
    const wanted = isAny(tag) ? NONE : requireTag(tag);
    this.checkAccess(into, WRITES);
    const event = world.recorder.event(this, EventKind.recv, peer, into.bytes, awaitCount);
    const posting = this.postings.open(UNFINISHED, this, event, peer, communicator.context, wanted, into);
    if (peer === NONE) world.choices?.openReceive(this.rank, event);
    world.exchange.receive(posting, into);
    return posting;
  }

  /** The new task runs at once, as far as it can. */
  private start({ part, reads, writes, channel }: Kind<'start'>): Request {
    const { world } = this;
    for (const span of reads) this.checkAccess(span, READS);
    for (const span of writes) this.checkAccess(span, WRITES);
    const outcome = this.postings.open(
      UNFINISHED,
      this,
      world.recorder.start(this, channel),
      NONE,
      NONE,
      NONE,
      NOTHING,
    );
    const child = new Task(world, this.rank, part, this.communicator);
    child.site = this.site;
    child.phase = child.outerPhase = this.phase;
    child.isLibrary = this.isLibrary;
    child.outcome = outcome;
    world.exchange.addTask(channel !== undefined);
    const request = this.nonblocking.openTask(outcome, reads, writes);
    child.run();
    return request;
  }

  private beginPoll(operation: Kind<'probe' | 'pause'>): Request | undefined {
    const poll = makePoll(this, operation, this.whereabouts.site);
    if (!this.world.polls.begin(poll)) return poll.reply;
    this.poll = poll;
    return this.wait(false, 1);
  }

  private endPoll(): Request {
    const reply = this.poll?.reply ?? NO_REQUEST;
    this.poll = undefined;
    return reply;
  }

  /** Undefined unless the task is in a user's own code. */
  private get ownChoices(): Choices | undefined {
    return this.isLibrary ? undefined : this.world.choices;
  }

  private get nonblocking(): Requests {
    return (this.requests ??= new Requests(this, this.world));
  }

  private wait(forRequests: boolean, missing: number): undefined {
    this.waitsForRequests = forRequests;
    this.world.exchange.missing[this.task] = missing;
    return undefined;
  }

  /** Closes the wait that is over, and gives the reply to it. That to a sendrecv tells of its receive. */
  private endWait(): Request {
    if (this.waitsForRequests) return this.nonblocking.endWait();
    const { sending, receiving } = this;
    if (sending === NONE && receiving === NONE) return this.endPoll();
    const { exchange } = this.world;
    const reply = makeReceipt(this, receiving === NONE ? sending : receiving);
    if (receiving !== NONE) exchange.leave(receiving);
    if (sending !== NONE) exchange.leave(sending);
    this.sending = this.receiving = NONE;
    return reply;
  }

  private checkAccess(span: Span, access: Access): void {
    requireSpan(span);
    if (this.requests !== undefined && this.requests.clashes(span, access))
      this.world.warnings.bufferInFlight(this, access);
  }
}
