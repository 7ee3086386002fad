import type { Arguments, Call, Role } from '../../collectives/collective.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { countedBuffer, type CallSignature } from '../../collectives/signature.ts';
import {
  isSameList,
  listedLayout,
  MisuseError,
  requireWhole,
  Span,
  totalBytes,
  type Layout,
} from '../../engine/index.ts';
import { counted } from '../../text/phrases.ts';
import type { CollectiveCall, Membership, Typed } from './operations.ts';
import { inPlaceRule, requireDistinctParts, requireInPlaceForm } from './overlaps.ts';

/** A collective call with its defaults filled in. */
export type FullCall = Omit<CollectiveCall, keyof Typed | 'kind' | 'communicator' | 'typed' | 'scratch'> &
  Typed;

/** Each field is named, since copying objects of several shapes is slow. */
export function fillCall(call: CollectiveCall, typed: Typed): FullCall {
  const { site, collective, input, output, root, counts, receiveCounts, isNonblocking, algorithm } = call;
  const { op, commutative, datatype, elementBytes } = typed;
  // prettier-ignore
  return { site, collective, input, output, root, counts, receiveCounts, isNonblocking, algorithm, op, commutative, datatype, elementBytes };
}

const areSameCounts = (a?: number[], b?: number[]): boolean => (a && b ? isSameList(a, b) : a === b);

/** Of two calls on one line. */
export function areSame(a: FullCall, b: FullCall): boolean {
  return (
    a.collective === b.collective &&
    a.root === b.root &&
    a.isNonblocking === b.isNonblocking &&
    a.algorithm === b.algorithm &&
    a.op === b.op &&
    a.commutative === b.commutative &&
    a.datatype === b.datatype &&
    a.elementBytes === b.elementBytes &&
    a.input.equals(b.input) &&
    a.output.equals(b.output) &&
    areSameCounts(a.counts, b.counts) &&
    areSameCounts(a.receiveCounts, b.receiveCounts)
  );
}

function hasCounts({ collective, root = 0 }: FullCall, rank: number): boolean {
  const { sized, rooted } = COLLECTIVES[collective];
  return sized === 'matrix' || (sized === 'counts' && (!rooted || rank === root));
}

/** With counts, one buffer passed twice means in place: the rank's own block then stands for its input or output. */
export function withOwnBlock(made: FullCall, { rank, size }: Membership): FullCall {
  const { collective, input, output, counts } = made;
  if (counts?.length !== size) return made;
  const hasOwnBlock = ['allgatherv', 'gatherv', 'scatterv'].includes(collective) && hasCounts(made, rank);
  if (!hasOwnBlock || !input.equals(output)) return made;
  if (!counts.every((count) => Number.isInteger(count) && count >= 0)) return made;
  const layout = listedLayout(counts.map((count) => count * made.elementBytes));
  if (totalBytes(layout) > input.bytes) return made;
  return { ...made, [countedBuffer(collective)]: input.divided(layout).block(rank) };
}

/** What the other ranks must agree with. Nothing is checked, so that a call that fails can be compared too. */
export function describeCall(made: FullCall, { rank, size }: Membership): CallSignature {
  const { collective, root = 0, op, datatype, algorithm, site, counts, receiveCounts, isNonblocking } = made;
  const blocks = collective === 'alltoall' ? size : 1;
  const isCounted = hasCounts(made, rank);
  return {
    collective,
    isNonblocking,
    site,
    root,
    op,
    datatype,
    algorithm: algorithm ?? 'left to the library',
    count: made[countedBuffer(collective)].bytes / made.elementBytes / blocks,
    counts: isCounted ? counts : undefined,
    receiveCounts: isCounted ? receiveCounts : undefined,
    inPlace: undefined,
  };
}

function checkedCounts({ collective }: FullCall, counts: number[] | undefined, size: number): number[] {
  if (counts?.length !== size)
    throw new MisuseError(
      'bad-argument',
      `gives ${collective} ${counted(counts?.length ?? 0, 'count')}, but its group has ${counted(size, 'rank')}`,
    );
  for (const count of counts) requireWhole(count, 0, Number.MAX_SAFE_INTEGER, 'a count');
  return counts;
}

function checkedCount(made: FullCall, count: number, size: number): number {
  if (Number.isInteger(count)) return count;
  const { collective, datatype } = made;
  const blocks = collective === 'alltoall' ? `${size} equal blocks of ` : '';
  throw new MisuseError(
    'size-mismatch',
    `passes ${collective} ${counted(made[countedBuffer(collective)].bytes, 'byte')}, which do not divide into ${blocks}whole ${datatype} elements`,
  );
}

/** The start of a buffer, in the call's datatype and blocks. */
function fitted(
  made: FullCall,
  name: 'input' | 'output',
  layout: Layout | undefined,
  form: Role['inPlace'],
): Span {
  const { collective, input, output } = made;
  const bytes = layout ? totalBytes(layout) : 0;
  const span = name === 'input' ? input : output;
  if (span.bytes < bytes)
    throw new MisuseError(
      'out-of-bounds',
      `passes ${collective} an ${name} of ${counted(span.bytes, 'byte')}, but the call needs ${bytes}` +
        (form && input.overlaps(output) ? `. ${inPlaceRule(form)}` : ''),
    );
  const { buffer, start, parts: ranges } = span.byteSlice(0, bytes);
  const parts = ranges && ranges.length > 1 ? ranges : undefined;
  return new Span(buffer, start, bytes, made.elementBytes, layout, parts);
}

export type CheckedCall = Pick<Call, 'input' | 'output'> & { args: Arguments };

/**
 * The whole call as this rank infers it, and its buffers as an algorithm expects them. Throws if MPI forbids the
 * call.
 */
export function checkCall(
  made: FullCall,
  { count }: CallSignature,
  { rank, size, ranksPerNode }: Membership & { ranksPerNode: number },
  machine: Call['machine'],
): CheckedCall {
  const { collective, root = 0 } = made;
  const { sized, rooted, allowsInPlace, meaning } = COLLECTIVES[collective];
  requireWhole(root, 0, size - 1, 'the root');
  const isListed = sized === 'counts' && hasCounts(made, rank);
  const args: Arguments = {
    machine,
    ranks: size,
    ranksPerNode,
    root: rooted ? root : 0,
    inPlace: false,
    commutative: made.commutative,
    elementBytes: made.elementBytes,
    counts: isListed ? checkedCounts(made, made.counts, size) : undefined,
    count: isListed ? undefined : sized === 'matrix' ? 1 : checkedCount(made, count, size),
  };

  const role = meaning(args).role(rank);
  const layOutCounts = (counts: number[] | undefined): Layout =>
    listedLayout(checkedCounts(made, counts, size).map((each) => each * args.elementBytes));
  const isMatrix = collective === 'alltoallv';
  const sent = isMatrix
    ? layOutCounts(made.counts)
    : collective === 'bcast'
      ? role.output
      : role.input?.layout;
  const received = isMatrix ? layOutCounts(made.receiveCounts) : role.output;
  // MPI ignores the output of an exscan's rank 0.
  const hasNoOutput = collective === 'exscan' && rank === 0 && made.output.bytes < made.input.bytes;
  const input = fitted(made, 'input', sent, role.inPlace);
  const output = fitted(made, 'output', hasNoOutput ? undefined : received, role.inPlace);
  if (role.inPlace === 'input-is-own-block' && made.input.bytes > input.bytes)
    throw new MisuseError(
      'truncation',
      `passes ${collective} an input of ${counted(made.input.bytes, 'byte')}, but its own block has room for ${input.bytes}`,
    );
  if (output.parts && (collective !== 'bcast' || rank !== root))
    requireDistinctParts(output, `the output of ${collective}`);

  const form = allowsInPlace && input.overlaps(output) ? role.inPlace : undefined;
  if (form) requireInPlaceForm(collective, form, rank, { input, output });
  args.inPlace = form !== undefined;
  return { args, input, output };
}
