// A million messages around a ring, each with two requests.
#include <mpi.h>
#include <stdio.h>
int main(int argc, char **argv) {
  int rank, size, token, got;
  MPI_Request requests[2];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  token = rank;
  for (int turn = 0; turn < 1000000 / size; turn++) {
    MPI_Irecv(&got, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(&token, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    token = got + 1;
  }
  if (rank == 0) printf("%d\n", token);
  MPI_Finalize();
  return 0;
}
