import { crossoverDrill } from '../drills.ts';
import { KiB, ofBytes, type Lesson } from '../lesson.ts';

export const alltoall: Lesson = {
  id: 'alltoall',
  title: 'Alltoall',
  summary: 'Sending blocks twice to send fewer messages.',
  pages: [
    {
      id: 'pairwise',
      title: 'Straight there',
      scenario: { collective: 'alltoall', algorithms: ['pairwise'], ranks: 5, count: 1 },
      ask: [
        'In an alltoall each rank has a different block for every rank, as in the transpose of a distributed matrix.',
        'If all ranks sent to rank 0 first, they would queue there. So in the *pairwise exchange* each begins with the rank just above itself, then takes the next, and so on, wrapping around.',
      ],
      question: {
        kind: 'predict',
        rank: 3,
        step: 2,
        hint: 'This is its third message. It sends only the block that is meant for the receiver.',
      },
      tell: [
        'No rank is ever sent two messages at once, and each block travels once. But that takes $p − 1$ steps, however short the blocks are.',
      ],
    },
    {
      id: 'bruck',
      title: 'Sharing a ride',
      scenario: { collective: 'alltoall', algorithms: ['bruck'], ranks: 8, ...ofBytes(KiB) },
      variants: { direct: { algorithms: ['pairwise'] } },
      ask: [
        'Bruck’s alltoall lets blocks travel together. Write in binary how many ranks up each block must go. In step $k$, counted from zero, every block with bit $k$ set hops $2ᵏ$ ranks, and all that leave a rank share one message.',
        'With blocks of {size} on {ranks} ranks, the pairwise exchange has each rank send {direct.sent}.',
      ],
      question: {
        kind: 'number',
        prompt: 'How much does each rank send in Bruck’s alltoall?',
        answer: 'sent',
        hint: 'A rank always holds one block for each distance from $0$ to $p − 1$. How many of those numbers have a given bit set, and how many bits are there?',
      },
      tell: [
        '{sent}: half of its blocks in each of {steps} steps. In the allgather, Bruck’s few steps were free. Here they cost bytes, because a block makes a hop for every bit that is set.',
      ],
    },
    {
      id: 'radix',
      title: 'In between',
      scenario: {
        collective: 'alltoall',
        algorithms: [{ id: 'bruck', radix: 4 }],
        ranks: 16,
        ...ofBytes(KiB),
      },
      variants: { binary: { algorithms: ['bruck'] }, direct: { algorithms: ['pairwise'] } },
      ask: [
        'The distances can be written in any base, the *radix*. There is then a step for each place and each digit other than zero. On {ranks} ranks, binary takes {binary.steps} steps.',
      ],
      question: {
        kind: 'number',
        prompt: 'How many steps does radix {radix} take?',
        answer: 'steps',
        hint: 'How many places do the distances below {ranks} need in base {radix}? How many digits are not zero?',
      },
      tell: [
        '{steps} steps, in which a rank sends {sent}. Binary sends {binary.sent} in {binary.steps} steps, and the pairwise exchange {direct.sent} in {direct.steps}.',
        'The radix is a dial between the two: at radix $p$, every block goes straight to its rank.',
      ],
      view: 'pattern',
    },
    crossoverDrill([['alltoall', 'bruck', 'pairwise']]),
  ],
};
