import type { Scenario } from '../scenario/scenario.ts';
import type { Verdict } from '../simulation/result.ts';

/** A classic bug, and the same scenario mended. */
export interface Bug {
  id: string;
  title: string;
  /** What goes wrong, and what mends it. */
  sentence: string;
  remedy: string;
  /** The run's verdict, and the kind of its first problem or warning. */
  verdict: Verdict;
  kind: string;
  scenario: Scenario;
  fixed: Scenario;
}

export type BugScenario = Omit<Scenario, 'algorithms'>;

/** A program and its fix from one text, in which `⟦wrong|right⟧` marks where they differ. */
export function written(setting: BugScenario, text: string, language?: 'c'): Pick<Bug, 'scenario' | 'fixed'> {
  const [scenario, fixed] = ['$1', '$2'].map((side) => ({
    ...setting,
    algorithms: [
      {
        id: 'custom',
        source: `${text.replaceAll(/⟦(.*?)\|(.*?)⟧/gs, side)}\n`,
        ...(language && { language }),
      },
    ],
  }));
  return { scenario, fixed };
}

const PROGRAM: BugScenario = { collective: 'program', ranks: 4, count: 4 };
const BCAST: Scenario = { collective: 'bcast', algorithms: ['openmpi:binomial'], ranks: 4, count: 4 };
const ORDERED: BugScenario = { collective: 'allreduce', ranks: 4, count: 4, op: 'noncommutative' };

export const GALLERY: readonly Bug[] = [
  {
    id: 'send-first',
    title: 'Everyone sends first',
    sentence:
      'Each rank sends right and then receives from the left. It ends while messages are small enough to be buffered, and hangs once they are not.',
    remedy: 'Send and receive in one sendrecv.',
    verdict: 'correct',
    kind: 'needs-buffering',
    ...written(
      PROGRAM,
      `function* main({ rank, size, input, output }) {
  const right = mod(rank + 1, size);
  const left = mod(rank - 1, size);
  ⟦yield send(right, input);
  yield recv(left, output);|yield sendrecv(right, input, left, output);⟧
}`,
    ),
  },
  {
    id: 'power-of-two',
    title: 'A tree for powers of two',
    sentence:
      'The loop stops a level early unless the rank count is a power of two, so on 6 ranks two contributions never reach the top.',
    remedy: 'Climb while the distance is below the rank count.',
    verdict: 'wrong',
    kind: 'missing-contribution',
    ...written(
      { collective: 'allreduce', ranks: 6, count: 1 },
      `function* treeAllreduce({ rank, size, input, output, scratch }) {
  const incoming = scratch('incoming', input);
  yield copy(input, output);

  yield phase('up');
  let d = 1;
  for (; ⟦2 * d <= size|d < size⟧; d *= 2) {
    if (rank % (2 * d) === d) yield send(rank - d, output);
    if (rank % (2 * d) === 0 && rank + d < size) {
      yield recv(rank + d, incoming);
      yield reduce(output, incoming, output);
    }
  }

  yield phase('down');
  for (d /= 2; d >= 1; d /= 2) {
    if (rank % (2 * d) === d) yield recv(rank - d, output);
    if (rank % (2 * d) === 0 && rank + d < size) yield send(rank + d, output);
  }
}`,
    ),
  },
  {
    id: 'counted-twice',
    title: 'Passing on the running total',
    sentence:
      'Each rank passes on its total instead of what it has just received, so inputs come round again and are counted twice.',
    remedy: 'Pass on the vector that came in.',
    verdict: 'wrong',
    kind: 'doubled-contribution',
    ...written(
      { collective: 'allreduce', ranks: 4, count: 1 },
      `function* ringAllreduce({ rank, size, input, output, scratch }) {
  const right = mod(rank + 1, size);
  const left = mod(rank - 1, size);
  const passing = scratch('passing', input);
  yield copy(input, output);
  yield copy(input, passing);
  for (let i = 1; i < size; i++) {
    ⟦yield sendrecv(right, output, left, passing);|yield sendrecvReplace(right, passing, left);⟧
    yield reduce(passing, output);
  }
}`,
    ),
  },
  {
    id: 'operand-order',
    title: 'A ring that assumes order is free',
    sentence:
      'Each chunk starts its way round the ring at another rank, so an operation that does not commute gives 2341 where 1234 is right.',
    remedy: 'Use recursive doubling, which keeps rank order.',
    verdict: 'wrong',
    kind: 'operand-order',
    scenario: { ...ORDERED, algorithms: ['ring'] },
    fixed: { ...ORDERED, algorithms: ['recursive-doubling'] },
  },
  {
    id: 'negative-rank',
    title: 'The rank to the left of 0',
    sentence: 'In C and JavaScript the remainder of −1 is −1, so rank 0 names a rank that does not exist.',
    remedy: 'Use a remainder that is never negative.',
    verdict: 'failed',
    kind: 'out-of-bounds',
    ...written(
      PROGRAM,
      `function* main({ rank, size, input, output }) {
  const right = (rank + 1) % size;
  const left = ⟦(rank - 1) % size|mod(rank - 1, size)⟧;
  yield sendrecv(right, input, left, output);
}`,
    ),
  },
  {
    id: 'empty-message',
    title: 'Skipping an empty message',
    sentence:
      'A sender skips the blocks that are empty, but the receiver still waits for them. A message of 0 bytes is a message.',
    remedy: 'Skip them on both sides, or on neither.',
    verdict: 'deadlock',
    kind: 'deadlock',
    ...written(
      {
        collective: 'alltoallv',
        counts: [
          [1, 2, 1],
          [0, 1, 0],
          [2, 1, 1],
        ],
      },
      `function* alltoallv({ size, input, output }) {
  const requests = [];
  for (let other = 0; other < size; other++) {
    const [data, into] = [input.block(other), output.block(other)];
    ⟦|if (into.count > 0) ⟧requests.push(yield irecv(other, into));
    if (data.count > 0) requests.push(yield isend(other, data));
  }
  yield waitAll(requests);
}`,
    ),
  },
  {
    id: 'no-wait',
    title: 'Using a buffer before the wait',
    sentence: 'irecv only starts a receive. The reduction reads the buffer before the message is there.',
    remedy: 'Wait for the request first.',
    verdict: 'wrong',
    kind: 'missing-data',
    ...written(
      { collective: 'scan', ranks: 3, count: 1 },
      `function* scan({ rank, size, input, output, scratch }) {
  const before = scratch('incoming', input);
  yield copy(input, output);
  if (rank > 0) {
    const request = yield irecv(rank - 1, before);
    ⟦yield reduce(before, output);
    yield wait(request);|yield wait(request);
    yield reduce(before, output);⟧
  }
  if (rank < size - 1) yield send(rank + 1, output);
}`,
    ),
  },
  {
    id: 'lone-bcast',
    title: 'Only the root calls bcast',
    sentence:
      'A bcast is not a send: the ranks that get the data must call it too. A small one even ends, with nothing delivered.',
    remedy: 'Call it on every rank.',
    verdict: 'mismatch',
    kind: 'mismatch',
    ...written(
      PROGRAM,
      `function* main({ rank, input, output, world }) {
  if (rank === 0) yield copy(input, output);
  ⟦if (rank === 0) |⟧yield world.bcast(output, 0);
}`,
    ),
  },
  {
    id: 'other-count',
    title: 'One rank passes another count',
    sentence:
      'Rank 1 passes 6 elements where the others pass 4. It forwards all 6, so the error shows on rank 3, which did nothing wrong.',
    remedy: 'Pass the same count everywhere.',
    verdict: 'mismatch',
    kind: 'mismatch',
    scenario: { ...BCAST, overrides: [{ rank: 1, count: 6 }] },
    fixed: BCAST,
  },
  {
    id: 'crossed-roots',
    title: 'Collectives in opposite order',
    sentence:
      'Each rank broadcasts its own data first. Collectives match by their order, so the first call has two roots.',
    remedy: 'Make the calls in the same order on every rank.',
    verdict: 'mismatch',
    kind: 'mismatch',
    ...written(
      { ...PROGRAM, ranks: 2, count: 8192 },
      `function* main({ rank, input, output, world }) {
  for (const root of ⟦[rank, 1 - rank]|[0, 1]⟧) {
    yield world.bcast(root === rank ? input : output, root);
  }
}`,
    ),
  },
  {
    id: 'uneven-loop',
    title: 'A loop that one rank leaves early',
    sentence:
      'Rank 2 has less work, so it reaches the allgather while the others are in their third allreduce.',
    remedy: 'Make the same number of rounds on every rank.',
    verdict: 'mismatch',
    kind: 'mismatch',
    ...written(
      { ...PROGRAM, count: 1 },
      `function* main({ rank, size, input, output, scratch, world }) {
  const rounds = ⟦rank === 2 ? 2 : 3|3⟧;
  for (let round = 0; round < rounds; round++) {
    yield world.allreduce(input, output);
  }
  yield world.allgather(input, scratch('all', size * input.count));
}`,
    ),
  },
];

export function findBug(id: string): Bug {
  const bug = GALLERY.find((some) => some.id === id);
  if (!bug) throw new Error(`The gallery has no bug ${id}`);
  return bug;
}
