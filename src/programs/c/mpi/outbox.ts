import { bisectLeft } from 'd3-array';
import type { Site } from '../../../engine/index.ts';
import type { Datatype } from './data/datatype.ts';

export interface Message {
  data: Uint8Array;
  type: Datatype;
  site: Site | undefined;
}

/** The messages that a rank has sent and nobody has yet received. Each has a place of its own in the rank's input. */
export class Outbox {
  private readonly starts: number[] = [];
  private readonly messages: (Message | undefined)[] = [];
  /** How much of the two lists is in use, and how many of those messages are still there. */
  private length = 0;
  private waiting = 0;
  private end = 0;

  /** Returns its place. */
  add(message: Message): number {
    const start = this.end;
    if (message.data.length === 0) return start;
    this.end += message.data.length;
    this.starts[this.length] = start;
    this.messages[this.length++] = message;
    this.waiting++;
    return start;
  }

  take(start: number): Message {
    const { starts, messages, length } = this;
    const index = starts[0] === start ? 0 : bisectLeft(starts, start, 0, length);
    const message = messages[index];
    if (!message || starts[index] !== start) throw new Error('A message has lost its bytes');
    messages[index] = undefined;
    if (2 * --this.waiting < length) this.closeGaps();
    return message;
  }

  private closeGaps(): void {
    const { starts, messages, length } = this;
    this.length = 0;
    for (let index = 0; index < length; index++) {
      const message = messages[index];
      if (!message) continue;
      messages[index] = undefined;
      starts[this.length] = starts[index];
      messages[this.length++] = message;
    }
  }
}
