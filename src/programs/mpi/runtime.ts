import { disseminationBarrier } from '../../algorithms/barrier/dissemination.ts';
import { NEUTRAL } from '../../algorithms/parameters.ts';
import type { Arguments, Call } from '../../collectives/collective.ts';
import { ELEMENT_BYTES, type Datatype, type Op } from '../../collectives/datatypes.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { typedScratch } from '../../collectives/plan.ts';
import { callName, type CallSignature } from '../../collectives/signature.ts';
import {
  lineNote,
  listedGroup,
  NOTHING,
  parseSite,
  ProblemList,
  requireWhole,
  start,
  type Communicator,
  type Operation,
  type Problem,
  type Program,
  type Request,
  type Scratch,
} from '../../engine/index.ts';
import {
  areSame,
  checkCall,
  describeCall,
  fillCall,
  withOwnBlock,
  type CheckedCall,
  type FullCall,
} from './arguments.ts';
import { Communicators, type Handle } from './communicators.ts';
import {
  WORLD,
  type CollectiveCall,
  type JoinCall,
  type Membership,
  type MpiProgram,
  type SplitCall,
  type Typed,
} from './operations.ts';
import { requireDistinctParts } from './overlaps.ts';
import { BuiltIn, Translation, type LibraryCall, type PlainOperation } from './relays.ts';

const LARGEST_KEY = 2 ** 31 - 1;

/** Where the runtime gets the algorithms of collectives from. */
export interface AlgorithmSource {
  /** The algorithm that the call names, or else the library's choice. Throws if it cannot run the call. */
  choose(made: FullCall, args: Arguments): (call: Call, communicator: Communicator) => Program;
  noteSplit(ranks: number): void;
}

function toMembership({ id, rank, size, members }: Handle): Membership {
  return { id, rank, size, members };
}

function* started(operation: Operation): Program<Request> {
  return yield operation;
}

/** A rank's collective call, checked and with its algorithm chosen. A loop makes the same call many times. */
interface Prepared {
  made: FullCall;
  handle: Handle;
  signature: CallSignature;
  checked: CheckedCall;
  program: ReturnType<AlgorithmSource['choose']>;
}

function collective(prepared: Prepared, source: Scratch): Program<Request | undefined> {
  const { made, handle, signature, checked, program } = prepared;
  const { rank, size } = handle;
  const { args, input, output } = checked;
  const { root, commutative, ranksPerNode, elementBytes, machine } = args;
  const scratch = typedScratch(source, elementBytes);
  const call = { rank, size, root, commutative, ranksPerNode, machine, scratch, input, output };
  const part = program(call, handle.communicator);
  const { site } = made;
  if (!made.isNonblocking) return new BuiltIn(handle, made.collective, site, part);
  // Nonblocking calls match in the order of their starts, whichever collectives they are.
  const task = new BuiltIn(handle, callName(signature), site, part, `started ${handle.started++}`);
  const isSource = made.collective === 'bcast' && rank === root;
  return started({ ...start(task, [input], isSource ? [] : [output]), site });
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
  run(call: Call, world: Communicator, program: MpiProgram): Program {
    const { rank } = call;
    const prepared = new Map<string, Prepared>();
    this.communicators.add(call, world);
    return new Translation(program, {
      address: (operation) => this.address(operation, rank),
      perform: (operation) => this.perform(operation, call, prepared),
      end: () => this.ended.add(rank),
    });
  }

  /** The first call that differs in each communicator. */
  mismatches(): Problem[] {
    return this.communicators.mismatches(this.ended);
  }

  /** What is wrong in a program that must give the scenario's result, and that its data does not show. */
  faults(): Problem[] {
    return this.otherReductions.toArray();
  }

  private address(operation: PlainOperation, rank: number): void {
    const { kind, communicator = WORLD } = operation;
    if (kind === 'recv' || kind === 'irecv' || kind === 'sendrecv')
      requireDistinctParts(operation.into, 'a receive');
    if (communicator !== WORLD) operation.on = this.communicators.find(rank, communicator).communicator;
  }

  private perform(
    operation: LibraryCall,
    call: Call,
    prepared: Map<string, Prepared>,
  ): Program<Request | Membership | undefined> {
    const handle = this.communicators.find(call.rank, operation.communicator ?? WORLD);
    if (operation.kind === 'split') return this.split(operation, handle, call);
    if (operation.kind === 'join') return this.join(operation, handle, call);
    const made = fillCall(operation, operation.typed ?? this.typed(operation));
    let known = prepared.get(made.site);
    if (known?.handle === handle && areSame(known.made, made)) handle.calls.push(known.signature);
    else prepared.set(made.site, (known = this.prepare(made, handle, call, !operation.typed)));
    return collective(known, operation.scratch ?? call.scratch);
  }

  private typed({ op = this.defaults.op, datatype = this.defaults.datatype }: CollectiveCall): Typed {
    return { op, datatype, commutative: op !== 'noncommutative', elementBytes: ELEMENT_BYTES[datatype] };
  }

  /** Checks and logs a call. With `isSymbolic`, its operation must be the scenario's. */
  private prepare(given: FullCall, handle: Handle, outer: Call, isSymbolic: boolean): Prepared {
    const made = withOwnBlock(given, handle);
    let signature = describeCall(made, handle);
    let checked: CheckedCall;
    try {
      checked = checkCall(made, signature, handle, outer.machine);
      if (checked.input.bytes > 0 && checked.output.bytes > 0) signature.inPlace = checked.args.inPlace;
    } finally {
      signature = handle.log(signature);
    }
    if (handle.size > 1 && checked.input.bytes > 0 && isSymbolic) this.noteReduction(made, outer.rank);
    const program = this.algorithms.choose(made, checked.args);
    return { made: given, handle, signature, checked, program };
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
    return new BuiltIn(handle, name, site, disseminationBarrier.program(exchange, NEUTRAL));
  }
}
