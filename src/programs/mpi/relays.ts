import {
  CallError,
  MisuseError,
  parseSite,
  phase,
  type Communicator,
  type Operation,
  type Program,
  type Request,
} from '../../engine/index.ts';
import type { Handle } from './communicators.ts';
import type { Membership, MpiOperation, MpiProgram } from './operations.ts';

/* Programs that pass on the operations of others. As generators, each would slow every message. */

type Turn<Result> = IteratorResult<Operation, Result>;
type Answer = Request | Membership | undefined;

export type PlainOperation = Extract<MpiOperation, Operation>;
/** A call that takes several of the engine's operations. */
export type LibraryCall = Exclude<MpiOperation, PlainOperation>;

const END: Turn<undefined> = { value: undefined, done: true };
const yielding = (value: Operation): Turn<undefined> => ({ value, done: false });

const LEAVE = yielding({ site: '', kind: 'leave' });
const CLOSING = [LEAVE, LEAVE, END];

/**
 * An algorithm that a user's program calls. As in Open MPI and MPICH, all calls of one collective on a communicator
 * share their tags, so misordered calls can meet. The inner part puts the algorithm's phases under the title.
 */
export class BuiltIn implements Program<undefined> {
  private readonly on: Communicator;
  private readonly title: string;
  private readonly site: string;
  private readonly part: Program;
  private opened = 0;
  private closed = 0;

  constructor({ communicator }: Handle, title: string, site: string, part: Program, context = title) {
    this.on = communicator.derive(context);
    this.title = title;
    this.site = site;
    this.part = part;
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(reply: Request): Turn<undefined> {
    if (this.opened < 3) return yielding(this.open());
    if (this.closed === 0) {
      const turn = this.part.next(reply);
      if (!turn.done) return turn;
    }
    return CLOSING[this.closed++];
  }

  private open(): Operation {
    if (++this.opened === 2) return phase(this.title);
    const callSite = this.opened === 1 ? this.site : undefined;
    return { site: '', kind: 'enter', group: undefined, on: this.on, callSite };
  }
}

/** What the MPI library does for one rank. */
interface Library {
  /** Checks an operation, and gives it its communicator. */
  address(operation: PlainOperation): void;
  perform(call: LibraryCall): Program<Answer>;
  end(): void;
}

function isPlain(operation: MpiOperation): operation is PlainOperation {
  const { kind } = operation;
  return kind !== 'collective' && kind !== 'split' && kind !== 'join';
}

/** A user's program, as the engine's operations. */
export class Translation implements Program<undefined> {
  private readonly program: MpiProgram;
  private readonly library: Library;
  /** The call that the program is in, if it takes several operations. */
  private inner: Program<Answer> | undefined = undefined;
  private site = '';

  constructor(program: MpiProgram, library: Library) {
    this.program = program;
    this.library = library;
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(reply: Request): Turn<undefined> {
    for (let answer: Answer = reply; ;) {
      const inner = this.inner && this.goOn(this.inner, reply);
      if (inner) {
        if (!inner.done) return inner;
        this.inner = undefined;
        answer = inner.value;
      }
      const turn = this.program.next(answer);
      if (turn.done) break;
      if (!this.begin(turn.value)) return turn as Turn<undefined>;
    }
    this.library.end();
    return END;
  }

  /** Whether it takes several operations. */
  private begin(operation: MpiOperation): boolean {
    this.site = operation.site;
    try {
      if (isPlain(operation)) this.library.address(operation);
      else this.inner = this.library.perform(operation);
    } catch (error) {
      throw this.located(error);
    }
    return this.inner !== undefined;
  }

  private goOn(inner: Program<Answer>, reply: Request): Turn<Answer> {
    try {
      return inner.next(reply);
    } catch (error) {
      throw this.located(error);
    }
  }

  /** The other ranks go on to their calls, which may show that this one's is a mismatch. */
  private located(error: unknown): unknown {
    if (!(error instanceof MisuseError)) return error;
    return new CallError(error.kind, error.message, { ...error.diagnosis, site: parseSite(this.site) });
  }
}
