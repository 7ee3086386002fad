import {
  copy,
  holdsData,
  OUTPUT,
  type Memory,
  type Operation,
  type Scratch,
  type Span,
} from '../../../engine/index.ts';
import type { Combine } from '../mpi/data/operations.ts';
import { eachHeld } from '../mpi/data/staging.ts';
import type { Rank } from '../mpi/rank.ts';
import { Areas, type Part } from './areas.ts';
import type { Codes } from './codes.ts';
import { History } from './history.ts';

export type LocalSteps = Generator<Operation, void, unknown>;
type Held = [node: number, offset: number, bytes: number, at: number];

/** What all ranks of a run share. */
export interface Setting {
  codes: Codes;
  reduces: boolean;
  /** Counts values that were looked at. */
  spend: (values: number) => void;
  op: string;
}

/** Keeping a value costs as much as looking at so many. */
export const KEPT_VALUE_COST = 30;
/** The host keeps so many copies of what a rank has held, and so many bytes beside them. */
const KEPT_COPIES = 2;
const CHUNK_BYTES = 500;

/** What one rank's buffers in the engine hold, and what they have held. */
export class Holdings {
  readonly rank: Rank;
  readonly setting: Setting;
  readonly areas: Areas;
  readonly history: History;
  private readonly memory: Memory;
  /** Room for values that the program kept where no call could see them. */
  private readonly variables = new Map<string, Span>();

  constructor(rank: Rank, scratch: Scratch, setting: Setting) {
    this.rank = rank;
    this.setting = setting;
    this.memory = rank.session.machine.memory;
    this.areas = new Areas(scratch, setting.codes.format.bytes);
    this.history = new History(setting.codes, setting.spend);
  }

  /** What a span holds, in order. */
  held(span: Span): Held[] {
    const held: Held[] = [];
    let before = 0;
    for (const range of span.ranges) {
      eachHeld(this.memory, this.rank.index, range, (node, offset, bytes, at) =>
        held.push([node, offset, bytes, before + at]),
      );
      before += range.bytes;
    }
    return held;
  }

  fill(span: Span, node: number, offset: number): void {
    let next = offset;
    for (const { buffer, start, bytes } of span.ranges)
      this.memory.fill(this.rank.index, { buffer, start, bytes, node, offset: (next += bytes) - bytes });
  }

  /** Do not change the result. */
  evaluate(span: Span, combine?: Combine): Uint8Array {
    const { codes } = this.setting;
    const held = this.held(span);
    if (held.length === 1) return codes.evaluate(held[0][0], held[0][1], span.bytes, combine);
    const data = new Uint8Array(span.bytes);
    for (const [node, offset, bytes, at] of held) data.set(codes.evaluate(node, offset, bytes, combine), at);
    return data;
  }

  /** Notes that the engine and the program agree on the start of some parts. */
  see(parts: readonly Part[], span: Span, data: Uint8Array): void {
    const { codes, spend } = this.setting;
    let next = 0;
    for (const [area, at, bytes] of parts) area.seen.set(data.subarray(next, (next += bytes)), at);
    for (const [node, offset, bytes, at] of this.held(span)) {
      if (!codes.isData(node)) continue;
      const own = data.subarray(at, at + bytes);
      const values = codes.format.toValues(own);
      spend(values.length * KEPT_VALUE_COST);
      this.rank.session.job.keep(KEPT_COPIES * bytes + CHUNK_BYTES);
      codes.remember(node, offset, own);
      this.history.add({ values, node, offset, place: span.byteSlice(at, bytes) });
    }
  }

  /** A place that holds a node, until the slot is used again. */
  variable(slot: number, node: number, offset: number, bytes: number): Span {
    const span = this.room(slot, bytes);
    this.fill(span, node, offset);
    return span;
  }

  /** The program has put something there that is no data. Even over nothing, that must show in the output. */
  *unset(span: Span): LocalSteps {
    if (span.buffer === OUTPUT || this.held(span).some(([node]) => holdsData(node)))
      yield copy(this.room(-1, span.bytes), span);
  }

  reportOperation(what: string): void {
    const { op, codes } = this.setting;
    this.rank.report(
      'wrong-operation',
      `${what}, but the result needs the operation ${op} on ${codes.format.mpiName}. Use the op and the datatype that the function is passed, as in MPI_Reduce_local`,
    );
  }

  private room(slot: number, bytes: number): Span {
    const key = `${bytes} ${slot}`;
    const span = this.variables.get(key) ?? this.areas.newBuffer('variables', bytes);
    this.variables.set(key, span);
    return span;
  }
}
