import { ofBytes, type Lesson } from '../lesson.ts';

export const broadcast: Lesson = {
  id: 'broadcast',
  title: 'Broadcast: from a loop to a tree',
  summary: 'Why the ranks that have the data should help.',
  pages: [
    {
      id: 'linear',
      title: 'The root does it all',
      scenario: { collective: 'bcast', algorithms: ['linear'], ranks: 8, ...ofBytes(8000) },
      variants: { pair: { ranks: 2 } },
      ask: [
        'The first broadcast that anyone writes is a loop: the root sends the data to each other rank in turn. Here there are {ranks} ranks, and one message of {size} takes {pair.seconds}.',
      ],
      question: {
        kind: 'number',
        prompt: 'When does the last rank have the data?',
        answer: 'seconds',
        hint: 'The root sends one message at a time, and none to itself.',
      },
      tell: [
        'After {seconds}. On $p$ ranks the loop costs $(p − 1)(α + nβ)$.',
        'Look at rank 1. It has the data after one step, and then does nothing while the others wait.',
      ],
      view: 'timeline',
    },
    {
      id: 'doubling',
      title: 'Everyone helps',
      scenario: { collective: 'bcast', algorithms: ['binomial'], ranks: 8, count: 1 },
      ask: [
        'In a *binomial tree* every rank that has the data passes it on. The root began by sending to the rank half-way along. Each of the two is now the root of its own half, and does the same there.',
      ],
      question: {
        kind: 'predict',
        rank: 4,
        step: 1,
        hint: 'Its half is ranks 4 to 7. Which rank is half-way along that?',
      },
      tell: [
        'The ranks that have the data double in every step, so {ranks} ranks take {steps} steps. There are still {messages} messages, as in the loop, but most of them travel side by side.',
      ],
    },
    {
      id: 'scale',
      title: 'Many ranks',
      scenario: { collective: 'bcast', algorithms: ['linear', 'binomial'], ranks: 8, count: 1 },
      variants: { tree: { algorithms: ['binomial'], ranks: 1000 }, loop: { ranks: 1000 } },
      before: 'live',
      ask: ['Play the two side by side. On {tree.ranks} ranks the loop would take {loop.steps} steps.'],
      question: {
        kind: 'number',
        prompt: 'How many steps does the tree take on {tree.ranks} ranks?',
        answer: 'tree.steps',
        hint: 'How often must you double one to reach at least {tree.ranks}?',
      },
      tell: [
        '{tree.steps} steps. The tree costs $⌈lg p⌉(α + nβ)$, where $lg$ is the logarithm to base two.',
        'No broadcast takes fewer steps: a rank sends one message a step, so the ranks that have the data can at most double. For short messages the tree is the best there is.',
      ],
      view: 'pattern',
      panel: 'ranks',
    },
    {
      id: 'exercise',
      title: 'Write the tree',
      scenario: {
        collective: 'bcast',
        ranks: 6,
        count: 1,
        algorithms: [
          {
            id: 'custom',
            source: `// The root's output must reach every rank's output.
function* bcast({ rank, size, root, output }) {
  const me = mod(rank - root, size); // the root is 0
  if (me === 0) {
    for (let i = 1; i < size; i++) {
      yield send(mod(root + i, size), output);
    }
  } else {
    yield recv(root, output);
  }
}
`,
          },
        ],
      },
      ask: [
        'Every rank runs this function. JavaScript reads much like C: in it, write `let` for `int`, and `yield` before each call that communicates. `send(to, buffer)` and `recv(from, buffer)` return only once the buffer is sent or filled, and `mod` is a remainder that is never negative.',
      ],
      question: {
        kind: 'exercise',
        prompt: 'Make it correct on any $p$ and any root, in at most $⌈lg p⌉$ steps.',
        goals: { steps: '⌈lg p⌉' },
        hint: 'Let `d` double from one. In each round the ranks with `me < d` have the data, and send it to `me + d` if there is such a rank.',
      },
      tell: [
        'That meets the lower bound. Numbering the ranks from the root, as `me` does, is how libraries make one tree serve every root.',
      ],
      view: 'pattern',
    },
  ],
};
