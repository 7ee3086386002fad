import { copy, phase, sendrecv, type Program, type Span } from '../../engine/api.ts';
import type { Algorithm, Call, Sizes } from '../algorithm.ts';
import { FULL_NODES } from '../preconditions.ts';
import { mod, upTo } from '../shared/arithmetic.ts';

function* hierarchical(call: Call): Program {
  const { rank, size, input, output, scratch } = call;
  const width = Math.min(size, call.ranksPerNode);
  const nodes = size / width;
  const place = rank % width;
  const first = rank - place;
  const column = (blocks: Span, at: number): Span =>
    blocks.pick(upTo(nodes).map((node) => node * width + at));
  // A row for each node, of what this node
  // has for the rank at this place there.
  const rows = scratch('sorted', input);

  yield phase('inside the node');
  yield copy(column(input, place), column(rows, place));
  for (let d = 1; d < width; d++) {
    const to = mod(place + d, width);
    const from = mod(place - d, width);
    yield sendrecv(first + to, column(input, to), first + from, column(rows, from));
  }

  yield phase('between nodes');
  yield copy(rows.blocks(first, width), output.blocks(first, width));
  for (let d = width; d < size; d += width) {
    const to = mod(first + d, size);
    const from = mod(first - d, size);
    yield sendrecv(
      to + place,
      rows.blocks(to, width),
      from + place,
      output.blocks(from, width),
    );
  }
}

function shape({ p, ranksPerNode }: Sizes): [width: number, nodes: number] {
  const width = Math.min(p, ranksPerNode);
  return [width, p / width];
}

/** Every block lies apart among the sorted ones, unless a node has one rank, and again in the result. */
function sortedAndDelivered({ p, ranksPerNode }: Sizes): number {
  return (ranksPerNode > 1 ? 2 : 1) * p * (p - 1);
}

export const hierarchicalAlltoall: Algorithm = {
  id: 'hierarchical',
  collectives: ['alltoall'],
  title: 'Hierarchical',
  idea: 'First the ranks of a node exchange blocks, so that each holds all that the node has for the ranks at its own place on every node. Then those ranks exchange among themselves. With m ranks a node, the messages between nodes are m times fewer and m times longer, and on GPU nodes each stays on its rail.',
  wins: 'Short blocks on many nodes, with fast links inside a node.',
  paper: {
    authors: 'Hwang and others',
    title: 'Tutel: Adaptive Mixture-of-Experts at Scale',
    year: 2023,
  },
  requires: [FULL_NODES],
  phases: {
    'inside the node':
      'Each block moves to the rank of its node that has the same place as its receiver.',
    'between nodes':
      'Ranks at the same place swap a node’s worth of blocks in one message.',
  },
  cost: {
    formula: '(m + N − 2) α + ((m−1)/m + (N−1)/N) · nβ, on N nodes of m ranks',
    terms: (sizes) => {
      const [width, nodes] = shape(sizes);
      return [width + nodes - 2, (2 - 1 / width - 1 / nodes) * sizes.n, 0];
    },
  },
  messages: (sizes) => sizes.p * (shape(sizes)[0] + shape(sizes)[1] - 2),
  ranges: sortedAndDelivered,
  writes: sortedAndDelivered,
  program: hierarchical,
};
