import { Span, type Program } from '../../../engine/index.ts';
import type { Call, Sizes } from '../../algorithm.ts';
import { mod, upTo } from '../../shared/arithmetic.ts';
import { separateInput } from '../../shared/in-place.ts';
import {
  channelShare,
  headPlace,
  segmented,
  type Kernel,
  type Segmenting,
} from './kernel.ts';
import { runStreams, type Stream } from './stream.ts';

/**
 * One rank's view of a channel's ring, which visits the nodes in order. It enters each at the GPU beside the channel's
 * card and goes once round the node.
 */
class Ring {
  readonly previous: number[];
  readonly next: number[];
  private readonly size: number;
  private readonly ranksPerNode: number;
  /** The GPU at which it enters a full node, and the last node. */
  private readonly head: number;
  private readonly lastHead: number;
  private readonly place: number;

  constructor({ rank, size, ranksPerNode }: Call, kernel: Kernel, channel: number) {
    this.size = size;
    this.ranksPerNode = ranksPerNode;
    this.head = headPlace(kernel, channel, ranksPerNode);
    this.lastHead = headPlace(kernel, channel, size % ranksPerNode || ranksPerNode);
    this.place = this.turned(rank, false);
    this.previous = [this.behind(1)];
    this.next = [this.behind(-1)];
  }

  /** The rank so many hops before this one. */
  behind(hops: number): number {
    return this.turned(mod(this.place - hops, this.size), true);
  }

  /** How many hops lead from a rank to this one. */
  hopsFrom(rank: number): number {
    return mod(this.place - this.turned(rank, false), this.size);
  }

  /** Turning a node's ranks forwards gives the rank at a place in the ring, and backwards the reverse. */
  private turned(index: number, isForwards: boolean): number {
    const { size, ranksPerNode } = this;
    const first = index - (index % ranksPerNode);
    const gpus = Math.min(ranksPerNode, size - first);
    const head = gpus === ranksPerNode ? this.head : this.lastHead;
    return first + mod(isForwards ? index - first + head : index - first - head, gpus);
  }
}

type RingStream = Pick<Stream, 'length' | 'phase' | 'step' | 'sources' | 'count'>;

/** `make` gets the channel's ring, and a function that gives the channel's share of a span. */
function onRings(
  call: Call,
  kernel: Kernel,
  make: (ring: Ring, share: (span: Span) => Span) => RingStream,
): Program {
  const streams = upTo(kernel.channels).map((channel) => {
    const share = (span: Span): Span => channelShare(kernel, channel, span);
    return { channel, tag: channel, ...make(new Ring(call, kernel, channel), share) };
  });
  return runStreams(call, kernel, streams);
}

export function* ringAllreduce(call: Call, kernel: Kernel): Program {
  const { size, output } = call;
  const input = yield* separateInput(call);
  yield* onRings(call, kernel, (ring, share) => {
    // Every rank cuts the same chunks, so they are cut once.
    const [mine, sums] = [input, output].map((span) =>
      Span.share(share(span)).split(size),
    );
    return {
      length: 2 * size - 1,
      sources: 1,
      count: mine.block(0).count,
      phase: (index) => (index < size - 1 ? 'reduce-scatter' : 'allgather'),
      step(index) {
        const chunk = ring.behind(index + 1);
        return {
          from: index > 0 ? ring.previous : [],
          own: index < size ? mine.block(chunk) : undefined,
          keep: index >= size - 1 ? sums.block(chunk) : undefined,
          to: index < 2 * size - 2 ? ring.next : [],
        };
      },
    };
  });
}

export function* ringReduceScatter(call: Call, kernel: Kernel): Program {
  const { size, output } = call;
  const input = yield* separateInput(call);
  let largest = input.block(0);
  for (let rank = 1; rank < size; rank++)
    if (input.block(rank).bytes > largest.bytes) largest = input.block(rank);
  yield* onRings(call, kernel, (ring, share) => ({
    length: size,
    sources: 1,
    count: share(largest).count,
    phase: () => 'reduce-scatter',
    step: (index) => ({
      from: index > 0 ? ring.previous : [],
      own: share(input.block(ring.behind(index + 1))),
      keep: index === size - 1 ? share(output) : undefined,
      to: index < size - 1 ? ring.next : [],
    }),
  }));
}

export function ringAllgather(call: Call, kernel: Kernel): Program {
  const { size, input, output } = call;
  return onRings(call, kernel, (ring, share) => ({
    length: size,
    sources: 0,
    count: share(input).count,
    phase: () => 'allgather',
    step: (index) => ({
      from: index > 0 ? ring.previous : [],
      own: index === 0 ? share(input) : undefined,
      keep: share(output.block(ring.behind(index))),
      to: index < size - 1 ? ring.next : [],
    }),
  }));
}

function chainSegments(size: number, kernel: Segmenting, share: Span): Span {
  return segmented(kernel, share, size, kernel.channels * size);
}

/** Of a bcast or a reduce, where every segment crosses every hop but the one that closes the ring. */
export function chainMessages({ p, n, elementBytes }: Sizes, kernel: Segmenting): number {
  const shares = new Span(0, 0, n, elementBytes).split(kernel.channels);
  return upTo(kernel.channels)
    .map((channel) => chainSegments(p, kernel, shares.block(channel)))
    .reduce((sum, { blockCount }) => sum + (p - 1) * blockCount, 0);
}

export function ringBcast(call: Call, kernel: Kernel): Program {
  const { size, root, output } = call;
  return onRings(call, kernel, (ring, share) => {
    const segments = chainSegments(size, kernel, share(output));
    const hops = ring.hopsFrom(root);
    return {
      length: segments.blockCount,
      sources: 0,
      count: segments.block(0).count,
      phase: () => 'along the ring',
      step: (index) => ({
        from: hops > 0 ? ring.previous : [],
        own: hops === 0 ? segments.block(index) : undefined,
        keep: segments.block(index),
        to: hops < size - 1 ? ring.next : [],
      }),
    };
  });
}

export function ringReduce(call: Call, kernel: Kernel): Program {
  const { rank, size, root, input, output } = call;
  return onRings(call, kernel, (ring, share) => {
    const mine = chainSegments(size, kernel, share(input));
    const sums = rank === root ? chainSegments(size, kernel, share(output)) : undefined;
    const from = ring.hopsFrom(root) === 1 % size ? [] : ring.previous;
    return {
      length: mine.blockCount,
      sources: from.length,
      count: mine.block(0).count,
      phase: () => 'along the ring',
      step: (index) => ({
        from,
        own: mine.block(index),
        keep: sums?.block(index),
        to: sums ? [] : ring.next,
      }),
    };
  });
}
