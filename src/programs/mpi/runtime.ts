import { disseminationBarrier } from '../../algorithms/barrier/dissemination.ts';
import { NEUTRAL } from '../../algorithms/parameters.ts';
import type { Arguments, Call } from '../../collectives/collective.ts';
import { ELEMENT_BYTES, type Datatype, type Op } from '../../collectives/datatypes.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { typedScratch } from '../../collectives/plan.ts';
import { callName } from '../../collectives/signature.ts';
import {
  CallError,
  lineNote,
  listedGroup,
  MisuseError,
  NOTHING,
  parseSite,
  phase,
  ProblemList,
  requireWhole,
  start,
  type Communicator,
  type Operation,
  type Problem,
  type Program,
  type Request,
} from '../../engine/index.ts';
import { checkCall, describeCall, fillCall, withOwnBlock, type FullCall } from './arguments.ts';
import { Communicators, type Handle } from './communicators.ts';
import {
  WORLD,
  type CollectiveCall,
  type JoinCall,
  type Membership,
  type MpiOperation,
  type MpiProgram,
  type SplitCall,
  type Typed,
} from './operations.ts';
import { requireDistinctParts } from './overlaps.ts';

const LARGEST_KEY = 2 ** 31 - 1;

/** Where the runtime gets the algorithms of collectives from. */
export interface AlgorithmSource {
  /** The algorithm that the call names, or else the library's choice. Throws if it cannot run the call. */
  choose(made: FullCall, args: Arguments): (call: Call, communicator: Communicator) => Program;
  noteSplit(ranks: number): void;
}

type PlainOperation = Extract<MpiOperation, Operation>;

function isPlain(operation: MpiOperation): operation is PlainOperation {
  const { kind } = operation;
  return kind !== 'collective' && kind !== 'split' && kind !== 'join';
}

function toMembership({ id, rank, size, members }: Handle): Membership {
  return { id, rank, size, members };
}

const LEAVE: Operation = { site: '', kind: 'leave' };

/**
 * As in Open MPI and MPICH, all calls of one collective on a communicator share their tags, so misordered calls can meet.
 * The inner part puts the algorithm's phases under the title. Each level of generators would slow every message.
 */
function* asBuiltIn(
  { communicator }: Handle,
  title: string,
  site: string,
  part: Program,
  context = title,
): Program<undefined> {
  const on = communicator.derive(context);
  yield { site: '', kind: 'enter', group: undefined, on, callSite: site };
  yield phase(title);
  yield { site: '', kind: 'enter', group: undefined, on, callSite: undefined };
  yield* part;
  yield LEAVE;
  yield LEAVE;
}

function* started(operation: Operation): Program<Request> {
  return yield operation;
}

/** The MPI library under users' programs: like a real one, it checks each rank's own arguments and never compares ranks. It logs each call, to compare them afterwards. */
export class Runtime {
  private readonly communicators = new Communicators();
  private readonly ended = new Set<number>();
  private readonly otherReductions = new ProblemList();
  private readonly algorithms: AlgorithmSource;
  private readonly defaults: { op: Op; datatype: Datatype };

  constructor(algorithms: AlgorithmSource, defaults: Runtime['defaults']) {
    this.algorithms = algorithms;
    this.defaults = defaults;
  }

  /** Turns a program's MPI calls into the engine's operations. */
  *run(call: Call, world: Communicator, program: MpiProgram): Program {
    this.communicators.add(call, world);
    for (let next = program.next(); !next.done;) {
      const operation = next.value;
      let answer: Request | Membership | undefined;
      try {
        // A message needs no generator of its own, and most operations are messages.
        answer = isPlain(operation)
          ? yield this.addressed(operation, call)
          : yield* this.perform(operation, call);
      } catch (error) {
        if (!(error instanceof MisuseError)) throw error;
        // The other ranks go on to their calls, which may show that this one's is a mismatch.
        throw new CallError(error.kind, error.message, {
          ...error.diagnosis,
          site: parseSite(operation.site),
        });
      }
      next = program.next(answer);
    }
    this.ended.add(call.rank);
  }

  /** The first call that differs in each communicator. */
  mismatches(): Problem[] {
    return this.communicators.mismatches(this.ended);
  }

  /** What is wrong in a program that must give the scenario's result, and that its data does not show. */
  faults(): Problem[] {
    return this.otherReductions.toArray();
  }

  private addressed(operation: PlainOperation, { rank }: Call): Operation {
    const { kind, communicator = WORLD } = operation;
    if (kind === 'recv' || kind === 'irecv' || kind === 'sendrecv')
      requireDistinctParts(operation.into, 'a receive');
    if (communicator !== WORLD) operation.on = this.communicators.find(rank, communicator).communicator;
    return operation;
  }

  private perform(
    operation: Exclude<MpiOperation, PlainOperation>,
    call: Call,
  ): Program<Request | Membership | undefined> {
    const handle = this.communicators.find(call.rank, operation.communicator ?? WORLD);
    if (operation.kind === 'split') return this.split(operation, handle, call);
    if (operation.kind === 'join') return this.join(operation, handle, call);
    return this.collective(operation, handle, call);
  }

  private typed({ op = this.defaults.op, datatype = this.defaults.datatype }: CollectiveCall): Typed {
    return { op, datatype, commutative: op !== 'noncommutative', elementBytes: ELEMENT_BYTES[datatype] };
  }

  private collective(given: CollectiveCall, handle: Handle, outer: Call): Program<Request | undefined> {
    const { rank, size } = handle;
    const { machine } = outer;
    const made = withOwnBlock(fillCall(given, given.typed ?? this.typed(given)), handle);
    const signature = describeCall(made, handle);
    let checked: ReturnType<typeof checkCall>;
    try {
      checked = checkCall(made, signature, handle, machine);
      if (checked.input.bytes > 0 && checked.output.bytes > 0) signature.inPlace = checked.args.inPlace;
    } finally {
      handle.log(signature);
    }
    const { args, input, output } = checked;
    const { root, commutative, ranksPerNode, elementBytes } = args;
    if (size > 1 && input.bytes > 0 && !given.typed) this.noteReduction(made, outer.rank);
    const scratch = typedScratch(given.scratch ?? outer.scratch, elementBytes);
    const call = { rank, size, root, commutative, ranksPerNode, machine, scratch, input, output };
    const program = this.algorithms.choose(made, args)(call, handle.communicator);
    const { site } = made;
    if (!made.isNonblocking) return asBuiltIn(handle, made.collective, site, program);
    // Nonblocking calls match in the order of their starts, whichever collectives they are.
    const part = asBuiltIn(handle, callName(signature), site, program, `started ${handle.started++}`);
    const isSource = made.collective === 'bcast' && rank === root;
    return started({ ...start(part, [input], isSource ? [] : [output]), site });
  }

  /** Symbolic data knows one operation only, so the results cannot show that another was used. */
  private noteReduction({ collective, op, datatype, site: text }: FullCall, rank: number): void {
    if (!COLLECTIVES[collective].reduces) return;
    // An operation may always be declared not to commute: that only demands rank order.
    const used = { op: op === 'noncommutative' ? this.defaults.op : op, datatype };
    const field = (['op', 'datatype'] as const).find((name) => used[name] !== this.defaults[name]);
    if (!field) return;
    const site = parseSite(text);
    this.otherReductions.add(
      'wrong-operation',
      rank,
      () =>
        `Rank ${rank}${lineNote(site)} calls ${collective} with ${field} ${used[field]}, but the result needs ${this.defaults[field]}. Leave the option out.`,
      () => ({ site }),
    );
  }

  /** A barrier stands for the exchange of colours: once it ends, every member has named its own. */
  private *split(made: SplitCall, handle: Handle, outer: Call): Program<Membership | undefined> {
    const { color, key, site, name = 'split' } = made;
    handle.calls.push({ collective: 'split', site, name });
    requireWhole(key, -LARGEST_KEY - 1, LARGEST_KEY, 'a key');
    if (color !== undefined) requireWhole(color, 0, Number.MAX_SAFE_INTEGER, 'a colour');
    const part = handle.split(made);
    yield* this.meet(handle, name, site, outer);
    return color === undefined ? undefined : toMembership(this.communicators.add(outer, part()));
  }

  private *join({ members, name, site }: JoinCall, world: Handle, outer: Call): Program<Membership> {
    const handle = this.communicators.add(outer, world.communicator.next(listedGroup(members)));
    if (handle.size > 1) yield* this.meet(handle, name, site, outer);
    return toMembership(handle);
  }

  private meet(handle: Handle, name: string, site: string, outer: Call): Program {
    const { rank, size } = handle;
    this.algorithms.noteSplit(size);
    const exchange = { ...outer, rank, size, input: NOTHING, output: NOTHING };
    return asBuiltIn(handle, name, site, disseminationBarrier.program(exchange, NEUTRAL));
  }
}
