import {
  copy,
  irecv,
  isend,
  phase,
  reduce,
  wait,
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

function* run(
  { length, step, tag, sources }: Stream,
  slots: Span,
  ahead: number,
): Program {
  const coming = upTo(ahead).map(() => ({
    parts: [] as Span[],
    arrivals: [] as Request[],
  }));
  const steps: Step[] = [];
  const sent = upTo(ahead).map((): Request[] => []);
  let name = step(0).phase;
  yield phase(name);
  for (let index = 0, posted = 0; index < length; index++) {
    const sends = sent[index % ahead];
    if (sends.length > 0) yield waitAll(sends);
    for (; posted < Math.min(length, index + ahead); posted++) {
      const { from, own, keep } = (steps[posted % ahead] = step(posted));
      const { parts, arrivals } = coming[posted % ahead];
      for (let i = 0; i < from.length; i++) {
        const slot = (posted * sources + i) % slots.blockCount;
        parts[i] = own ? slots.block(slot).slice(0, own.count) : (keep as Span);
        arrivals[i] = yield irecv(from[i], parts[i], tag);
      }
    }

    const now = steps[index % ahead];
    const { parts, arrivals } = coming[index % ahead];
    if (now.phase !== name) yield phase((name = now.phase));
    let sum = now.own ?? parts[0];
    for (let i = 0; i < now.from.length; i++) {
      yield wait(arrivals[i]);
      if (now.own) yield reduce(sum, parts[i]);
      sum = parts[i];
    }
    if (now.keep && now.keep !== sum) yield copy(sum, now.keep);
    for (let i = 0; i < now.to.length; i++) sends[i] = yield isend(now.to[i], sum, tag);
  }
  yield waitAll(sent.flat());
}

/** Runs the streams side by side, each with its own part of one buffer. */
export function runStreams(
  call: Call,
  kernel: Kernel,
  streams: readonly Stream[],
): Program {
  const { scratch, input } = call;
  const counts = streams.map((stream) => slotCount(stream, call) * stream.count);
  const total = counts.reduce((sum, count) => sum + count, 0);
  let rest = total > 0 ? scratch('incoming', total) : input.slice(0, 0);
  return launch(
    kernel,
    streams.map((stream, index) => {
      const slots = rest
        .slice(0, counts[index])
        .split(Math.max(1, slotCount(stream, call)));
      rest = rest.slice(counts[index]);
      return { work: run(stream, slots, stepsAhead(stream, call)), ...stream };
    }),
  );
}
