// About a million messages among 64 ranks, in the way that the argument names.
#include <mpi.h>
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
  int rank, size, token, got;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  token = rank;
  if (strcmp(argv[1], "allreduce") == 0)
    for (int turn = 0; turn < 1000000 / (6 * size); turn++) {
      MPI_Allreduce(&token, &got, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
      token = got % 1000 + rank;
    }
  else if (strcmp(argv[1], "bcast") == 0)
    for (int turn = 0; turn < 1000000 / (size - 1); turn++) {
      MPI_Bcast(&token, 1, MPI_INT, turn % size, MPI_COMM_WORLD);
      token++;
    }
  else {
    int is_timed = strcmp(argv[1], "timed") == 0;
    int source = is_timed ? (rank + size - 1) % size : MPI_ANY_SOURCE;
    double start = is_timed ? MPI_Wtime() : 0;
    for (int turn = 0; turn < 1000000 / size; turn++) {
      MPI_Sendrecv(&token, 1, MPI_INT, (rank + 1) % size, 0, &got, 1, MPI_INT, source, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      token = got + 1;
    }
    if (is_timed && rank == 0) printf("%g s\n", MPI_Wtime() - start);
  }
  if (rank == 0) printf("%d\n", token);
  MPI_Finalize();
  return 0;
}
