import { MiB, ofBytes, type Lesson } from '../lesson.ts';

export const anyRanks: Lesson = {
  id: 'any-ranks',
  title: 'When p is not a power of two',
  summary: 'What the ranks without a partner cost.',
  pages: [
    {
      id: 'fold',
      title: 'Folding in',
      scenario: { collective: 'allreduce', algorithms: ['recursive-doubling'], ranks: 6, count: 1 },
      variants: { core: { ranks: 4 } },
      ask: [
        'Recursive doubling also does an allreduce: partners swap their vectors and add them. On {ranks} ranks, though, some would have no partner.',
        'The usual cure is to *fold* down to {core.ranks} ranks first. From rank 0 up, as many neighbours as needed pair off. The even rank of each pair hands its vector to the odd one, and sits out.',
      ],
      question: {
        kind: 'predict',
        rank: 2,
        step: 0,
        hint: 'How many ranks must sit out? Each pair removes one.',
      },
      tell: [
        'Ranks 0 and 2 sit out while the others run the plain algorithm. Step on to the end: the two still need the result.',
      ],
    },
    {
      id: 'fewer',
      title: 'Fewer ranks, more time',
      scenario: { collective: 'allreduce', algorithms: ['recursive-doubling'], ranks: 7, ...ofBytes(MiB) },
      variants: { full: { ranks: 8 } },
      ask: [
        'On {full.ranks} ranks this allreduce takes {full.steps} steps. Now take one rank away, so that it must fold.',
      ],
      question: {
        kind: 'number',
        prompt: 'How many steps does it take on {ranks} ranks?',
        answer: 'steps',
        hint: 'Fold to the power of two below, double there, and then serve the ranks that sat out.',
      },
      tell: [
        '{steps} steps, or $⌊lg p⌋ + 2$. Every one of them moves the whole vector, so {size} takes {seconds} on {ranks} ranks and only {full.seconds} on {full.ranks}.',
        'The chart dips at each power of two. A benchmark that tries only those sees the algorithm at its best.',
      ],
      view: 'pattern',
      panel: 'ranks',
    },
    {
      id: 'shift',
      title: 'Shifts need no partner',
      scenario: { collective: 'barrier', algorithms: ['recursive-doubling', 'dissemination'], ranks: 6 },
      ask: [
        'In a barrier each rank must hear from all the others, directly or through a chain. Recursive doubling with a fold takes {recursive-doubling.steps} steps on {ranks} ranks.',
        'The *dissemination* barrier has no pairs. In step $k$, counted from zero, each rank signals the rank $2ᵏ$ above it, wrapping around, and waits for the one as far below.',
      ],
      question: {
        kind: 'number',
        prompt: 'How many steps does dissemination take on {ranks} ranks?',
        answer: 'dissemination.steps',
        hint: 'At first a rank knows only of itself. The ranks that it has heard from double in every step.',
      },
      tell: [
        '{dissemination.steps} steps, which is $⌈lg p⌉$. A shift round a ring gives every rank one sender and one receiver, whatever $p$ is. Bruck’s allgather rests on the same idea.',
        'In the last step a rank hears of some ranks for the second time. That does no harm to a barrier, but a sum would count them twice. This is why allreduce folds.',
      ],
    },
    {
      id: 'exercise',
      title: 'Mend a barrier',
      scenario: {
        collective: 'barrier',
        ranks: 6,
        algorithms: [
          {
            id: 'custom',
            source: `// No rank may leave before it has heard from all.
function* barrier({ rank, size }) {
  for (let d = 1; d < size; d *= 2) {
    const partner = rank ^ d;
    if (partner < size) {
      yield sendrecv(partner, NOTHING, partner, NOTHING);
    }
  }
}
`,
          },
        ],
      },
      ask: [
        'This barrier skips a partner that does not exist. It passes every test on a power of two, and lets ranks out early on {ranks}.',
      ],
      question: {
        kind: 'exercise',
        prompt: 'Make it correct on any $p$, in at most $⌈lg p⌉$ steps.',
        goals: { steps: '⌈lg p⌉' },
        hint: 'A fold takes too many steps. Send to one rank and receive from another, using `mod(rank + d, size)`.',
      },
      tell: [
        'Test your own MPI code as the check did: on one rank, on primes, and just past a power of two.',
      ],
    },
  ],
};
