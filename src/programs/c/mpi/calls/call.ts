import type { Rank } from '../rank.ts';
import type { Step, Steps } from '../objects.ts';

/** One of MPI's functions. mpi.h is written from these. */
export interface MpiCall {
  /** Their C types, with MPI's own less `MPI_`. `in` and `out` are the buffers of messages. */
  parameters: string;
  returns?: string;
  /** A call has one of these two: it is answered at once, or the rank may have to wait in it. */
  answer?: (rank: Rank, ...args: number[]) => number | void;
  perform?: (rank: Rank, ...args: number[]) => Steps | Step | void;
  /** It may come before MPI_Init and after MPI_Finalize. */
  isAlwaysAllowed?: boolean;
  /** No time passes in it unless it finds something. */
  isPoll?: boolean;
}

/** By their names without `MPI_`. */
export type Calls = Record<string, MpiCall>;

export function direct(parameters: string, answer: MpiCall['answer'], more?: Partial<MpiCall>): MpiCall {
  return { parameters, answer, ...more };
}

export function blocking(parameters: string, perform: MpiCall['perform'], more?: Partial<MpiCall>): MpiCall {
  return { parameters, perform, ...more };
}

/** A call whose last parameter points to where its one result goes. */
export function query(
  parameters: string,
  find: (rank: Rank, ...args: number[]) => number | boolean,
  more?: Partial<MpiCall>,
): MpiCall {
  return direct(
    parameters,
    (rank, ...args) => rank.put(args[args.length - 1], Number(find(rank, ...args))),
    more,
  );
}
