import { copy, irecv, isend, phase, waitAll, type Program } from '../../engine/api.ts';
import type { Algorithm, Call, Parameters } from '../algorithm.ts';
import { BRUCK_1997 } from '../papers.ts';
import { mod } from '../shared/arithmetic.ts';
import { digitCount } from '../shared/radix.ts';

function* kBruck({ rank, size, input, output }: Call, { radix }: Parameters): Program {
  yield copy(input, output.block(rank));

  for (let held = 1; held < size; held *= radix) {
    yield phase(`distance ${held}`);
    const open = [];
    for (let d = held; d < Math.min(size, held * radix); d += held) {
      const to = mod(rank - d, size);
      const from = mod(rank + d, size);
      const n = Math.min(held, size - d);
      open.push(yield irecv(from, output.blocks(from, n)));
      open.push(yield isend(to, output.blocks(rank, n)));
    }
    yield waitAll(open);
  }
}

export const kBruckAllgather: Algorithm = {
  id: 'k-bruck',
  collectives: ['allgather', 'allgatherv'],
  title: 'Bruck with a radix',
  idea: 'Each rank holds a run of blocks that starts with its own. In every round it fetches the next r − 1 runs at once, so its run grows r times as long. Any rank count takes ⌈logᵣ p⌉ rounds, and no block arrives twice.',
  wins: 'Short blocks on any number of ranks, where a rank can have several messages under way at once.',
  paper: BRUCK_1997,
  parameters: { radix: 4 },
  phases: {
    distance:
      'Each rank fetches the runs of blocks that follow its own, from up to r − 1 ranks at once.',
  },
  cost: {
    formula: '(r−1) logᵣ p · α + (p−1)/p · nβ',
    terms: (sizes) => [digitCount(sizes), sizes.f * sizes.n, 0],
    assumes: ['power-of-radix'],
  },
  messages: (sizes) => sizes.p * digitCount(sizes),
  pending: ({ p, radix }) => 2 * p * (Math.min(radix, p) - 1),
  program: kBruck,
};
