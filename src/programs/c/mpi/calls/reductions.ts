import { sum } from 'd3-array';
import { Buffer, checkOverlaps } from '../buffers.ts';
import type { Collective } from '../collective-call.ts';
import { IN_PLACE } from '../constants.ts';
import type { Datatype } from '../data/datatype.ts';
import type { Reduction } from '../data/operations.ts';
import { Region } from '../data/region.ts';
import { signatureUnit } from '../data/signatures.ts';
import { WORK, type Rank } from '../rank.ts';
import { blocking, direct, query, type Calls } from './call.ts';
import { collectiveCalls } from './movements.ts';
import type { Comm } from '../objects.ts';

const ALIGNMENT = 16;

function readReduction(
  rank: Rank,
  op: number,
  type: Datatype,
  handle: number,
): NonNullable<Collective['reduction']> {
  const reduction = rank.operations.find(op);
  const combine = reduction.on(type, handle);
  if (combine) return { combine, name: reduction.name, isCommutative: reduction.isCommutative };
  const fix = type.isPredefined ? '' : '. Make an operation of your own with MPI_Op_create';
  throw rank.misuse(
    'bad-operation',
    `${reduction.name}, which is not defined on ${type.name || 'a derived datatype'}${fix}`,
  );
}

/** Calls a function of the program's, on copies of the operands that are laid out as the datatype says. */
function userReduction(rank: Rank, pointer: number, isCommutative: boolean): Reduction {
  const { memory, process } = rank;
  const on: Reduction['on'] = (type, handle) => (left, right) => {
    const count = right.length / type.sentBytes;
    const { start, end } = new Region(0, count, type);
    const room = Math.ceil((Math.max(end, count * type.extent) - start) / ALIGNMENT + 1) * ALIGNMENT;
    const block = memory.malloc(ALIGNMENT + 2 * room);
    const first = block + ALIGNMENT - Math.floor(start / ALIGNMENT) * ALIGNMENT;
    const [from, into] = [first, first + room].map((address) => new Region(address, count, type));
    from.unpack(memory, left);
    into.unpack(memory, right);
    memory.writeInt(block, count);
    memory.writeInt(block + 4, handle);
    process.callPointer(pointer, [from.address, into.address, block, block + 4]);
    right.set(into.pack(memory));
    memory.free(block);
  };
  return { name: `of its own${isCommutative ? '' : ' that does not commute'}`, isCommutative, on };
}

/** `counts` has one item unless the result is scattered. `keeps` is how many items this rank gets, if any. */
function readCall(
  rank: Rank,
  comm: Comm,
  collective: Collective['collective'],
  [from, into, , type, op]: number[],
  counts: number[],
  keeps: number | undefined,
  root?: number,
): Collective {
  for (const count of counts) rank.requireCount(count);
  const isInPlace = from === IN_PLACE && (keeps !== undefined || collective === 'exscan');
  const source = new Buffer(rank, isInPlace ? into : from, type, false);
  const reduction = readReduction(rank, op, source.type, type);
  const sent = [source.region(sum(counts))];
  return {
    collective,
    comm,
    root,
    // An operation takes whole items, so they cannot be cut.
    unit: { name: source.type.name || signatureUnit(source.type).name, bytes: source.type.sentBytes || 1 },
    sent,
    received: keeps === undefined ? [] : [new Buffer(rank, into, type, true).region(keeps)],
    inPlace: isInPlace ? { outputBytes: (keeps ?? counts[0]) * source.type.sentBytes } : undefined,
    counted: collective === 'reduce_scatter' ? source.blocks(counts) : undefined,
    reduction,
  };
}

const PLAIN = 'in, out, int, Datatype, Op';

function vectorCalls(name: 'Allreduce' | 'Scan' | 'Exscan'): Calls {
  const collective = name.toLowerCase() as Lowercase<typeof name>;
  return collectiveCalls(name, `${PLAIN}, Comm`, (rank, comm, args) =>
    readCall(
      rank,
      comm,
      collective,
      args,
      [args[2]],
      name === 'Exscan' && comm.rank === 0 ? undefined : args[2],
    ),
  );
}

export const REDUCTIONS: Calls = {
  ...vectorCalls('Allreduce'),
  ...vectorCalls('Scan'),
  ...vectorCalls('Exscan'),
  ...collectiveCalls('Reduce', `${PLAIN}, int, Comm`, (rank, comm, args) => {
    const root = rank.requireRank(args[5], comm.size, 'root');
    return readCall(rank, comm, 'reduce', args, [args[2]], comm.rank === root ? args[2] : undefined, root);
  }),
  ...collectiveCalls('Reduce_scatter_block', `${PLAIN}, Comm`, (rank, comm, args) =>
    readCall(
      rank,
      comm,
      'reduce_scatter_block',
      args,
      comm.members.map(() => args[2]),
      args[2],
    ),
  ),
  ...collectiveCalls('Reduce_scatter', 'in, out, const int *, Datatype, Op, Comm', (rank, comm, args) => {
    const counts = rank.ints(args[2], comm.size, 'counts');
    return readCall(rank, comm, 'reduce_scatter', args, counts, counts[comm.rank]);
  }),
  Reduce_local: blocking(PLAIN, function* (rank, from, into, count, type, op) {
    const [left, right] = [from, into].map((address, side) =>
      new Buffer(rank, address, type, side === 1).region(count),
    );
    const { combine } = readReduction(rank, op, right.type, type);
    checkOverlaps(rank, [left], [right]);
    if (right.sentBytes === 0 || (rank.mirror && (yield* rank.mirror.reduceLocally(left, right, combine))))
      return;
    rank.spend(WORK.reducedByte * right.sentBytes);
    const result = right.pack(rank.memory);
    combine(left.pack(rank.memory), result);
    right.unpack(rank.memory, result);
  }),
  Op_create: query('User_function *, int, Op *', (rank, pointer, commutes) =>
    rank.operations.add(userReduction(rank, rank.requirePointer(pointer, 'function'), commutes !== 0)),
  ),
  Op_free: direct('Op *', (rank, pointer) => rank.free(rank.operations, pointer)),
  Op_commutative: query('Op, int *', (rank, op) => rank.operations.find(op).isCommutative),
};
