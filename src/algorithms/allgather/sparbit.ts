import { copy, phase, sendrecv, type Program } from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { floorPowerOfTwo, mod, upTo } from '../shared/arithmetic.ts';

function* sparbit({ rank, size, input, output }: Call): Program {
  yield copy(input, output.block(rank));
  if (size === 1) return;

  for (let d = floorPowerOfTwo(size - 1); d >= 1; d /= 2) {
    yield phase(`distance ${d}`);
    const to = mod(rank + d, size);
    const from = mod(rank - d, size);
    // A block that would pass its owner again stays behind.
    const n = Math.ceil((size - d) / (2 * d));
    const held = upTo(n).map((i) => mod(rank - 2 * d * i, size));
    const next = held.map((block) => mod(block - d, size));
    yield sendrecv(to, output.pick(held), from, output.pick(next));
  }
}

export const sparbitAllgather: Algorithm = {
  id: 'sparbit',
  collectives: ['allgather', 'allgatherv'],
  title: 'Sparbit',
  idea: 'Every block spreads down a binomial tree of its own, and all the trees run at once. The distance halves in every step while the data doubles, the reverse of Bruck, so the longest messages go to the nearest ranks. Here the blocks of a step travel as one message.',
  wins: 'Any number of ranks, where near ranks have the faster links.',
  paper: {
    authors: 'Loch and Koslovski',
    title:
      'Sparbit: A New Logarithmic-Cost and Data Locality-Aware MPI Allgather Algorithm',
    year: 2021,
  },
  phases: {
    distance:
      'Each rank passes on the blocks that it holds, half as far as in the step before.',
  },
  cost: { formula: '⌈lg p⌉ α + (p−1)/p · nβ', terms: ({ lg, f, n }) => [lg, f * n, 0] },
  messages: ({ p, lg }) => p * lg,
  // In the last step a rank holds every other block, and has them all in flight.
  ranges: ({ p }) => p * (1.5 * p - 3),
  writes: ({ p }) => p * (p - 2),
  program: sparbit,
};
