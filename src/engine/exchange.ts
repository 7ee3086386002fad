import { Meter } from './budget.ts';
import { KeyedList } from './keyed-list.ts';
import type { Limits } from './limits.ts';
import { Mailboxes } from './matching.ts';
import type { Memory } from './memory.ts';
import { Ports } from './ports.ts';
import { Postings, type Posting } from './posting.ts';
import type { Recorder } from './recorder.ts';
import { NONE } from './trace.ts';

/** Takes sends and receives from their posting to their delivery. */
export class Exchange {
  readonly postings = new Postings();
  readonly mailboxes: Mailboxes;
  /** For each rank, how many postings must still end before it can go on. */
  readonly missing: Int32Array;
  /** Whether a rank has gone on from a send whose receive was not yet posted. */
  hasBuffered = false;
  /** Told of a message that does not fit its receive. It is never delivered. */
  private readonly onTruncation: (send: Posting, receive: Posting) => void;
  private readonly memory: Memory;
  private readonly recorder: Recorder;
  private readonly ports: Ports;
  private readonly woken = new KeyedList();
  private readonly messages: Meter;
  private readonly pending: Meter;

  constructor(memory: Memory, recorder: Recorder, limits: Limits, onTruncation: Exchange['onTruncation']) {
    const { ranks } = recorder.trace;
    const { all } = this.postings;
    this.memory = memory;
    this.recorder = recorder;
    this.onTruncation = onTruncation;
    this.mailboxes = new Mailboxes(ranks);
    this.missing = new Int32Array(ranks);
    this.ports = new Ports(ranks, { sender: (id) => all[id].rank, receiver: (id) => all[id].peer });
    this.messages = new Meter('messages', limits);
    this.pending = new Meter('pending', limits);
  }

  send(send: Posting): void {
    this.pending.add(1);
    this.memory.ranges.add(send.ranges);
    if (send.peer !== send.rank) this.messages.add(1);
    const receive = this.mailboxes.send(send);
    if (receive !== undefined) this.pair(send, receive);
  }

  receive(receive: Posting): void {
    this.pending.add(1);
    const send = this.mailboxes.receive(receive);
    if (send !== undefined) this.pair(send, receive);
  }

  /** The rank goes on from a posting, and has no more use for it. */
  leave(posting: Posting): void {
    if (posting.partner === undefined && posting.sending) this.hasBuffered = true;
    this.postings.release(posting);
  }

  /** Carries one step's messages, and returns the ranks that can go on, in order; undefined if nothing can move. */
  step(): KeyedList | undefined {
    const { ports, postings, recorder, woken } = this;
    const sends = ports.start();
    if (sends.length === 0) return undefined;
    recorder.trace.steps++;
    woken.length = 0;
    for (let index = 0; index < sends.length; index++) {
      const send = postings.all[sends.at(index)];
      const receive = send.partner;
      ports.release(send.rank, send.peer);
      if (receive !== undefined)
        this.deliver(send, receive, recorder.message(send.event, receive.event, send.bytes));
    }
    woken.sort();
    return woken;
  }

  private pair(send: Posting, receive: Posting): void {
    if (send.bytes > receive.bytes) return this.onTruncation(send, receive);
    send.partner = receive;
    if (send.rank === receive.rank) this.deliver(send, receive, NONE);
    else this.ports.offer(send.id, send.rank, send.ordinal);
  }

  private deliver(send: Posting, receive: Posting, message: number): void {
    const { memory, recorder } = this;
    this.pending.used -= 2;
    memory.ranges.used -= send.ranges;
    if (receive.scattered !== undefined) receive.data.cover(receive.scattered);
    memory.write(receive.rank, send.data, receive.data);
    if (recorder.detail === 'writes') recorder.write(receive.event, message, send.data, receive.data);
    // A spare posting should not keep a long chain alive.
    send.data.next = receive.data.next = receive.scattered = undefined;
    receive.source = send.source;
    receive.tag = send.tag;
    receive.bytes = send.bytes;
    receive.receipt?.describe(receive);
    this.complete(send);
    this.complete(receive);
  }

  private complete(posting: Posting): void {
    const { rank } = posting;
    if (posting.blocking === 1 && --this.missing[rank] === 0) this.woken.push(rank, rank);
    posting.unfinished = 0;
    this.postings.release(posting);
  }
}
