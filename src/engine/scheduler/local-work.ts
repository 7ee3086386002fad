import { counted } from '../../text/phrases.ts';
import { holdsData, type Expressions } from '../data/expressions.ts';
import type { Memory } from '../data/memory.ts';
import { align, Piece } from '../data/piece.ts';
import type { Span } from '../data/span.ts';
import { MisuseError } from '../diagnosis/problems.ts';
import type { Location, Recorder } from '../trace/recorder.ts';
import { EventKind, NONE } from '../trace/trace.ts';

/** Clocks much past this cannot tell nanoseconds apart. */
const MOST_SECONDS = 86_400;

function mismatch(text: string): MisuseError {
  return new MisuseError('size-mismatch', text);
}

function badReduction(left: Span, right: Span, { bytes, elementBytes }: Span): MisuseError {
  return mismatch(
    left.bytes === bytes && right.bytes === bytes
      ? `reduces ${counted(bytes, 'byte')}, which is not a whole number of ${elementBytes}-byte elements`
      : `reduces ${left.bytes} and ${right.bytes} bytes into ${bytes}; the three must be equal`,
  );
}

/** Gives both of two equally long payloads the values `left ⊕ right`. Each keeps its places. */
function combine(expressions: Expressions, left: Piece, right: Piece): void {
  let l: Piece | undefined = left;
  let r: Piece | undefined = right;
  for (; l !== undefined && r !== undefined; l = l.next, r = r.next) {
    align(l, r);
    const offset = holdsData(l.node) ? l.offset : r.offset;
    const node = expressions.combine(l.node, r.node, holdsData(r.node) ? r.offset - offset : 0);
    l.node = r.node = expressions.simplify?.(node) ?? node;
    l.offset = r.offset = offset;
  }
}

/** Copies, reductions and computations, which stay on one rank. */
export class LocalWork {
  private readonly memory: Memory;
  private readonly expressions: Expressions;
  private readonly recorder: Recorder;
  private readonly left = new Piece();
  private readonly right = new Piece();
  private readonly places = new Piece();

  constructor(memory: Memory, expressions: Expressions, recorder: Recorder) {
    this.memory = memory;
    this.expressions = expressions;
    this.recorder = recorder;
  }

  compute(at: Location, seconds: number): void {
    if (!(seconds >= 0 && seconds <= MOST_SECONDS))
      throw new MisuseError(
        'bad-argument',
        `computes for ${seconds} seconds, but the time must be from 0 to ${MOST_SECONDS} seconds (a day)`,
      );
    if (seconds > 0) this.recorder.event(at, EventKind.compute, NONE, seconds, 0);
  }

  copy(at: Location, data: Span, into: Span): void {
    if (data.bytes !== into.bytes)
      throw mismatch(
        `copies ${counted(data.bytes, 'byte')} into ${counted(into.bytes, 'byte')}; the two must be equal`,
      );
    if (data.bytes === 0 || data.equals(into)) return;
    const { memory, recorder, left: payload, places } = this;
    memory.read(at.rank, data, payload);
    places.cover(into);
    memory.write(at.rank, payload, places);
    const event = recorder.event(at, EventKind.copy, NONE, into.bytes, 0);
    if (recorder.detail === 'writes') recorder.write(event, NONE, payload, places);
  }

  reduce(at: Location, left: Span, right: Span, into: Span): void {
    const { bytes } = into;
    if (left.bytes !== bytes || right.bytes !== bytes || !Number.isInteger(into.count))
      throw badReduction(left, right, into);
    if (bytes === 0) return;
    const { memory, recorder, places } = this;
    memory.read(at.rank, left, this.left);
    memory.read(at.rank, right, this.right);
    combine(this.expressions, this.left, this.right);
    places.cover(into);
    memory.write(at.rank, this.left, places);
    const event = recorder.event(at, EventKind.reduce, NONE, bytes, 0);
    if (recorder.detail !== 'writes') return;
    const overwritesLeft = left.equals(into);
    if (!overwritesLeft) recorder.write(event, NONE, this.left, places);
    if (overwritesLeft || !right.equals(into)) recorder.write(event, NONE, this.right, places);
  }
}
