import { Span, type Program } from '../../../engine/index.ts';
import type { Call, Sizes } from '../../algorithm.ts';
import { floorPowerOfTwo, mod, upTo } from '../../shared/arithmetic.ts';
import { nodeGroup } from '../../shared/nodes.ts';
import type { Tree } from '../../shared/trees.ts';
import { headPlace, segmented, type Kernel, type Segmenting } from './kernel.ts';
import { runStreams, type Stream } from './stream.ts';

/** A node is as high as its lowest set bit, so the odd nodes are leaves. Node 0 stands above all, with one child. */
function binaryTree(node: number, nodes: number): Tree {
  if (node === 0)
    return { parent: undefined, children: nodes > 1 ? [floorPowerOfTwo(nodes - 1)] : [] };
  const bit = node & -node;
  const above = (node - bit) | (2 * bit);
  const children = bit > 1 ? [node - bit / 2] : [];
  if (bit > 1 && node < nodes - 1)
    children.push(node + Math.min(bit / 2, floorPowerOfTwo(nodes - 1 - node)));
  return { parent: above < nodes ? above : node - bit, children };
}

/** The second tree is the first one mirrored, or moved on by one node, so that its inner nodes are the first's leaves. */
export function treeOfNodes(node: number, nodes: number, tree: number): Tree {
  const moved = (index: number, by: number): number => {
    if (tree === 0) return index;
    return nodes % 2 === 0 ? nodes - 1 - index : mod(index + by, nodes);
  };
  const { parent, children } = binaryTree(moved(node, -1), nodes);
  return {
    parent: parent === undefined ? undefined : moved(parent, 1),
    children: children.map((child) => moved(child, 1)),
  };
}

type Placement = Pick<Call, 'size' | 'ranksPerNode'>;

/** Inside a node, the GPUs hang from the channel's head as a chain, or all directly by way of the switch. */
type Shape = 'chain' | 'switch';

function treeOfGpus(
  call: Call,
  kernel: Kernel,
  shape: Shape,
  channel: number,
  tree: number,
): Tree {
  const { rank, size, ranksPerNode } = call;
  const gpuAt = (node: number, depth: number): number => {
    const gpus = nodeGroup({ size, ranksPerNode, rank: node * ranksPerNode });
    return gpus.at((headPlace(kernel, channel, gpus.size) + depth) % gpus.size);
  };
  const node = Math.floor(rank / ranksPerNode);
  const line = upTo(nodeGroup(call).size).map((depth) => gpuAt(node, depth));
  const depth = line.indexOf(rank);
  if (depth > 0)
    return shape === 'chain'
      ? { parent: line[depth - 1], children: line.slice(depth + 1, depth + 2) }
      : { parent: line[0], children: [] };
  const { parent, children } = treeOfNodes(node, Math.ceil(size / ranksPerNode), tree);
  return {
    parent: parent === undefined ? undefined : gpuAt(parent, 0),
    children: [
      ...line.slice(1, shape === 'chain' ? 2 : undefined),
      ...children.map((child) => gpuAt(child, 0)),
    ],
  };
}

/** Each channel has two trees, each for half of its share. One node needs only one. */
function treeCount({ size, ranksPerNode }: Placement): number {
  return size > ranksPerNode ? 2 : 1;
}

function cutShare(place: Placement, kernel: Segmenting, shape: Shape, share: Span): Span {
  const { size, ranksPerNode } = place;
  const height =
    (shape === 'chain' ? Math.min(size, ranksPerNode) : 1) +
    Math.log2(Math.ceil(size / ranksPerNode));
  return segmented(
    kernel,
    share,
    2 * height,
    2 * treeCount(place) * kernel.channels * size,
  );
}

/** Every segment goes up and down every edge of its tree. */
export function treeMessages(
  { p, n, elementBytes, ranksPerNode }: Sizes,
  kernel: Segmenting,
  shape: Shape,
): number {
  const place = { size: p, ranksPerNode };
  const shares = new Span(0, 0, n, elementBytes).split(
    treeCount(place) * kernel.channels,
  );
  return upTo(shares.blockCount)
    .map((share) => cutShare(place, kernel, shape, shares.block(share)))
    .reduce(
      (sum, { bytes, blockCount }) => sum + (bytes > 0 ? 2 * (p - 1) * blockCount : 0),
      0,
    );
}

function allreduceByTrees(call: Call, kernel: Kernel, shape: Shape): Program {
  const { rank, input, output } = call;
  const trees = treeCount(call);
  const shares = trees * kernel.channels;

  function streams(channel: number, tree: number): Stream[] {
    const tag = channel * trees + tree;
    const [mine, sums] = [input, output].map((span) =>
      cutShare(call, kernel, shape, span.split(shares).block(tag)),
    );
    if (mine.bytes === 0) return [];
    const { parent, children } = treeOfGpus(call, kernel, shape, channel, tree);
    const gpus = nodeGroup(call);
    const isHead = rank === gpus.at(headPlace(kernel, channel, gpus.size));
    const inSwitch = shape === 'chain' ? undefined : isHead ? 'multicast' : 'reduce';
    const [length, count] = [mine.blockCount, mine.block(0).count];
    const isRoot = parent === undefined;
    const above = isRoot ? [] : [parent];
    const up: Stream = {
      channel,
      inSwitch,
      tag,
      length,
      count,
      sources: children.length,
      phase: () => (isRoot ? 'down the tree' : 'up the tree'),
      step: (index) => ({
        from: children,
        own: mine.block(index),
        keep: isRoot ? sums.block(index) : undefined,
        to: isRoot ? children : above,
      }),
    };
    if (isRoot) return [up];
    const down: Stream = {
      ...up,
      sources: 0,
      phase: () => 'down the tree',
      step: (index) => ({
        from: above,
        own: undefined,
        keep: sums.block(index),
        to: children,
      }),
    };
    return [up, down];
  }

  return runStreams(
    call,
    kernel,
    upTo(kernel.channels).flatMap((channel) =>
      upTo(trees).flatMap((tree) => streams(channel, tree)),
    ),
  );
}

export function treeAllreduce(call: Call, kernel: Kernel): Program {
  return allreduceByTrees(call, kernel, 'chain');
}

export function nvlsAllreduce(call: Call, kernel: Kernel): Program {
  return allreduceByTrees(call, kernel, 'switch');
}
