import {
  copy,
  phase,
  recv,
  send,
  sendrecv,
  type Program,
  type Span,
} from '../../engine/api.ts';
import type { Algorithm, Call } from '../algorithm.ts';
import { THAKUR_2005 } from '../papers.ts';
import { doublingMessages } from '../shared/fold.ts';

/** The blocks of the group of `d` ranks that `member` is in. The last rank may cut it short, or to nothing. */
function groupBlocks({ size, output }: Call, member: number, d: number): Span {
  const first = member - (member % d);
  return output.blocks(first, Math.max(0, Math.min(d, size - first)));
}

/** Where the other group is short, the ranks that found a partner in it share its blocks with those that did not. */
function* catchUp(call: Call, d: number): Program {
  const { rank, size } = call;
  const served = size - ((rank - (rank % d)) ^ d);
  if (served <= 0 || served >= d) return;

  yield phase('catch up');
  const theirs = groupBlocks(call, rank ^ d, d);
  for (let gap = d / 2; gap >= 1; gap /= 2) {
    const peer = rank ^ gap;
    const iHave = rank % (2 * gap) < served;
    const peerHas = peer % (2 * gap) < served;
    if (iHave && !peerHas) yield send(peer, theirs);
    if (peerHas && !iHave) yield recv(peer, theirs);
  }
}

function* recursiveDoubling(call: Call): Program {
  const { rank, size, input, output } = call;
  yield copy(input, output.block(rank));

  for (let d = 1; d < size; d *= 2) {
    yield phase(`distance ${d}`);
    const peer = rank ^ d;
    if (peer < size) {
      const mine = groupBlocks(call, rank, d);
      const theirs = groupBlocks(call, peer, d);
      yield sendrecv(peer, mine, peer, theirs);
    }
    // Nothing to do on a power of two.
    yield* catchUp(call, d);
  }
}

export const recursiveDoublingAllgather: Algorithm = {
  id: 'recursive-doubling',
  collectives: ['allgather', 'allgatherv'],
  title: 'Recursive doubling',
  idea: 'Partners 1, 2, 4, … apart swap all the blocks that they hold, so that each holds twice as many. If the rank count is not a power of two, some ranks find no partner, and catch up from their own group in extra steps.',
  wins: 'Short and medium blocks, on a power of two of ranks.',
  paper: THAKUR_2005,
  phases: {
    distance: 'Partners swap all the blocks that they have so far.',
    'catch up':
      'The rank count is not a power of two, so some ranks had no partner. They get the new blocks from those that had one.',
  },
  cost: {
    formula: 'lg p · α + (p−1)/p · nβ',
    terms: ({ lg, f, n }) => [lg, f * n, 0],
    assumes: ['power-of-two'],
  },
  messages: ({ p }) => doublingMessages(p),
  program: recursiveDoubling,
};
