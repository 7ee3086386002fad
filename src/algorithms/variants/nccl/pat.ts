import {
  copy,
  phase,
  reduce,
  sendrecv,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { floorPowerOfTwo, mod, upTo } from '../../shared/arithmetic.ts';
import { evenParts } from '../../shared/even-parts.ts';
import { launch, type Kernel } from './kernel.ts';

/** A channel's share of the blocks that cross a hop of `distance`: every second one at that spacing, from `first` on. */
function crossing(
  size: number,
  share: (block: number) => Span,
  first: number,
  distance: number,
): Span {
  const count = Math.ceil((size - distance) / (2 * distance));
  const [head, ...rest] = upTo(count).map((index) =>
    share(mod(first + 2 * distance * index, size)),
  );
  return head.concat(...rest);
}

function channelShares(
  blocks: Span,
  kernel: Kernel,
  channel: number,
): (block: number) => Span {
  return (block) => evenParts(blocks.block(block), kernel.channels, channel, channel + 1);
}

/** The farthest hop comes first, while there is only one block to send. */
function* spread(
  { rank, size }: Call,
  share: (block: number) => Span,
  tag: number,
): Program {
  yield phase('from far to near');
  for (let distance = floorPowerOfTwo(size - 1); distance >= 1; distance /= 2) {
    const [to, from] = [mod(rank - distance, size), mod(rank + distance, size)];
    yield sendrecv(
      to,
      crossing(size, share, rank, distance),
      from,
      crossing(size, share, from, distance),
      tag,
    );
  }
}

export function* patAllgather(call: Call, kernel: Kernel): Program {
  const { rank, input, output } = call;
  yield copy(input, output.block(rank));
  yield* launch(
    kernel,
    upTo(kernel.channels).map((channel) => ({
      channel,
      work: spread(call, channelShares(output, kernel, channel), channel),
    })),
  );
}

/** The allgather, backwards. */
function* collect(
  { rank, size }: Call,
  [sums, inbox]: ((block: number) => Span)[],
  tag: number,
): Program {
  yield phase('from near to far');
  for (let distance = 1; distance < size; distance *= 2) {
    const [to, from] = [mod(rank + distance, size), mod(rank - distance, size)];
    const theirs = crossing(size, inbox, rank, distance);
    yield sendrecv(to, crossing(size, sums, to, distance), from, theirs, tag);
    yield reduce(theirs, crossing(size, sums, rank, distance));
  }
}

export function* patReduceScatter(call: Call, kernel: Kernel): Program {
  const { rank, input, output, scratch } = call;
  const buffers = [scratch('partial', input), scratch('incoming', input)];
  yield copy(input, buffers[0]);
  yield* launch(
    kernel,
    upTo(kernel.channels).map((channel) => ({
      channel,
      work: collect(
        call,
        buffers.map((buffer) => channelShares(buffer, kernel, channel)),
        channel,
      ),
    })),
  );
  yield copy(buffers[0].block(rank), output);
}
