// Near the page's limit for a program: two thirds of it in the heap, and a third in the trace.
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int bytes = 280000000 / size;
  int *own = memset(malloc(bytes), 1, bytes);
  for (int turn = 0; turn < 500000 / size; turn++)
    MPI_Sendrecv(own, 1, MPI_INT, (rank + 1) % size, 0, own + 1, 1, MPI_INT, (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Finalize();
  return 0;
}
