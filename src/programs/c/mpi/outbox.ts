import { Ledger } from './ledger.ts';
import type { Message } from './objects.ts';

/** The messages that a rank has sent and nobody has yet received. Each has a place of its own in the rank's input. */
export class Outbox {
  private readonly messages = new Ledger<Message>();
  private end = 0;

  /** Returns its place. */
  add(message: Message): number {
    const start = this.end;
    if (message.data.length === 0) return start;
    this.end += message.data.length;
    this.messages.add(start, message);
    return start;
  }

  take(start: number): Message {
    const message = this.messages.take(start);
    if (!message) throw new Error('A message has lost its bytes');
    return message;
  }
}
