import type { Parameters } from '../../algorithms/parameters.ts';
import type { Call } from '../../collectives/collective.ts';
import { lineNote, MisuseError, parseSite, SourceError, type Problem } from '../../engine/index.ts';
import type { CustomProgram, Printed } from '../custom-program.ts';
import type { MpiOperation, MpiProgram } from '../mpi/operations.ts';
import { FULL_TANK, Interpreter } from './bridge/interpreter.ts';
import { startQuickJs } from './bridge/quickjs.ts';
import { Budget, ranksOutgrowMemory } from './budget.ts';
import { compile, type Compiled } from './compile.ts';
import { Caller } from './host/caller.ts';
import { HOST } from './host/calls.ts';
import { Rank, type Reply } from './host/rank.ts';

/** Starting an interpreter costs more than most runs. */
let spare: Interpreter<Caller> | undefined;

export async function takeInterpreter(): Promise<Interpreter<Caller>> {
  const taken = spare;
  spare = undefined;
  return taken ?? new Interpreter(await startQuickJs(FULL_TANK), HOST);
}

function lossProblem(rank: number, { kind, message, diagnosis: { site } }: MisuseError): Problem {
  return { kind, message: `Rank ${rank}${lineNote(site)} ${message}.`, ranks: [rank], site };
}

/** One run of a user's program, on all its ranks. */
class Session {
  readonly budget: Budget;
  readonly ranks: Rank[] = [];
  /** Then its interpreter is left to the garbage collector, which alone can give that memory back. */
  hasFilledMemory = false;
  private readonly interpreter: Interpreter<Caller>;
  private readonly compiled: Compiled;
  private readonly printed: Printed[];
  /** Of the rank that ended the run with a `missing-yield`. */
  private loss: Problem | undefined;

  constructor(interpreter: Interpreter<Caller>, compiled: Compiled, printed: Printed[]) {
    this.interpreter = interpreter;
    this.compiled = compiled;
    this.budget = new Budget(compiled.leastYields);
    this.printed = printed;
    printed.length = 0;
    try {
      interpreter.load(compiled.script);
      if (!compiled.listsFields) interpreter.turn(() => interpreter.call('askHostAboutRequests'));
    } catch (error) {
      const { message, diagnosis } = error as MisuseError;
      throw new SourceError('syntax-error', `The program cannot be loaded: it ${message}.`, diagnosis);
    }
  }

  *run(call: Call, parameters: Parameters): MpiProgram {
    const rank = new Rank(new Caller(call, this.interpreter, this.printed), parameters, this.compiled);
    this.ranks[call.rank] = rank;
    let operation = this.next(call, rank, undefined);
    while (operation) operation = this.next(call, rank, yield operation);
  }

  findUnyielded(): Problem | undefined {
    return (
      this.loss ??
      this.attempt(() => {
        for (const [number, rank] of this.ranks.entries()) {
          const made = rank?.findUnyielded();
          if (made) return lossProblem(number, made.neverYielded());
        }
        return undefined;
      })
    );
  }

  private next(call: Call, rank: Rank, reply: Reply): MpiOperation | undefined {
    const { interpreter } = this;
    try {
      const operation = interpreter.turn(() => rank.resume(reply));
      this.budget.spend(call, operation, interpreter.burnt, rank.site);
      return operation;
    } catch (error) {
      if (!(error instanceof MisuseError)) throw error;
      if (rank.site) error.diagnosis.site ??= parseSite(rank.site.text);
      if (error.kind === 'missing-yield') this.loss = lossProblem(call.rank, error);
      if (error.kind !== 'memory-limit') throw error;
      this.hasFilledMemory = true;
      // The rank that meets the limit is at fault only if the others hold the lesser part.
      const isAtFault =
        call.size === 1 || this.attempt(() => (rank.drop(), interpreter.isHalfFree(call.rank)));
      throw isAtFault ? error : ranksOutgrowMemory();
    }
  }

  /** Undefined if the guest is in no state to answer. */
  private attempt<Answer>(work: () => Answer): Answer | undefined {
    try {
      return this.interpreter.turn(work);
    } catch (error) {
      if (error instanceof MisuseError) return undefined;
      throw error;
    }
  }
}

function compileOrFault(source: string): Compiled | SourceError {
  try {
    return compile(source);
  } catch (error) {
    if (error instanceof SourceError) return error;
    throw error;
  }
}

/** Makes a rank program of untrusted source. It runs in QuickJS, and only inside its own `supervise`. */
export async function loadSandboxed(source: string): Promise<CustomProgram> {
  const compiled = compileOrFault(source);
  const interpreter = await takeInterpreter();
  const printed: Printed[] = [];
  let session: Session | undefined;
  let isOver = false;

  const current = (): Session => {
    if (compiled instanceof SourceError) throw compiled;
    if (isOver) throw new Error('A sandboxed program runs only while it is supervised');
    return (session ??= new Session(interpreter, compiled, printed));
  };
  const restart = (): void => {
    if (session?.ranks.length) session = undefined;
    current();
  };
  const supervise = <Result>(run: () => Result): Result => {
    try {
      current();
      return run();
    } finally {
      if (!isOver && !session?.hasFilledMemory) {
        interpreter.reset();
        spare = interpreter;
      }
      isOver = true;
    }
  };
  return Object.assign((call: Call, parameters: Parameters) => current().run(call, parameters), {
    supervise,
    restart,
    work: () => session?.budget.work ?? 0,
    findUnyielded: () => current().findUnyielded(),
    printed,
    entry: compiled instanceof SourceError ? undefined : compiled.entry,
  });
}
