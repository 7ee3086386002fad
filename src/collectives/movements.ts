import { blockBytes, FIRST_RANK, SHARED, totalBytes, type Layout, type Span } from '../engine/index.ts';
import {
  layOutBlocks,
  perRankLayout,
  ranksInvolved,
  rowForRank,
  singleBlock,
  smallestBlock,
} from './blocks.ts';
import type { Arguments, Meaning, PerRank, Role, Want } from './collective.ts';

export function barrier({ ranks }: Arguments): Meaning {
  return {
    vectorBytes: 0,
    lowerBound: { reach: ranks, sentBytes: 0, reducedBytes: 0 },
    role: () => ({ wants: () => [] }),
  };
}

export function bcast({ count = 0, elementBytes, ranks, root }: Arguments): Meaning {
  const layout = singleBlock(count * elementBytes);
  const leaf = FIRST_RANK + root;
  return {
    vectorBytes: totalBytes(layout),
    lowerBound: { reach: count > 0 ? ranks : 1, sentBytes: totalBytes(layout), reducedBytes: 0 },
    role: (rank) => ({
      input: rank === root ? { layout, leaf, offset: 0 } : undefined,
      output: layout,
      inPlace: 'same',
      wants: (span) => [{ span, leaf, offset: 0 }],
    }),
  };
}

/** Scatter and the gathers move the blocks of one shared vector; some rank must move all but `keptBytes` of it. */
function sharedVector(layout: Layout, keptBytes: number, reach: number, role: Meaning['role']): Meaning {
  const vectorBytes = totalBytes(layout);
  return {
    vectorBytes,
    lowerBound: { reach, sentBytes: vectorBytes - keptBytes, reducedBytes: 0 },
    leafLayout: () => layout,
    role,
  };
}

function ownBlock(layout: Layout, rank: number): NonNullable<Role['input']> {
  return { layout: singleBlock(blockBytes(layout, rank)), leaf: SHARED, offset: layout.before(rank) };
}

function collector(layout: Layout, rank: number): Role {
  return {
    input: ownBlock(layout, rank),
    output: layout,
    inPlace: 'input-is-own-block',
    wants: (output) => [{ span: output.blocks(0, layout.length), leaf: SHARED, offset: 0 }],
  };
}

export function scatter(args: Arguments): Meaning {
  const layout = perRankLayout(args);
  return sharedVector(layout, blockBytes(layout, args.root), ranksInvolved(layout, args.root), (rank) => ({
    ...(rank === args.root && { input: { layout, leaf: SHARED, offset: 0 }, inPlace: 'output-is-own-block' }),
    output: ownBlock(layout, rank).layout,
    wants: (span) => [{ span, leaf: SHARED, offset: layout.before(rank) }],
  }));
}

export function gather(args: Arguments): Meaning {
  const layout = perRankLayout(args);
  return sharedVector(layout, blockBytes(layout, args.root), ranksInvolved(layout, args.root), (rank) =>
    rank === args.root ? collector(layout, rank) : { input: ownBlock(layout, rank), wants: () => [] },
  );
}

export function allgather(args: Arguments): Meaning {
  const layout = perRankLayout(args);
  return {
    ...sharedVector(layout, smallestBlock(layout), totalBytes(layout) > 0 ? args.ranks : 1, (rank) =>
      collector(layout, rank),
    ),
    resultRanges: layout.starts ? args.ranks ** 2 : args.ranks,
  };
}

function exchange(args: Arguments): Meaning {
  const { ranks, counts } = args;
  const allRanks = Array.from({ length: ranks }, (_, rank) => rank);
  const everyRank = <T>(make: (rank: number) => T): T[] => allRanks.map((rank) => make(rank));
  const column = (receiver: number): number[] | undefined =>
    counts && everyRank((sender) => rowForRank(counts, sender)?.[receiver] ?? 0);
  // Ranks that share a layout share its spans too.
  const equal = counts || args.displacements || args.receiveDisplacements ? undefined : perRankLayout(args);
  const received = everyRank(
    (rank) => equal ?? layOutBlocks(args, column(rank), rowForRank(args.receiveDisplacements, rank)),
  );
  // In place, MPI takes the data from the receive buffer as its displacements lay it out.
  const sent = args.inPlace
    ? received
    : everyRank(
        (rank) => equal ?? layOutBlocks(args, rowForRank(counts, rank), rowForRank(args.displacements, rank)),
      );
  const most = (bytesAtRank: (rank: number) => number): number =>
    everyRank(bytesAtRank).reduce((a, b) => Math.max(a, b));
  const wants = (output: Span, rank: number): Want[] =>
    everyRank((sender) => ({
      span: output.block(sender),
      leaf: FIRST_RANK + sender,
      offset: sent[sender].before(rank),
    }));
  return {
    vectorBytes: most((rank) => totalBytes(sent[rank])),
    lowerBound: {
      reach: counts
        ? most((rank) => Math.max(ranksInvolved(sent[rank], rank), ranksInvolved(received[rank], rank)))
        : ranksInvolved(sent[0], 0),
      sentBytes: most(
        (rank) => Math.max(totalBytes(sent[rank]), totalBytes(received[rank])) - blockBytes(sent[rank], rank),
      ),
      reducedBytes: 0,
    },
    resultRanges: ranks ** 2,
    leafLayout: (leaf) => sent[leaf - FIRST_RANK],
    role: (rank) => ({
      input: { layout: sent[rank], leaf: FIRST_RANK + rank, offset: 0 },
      output: received[rank],
      inPlace: 'same',
      wants: (output) => wants(output, rank),
    }),
  };
}

/** A matrix of counts may hold millions, and a call is planned several times before it is run or refused. */
const planned = new WeakMap<PerRank, [Arguments, Meaning]>();
const LAID_OUT_BY = ['elementBytes', 'inPlace', 'displacements', 'receiveDisplacements'] as const;

export function alltoall(args: Arguments): Meaning {
  const [earlier, known] = (args.counts && planned.get(args.counts)) ?? [];
  if (known && LAID_OUT_BY.every((name) => earlier?.[name] === args[name])) return known;
  const meaning = exchange(args);
  if (args.counts) planned.set(args.counts, [args, meaning]);
  return meaning;
}
