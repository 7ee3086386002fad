import type { Request, Site } from '../../../engine/index.ts';
import type { Membership, MpiOperation } from '../../mpi/operations.ts';
import type { Copy } from '../process/index.ts';
import type { Datatype } from './data/datatype.ts';
import type { Region } from './data/region.ts';
import type { Contributions } from './data/staging.ts';

/* What ranks keep, and what calls pass to each other. */

/** What a call does on the engine. */
export type Steps<Result = void> = Generator<MpiOperation, Result, Request | Membership | undefined>;

/** A call that is one operation. The calls of an inner loop are written so, since a generator costs several times as much. */
export class Step {
  readonly operation: MpiOperation;
  readonly conclude: ((reply: Request) => void) | undefined;

  constructor(operation: MpiOperation, conclude?: (reply: Request) => void) {
    this.operation = operation;
    this.conclude = conclude;
  }
}

export interface Message extends Copy {
  readonly type: Datatype;
  readonly site: Site | undefined;
}

export interface CallSite {
  text: string;
  site: Site | undefined;
}

/** Ranks of the world. */
export type Group = readonly number[];

export interface Grid {
  lengths: readonly number[];
  wraps: readonly boolean[];
}

export interface Comm {
  /** The MPI layer's number for it. */
  id: number;
  rank: number;
  size: number;
  /** One list for all its members. */
  members: Group;
  /** How many collectives this rank has called on it. */
  calls: number;
  grid?: Grid | undefined;
  /** Of an intercommunicator. */
  remote?: Group;
}

/** What the members share of one call, until the last has its result. */
export interface Meeting {
  turn: number;
  contributions: Contributions;
  /** What each member sends, where blocks have types of their own. */
  blocks: Region[][];
  pending: number;
}

/** Memory that a nonblocking call owns. A rank's claims are linked in the order of their making. */
export interface Claim {
  regions: readonly Region[];
  isWritten: boolean;
  /** What the regions held at the start, unless that is too much to watch. */
  copy: Copy | undefined;
  owner: Transfer;
  earlier: Claim | undefined;
  later: Claim | undefined;
}

export interface Status extends Request {
  isCancelled?: boolean;
}

/** A nonblocking call, from its start until the program learns that it has ended. */
export interface Transfer {
  /** Undefined if there is nothing to wait for. */
  readonly request: Request | undefined;
  readonly kind: 'send' | 'receive' | 'collective';
  readonly site: Site | undefined;
  readonly callName: string;
  /** Lets go of its memory, which is checked no more. */
  disown(): void;
  /** It has ended early, with this status. */
  settle(status: Status): void;
  /** Once its request has ended: delivers what it received. */
  finish(): Status;
}

export interface UserRequest {
  /** Undefined while a persistent request rests. */
  transfer?: Transfer | undefined;
  restart?: (() => Steps<Transfer>) | undefined;
}
