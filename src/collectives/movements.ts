import { blockBytes, FIRST_RANK, SHARED, totalBytes, type Layout } from '../engine/index.ts';
import { perRankLayout, ranksInvolved, singleBlock, smallestBlock } from './blocks.ts';
import type { Arguments, Meaning, Role } from './collective.ts';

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
