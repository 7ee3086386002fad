import { release, takeBytes } from '../process/index.ts';
import { Ledger } from './ledger.ts';
import type { Message } from './objects.ts';

/** A sender of short messages never waits, and so may get millions ahead. Past so many, they are kept as text. */
const MOST_UNPACKED = 1024;
const MOST_PACKED_BYTES = 256;
const MOST_ENVELOPES = 256;

/** A character for each byte, and last the number of its envelope. A typed array would take five times the memory. */
type Packed = string;

/** The messages that a rank has sent and nobody has yet received. Each has a place of its own in the rank's input. */
export class Outbox {
  private readonly messages = new Ledger<Message | Packed>();
  private readonly envelopes: Pick<Message, 'type' | 'site'>[] = [];
  private end = 0;

  /** Takes over one use of the message, and returns its place. */
  add(message: Message): number {
    const start = this.end;
    const { length } = message.data;
    if (length === 0) return start;
    this.end += length;
    const isPacked = this.messages.size >= MOST_UNPACKED && length <= MOST_PACKED_BYTES;
    this.messages.add(start, isPacked ? this.pack(message) : message);
    return start;
  }

  take(start: number): Message {
    const message = this.messages.take(start);
    if (!message) throw new Error('A message has lost its bytes');
    return typeof message === 'string' ? this.unpack(message) : message;
  }

  private pack(message: Message): Message | Packed {
    const { envelopes } = this;
    const { data, type, site } = message;
    let envelope = envelopes.findIndex((known) => known.type === type && known.site === site);
    if (envelope < 0) {
      if (envelopes.length === MOST_ENVELOPES) return message;
      envelope = envelopes.push({ type, site }) - 1;
    }
    const packed = String.fromCharCode(...data, envelope);
    release(message);
    return packed;
  }

  private unpack(packed: Packed): Message {
    const data = takeBytes(packed.length - 1);
    for (let at = 0; at < data.length; at++) data[at] = packed.charCodeAt(at);
    const { type, site } = this.envelopes[packed.charCodeAt(data.length)];
    return { data, users: 1, type, site };
  }
}
