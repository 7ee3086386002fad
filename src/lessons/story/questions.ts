import { CUSTOM } from '../../scenario/choice.ts';
import { lessonLink, type Bookmark, type Display } from '../../scenario/links/display.ts';
import { encodeLink } from '../../scenario/links/link.ts';
import { readMachine } from '../../scenario/links/network-fields.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { VERSION, type FullScenario, type Scenario } from '../../scenario/scenario.ts';
import { findBug } from '../gallery.ts';
import { MiB, ofBytes } from '../lesson.ts';
import type { Quotable } from '../quoting.ts';
import { TRAINING_EXAMPLES, trainingScenario } from '../training.ts';

/** A card of the gallery that ends the story. */
export interface LiveQuestion extends Quotable {
  question: string;
  /** It may quote the scenario's runs. */
  line: string;
  /** Shown in place of the run's messages. A card with a program runs nothing, so no compiler loads before a click. */
  code?: string;
  /** How the scenario opens, or the page of the course that opens instead. */
  display?: Partial<Display>;
  bookmark?: Bookmark;
}

const C_SUM = `int mine = rank + 1, sum;
MPI_Allreduce(&mine, &sum, 1,
  MPI_INT, MPI_SUM, MPI_COMM_WORLD);
printf("The sum is %d\\n", sum);`;

const C_PROGRAM = `#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

${C_SUM.replaceAll(/^/gm, '  ')}

  MPI_Finalize();
  return 0;
}
`;

function onGpus(algorithms: Scenario['algorithms'], ranks: number, bytes: number): FullScenario {
  const call = { version: VERSION, collective: 'allreduce', algorithms, ranks, ...ofBytes(bytes) };
  return parseScenario({ ...call, ...readMachine({ preset: 'gpu' }) });
}

export const AUDIENCES: readonly { title: string; questions: LiveQuestion[] }[] = [
  {
    title: 'For students',
    questions: [
      {
        question: 'Where do I learn the rest?',
        line: 'In a short course that asks first, and then runs the answer.',
        scenario: { collective: 'alltoall', algorithms: ['pairwise'], ranks: 6, count: 1 },
        bookmark: { lesson: 'collectives' },
      },
      {
        question: 'What if the ranks do not pair up, and their data differ in size?',
        line: 'Bruck’s allgatherv shares it all among {ranks} ranks in {steps} steps.',
        scenario: {
          collective: 'allgatherv',
          algorithms: ['bruck'],
          ranks: 7,
          counts: [2, 1, 3, 1, 2, 2, 1],
        },
        display: { rank: 3 },
      },
      {
        question: 'How fast can one rank tell all the others?',
        line: 'A broadcast reaches {ranks} ranks in {steps} steps.',
        scenario: { collective: 'bcast', algorithms: ['binomial'], ranks: 16, count: 1 },
        display: { view: 'pattern', step: Infinity },
      },
    ],
  },
  {
    title: 'For teachers',
    questions: [
      {
        question: 'Can my class predict the next step?',
        line: 'Any run becomes a quiz. This one has {steps} steps to guess.',
        scenario: { collective: 'allreduce', algorithms: ['rabenseifner'], ranks: 8, count: 8 },
        display: { predict: true, rank: 2 },
      },
      {
        question: 'How does a race look in a lecture hall?',
        line: '{ring.steps} steps against {recursive-doubling.steps}, in large type, with your clicker.',
        scenario: { collective: 'allgather', algorithms: ['ring', 'recursive-doubling'], ranks: 8, count: 1 },
        display: { mode: 'compare', layout: 'present' },
      },
      {
        question: 'Can students write their own, and have it checked?',
        line: 'This broadcast takes {steps} steps. Theirs must take {leastSteps}.',
        scenario: { collective: 'bcast', algorithms: ['linear'], ranks: 6, count: 1 },
        bookmark: { lesson: 'broadcast', page: 'exercise' },
      },
    ],
  },
  {
    title: 'For MPI users',
    questions: [
      {
        question: 'What does my C program really send?',
        line: 'Paste it in. It compiles and runs in your browser.',
        code: C_SUM,
        scenario: {
          version: VERSION,
          collective: 'program',
          standalone: true,
          algorithms: [{ id: CUSTOM, language: 'c', source: C_PROGRAM }],
          ranks: 4,
        },
        display: { mode: 'write', step: Infinity },
      },
      {
        question: 'Which algorithm does my library pick?',
        line: 'For {size} on {ranks} ranks, Open MPI runs `{ran}`.',
        scenario: {
          collective: 'allreduce',
          algorithms: ['openmpi:auto', 'mpich:auto'],
          ranks: 12,
          count: 128,
        },
        display: { mode: 'compare', chart: 'library' },
      },
      {
        question: 'Why does it hang only when the data is large?',
        line: 'Everyone sends first. See who waits for whom.',
        code: 'send(right, input);\nrecv(left, output);',
        scenario: { ...findBug('send-first').scenario, ...ofBytes(MiB) },
        display: { step: Infinity },
      },
    ],
  },
  {
    title: 'For ML engineers',
    questions: [
      {
        question: 'What does NCCL do with my gradients?',
        line: 'It sums {size} on {ranks} H100 GPUs in {seconds}, by our model.',
        scenario: onGpus(['nccl:auto'], 16, MiB),
        display: { view: 'network' },
      },
      {
        question: 'Is one ring enough for many GPU nodes?',
        line: 'On {nodes} nodes it takes {ring.seconds}. Summing inside each node first takes {hierarchical.seconds}.',
        scenario: onGpus(['hierarchical', 'ring'], 16, 64 * MiB),
        display: { mode: 'compare' },
      },
      {
        question: 'How much of the sum can training hide?',
        line: TRAINING_EXAMPLES[0].sentence,
        code: TRAINING_EXAMPLES[0].source.match(/^const [A-Z_]+ = [^;]+;/gm)?.join('\n') ?? '',
        scenario: trainingScenario(TRAINING_EXAMPLES[0]),
        display: { mode: 'write', view: 'timeline', time: Infinity },
      },
    ],
  },
];

export function questionLink({ scenario, display, bookmark }: LiveQuestion): string {
  return bookmark ? lessonLink(bookmark) : encodeLink(scenario, display);
}
