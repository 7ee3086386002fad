import { KiB, ofBytes, type Lesson } from '../lesson.ts';

export const allgather: Lesson = {
  id: 'allgather',
  title: 'Allgather: ring, doubling and Bruck',
  summary: 'Three ways to move the same bytes.',
  pages: [
    {
      id: 'ring',
      title: 'Round the ring',
      scenario: { collective: 'allgather', algorithms: ['ring'], ranks: 6, count: 1 },
      ask: [
        'In an allgather every rank needs every rank’s block. In a *ring*, a rank only ever sends to the next higher one, and the last to rank 0. It sends one block a step, and never one that its neighbour has.',
      ],
      question: {
        kind: 'predict',
        rank: 1,
        step: 2,
        hint: 'Compare its column with its neighbour’s. Which block does the neighbour lack?',
      },
      tell: [
        'A rank passes on the block that it has just received. Every link is busy in every step, but a block needs $p − 1$ hops to go round: {steps} steps here.',
      ],
    },
    {
      id: 'doubling',
      title: 'Recursive doubling',
      scenario: { collective: 'allgather', algorithms: ['recursive-doubling'], ranks: 8, count: 1 },
      ask: [
        'In *recursive doubling* the ranks pair up and swap all that they hold. In step $k$, counted from zero, the partner of `rank` is `rank ^ (1 << k)`: the number that differs from it in bit $k$.',
      ],
      question: {
        kind: 'predict',
        rank: 6,
        step: 1,
        hint: 'Write the rank in binary and flip the second bit from the right. It sends every block that it has.',
      },
      tell: [
        'What a rank holds doubles in every step, so {ranks} ranks need only {steps} steps. But everyone has a partner only if $p$ is a power of two.',
      ],
    },
    {
      id: 'bruck',
      title: 'Bruck’s algorithm',
      scenario: { collective: 'allgather', algorithms: ['bruck'], ranks: 7, count: 1 },
      ask: [
        '*Bruck’s algorithm* doubles without pairs. In step $k$, counted from zero, each rank sends to the rank $2ᵏ$ below it, wrapping around. It sends the blocks that it holds, except any that the receiver already has. This is the last step on {ranks} ranks.',
      ],
      question: {
        kind: 'predict',
        rank: 5,
        step: 2,
        hint: 'The distance has doubled twice. Find the receiver, and look at the gaps in its column.',
      },
      tell: [
        'The last step carries only what is still missing. So Bruck takes $⌈lg p⌉$ steps on any number of ranks: {steps} here.',
      ],
    },
    {
      id: 'bytes',
      title: 'What the steps cost',
      scenario: {
        collective: 'allgather',
        algorithms: ['ring', 'recursive-doubling', 'bruck'],
        ranks: 8,
        ...ofBytes(KiB),
      },
      ask: [
        'With blocks of {size} on {ranks} ranks, a rank of the ring sends {ring.sent} in {ring.steps} steps. Recursive doubling takes {recursive-doubling.steps} steps, with messages that grow.',
      ],
      question: {
        kind: 'number',
        prompt: 'How much does a rank send in recursive doubling, in all?',
        answer: 'recursive-doubling.sent',
        hint: 'It sends one block, then two, and so on, doubling.',
      },
      tell: [
        '{recursive-doubling.sent}, just as in the ring and in Bruck. None can do with less, since each rank must receive $p − 1$ blocks.',
        'In this model, then, the ring never wins. Yet libraries use it for long blocks, because it talks only to neighbours. The lesson on networks shows why that matters.',
      ],
      panel: 'scores',
    },
    {
      id: 'exercise',
      title: 'Write a fast allgather',
      scenario: {
        collective: 'allgather',
        ranks: 6,
        count: 1,
        algorithms: [
          {
            id: 'custom',
            source: `// The input of rank i must reach block i of every output.
function* allgather({ rank, size, input, output }) {
  yield copy(input, output.block(rank));
  for (let d = 1; d < size; d++) {
    const to = mod(rank - d, size);
    const from = mod(rank + d, size);
    yield sendrecv(to, output.blocks(rank, 1),
                   from, output.blocks(from, 1));
  }
}
`,
          },
        ],
      },
      ask: [
        'This allgather sends each block straight to each rank. `output.blocks(first, n)` is `n` blocks from `first` on, wrapping around at the end.',
      ],
      question: {
        kind: 'exercise',
        prompt: 'Make it correct on any $p$, in at most $⌈lg p⌉$ steps.',
        goals: { steps: '⌈lg p⌉' },
        hint: 'Double `d`, and send the `d` blocks that you hold. In the last step only `size - d` are missing; `Math.min` gives the smaller of two numbers.',
      },
      tell: [
        'That is as few steps as any allgather can take. In C the blocks that wrap around are not contiguous, so libraries keep each rank’s own block first and rotate the buffer at the end.',
      ],
    },
  ],
};
