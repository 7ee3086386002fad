import { range, sum } from 'd3-array';
import type { Call, CollectiveName } from '../../../collectives/collective.ts';
import { COLLECTIVES } from '../../../collectives/index.ts';
import { LimitError, SourceError, Span } from '../../../engine/index.ts';
import type { CollectiveJob, EntryPoint } from '../../custom-program.ts';
import type { MpiProgram } from '../../mpi/operations.ts';
import { IN_PLACE } from '../mpi/constants.ts';
import { PREDEFINED_TYPES } from '../mpi/data/datatype.ts';
import { PREDEFINED_OPERATIONS } from '../mpi/data/operations.ts';
import { rankProgram } from '../mpi/rank-program.ts';
import type { Rank } from '../mpi/rank.ts';
import type { Session } from '../mpi/session.ts';
import type { Execution } from '../process/index.ts';
import type { DefinedFunction, Program } from '../toolchain/index.ts';
import { Codes } from './codes.ts';
import { FORMATS } from './formats.ts';
import { Holdings, KEPT_VALUE_COST, type Setting } from './holdings.ts';
import { AlgorithmMirror } from './mirror.ts';
import { Results } from './results.ts';
import { declaration, hasSignature, rankArguments, SIGNATURES } from './signatures.ts';

/** How many values a run may look at to follow its ranks' own work, and how many count as one operation. */
const MOST_VALUES = 2_000_000_000;
const VALUES_AN_OPERATION = 5000;

/** The function that runs: the last with the collective's signature, since C puts helpers first. */
export function findAlgorithm(
  { functions }: Program,
  collective: CollectiveName,
): [DefinedFunction, EntryPoint | undefined] | undefined {
  const others = functions
    .filter((each) => hasSignature(each, collective))
    .toSorted((a, b) => a.line - b.line);
  const chosen = others.pop();
  const entry = chosen && {
    name: chosen.name,
    line: chosen.line,
    others: others.map(({ name }) => name),
    choose: 'put it last',
  };
  return chosen && [chosen, others.length > 0 ? entry : undefined];
}

export function lacksAlgorithm(collective: CollectiveName): SourceError {
  return new SourceError(
    'no-program',
    `No function has the parameters of ${collective}. Write ${declaration(collective)}, under any name, or choose the collective that it performs. A source with main runs as a whole program.`,
  );
}

/** One run of a C function as the scenario's collective. */
export class AlgorithmRun {
  private values = 0;
  private readonly session: Session;
  private readonly entry: DefinedFunction;
  private readonly job: CollectiveJob;
  private readonly setting: Setting;
  private readonly results: Results;

  constructor(session: Session, entry: DefinedFunction, job: CollectiveJob) {
    const format = FORMATS[job.datatype];
    if (!format)
      throw new LimitError(
        `A C algorithm cannot be followed on ${job.datatype}, whose values are too few to tell apart. Choose one of ${Object.keys(FORMATS).join(', ')}.`,
      );
    const { reduces } = COLLECTIVES[job.collective];
    const { ranks, expressions } = session.machine.trace;
    this.session = session;
    this.entry = entry;
    this.job = job;
    this.setting = {
      codes: new Codes(format, expressions, job.op === 'sum', !reduces ? 1 : job.op === 'sum' ? ranks : 2),
      reduces,
      spend: (values) => this.spend(values),
      op: job.op,
    };
    this.results = new Results(job.plan, expressions);
    // Each rank keeps at least its largest buffer, so a count that is far too large is refused at once.
    this.require(
      (sum(range(ranks), (rank) => job.plan.largestBuffer(rank)) / format.bytes) * KEPT_VALUE_COST,
    );
  }

  /** In units of about one operation. */
  get work(): number {
    return this.values / VALUES_AN_OPERATION;
  }

  *run(call: Call): MpiProgram {
    const rank = this.session.spawn(call);
    const holdings = new Holdings(rank, call.scratch, this.setting);
    const mirror = new AlgorithmMirror(holdings);
    rank.mirror = mirror;
    const program = rankProgram(rank, this.execute(rank, this.passedValues(rank, call, mirror)));
    for (let next = program.next(); !next.done; next = program.next(yield next.value))
      yield* mirror.atCall(mirror.catchUp());
    yield* mirror.atCall(mirror.finish(call.output));
    yield* mirror.atCall(this.results.confirm(holdings, mirror.addresses));
  }

  private *execute(rank: Rank, values: number[]): Execution {
    rank.stage = 'running';
    const execution = rank.process.call(this.entry.exportName, values);
    const ending = yield* { [Symbol.iterator]: () => execution };
    if (ending.kind !== 'returned') return ending;
    rank.stage = 'after';
    return { kind: 'returned', value: 0 };
  }

  private passedValues(rank: Rank, call: Call, { addresses }: AlgorithmMirror): number[] {
    const { codes } = this.setting;
    const { collective, op } = this.job;
    const datatype =
      rank.types.none + 1 + PREDEFINED_TYPES.findIndex(({ name }) => name === codes.format.mpiName);
    const handles = {
      datatype,
      sendtype: datatype,
      recvtype: datatype,
      comm: rank.comms.none + 1,
      op: codes.isSum
        ? rank.operations.none + 1 + PREDEFINED_OPERATIONS.findIndex(({ name }) => name === 'MPI_SUM')
        : rank.operations.add({ name: op, isCommutative: call.commutative, on: () => codes.combine }),
    };
    const passed = { ...rankArguments(collective, call), ...handles };
    return SIGNATURES[collective].map((name) => {
      const value = passed[name] ?? 0;
      if (typeof value === 'number') return value;
      if (value === 'in place') return IN_PLACE;
      if (value instanceof Span) return addresses[value.buffer] + value.start;
      const address = rank.memory.malloc(4 * value.length);
      rank.putAll(address, value);
      return address;
    });
  }

  private spend(values: number): void {
    this.require((this.values += values));
  }

  private require(values: number): void {
    if (values > MOST_VALUES)
      throw new LimitError(
        'Following the values of this C algorithm takes too much work. Lower the count or the number of ranks.',
      );
  }
}
