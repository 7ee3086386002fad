import { Buffer } from '../buffers.ts';
import { performCollective, type Collective } from '../collective-call.ts';
import { IN_PLACE } from '../constants.ts';
import type { Datatype } from '../data/datatype.ts';
import { packedBytes, type Region } from '../data/region.ts';
import { describeSignature, signaturesMatch, signatureUnit } from '../data/signatures.ts';
import type { Rank } from '../rank.ts';
import { blocking, type Calls } from './call.ts';
import type { Comm } from '../objects.ts';

const BYTES = { name: 'bytes', bytes: 1 };
const ONE = 'int, Datatype';
const MANY = 'const int *, const int *, Datatype';

/** A collective and its nonblocking form. The communicator is the last of `parameters`. */
export function collectiveCalls(
  name: string,
  parameters: string,
  read: (rank: Rank, comm: Comm, args: number[]) => Collective,
): Calls {
  const last = parameters.split(',').length - 1;
  const perform = (rank: Rank, ...args: number[]): ReturnType<typeof performCollective> =>
    performCollective(rank, read(rank, rank.intracomm(args[last]), args), args.at(last + 1));
  return {
    [name]: blocking(parameters, perform),
    [`I${name.toLowerCase()}`]: blocking(`${parameters}, Request *`, perform),
  };
}

/** A buffer with a block for each rank. `blocks` checks the memory, which is best done after the counts. */
interface Blocked {
  type: Datatype;
  counts: number[];
  blocks: () => Region[];
}

/** The arguments are a buffer, a count and a type; or a buffer, counts, displacements and a type. */
function readBlocked(rank: Rank, { size, members }: Comm, args: number[], isWritten: boolean): Blocked {
  const buffer = new Buffer(rank, args[0], args[args.length - 1], isWritten);
  const isVarying = args.length > 3;
  const counts = isVarying ? rank.ints(args[1], size, 'counts') : members.map(() => args[1]);
  for (const count of counts) rank.requireCount(count);
  const blocks = (): Region[] =>
    buffer.blocks(counts, isVarying ? rank.ints(args[2], size, 'displacements') : undefined);
  return { type: buffer.type, counts, blocks };
}

type Amount = [type: Datatype, count: number];

/** What a rank sends to itself must be what it receives. */
function requireSameAmount(rank: Rank, sent: Amount, received: Amount): void {
  const [sentBytes, receivedBytes] = [sent, received].map(
    ([type, count]) => type.sentBytes * rank.requireCount(count),
  );
  const isSameType = signaturesMatch(sent[0], received[0], Math.min(sentBytes, receivedBytes));
  if (isSameType && sentBytes === receivedBytes) return;
  throw rank.misuse(
    isSameType ? 'size-mismatch' : 'type-mismatch',
    `${describeSignature(sent[0], sentBytes)} to send, but ${describeSignature(received[0], receivedBytes)} to receive. ${isSameType ? 'Each count is that of one rank’s block, and the two must match' : 'The types must match'}`,
  );
}

/** Gathers and scatters: each rank has one block, and some have all. */
function blockCalls(name: string, isVarying: boolean): Calls {
  const collective = (name.toLowerCase() + (isVarying ? 'v' : '')) as Collective['collective'];
  const [isScatter, isRooted] = [name === 'Scatter', name !== 'Allgather'];
  const many = isVarying ? MANY : ONE;
  const parameters = `in, ${isScatter ? many : ONE}, out, ${isScatter ? ONE : many}, ${isRooted ? 'int, ' : ''}Comm`;
  return collectiveCalls(name + (isVarying ? 'v' : ''), parameters, (rank, comm, args) => {
    const [cut, end] = [isScatter && isVarying ? 4 : 3, isVarying ? 7 : 6];
    const sides = [args.slice(0, cut), args.slice(cut, end)];
    const [[address, count, type], blocked] = isScatter ? sides.toReversed() : sides;
    const root = isRooted ? rank.requireRank(args[end], comm.size, 'root') : 0;
    const all = !isRooted || comm.rank === root ? readBlocked(rank, comm, blocked, !isScatter) : undefined;
    const own = all && address === IN_PLACE ? undefined : new Buffer(rank, address, type, isScatter);
    if (all && own) {
      const amounts: Amount[] = [
        [own.type, count],
        [all.type, all.counts[comm.rank]],
      ];
      requireSameAmount(rank, amounts[Number(isScatter)], amounts[Number(!isScatter)]);
    }
    const blocks = all?.blocks() ?? [];
    const block = own?.region(count) ?? blocks[comm.rank];
    const at = packedBytes(blocks.slice(0, comm.rank));
    const inPlace = isScatter ? { outputAt: at, outputBytes: block.sentBytes } : { inputAt: at };
    return {
      collective,
      comm,
      root,
      unit: signatureUnit(all?.type ?? block.type),
      sent: isScatter ? blocks : [block],
      received: isScatter ? (own ? [block] : []) : blocks,
      inPlace: own ? undefined : inPlace,
      counted: all && isVarying ? blocks : undefined,
    };
  });
}

function exchangeCalls(isVarying: boolean): Calls {
  const [side, length] = isVarying ? [MANY, 4] : [ONE, 3];
  return collectiveCalls(
    isVarying ? 'Alltoallv' : 'Alltoall',
    `in, ${side}, out, ${side}, Comm`,
    (rank, comm, args) => {
      const into = readBlocked(rank, comm, args.slice(length, 2 * length), true);
      const isInPlace = args[0] === IN_PLACE;
      const from = isInPlace ? into : readBlocked(rank, comm, args.slice(0, length), false);
      requireSameAmount(rank, [from.type, from.counts[comm.rank]], [into.type, into.counts[comm.rank]]);
      const [sent, received] = [from.blocks(), into.blocks()];
      const unit = signatureUnit(into.type);
      const hasManyTypes = isVarying && signatureUnit(from.type).name !== unit.name;
      return {
        collective: isVarying ? 'alltoallv' : 'alltoall',
        comm,
        unit: hasManyTypes ? BYTES : unit,
        sent,
        received,
        inPlace: isInPlace ? {} : undefined,
        counted: isVarying ? sent : undefined,
        hasManyTypes,
      };
    },
  );
}

function readTypedBlocks(
  rank: Rank,
  { size }: Comm,
  [address, ...lists]: number[],
  isWritten: boolean,
): Region[] {
  const [counts, offsets, types] = ['counts', 'displacements', 'datatypes'].map((what, list) =>
    rank.ints(lists[list], size, what),
  );
  return counts.map((count, block) =>
    new Buffer(rank, address, count === 0 ? rank.types.none + 1 : types[block], isWritten).region(
      count,
      offsets[block],
    ),
  );
}

const TYPED = 'const int *, const int *, const Datatype *';

export const MOVEMENTS: Calls = {
  ...collectiveCalls('Barrier', 'Comm', (_rank, comm) => ({
    collective: 'barrier',
    comm,
    unit: BYTES,
    sent: [],
    received: [],
  })),
  ...collectiveCalls('Bcast', `out, ${ONE}, int, Comm`, (rank, comm, [address, count, type, root]) => {
    const isRoot = rank.requireRank(root, comm.size, 'root') === comm.rank;
    const region = new Buffer(rank, address, type, !isRoot).region(count);
    return {
      collective: 'bcast',
      comm,
      root,
      unit: signatureUnit(region.type),
      sent: isRoot ? [region] : [],
      received: isRoot ? [] : [region],
      inPlace: isRoot ? { outputBytes: region.sentBytes } : undefined,
    };
  }),
  ...Object.assign(
    {},
    ...['Gather', 'Scatter', 'Allgather'].flatMap((name) => [
      blockCalls(name, false),
      blockCalls(name, true),
    ]),
  ),
  ...exchangeCalls(false),
  ...exchangeCalls(true),
  ...collectiveCalls('Alltoallw', `in, ${TYPED}, out, ${TYPED}, Comm`, (rank, comm, args) => {
    const received = readTypedBlocks(rank, comm, args.slice(4), true);
    const inPlace = args[0] === IN_PLACE ? {} : undefined;
    const sent = inPlace ? received : readTypedBlocks(rank, comm, args, false);
    return {
      collective: 'alltoallv',
      comm,
      unit: BYTES,
      sent,
      received,
      inPlace,
      counted: sent,
      hasManyTypes: true,
    };
  }),
};
