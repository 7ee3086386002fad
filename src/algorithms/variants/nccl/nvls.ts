import {
  copy,
  irecv,
  isend,
  phase,
  reduce,
  wait,
  waitAll,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { upTo } from '../../shared/arithmetic.ts';
import { separateInput } from '../../shared/in-place.ts';
import { channelShare, launch, type Kernel } from './kernel.ts';

const otherRanks = ({ rank, size }: Call): number[] =>
  upTo(size).filter((other) => other !== rank);

function* multicasting(call: Call, kernel: Kernel, channel: number): Program {
  const { rank, input, output } = call;
  const share = (span: Span): Span => channelShare(kernel, channel, span);
  const others = otherRanks(call);
  yield phase('the switch multicasts');
  yield copy(share(input), share(output.block(rank)));
  const open = [];
  for (const owner of others)
    open.push(yield irecv(owner, share(output.block(owner)), channel));
  for (const other of others) open.push(yield isend(other, share(input), channel));
  yield waitAll(open);
}

export function nvlsAllgather(call: Call, kernel: Kernel): Program {
  return launch(
    kernel,
    upTo(kernel.channels).map((channel) => ({
      channel,
      inSwitch: 'multicast',
      work: multicasting(call, kernel, channel),
    })),
  );
}

/** `incoming` has a block for each other rank's part. */
function* reducing(call: Call, kernel: Kernel, channel: number, incoming: Span): Program {
  const { rank, input, output } = call;
  const share = (span: Span): Span => channelShare(kernel, channel, span);
  const others = otherRanks(call);
  const parts = others.map((_, index) => share(incoming.block(index)));
  yield phase('the switch reduces');
  const arrivals = [];
  for (const [index, other] of others.entries())
    arrivals.push(yield irecv(other, parts[index], channel));
  const sends = [];
  for (const owner of others)
    sends.push(yield isend(owner, share(input.block(owner)), channel));
  let sum = share(input.block(rank));
  for (const [index, part] of parts.entries()) {
    yield wait(arrivals[index]);
    yield reduce(sum, part);
    sum = part;
  }
  yield copy(sum, share(output));
  yield waitAll(sends);
}

export function* nvlsReduceScatter(call: Call, kernel: Kernel): Program {
  const { rank, size, scratch } = call;
  const input = yield* separateInput(call);
  const incoming = scratch('incoming', (size - 1) * input.block(rank).count);
  yield* launch(
    kernel,
    upTo(kernel.channels).map((channel) => ({
      channel,
      inSwitch: 'reduce',
      work: reducing({ ...call, input }, kernel, channel, incoming.split(size - 1)),
    })),
  );
}
