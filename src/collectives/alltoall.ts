import { max, range } from 'd3-array';
import { FIRST_RANK, type Layout } from '../engine/index.ts';
import { layOutBlocks, perRankLayout, rowForRank } from './blocks.ts';
import type { Arguments, Meaning, PerRank } from './collective.ts';

/** What each rank sends, or what each receives. */
interface Traffic {
  /** Its own block included. */
  elements: number[];
  /** The other ranks with a block that is not empty. */
  peers: number[];
}

function addUpTraffic({ ranks, count = 0, counts }: Arguments): [sent: Traffic, received: Traffic] {
  const alike = (elements: number, peers: number): Traffic => ({
    elements: Array<number>(ranks).fill(elements),
    peers: Array<number>(ranks).fill(peers),
  });
  if (!counts) {
    const traffic = alike(ranks * count, count > 0 ? ranks - 1 : 0);
    return [traffic, traffic];
  }
  const [sent, received] = [alike(0, 0), alike(0, 0)];
  for (let from = 0; from < ranks; from++) {
    const row = rowForRank(counts, from) ?? [];
    for (let to = 0; to < ranks; to++) {
      const elements = row[to] ?? 0;
      sent.elements[from] += elements;
      received.elements[to] += elements;
      if (elements === 0 || to === from) continue;
      sent.peers[from]++;
      received.peers[to]++;
    }
  }
  return [sent, received];
}

/** A call that is refused needs no layouts, so each is made when it is first asked for. */
function whenNeeded(layOut: (rank: number) => Layout): (rank: number) => Layout {
  const made: Layout[] = [];
  return (rank) => (made[rank] ??= layOut(rank));
}

function exchange(args: Arguments): Meaning {
  const { ranks, count = 0, counts, displacements, receiveDisplacements, elementBytes, inPlace } = args;
  const everyRank = range(ranks);
  const between = (from: number, to: number): number =>
    counts ? (rowForRank(counts, from)?.[to] ?? 0) : count;
  const isPacked = !displacements && !receiveDisplacements;
  // Ranks that share a layout share its spans too.
  const equal = isPacked && !counts ? perRankLayout(args) : undefined;
  const output = whenNeeded(
    (rank) =>
      equal ??
      layOutBlocks(
        args,
        counts && everyRank.map((from) => between(from, rank)),
        rowForRank(receiveDisplacements, rank),
      ),
  );
  // In place, MPI takes the data from the receive buffer as its displacements lay it out.
  const input = inPlace
    ? output
    : whenNeeded(
        (rank) => equal ?? layOutBlocks(args, rowForRank(counts, rank), rowForRank(displacements, rank)),
      );
  const [offered, received] = addUpTraffic(args);
  const sent = inPlace ? received : offered;
  const larger = (rank: number): number => Math.max(sent.elements[rank], received.elements[rank]);
  const most = (ofRank: (rank: number) => number): number => max(everyRank, ofRank) ?? 0;
  return {
    vectorBytes: most((rank) => sent.elements[rank]) * elementBytes,
    lowerBound: {
      reach: 1 + most((rank) => Math.max(sent.peers[rank], received.peers[rank])),
      sentBytes: most((rank) => larger(rank) - between(rank, rank)) * elementBytes,
      reducedBytes: 0,
    },
    resultRanges: ranks ** 2,
    largestBuffer: isPacked ? (rank) => larger(rank) * elementBytes : undefined,
    leafLayout: (leaf) => input(leaf - FIRST_RANK),
    role: (rank) => ({
      input: { layout: input(rank), leaf: FIRST_RANK + rank, offset: 0 },
      output: output(rank),
      inPlace: 'same',
      wants: (span) =>
        everyRank.map((from) => ({
          span: span.block(from),
          leaf: FIRST_RANK + from,
          offset: input(from).before(rank),
        })),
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
