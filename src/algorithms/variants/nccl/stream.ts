import {
  copy,
  irecv,
  isend,
  phase,
  reduce,
  waitAll,
  type Program,
  type Request,
  type Span,
} from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { upTo } from '../../shared/arithmetic.ts';
import { launch, type Block, type Kernel } from './kernel.ts';

/** What a GPU does with one segment: receive it, add its own part, keep the result, and send it on. */
export interface Step {
  from: readonly number[];
  own: Span | undefined;
  keep: Span | undefined;
  to: readonly number[];
}

/** A series of steps. All of NCCL's rings and trees are made of these. */
export interface Stream extends Omit<Block, 'work'> {
  tag: number;
  length: number;
  phase: (index: number) => string;
  step: (index: number) => Step;
  /** The most parts that one step adds to its own, and the most elements in a segment. */
  sources: number;
  count: number;
}

/** A connection has 4 MiB in up to 8 buffers, and at least two. The sender can be so many steps ahead. */
function stepsAhead({ count }: Stream, { input }: Call): number {
  return Math.max(2, Math.min(8, Math.floor(2 ** 22 / (count * input.elementBytes))));
}

/** A slot is busy from when its receive is posted until its send has ended. */
function slotCount(stream: Stream, call: Call): number {
  return Math.min(stream.length, 2 * stepsAhead(stream, call)) * stream.sources;
}

const IDLE: Step = { from: [], own: undefined, keep: undefined, to: [] };

/** A stream as it runs. Its state is here and not in variables, since a generator saves all of those at each `yield`. */
class Pipeline {
  readonly length: number;
  readonly tag: number;
  readonly ahead: number;
  phase = '';
  readonly phaseOf: Stream['phase'];
  private readonly stepOf: Stream['step'];
  private readonly sources: number;
  private readonly slots: Span;
  private readonly firstSlot: number;
  private readonly requests: Request[][];

  constructor(stream: Stream, ahead: number, slots: Span, firstSlot: number) {
    this.length = stream.length;
    this.tag = stream.tag;
    this.ahead = ahead;
    this.phaseOf = stream.phase;
    this.stepOf = stream.step;
    this.sources = stream.sources;
    this.slots = slots;
    this.firstSlot = firstSlot;
    this.requests = upTo(ahead).map(() => Array<Request>(0));
  }

  step(index: number): Step {
    return index >= 0 && index < this.length ? this.stepOf(index) : IDLE;
  }

  /** What a turn waits for. It then fills the same list for the turn that comes `ahead` later. */
  awaited(turn: number): Request[] {
    return this.requests[turn % this.ahead];
  }

  /** Where a step receives from one of its sources. */
  room(index: number, { own, keep }: Step, source: number): Span {
    if (!own) return keep as Span;
    const slot = this.firstSlot + (index % (2 * this.ahead)) * this.sources + source;
    return this.slots.block(slot).slice(0, own.count);
  }
}

/** As in NCCL's primitives, a step waits for its parts and for room to send, adds, sends, and then makes room to receive. */
function* run(pipe: Pipeline): Program {
  // A turn posts the receives of its own step, and does the step that is `ahead` earlier.
  // So the first turns only post receives, and the last only wait for sends.
  for (let turn = 0; turn < pipe.length + 2 * pipe.ahead; turn++) {
    const index = turn - pipe.ahead;
    const name = pipe.phaseOf(Math.max(0, index));
    if (name !== pipe.phase) yield phase((pipe.phase = name));
    const requests = pipe.awaited(turn);
    if (requests.length > 0) yield waitAll(requests);

    const now = pipe.step(index);
    let sum = (now.own ?? now.keep) as Span;
    for (let i = 0; now.own && i < now.from.length; i++) {
      const part = pipe.room(index, now, i);
      yield reduce(sum, part);
      sum = part;
    }
    if (now.keep && now.keep !== sum) yield copy(sum, now.keep);

    let posted = 0;
    for (; posted < now.to.length; posted++)
      requests[posted] = yield isend(now.to[posted], sum, pipe.tag);
    const next = pipe.step(turn);
    for (let i = 0; i < next.from.length; i++) {
      const room = pipe.room(turn, next, i);
      requests[posted++] = yield irecv(next.from[i], room, pipe.tag);
    }
    if (requests.length > posted) requests.length = posted;
  }
}

/** Runs the streams side by side, each with its own slots in one buffer. */
export function runStreams(
  call: Call,
  kernel: Kernel,
  streams: readonly Stream[],
): Program {
  let [slotsInAll, largest] = [0, 0];
  const firstSlots = streams.map((stream) => {
    const first = slotsInAll;
    slotsInAll += slotCount(stream, call);
    if (stream.sources > 0) largest = Math.max(largest, stream.count);
    return first;
  });
  const incoming =
    largest > 0 ? call.scratch('incoming', slotsInAll * largest) : call.input.slice(0, 0);
  const slots = incoming.split(Math.max(1, slotsInAll));
  return launch(
    kernel,
    streams.map((stream, index) => ({
      channel: stream.channel,
      inSwitch: stream.inSwitch,
      work: run(new Pipeline(stream, stepsAhead(stream, call), slots, firstSlots[index])),
    })),
  );
}
