import FlatQueue from 'flatqueue';
import { OFFER_CELLS, Offers, RECEIVER, SENDER, TRANSFER } from './offers.ts';

/** Later than any ticket, and still a small integer. */
const NO_TICKET = 2 ** 30 - 1;
const FIRST_CAPACITY = 4;
/** A parked transfer is its ticket, itself and its other port. */
const CELLS = 3;

/** The transfers parked at one port, by ticket. Most come in order, and those need no heap. */
class Queue {
  firstTicket = NO_TICKET;
  /** Of the transfer that was popped last. */
  transfer = 0;
  otherPort = 0;
  private inOrder = new Int32Array(FIRST_CAPACITY * CELLS);
  private head = 0;
  private tail = 0;
  private others: FlatQueue<[transfer: number, otherPort: number]> | undefined = undefined;

  push(ticket: number, transfer: number, otherPort: number): void {
    this.firstTicket = Math.min(this.firstTicket, ticket);
    if (this.tail > this.head && ticket < this.inOrder[this.tail - CELLS])
      return (this.others ??= new FlatQueue()).push([transfer, otherPort], ticket);
    if (this.tail === this.inOrder.length) this.makeRoom();
    const { inOrder, tail } = this;
    inOrder[tail] = ticket;
    inOrder[tail + 1] = transfer;
    inOrder[tail + 2] = otherPort;
    this.tail += CELLS;
  }

  pop(): void {
    const { inOrder, others } = this;
    const other = others?.peekValue() === this.firstTicket ? others.pop() : undefined;
    this.transfer = other ? other[0] : inOrder[this.head + 1];
    this.otherPort = other ? other[1] : inOrder[this.head + 2];
    if (!other) this.head += CELLS;
    this.firstTicket = Math.min(
      this.head < this.tail ? inOrder[this.head] : NO_TICKET,
      others?.peekValue() ?? NO_TICKET,
    );
  }

  private makeRoom(): void {
    const { inOrder, head, tail } = this;
    if (2 * head < tail) (this.inOrder = new Int32Array(2 * tail)).set(inOrder.subarray(head));
    else inOrder.copyWithin(0, head);
    this.tail -= head;
    this.head = 0;
  }
}

/**
 * Each rank sends one message and receives one at a time. The transfer that has had both ends posted
 * the longest goes first; ties go to the earlier of its sender's sends, then to the lower sender.
 * A transfer is a number that stands for a message with both ends posted.
 *
 * A blocked transfer is parked at the port that blocked it and looked at again only when that port
 * frees, so a root with thousands of senders costs no scan.
 */
export class Ports {
  /** The senders whose transfers `start` has just started. */
  readonly started: Int32Array;
  /** By sender: the transfer that it is making, and the receiver of that. */
  readonly transfers: Int32Array;
  readonly receivers: Int32Array;
  private startedCount = 0;
  private readonly ranks: number;
  /** Send ports, then receive ports. */
  private readonly busy: Uint8Array;
  /** By ticket: a transfer's place in the order of service, unique in the run. */
  private readonly parked: (Queue | undefined)[];
  private parkedCount = 0;
  /** The ports that were released at this instant. */
  private readonly released: Int32Array;
  private releasedCount = 0;
  /** Free ports that have parked transfers, by their first ticket. */
  private readonly freed = new FlatQueue<number>();
  readonly offers = new Offers();
  private tickets = 0;

  constructor(ranks: number) {
    this.ranks = ranks;
    this.started = new Int32Array(ranks);
    this.transfers = new Int32Array(ranks);
    this.receivers = new Int32Array(ranks);
    this.released = new Int32Array(2 * ranks);
    this.busy = new Uint8Array(2 * ranks);
    this.parked = Array.from({ length: 2 * ranks }, () => undefined);
  }

  /** Ends a sender's transfer. */
  release(sender: number): void {
    const receivePort = this.ranks + this.receivers[sender];
    this.busy[sender] = this.busy[receivePort] = 0;
    if (this.parkedCount === 0) return;
    this.released[this.releasedCount++] = sender;
    this.released[this.releasedCount++] = receivePort;
  }

  /**
   * Takes the ports for all that can start now, and returns how many those are. Call it once everything at this
   * instant is offered and released. With `isNewestFirst`, this instant's transfers go before those that are parked.
   */
  start(isNewestFirst = false): number {
    this.startedCount = 0;
    if (isNewestFirst) this.takeOffers();
    if (this.parkedCount > 0) this.resume();
    if (this.offers.end > 0) this.takeOffers();
    return this.startedCount;
  }

  private takeOffers(): void {
    const { offers } = this;
    offers.sort();
    const { cells, end } = offers;
    for (let at = 0; at < end; at += OFFER_CELLS)
      this.take(this.tickets++, cells[at + TRANSFER], cells[at + SENDER], this.ranks + cells[at + RECEIVER]);
    offers.clear();
  }

  private resume(): void {
    const { released, busy } = this;
    while (this.releasedCount > 0) {
      const port = released[--this.releasedCount];
      if (busy[port] === 0) this.wake(port);
    }
    for (let port = this.freed.pop(); port !== undefined; port = this.freed.pop()) {
      const queue = busy[port] ? undefined : this.parked[port];
      if (queue === undefined || queue.firstTicket === NO_TICKET) continue;
      const ticket = queue.firstTicket;
      queue.pop();
      this.parkedCount--;
      const { transfer, otherPort } = queue;
      if (!this.take(ticket, transfer, Math.min(port, otherPort), Math.max(port, otherPort))) this.wake(port);
    }
  }

  private wake(port: number): void {
    const ticket = this.parked[port]?.firstTicket ?? NO_TICKET;
    if (ticket !== NO_TICKET) this.freed.push(port, ticket);
  }

  private take(ticket: number, transfer: number, sendPort: number, receivePort: number): boolean {
    const { busy } = this;
    if (busy[sendPort] === 0 && busy[receivePort] === 0) {
      busy[sendPort] = busy[receivePort] = 1;
      this.transfers[sendPort] = transfer;
      this.receivers[sendPort] = receivePort - this.ranks;
      this.started[this.startedCount++] = sendPort;
      return true;
    }
    const port = busy[sendPort] ? sendPort : receivePort;
    (this.parked[port] ??= new Queue()).push(ticket, transfer, sendPort + receivePort - port);
    this.parkedCount++;
    return false;
  }
}
