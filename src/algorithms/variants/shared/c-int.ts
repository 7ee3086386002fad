/* C's int, in which the libraries hold counts and flags. */

export const INT_BYTES = 4;
export const INT_MAX = 2 ** 31 - 1;
