import { wholeProgram } from './c-programs.ts';
import { findBug, written, type Bug, type BugScenario } from './gallery.ts';

const PROGRAM: BugScenario = { collective: 'program', ranks: 4 };

const program = (statements: string, setting = PROGRAM): Pick<Bug, 'scenario' | 'fixed'> =>
  written(setting, wholeProgram(statements).trimEnd(), 'c');

/** A bug of the gallery, in C. */
function twin(id: string, own: Pick<Bug, 'scenario' | 'fixed'> & Partial<Bug>): Bug {
  return { ...findBug(id), ...own, id: `c-${id}` };
}

export const C_GALLERY: readonly Bug[] = [
  twin('send-first', {
    remedy: 'Send and receive in one MPI_Sendrecv.',
    ...program(`int right = (rank + 1) % size;
int left = (rank + size - 1) % size;
int mine = 10 * rank, theirs;
⟦MPI_Send(&mine, 1, MPI_INT, right, 0, MPI_COMM_WORLD);
MPI_Recv(&theirs, 1, MPI_INT, left, 0,
         MPI_COMM_WORLD, MPI_STATUS_IGNORE);|MPI_Sendrecv(&mine, 1, MPI_INT, right, 0,
             &theirs, 1, MPI_INT, left, 0,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);⟧
printf("I got %d\\n", theirs);`),
  }),
  {
    id: 'c-receive-first',
    title: 'Everyone receives first',
    sentence: 'Each rank waits for its left neighbour before it sends, so no message is ever sent.',
    remedy: 'Start the receive with MPI_Irecv, and wait for it after the send.',
    verdict: 'deadlock',
    kind: 'deadlock',
    ...program(`int right = (rank + 1) % size;
int left = (rank + size - 1) % size;
int mine = 10 * rank, theirs;
⟦MPI_Recv(&theirs, 1, MPI_INT, left, 0,
         MPI_COMM_WORLD, MPI_STATUS_IGNORE);|MPI_Request request;
MPI_Irecv(&theirs, 1, MPI_INT, left, 0,
          MPI_COMM_WORLD, &request);⟧
MPI_Send(&mine, 1, MPI_INT, right, 0, MPI_COMM_WORLD);⟦|
MPI_Wait(&request, MPI_STATUS_IGNORE);⟧
printf("I got %d\\n", theirs);`),
  },
  twin(
    'power-of-two',
    written(
      { collective: 'allreduce', ranks: 6, count: 1, datatype: 'int32' },
      `#include <mpi.h>
#include <stdlib.h>
#include <string.h>

int tree_allreduce(const void *sendbuf, void *recvbuf, int count,
                   MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  int rank, size, bytes;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  MPI_Type_size(type, &bytes);
  void *theirs = malloc(count * bytes);
  if (sendbuf != MPI_IN_PLACE)
    memcpy(recvbuf, sendbuf, count * bytes);

  for (int d = 1; ⟦2 * d <= size|d < size⟧; d *= 2) {
    if (rank % (2 * d) == d)
      MPI_Send(recvbuf, count, type, rank - d, 0, comm);
    if (rank % (2 * d) == 0 && rank + d < size) {
      MPI_Recv(theirs, count, type, rank + d, 0,
               comm, MPI_STATUS_IGNORE);
      MPI_Reduce_local(recvbuf, theirs, count, type, op);
      memcpy(recvbuf, theirs, count * bytes);
    }
  }
  free(theirs);
  return MPI_Bcast(recvbuf, count, type, 0, comm);
}`,
      'c',
    ),
  ),
  twin('negative-rank', {
    sentence: 'In C the remainder of −1 is −1, so rank 0 names a rank that does not exist.',
    kind: 'bad-rank',
    remedy: 'Add the size before taking the remainder.',
    ...program(`int right = (rank + 1) % size;
int left = (rank ⟦|+ size ⟧- 1) % size;
int mine = 10 * rank, theirs;
MPI_Sendrecv(&mine, 1, MPI_INT, left, 0,
             &theirs, 1, MPI_INT, right, 0,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
printf("I got %d\\n", theirs);`),
  }),
  twin(
    'lone-bcast',
    program(`int answer = rank == 0 ? 42 : 0;
⟦if (rank == 0)
  |⟧MPI_Bcast(&answer, 1, MPI_INT, 0, MPI_COMM_WORLD);
printf("The answer is %d\\n", answer);`),
  ),
  twin(
    'crossed-roots',
    program(
      `int values[2] = {0, 0};
values[rank % 2] = 10 + rank;
int first = ⟦rank % 2|0⟧, second = 1 - first;
MPI_Bcast(&values[first], 1, MPI_INT, first,
          MPI_COMM_WORLD);
MPI_Bcast(&values[second], 1, MPI_INT, second,
          MPI_COMM_WORLD);
printf("%d and %d\\n", values[0], values[1]);`,
      { ...PROGRAM, ranks: 2 },
    ),
  ),
  twin('uneven-loop', {
    sentence:
      'Rank 2 has less work, so it reaches the barrier while the others are in their third allreduce.',
    ...program(`int rounds = ⟦rank == 2 ? 2 : 3|3⟧;
int mine = rank, total = 0;
for (int round = 0; round < rounds; round++)
  MPI_Allreduce(&mine, &total, 1, MPI_INT, MPI_SUM,
                MPI_COMM_WORLD);
MPI_Barrier(MPI_COMM_WORLD);
printf("The total is %d\\n", total);`),
  }),
  {
    id: 'c-other-type',
    title: 'Sent as int, received as float',
    sentence:
      'MPI converts nothing. The bytes of the int 7 arrive as they are, and mean another number as a float.',
    remedy: 'Name the same type on both sides.',
    verdict: 'failed',
    kind: 'type-mismatch',
    ...program(
      `if (rank == 0) {
  ⟦int|float⟧ sent = 7;
  MPI_Send(&sent, 1, ⟦MPI_INT|MPI_FLOAT⟧, 1, 0, MPI_COMM_WORLD);
} else if (rank == 1) {
  float got;
  MPI_Recv(&got, 1, MPI_FLOAT, 0, 0,
           MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  printf("I got %g\\n", got);
}`,
      { ...PROGRAM, ranks: 2 },
    ),
  },
  {
    id: 'c-total-count',
    title: 'The total as the count of a gather',
    sentence: 'The receive count of MPI_Gather is what comes from each rank, not from all of them together.',
    remedy: 'Pass the count of one rank.',
    verdict: 'failed',
    kind: 'size-mismatch',
    ...program(`int mine = 10 * rank;
int all[size];
MPI_Gather(&mine, 1, MPI_INT, all, ⟦size|1⟧, MPI_INT,
           0, MPI_COMM_WORLD);
if (rank == 0) printf("The last is %d\\n", all[size - 1]);`),
  },
  {
    id: 'c-no-wait',
    title: 'Using a buffer before the wait',
    sentence:
      'MPI_Isend only starts a send. Until the wait, the buffer belongs to MPI and must not be changed.',
    remedy: 'Wait for the request first.',
    verdict: 'failed',
    kind: 'buffer-in-flight',
    ...program(
      `int value = 1;
if (rank == 0) {
  MPI_Request request;
  MPI_Isend(&value, 1, MPI_INT, 1, 0,
            MPI_COMM_WORLD, &request);
  ⟦value = 2;
  MPI_Wait(&request, MPI_STATUS_IGNORE);|MPI_Wait(&request, MPI_STATUS_IGNORE);
  value = 2;⟧
} else if (rank == 1) {
  MPI_Recv(&value, 1, MPI_INT, 0, 0,
           MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  printf("I got %d\\n", value);
}`,
      { ...PROGRAM, ranks: 2 },
    ),
  },
];
