import type { Call, Parameters } from '../../../algorithms/algorithm.ts';
import { recursiveDoublingAllgather } from '../../../algorithms/allgather/index.ts';
import { upTo } from '../../../algorithms/shared/arithmetic.ts';
import {
  copy,
  irecv,
  phase,
  send,
  stridedGroup,
  waitAll,
  within,
  type Program,
  type Span,
} from '../../../engine/api.ts';
import type { Entry } from '../../library.ts';
import { DIMENSIONS, meshAllgather, onGrid } from '../shared/meshes.ts';

const collective = 'alltoall';

/** Allgathers the whole send buffers of `length` consecutive ranks. The result picks their blocks for any one receiver. */
function* pool(
  call: Call,
  length: number,
  allgather: (call: Call) => Program,
): Program<(receiver: number) => Span> {
  const { rank, size, input, scratch } = call;
  const all = scratch('send buffers', length * input.count);
  const group = stridedGroup(rank - (rank % length), length);
  yield* within(group, { ...call, output: all.split(length) }, allgather);

  const blocks = all.split(length * size);
  return (receiver) =>
    blocks.pick(upTo(length).map((sender) => sender * size + receiver));
}

function* doubling(call: Call, parameters: Parameters): Program {
  const blocksFor = yield* pool(call, call.size, (part) =>
    recursiveDoublingAllgather.program(part, parameters),
  );
  yield phase('pick');
  yield copy(blocksFor(call.rank), call.output);
}

function* deal(
  { rank, output }: Call,
  peers: number[],
  blocksFor: (to: number) => Span,
): Program {
  yield copy(blocksFor(rank), output.block(rank));
  const open = [];
  for (const from of peers) open.push(yield irecv(from, output.block(from)));
  for (const to of peers) yield send(to, blocksFor(to));
  yield waitAll(open);
}

/** An allgather along all dimensions but the last. Along that one, each rank gets only what is meant for it. */
function* mesh(call: Call, lengths: number[]): Program {
  const lower = lengths.slice(0, -1);
  const stride = lower.reduce((product, length) => product * length);
  const blocksFor = yield* pool(call, stride, (part) => meshAllgather(part, lower));

  const { name, peers } = DIMENSIONS[lower.length];
  const line = stridedGroup(call.rank % stride, call.size / stride, stride);
  const output = call.output.split(line.size);
  yield phase(name);
  yield* within(line, { ...call, output }, (part) =>
    deal(part, peers(part), (to) => blocksFor(line.at(to))),
  );
}

const ROWS = 'The ranks of each row send their whole send buffers to each other.';

export const allgatheringEntries: Entry[] = [
  {
    collective,
    name: 'rdb',
    summary:
      'An allgather of the whole send buffers by recursive doubling. Each rank then keeps one block in p of what it got.',
    program: doubling,
    phases: {
      ...recursiveDoublingAllgather.phases,
      distance: 'Partners swap all the send buffers that they have so far.',
      pick: 'Each rank picks its own block out of every send buffer.',
    },
    messages: recursiveDoublingAllgather.messages,
  },
  {
    collective,
    summary:
      'Each row of a grid pools its send buffers. Within the columns, each rank then gets the blocks that are meant for it.',
    ...onGrid(2, mesh),
    phases: {
      rows: ROWS,
      columns:
        'A rank sends every other in its column the blocks that its row has for that rank.',
    },
  },
  {
    collective,
    summary:
      'The ranks form square layers, and each layer pools its send buffers. Across the layers, each rank then gets the blocks that are meant for it.',
    ...onGrid(3, mesh),
    phases: {
      rows: ROWS,
      columns: 'The ranks of each column share the send buffers of their rows.',
      layers:
        'A rank sends the one at its place in every other layer the blocks that its own layer has for that rank.',
    },
  },
];
