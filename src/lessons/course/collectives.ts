import { namingDrill } from '../drills.ts';
import type { Lesson } from '../lesson.ts';

export const collectives: Lesson = {
  id: 'collectives',
  title: 'What the collectives do',
  summary: 'Read a call from its buffers, before and after.',
  pages: [
    namingDrill(
      'moving',
      'Moving data',
      ['bcast', 'scatter', 'gather', 'allgather', 'alltoall'],
      [
        'A parallel program runs as several copies, called *ranks*, which send each other messages. *MPI* is the standard library for that. A *collective* is a call that all ranks make together.',
        '*Bcast* copies the data of one rank, the *root*, to all. *Scatter* deals it out in *blocks*, and *gather* collects blocks. *Allgather* collects them for everyone. In *alltoall*, each rank has a block for each.',
        'A column is one rank’s array, or *buffer*. A block bears the number of its sender. In a scatter it bears its receiver’s, and in an alltoall both.',
      ],
    ),
    namingDrill(
      'combining',
      'Combining data',
      ['reduce', 'allreduce', 'reduce_scatter_block', 'scan', 'exscan'],
      [
        'Now each rank has a *vector*, a list of numbers. A *reduction* combines the vectors place by place, with an operation such as the sum, as here. A dark cell holds a finished sum.',
        '*Reduce* gives the result to the root, and *allreduce* to all. *Reduce-scatter* gives each rank one block of it. *Scan* gives a rank the result of the ranks up to itself, and *exscan* of those before it.',
      ],
    ),
    {
      id: 'composing',
      title: 'One call from two',
      scenario: { collective: 'allreduce', algorithms: ['ring'], ranks: 4, count: 4 },
      ask: [
        'Each of {ranks} ranks has a vector. They first call *reduce-scatter*, which sums the vectors and leaves one block of the sum on each rank. They pass that block to *allgather*, which gives every rank’s block to all.',
      ],
      question: {
        kind: 'choice',
        prompt: 'Which single call has the same result?',
        answer: 'collective',
        options: { Alltoall: 'Alltoall', Reduce: 'Reduce', Allreduce: 'Allreduce', Scan: 'Scan' },
        hint: 'After the first call each rank has one block of the sum. What does the second do with those blocks?',
      },
      tell: [
        'Each rank first gets one block of the sum, and then everyone else’s: an allreduce. The explorer plays just these two phases.',
        'A reduce followed by a broadcast has the same result too, at a different cost. The rest of the course is about choosing among such equals.',
      ],
    },
  ],
};
