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
  phase: string;
  from: readonly number[];
  own?: Span | undefined;
  keep?: Span | undefined;
  to: readonly number[];
}

/** A series of steps. All of NCCL's rings and trees are made of these. */
export interface Stream extends Omit<Block, 'work'> {
  tag: number;
  length: number;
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

/** A step that does nothing. It has every field, so that V8 gives it the shape of the others. */
function idle(name: string): Step {
  return { phase: name, from: [], own: undefined, keep: undefined, to: [] };
}

const END = idle('');

/**
 * As in NCCL's primitives, a step waits for its parts and for room to send, adds, sends, and then makes room to receive.
 * That room is for the step that comes `ahead` later, which therefore waits for just what this one has posted.
 */
function* run(
  { length, step, tag, sources }: Stream,
  ahead: number,
  slots: Span,
  firstSlot: number,
): Program {
  const start = idle(step(0).phase);
  const turns = upTo(ahead).map(() => ({ step: start, requests: Array<Request>(0) }));
  let name = '';
  // The first turns only post receives, and the last only wait for sends.
  for (let later = 0; later < length + 2 * ahead; later++) {
    const turn = turns[later % ahead];
    const now = turn.step;
    if (now !== END && now.phase !== name) yield phase((name = now.phase));
    if (turn.requests.length > 0) yield waitAll(turn.requests);

    const { from, own, keep, to } = now;
    let sum = (own ?? keep) as Span;
    let slot = firstSlot + ((later + ahead) % (2 * ahead)) * sources;
    for (let i = 0; own && i < from.length; i++) {
      const part = slots.block(slot + i).slice(0, own.count);
      yield reduce(sum, part);
      sum = part;
    }
    if (keep && keep !== sum) yield copy(sum, keep);

    const next = (turn.step = later < length ? step(later) : END);
    const requests = (turn.requests = Array<Request>(to.length + next.from.length));
    for (let i = 0; i < to.length; i++) requests[i] = yield isend(to[i], sum, tag);
    slot = firstSlot + (later % (2 * ahead)) * sources;
    for (let i = 0; i < next.from.length; i++) {
      let part = next.keep as Span;
      if (next.own) part = slots.block(slot + i).slice(0, next.own.count);
      requests[to.length + i] = yield irecv(next.from[i], part, tag);
    }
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
      work: run(stream, stepsAhead(stream, call), slots, firstSlots[index]),
      ...stream,
    })),
  );
}
