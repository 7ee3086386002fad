import { isOnChannel } from '../model/channels.ts';
import type { Recording } from '../model/recording.ts';
import { columnIndex, inWindow, type RankWindow } from '../model/window.ts';

/** What a stretch of messages carries between each two columns of ranks. A cell is sender's column × length + receiver's. */
export class Flows {
  readonly bytes: Float64Array;
  readonly messages: Uint32Array;
  /** Those with a message. */
  readonly cells: number[] = [];
  private readonly recording: Recording;
  private readonly senders: RankWindow;
  private readonly receivers: RankWindow;
  private next: number;

  constructor(recording: Recording, senders: RankWindow, receivers: RankWindow, firstMessage = 0) {
    this.recording = recording;
    this.senders = senders;
    this.receivers = receivers;
    this.next = firstMessage;
    this.bytes = new Float64Array(senders.ranks.length ** 2);
    this.messages = new Uint32Array(this.bytes.length);
  }

  add(message: number): void {
    const { recording, senders, receivers, bytes, messages } = this;
    const { trace } = recording;
    const from = trace.sender(message);
    if (!inWindow(senders, from)) return;
    const to = trace.receiver(message);
    if (!inWindow(receivers, to) || !isOnChannel(recording, message)) return;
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
