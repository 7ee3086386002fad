import { Meter } from '../budget.ts';
import type { Memory } from '../data/memory.ts';
import { Piece } from '../data/piece.ts';
import type { Span } from '../data/span.ts';
import type { Limits } from '../limits.ts';
import type { Choices, OpenMatcher } from '../matching/choices.ts';
import { Mailboxes, type Matcher, type OnMatch } from '../matching/matching.ts';
import type { Recorder } from '../trace/recorder.ts';
import { NONE } from '../trace/trace.ts';
import { Ports } from './ports.ts';
import {
  BLOCKING,
  EVENT,
  MATCHED,
  ORDINAL,
  PARTNER,
  PEER,
  Postings,
  RANK,
  SENDING,
  SOURCE,
  STATE,
  TASK,
  UNFINISHED,
  WITH_NETWORK,
  WITH_TASK,
  type Posting,
} from './posting.ts';
import { ReadyTasks } from './ready-tasks.ts';

/**
 * Channels that take turns at every step put thousands of tasks through the CPU's cache, which slows a large ring.
 * So on more ranks than are drawn one by one, a channel keeps the ports for several steps. Times are the same.
 */
const LONG_TURNS = { aboveRanks: 64, steps: 32 };

/** Takes sends and receives from their posting to their delivery. */
export class Exchange {
  readonly postings = new Postings();
  readonly mailboxes: Matcher;
  /** The same, under a guide. */
  readonly guided: OpenMatcher | undefined;
  /** For each task, how many postings must still end before it can go on. */
  missing: Int32Array;
  readonly ready = new ReadyTasks();
  /** Whether a rank has gone on from a send whose receive was not yet posted. */
  hasBuffered = false;
  /** The receive events of the messages that ranks send to themselves, by their send events. */
  readonly selfReceives = new Map<number, number>();
  /** Called for a message that does not fit its receive. That message is never delivered. */
  private readonly onTruncation: OnMatch;
  private readonly choices: Choices | undefined;
  private readonly memory: Memory;
  private readonly recorder: Recorder;
  private readonly ports: Ports;
  /** How many sends each rank has posted. */
  private readonly sends: Int32Array;
  private readonly messages: Meter;
  private readonly pending: Meter;
  private stepsATurn = 1;
  private readonly payload = new Piece();
  private readonly places = new Piece();

  constructor(memory: Memory, recorder: Recorder, limits: Limits, onTruncation: OnMatch, choices?: Choices) {
    const { ranks } = recorder.trace;
    const { postings } = this;
    this.memory = memory;
    this.recorder = recorder;
    this.onTruncation = onTruncation;
    this.choices = choices;
    const onMatch: OnMatch = (send, receive) => this.pair(send, receive);
    this.guided = choices?.guide && new choices.guide.matcher(choices, postings, onMatch);
    this.mailboxes = this.guided ?? new Mailboxes(ranks, postings, onMatch);
    this.missing = new Int32Array(ranks);
    this.sends = new Int32Array(ranks);
    this.ports = new Ports(ranks);
    this.messages = new Meter('messages', limits);
    this.pending = new Meter('pending', limits);
  }

  /** Makes room for so many sends and receives at one time. */
  reserve(pending: number): void {
    this.postings.reserve(pending);
    this.ports.offers.reserve(Math.ceil(pending / 2));
  }

  /** The payload is read now. `source` is the rank's number in the group. */
  send(send: Posting, rank: number, peer: number, source: number, data: Span): void {
    const { memory, postings, payload } = this;
    const ranges = memory.read(rank, data, payload);
    postings.keepPayload(send, payload, ranges);
    postings.cells[send + SOURCE] = source;
    this.pending.add(1);
    memory.ranges.add(ranges);
    if (peer !== rank) {
      this.messages.add(1);
      postings.cells[send + ORDINAL] = this.sends[rank]++;
    }
    this.mailboxes.send(send);
  }

  receive(receive: Posting, into: Span): void {
    if (into.parts !== undefined) this.postings.keepPlaces(receive, into);
    this.pending.add(1);
    this.mailboxes.receive(receive);
  }

  /** Takes back a receive, unless it has matched. */
  withdraw(receive: Posting): boolean {
    if (!this.mailboxes.withdraw(receive)) return false;
    this.pending.used--;
    this.complete(receive);
    return true;
  }

  /** Makes room for the latest task. */
  addTask(isOnChannel: boolean): void {
    const { missing } = this;
    const { ranks, tasks } = this.recorder.trace;
    if (isOnChannel && ranks > LONG_TURNS.aboveRanks) this.stepsATurn = LONG_TURNS.steps;
    if (tasks <= missing.length) return;
    this.missing = new Int32Array(2 * missing.length);
    this.missing.set(missing);
  }

  wake(task: number): void {
    this.ready.add(task);
  }

  /** The task goes on from a posting, and has no more use for it. */
  leave(posting: Posting): void {
    if ((this.postings.clear(posting, WITH_TASK) & (SENDING | MATCHED)) === SENDING) this.hasBuffered = true;
  }

  /** Carries one step's messages, and readies the tasks that waited for them, in order. False if there are none. */
  step(): boolean {
    const { ports, postings, recorder } = this;
    const count = ports.start(recorder.trace.steps % this.stepsATurn > 0);
    if (count === 0) return false;
    recorder.trace.steps++;
    const { cells } = postings;
    for (let index = 0; index < count; index++) {
      const sender = ports.started[index];
      const send = ports.transfers[sender];
      const receive = cells[send + PARTNER];
      ports.release(sender);
      this.deliver(
        send,
        receive,
        recorder.message(cells[send + EVENT], cells[receive + EVENT], postings.bytes(send)),
      );
    }
    this.ready.sort();
    return true;
  }

  complete(posting: Posting): void {
    const { postings } = this;
    const task = postings.cells[posting + TASK];
    if ((postings.clear(posting, UNFINISHED | WITH_NETWORK) & BLOCKING) !== 0 && --this.missing[task] === 0)
      this.wake(task);
  }

  private pair(send: Posting, receive: Posting): void {
    const { postings } = this;
    const { cells } = postings;
    if (cells[receive + PEER] === NONE) this.choices?.noteMatch(postings, send, receive);
    if (postings.bytes(send) > postings.bytes(receive)) return this.onTruncation(send, receive);
    cells[send + STATE] |= MATCHED;
    cells[send + PARTNER] = receive;
    const sender = cells[send + RANK];
    const receiver = cells[send + PEER];
    if (sender !== receiver) return this.ports.offers.add(send, sender, receiver, cells[send + ORDINAL]);
    this.selfReceives.set(cells[send + EVENT], cells[receive + EVENT]);
    this.deliver(send, receive, NONE);
  }

  private deliver(send: Posting, receive: Posting, message: number): void {
    const { memory, recorder, postings, payload, places } = this;
    const { cells } = postings;
    this.pending.used -= 2;
    memory.ranges.used -= postings.unpack(send, receive, payload, places);
    memory.write(cells[receive + RANK], payload, places);
    if (recorder.detail === 'writes') recorder.write(cells[receive + EVENT], message, payload, places);
    this.complete(send);
    this.complete(receive);
  }
}
