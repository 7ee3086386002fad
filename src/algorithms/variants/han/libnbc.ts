import {
  isend,
  phase,
  recv,
  reduce,
  send,
  waitAll,
  within,
  copy,
  type Group,
  type Program,
} from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { vectorToFill } from '../../shared/workspace.ts';
import { nearestFirstTree } from '../bcast/trees.ts';
import { orderedBinomial } from '../reduce/ordered-binomial.ts';

/* The nonblocking collectives of Open MPI's libnbc, which han uses between nodes. */

export const PIECE_BYTES = 8192;

/** The root swaps numbers with rank 0, where other algorithms count all ranks from the root. */
function withRootFirst(call: Call, part: (call: Call) => Program): Program {
  const { size, root } = call;
  const swap = (rank: number): number => (rank === 0 ? root : rank === root ? 0 : rank);
  const group: Group = { size, key: `${root} first`, at: swap, indexOf: swap };
  return within(group, { ...call, root: 0 }, part);
}

function* binomialBcast(call: Call): Program {
  const { parent, children } = nearestFirstTree(call);
  yield phase('down the tree');
  if (parent !== undefined) yield recv(parent, call.output);
  const sends = [];
  for (const child of children) sends.push(yield isend(child, call.output));
  yield waitAll(sends);
}

/** The pieces are equal, except that the last takes what is left over. */
function* chainReduce(call: Call): Program {
  const { rank, size, input, scratch } = call;
  const pieces = Math.ceil(input.bytes / PIECE_BYTES);
  const each = Math.floor(input.count / pieces);
  const sum = vectorToFill(call);
  const theirs = scratch('incoming', input);
  yield copy(input, sum);

  yield phase('up the tree');
  for (let i = 0; i < pieces; i++) {
    const count = i < pieces - 1 ? each : input.count - i * each;
    const [mine, inbox] = [sum.slice(i * each, count), theirs.slice(i * each, count)];
    if (rank < size - 1) {
      yield recv(rank + 1, inbox);
      yield reduce(inbox, mine);
    }
    if (rank > 0) yield send(rank - 1, mine);
  }
}

export const libnbcBinomialBcast = (call: Call): Program =>
  withRootFirst(call, binomialBcast);

export const libnbcChainReduce = (call: Call): Program =>
  withRootFirst(call, chainReduce);

export const libnbcBinomialReduce = (call: Call): Program =>
  call.commutative ? withRootFirst(call, orderedBinomial) : orderedBinomial(call);
