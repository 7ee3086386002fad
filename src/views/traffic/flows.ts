import type { Trace } from '../../engine/index.ts';
import { columnIndex, inWindow, type RankWindow } from '../model/window.ts';

/** What a stretch of messages carries between each two columns of ranks. A cell is sender's column × length + receiver's. */
export class Flows {
  readonly bytes: Float64Array;
  readonly messages: Uint32Array;
  /** Those with a message. */
  readonly cells: number[] = [];
  private readonly trace: Trace;
  private readonly senders: RankWindow;
  private readonly receivers: RankWindow;
  private next: number;

  constructor(trace: Trace, senders: RankWindow, receivers: RankWindow, firstMessage = 0) {
    this.trace = trace;
    this.senders = senders;
    this.receivers = receivers;
    this.next = firstMessage;
    this.bytes = new Float64Array(senders.ranks.length ** 2);
    this.messages = new Uint32Array(this.bytes.length);
  }

  add(message: number): void {
    const { trace, senders, receivers, bytes, messages } = this;
    const from = trace.sender(message);
    if (!inWindow(senders, from)) return;
    const to = trace.receiver(message);
    if (!inWindow(receivers, to)) return;
    const cell = columnIndex(senders, from) * senders.ranks.length + columnIndex(receivers, to);
    if (messages[cell]++ === 0) this.cells.push(cell);
    bytes[cell] += trace.messageBytes(message);
  }

  /** Takes in the messages before `end` that it has not seen yet. */
  addUpTo(end: number): this {
    for (let message = this.next; message < end; message++) this.add(message);
    this.next = end;
    return this;
  }
}
