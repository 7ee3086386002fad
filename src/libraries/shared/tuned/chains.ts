/** The most chains that Open MPI hangs from a root, and SimGrid after it. */
export const LARGEST_FANOUT = 32;
