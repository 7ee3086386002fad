import type { Call } from '../../../collectives/collective.ts';
import { LIMITS, MisuseError, scratchSpan, Span, type Range } from '../../../engine/index.ts';
import { formatBytes } from '../../../text/phrases.ts';
import type { Printed } from '../../custom-program.ts';
import { clipped } from '../bridge/faults.ts';
import type { Handle } from '../bridge/handles.ts';
import type { Interpreter, Native as AnyNative } from '../bridge/interpreter.ts';
import { SANDBOX_LIMITS } from '../limits.ts';
import { Ledger } from './ledger.ts';

export type Native = AnyNative<Caller>;

/** The rank that calls the API. */
export class Caller {
  readonly rank: number;
  readonly call: Call;
  readonly guest: Interpreter<Caller>;
  readonly ledger: Ledger;
  /** Its `NOTHING`, which has its datatype. */
  nothing: Handle | undefined;
  /** The run is over, and what the rank does now must leave no mark. */
  isRehearsing = false;
  private readonly printed: Printed[];
  /** By the buffers' numbers. Those that built-in collectives make are left out. */
  private readonly bufferBytes = [0, 0];

  constructor(call: Call, guest: Interpreter<Caller>, printed: Printed[]) {
    this.rank = call.rank;
    this.call = call;
    this.guest = guest;
    this.ledger = new Ledger(guest.marks);
    this.printed = printed;
    for (const { buffer, start, bytes } of [call.input, call.output])
      this.bufferBytes[buffer] = Math.max(this.bufferBytes[buffer], start + bytes);
  }

  print(text: string): void {
    if (!this.isRehearsing && this.printed.length < SANDBOX_LIMITS.printedLines)
      this.printed.push({ rank: this.rank, text: clipped(text) });
  }

  scratch(name: string, like: Span | number): Span {
    const { bufferBytes, call } = this;
    const { bytes, layout } = scratchSpan(0, like, call.input.elementBytes);
    if (bytes > LIMITS.bufferBytes)
      throw new MisuseError(
        'memory-limit',
        `asks for ${formatBytes(bytes)} of scratch, past the limit of ${formatBytes(LIMITS.bufferBytes)}`,
      );
    if (bufferBytes.length >= LIMITS.buffersPerRank)
      throw new MisuseError(
        'memory-limit',
        'makes too many scratch buffers; make one before the loop and reuse it',
      );
    const plain = new Span(bufferBytes.length, 0, bytes, call.input.elementBytes);
    const made = this.isRehearsing ? plain : call.scratch(clipped(name), plain);
    bufferBytes[made.buffer] = bytes;
    return made.divided(layout);
  }

  /** A span as the engine may have it: inside this rank's buffers, and with no layout, which could call the program. */
  operand(span: Span): Span {
    if (span.parts) for (const part of span.parts) this.requireOwn(part);
    else this.requireOwn(span);
    return span.layout ? span.divided(undefined) : span;
  }

  private requireOwn({ buffer, start, bytes }: Range): void {
    // An empty block may be displaced past the end of its buffer.
    if (bytes === 0 || (bytes > 0 && start >= 0 && start + bytes <= this.bufferBytes[buffer])) return;
    throw new MisuseError(
      'out-of-bounds',
      'uses memory outside its own buffers; each rank must make its own spans',
    );
  }
}
