import type { CollectiveName } from '../../../collectives/collective.ts';
import { among, type Group, type Program, type Span } from '../../../engine/index.ts';
import type { Call } from '../../algorithm.ts';
import { leaderGroup, nodeGroup } from '../../shared/nodes.ts';
import type { Nested } from '../variant.ts';

/** Calls a collective on one level, by the component of that name. Ranks outside the level skip it. */
export type Level = (
  collective: CollectiveName,
  component: 'tuned' | 'libnbc',
  input: Span,
  output: Span,
) => Program;

export interface Levels {
  isLeader: boolean;
  nodeSize: number;
  nodeCount: number;
  onNode: Level;
  amongLeaders: Level;
}

export const HAN_PHASES = {
  'to the leader': 'The ranks of each node hand their data to its leader.',
  'between nodes': 'Only the leaders, one a node, use the network.',
  'from the leader': 'Each leader hands the data on within its node.',
};

/** A level makes one call of a collective at a time, so every segment can use the same scratch buffers. */
function reusing(scratch: Call['scratch']): Call['scratch'] {
  const made: { name: string; count: number; span: Span }[] = [];
  return (name, like) => {
    const count = typeof like === 'number' ? like : like.count;
    for (const old of made) if (old.name === name && old.count === count) return old.span;
    const span = scratch(name, like);
    made.push({ name, count, span });
    return span;
  };
}

function level(call: Call, nested: Nested, group: Group, root: number): Level {
  const { commutative, ranksPerNode } = call;
  const [rank, size] = [group.indexOf(call.rank), group.size];
  if (rank < 0) return skipped;
  const scratch = reusing(call.scratch);
  // `within` spreads its call, which for every segment would cost more than the segment's messages.
  return (collective, component, input, output) => {
    const part = { rank, size, root, input, output, commutative, ranksPerNode, scratch };
    return among(group, nested(collective, part, component));
  };
}

function* skipped(): Program {}

/** The two levels of Open MPI's han. On every node, the rank at the root's place leads. */
export function splitLevels(call: Call, nested: Nested): Levels {
  const { rank, root, ranksPerNode } = call;
  const place = root % ranksPerNode;
  const [node, leaders] = [nodeGroup(call), leaderGroup(call, place)];
  return {
    isLeader: leaders.indexOf(rank) >= 0,
    nodeSize: node.size,
    nodeCount: leaders.size,
    onNode: level(call, nested, node, place),
    amongLeaders: level(
      { ...call, ranksPerNode: 1 },
      nested,
      leaders,
      leaders.indexOf(root),
    ),
  };
}
