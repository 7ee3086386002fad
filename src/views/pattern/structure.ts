import type { Recording } from '../model/recording.ts';
import { inWindow, type RankWindow } from '../model/window.ts';

/** A long run repeats itself, so its first messages show its pattern. */
const MESSAGES_A_RANK = 256;
const DEEPEST_TREE = 14;

export interface MessageTree {
  root: number;
  children: Map<number, number[]>;
}

export type Pattern =
  | { kind: 'ring' | 'butterfly' }
  /** One tree, or two that each carry a half of the vector. */
  | { kind: 'trees'; trees: MessageTree[]; treeIndex: (message: number) => number };

/** The messages within a window, in the order of the trace; with `step`, that step's. */
export function messagesIn(recording: Recording, window: RankWindow, step?: number): number[] {
  const { trace } = recording;
  return window.ranks
    .flatMap((rank) => {
      const own =
        step === undefined
          ? recording.rankRows('messages', rank).slice(0, MESSAGES_A_RANK)
          : recording.inStep('messages', rank, step);
      return own.filter(
        (message) => trace.sender(message) === rank && inWindow(window, trace.receiver(message)),
      );
    })
    .toSorted((a, b) => a - b);
}

/** For each pair of ranks that talk, their first message's direction. */
function listEdges({ trace }: Recording, messages: number[]): [from: number, to: number][] {
  const edges = new Map<number, [number, number]>();
  for (const message of messages) {
    const [from, to] = [trace.sender(message), trace.receiver(message)];
    const key = Math.min(from, to) * trace.ranks + Math.max(from, to);
    if (!edges.has(key)) edges.set(key, [from, to]);
  }
  return [...edges.values()];
}

/** The tree of the first edges, hung from the rank that they all lead to or from. One more edge may hand the result on. */
function findTree(ranks: number[], edges: [number, number][], fallbackRoot: number): MessageTree | undefined {
  if (edges.length < ranks.length - 1 || edges.length > ranks.length) return undefined;
  const branches = edges.slice(0, ranks.length - 1);
  const lone = [0, 1]
    .map((end) => ranks.filter((rank) => branches.every((edge) => edge[end] !== rank)))
    .filter(({ length }) => length === 1)
    .flat();
  const root = lone.includes(fallbackRoot) ? fallbackRoot : (lone[0] ?? fallbackRoot);
  const children = new Map<number, number[]>();
  let level = [root];
  for (let depth = 0; level.length > 0 && depth < DEEPEST_TREE; depth++) {
    for (const rank of level) children.set(rank, []);
    level = level.flatMap((rank) => {
      const below = branches
        .filter((edge) => edge.includes(rank))
        .map(([a, b]) => a + b - rank)
        .filter((other) => !children.has(other));
      const fromRoot = (other: number): number => (other - root + ranks.length) % ranks.length;
      children.set(
        rank,
        below.toSorted((a, b) => fromRoot(a) - fromRoot(b)),
      );
      return below;
    });
  }
  return children.size === ranks.length && level.length === 0 && ranks.includes(root)
    ? { root, children }
    : undefined;
}

/** Two trees, if the messages on each half of the vector form one. */
function twinTrees(recording: Recording, { ranks }: RankWindow, messages: number[]): Pattern | undefined {
  const { trace } = recording;
  const { call } = recording.facts;
  if (call?.name !== 'allreduce' || ranks.length < 3) return undefined;
  const vectorHalf = (message: number): number =>
    Number(
      trace.writes.columns.fromStart[recording.deliveryWrites(message)[0]] * 2 >= call.meaning.vectorBytes,
    );
  const trees = [0, 1].flatMap((half) => {
    const own = messages.filter((message) => vectorHalf(message) === half);
    const edges = listEdges(recording, own);
    return (edges.length === ranks.length - 1 && !hasSwap(recording, own) && findTree(ranks, edges, 0)) || [];
  });
  return trees.length === 2 ? { kind: 'trees', trees, treeIndex: vectorHalf } : undefined;
}

/** Whether two ranks send to each other in one step. */
function hasSwap({ trace }: Recording, messages: number[]): boolean {
  const key = (message: number, from: number, to: number): string =>
    `${trace.messages.columns.step[message]} ${from} ${to}`;
  const sent = new Set(messages.map((some) => key(some, trace.sender(some), trace.receiver(some))));
  return messages.some((some) => sent.has(key(some, trace.receiver(some), trace.sender(some))));
}

/** The pattern that a run's messages form, read from the trace alone. */
export function detectPattern(recording: Recording, window: RankWindow): Pattern {
  const { trace } = recording;
  const { call } = recording.facts;
  const { ranks } = window;
  const messages = messagesIn(recording, window);
  const edges = listEdges(recording, messages);
  const neighbourly = edges.every(([from, to]) => [1, trace.ranks - 1].includes(Math.abs(from - to)));
  const oneWay =
    edges.length >= ranks.length - 1 &&
    new Set(edges.map(([from]) => from)).size === edges.length &&
    new Set(edges.map(([, to]) => to)).size === edges.length;
  if (ranks.length === 1 || (neighbourly && oneWay && ranks.length > 2)) return { kind: 'ring' };

  const tree =
    ranks.length > 2 || call?.collective.rooted ? findTree(ranks, edges, call?.args.root ?? 0) : undefined;
  if (tree && !hasSwap(recording, messages)) return { kind: 'trees', trees: [tree], treeIndex: () => 0 };
  const twins = twinTrees(recording, window, messages);
  if (twins) return twins;
  const meetsAll =
    ranks.length > 4 &&
    edges.length === (ranks.length * (ranks.length - 1)) / 2 &&
    trace.steps >= ranks.length - 1;
  return trace.steps <= 2 * Math.ceil(Math.log2(trace.ranks)) + 3 && !meetsAll
    ? { kind: 'butterfly' }
    : { kind: 'ring' };
}
