import { findBug } from '../gallery.ts';
import { KiB, ofBytes, type ChoiceQuestion, type Lesson, type Sheet } from '../lesson.ts';

/** A classic bug's run, with its program if it has one. */
function bug(id: string): Pick<Sheet, 'scenario' | 'listing'> {
  const { scenario } = findBug(id);
  const [choice] = scenario.algorithms;
  return { scenario, listing: typeof choice === 'string' ? undefined : choice.source };
}

const SEND_FIRST = bug('send-first');
const WHAT_HAPPENS: Omit<ChoiceQuestion, 'hint'> = {
  kind: 'choice',
  prompt: 'What happens?',
  answer: 'outcome',
  options: {
    correct: 'It ends, and MPI guarantees that',
    'needs-buffering': 'It ends, but MPI does not guarantee that',
    deadlock: 'It hangs',
  },
};

export const deadlock: Lesson = {
  id: 'deadlock',
  title: 'Deadlock and mismatch',
  summary: 'Programs that pass the small test and hang on the real input.',
  pages: [
    {
      id: 'small',
      title: 'Everyone sends first',
      ...SEND_FIRST,
      ask: [
        'Each of {ranks} ranks passes {size} to its right-hand neighbour. `send` and `recv` are `MPI_Send` and `MPI_Recv`.',
      ],
      question: {
        ...WHAT_HAPPENS,
        hint: '`MPI_Send` may return as soon as the library has copied the message somewhere. Must it?',
      },
      tell: [
        'It ends, by luck. Libraries send a short message *eagerly*: they buffer it and let the sender go on. Here that holds below {eager}. MPI promises no buffering at all, and calls a program that needs it *unsafe*.',
      ],
      view: 'timeline',
    },
    {
      id: 'large',
      title: 'The real input',
      listing: SEND_FIRST.listing,
      scenario: { ...SEND_FIRST.scenario, ...ofBytes(128 * KiB) },
      ask: [
        'The program has passed its tests. Now each message has {size}, which is past the eager limit of {eager}.',
      ],
      question: {
        ...WHAT_HAPPENS,
        hint: 'A long message leaves only once its receive is posted. Which rank is the first to reach `recv`?',
      },
      tell: [
        'Each rank waits in `send` for a neighbour that is itself waiting in `send`. Such a cycle is a *deadlock*. The limit differs between libraries and networks, so the same program can run on one machine and hang on the next.',
        'To find such bugs with small tests, replace `MPI_Send` with `MPI_Ssend`, which always waits for the receive.',
      ],
    },
    {
      id: 'mismatch',
      title: 'Calls that do not match',
      ...bug('crossed-roots'),
      ask: [
        'Two ranks swap data with two broadcasts. Each first broadcasts its own data, and then joins the other’s broadcast. `world.bcast(buffer, root)` is `MPI_Bcast` on `MPI_COMM_WORLD`.',
      ],
      question: {
        kind: 'choice',
        prompt: 'Is this a correct MPI program?',
        answer: 'outcome',
        options: {
          correct: 'Yes: calls with the same root are matched',
          'needs-buffering': 'It is only unsafe, like the last one',
          mismatch: 'No, it is erroneous at any size',
        },
        hint: 'Collectives have no tags. What is left to match one rank’s call with another’s?',
      },
      tell: [
        'Collectives on a communicator match by their order alone. So the first broadcast has two roots: a *mismatch*. All ranks must make the same calls in the same order, and agree on the root, the operation and the amount of data.',
        'A real library seldom checks this. It may hang, deliver the wrong data, or appear to work.',
      ],
    },
    {
      id: 'exercise',
      title: 'Make it safe',
      scenario: {
        collective: 'allgather',
        ranks: 4,
        count: 1,
        algorithms: [
          {
            id: 'custom',
            source: `// The input of rank i must reach block i of every output.
function* allgather({ rank, size, input, output }) {
  const right = mod(rank + 1, size);
  const left = mod(rank - 1, size);
  yield copy(input, output.block(rank));
  for (let i = 0; i < size - 1; i++) {
    yield send(right, output.block(mod(rank - i, size)));
    yield recv(left, output.block(mod(left - i, size)));
  }
}
`,
          },
        ],
      },
      ask: [
        'This ring allgather needs buffering. Besides `send` and `recv` you have `sendrecv(to, data, from, into)`, and `isend` and `irecv`, which yield a request for `wait`.',
      ],
      question: {
        kind: 'exercise',
        prompt: 'Make it safe at any size and on any $p$, in at most $p − 1$ steps.',
        goals: { steps: 'p − 1' },
        hint: 'Letting the odd ranks receive first is safe, but doubles the steps. Have the send and the receive under way together.',
      },
      tell: [
        'With both under way at once, no rank’s receive waits for its own send, and no cycle can form. `MPI_Sendrecv` exists for just this.',
      ],
      view: 'timeline',
    },
  ],
};
