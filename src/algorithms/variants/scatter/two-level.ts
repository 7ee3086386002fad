import type { Call, Parameters } from '../../algorithm.ts';
import { linearScatter } from '../../scatter/index.ts';
import { leaderGroup, nodeGroup } from '../../shared/nodes.ts';
import { phase, recv, send, within, type Program } from '../../../engine/api.ts';
import { nonblockingScatter } from './nonblocking.ts';
import { byNode, hasEqualNodes, rootsNode } from '../shared/node-blocks.ts';
import { NEAREST_FIRST_PHASES, nearestFirstScatter } from './nearest-first.ts';

export const TWO_LEVEL_SCATTER_PHASES = {
  ...linearScatter.phases,
  ...NEAREST_FIRST_PHASES,
  'to the leader':
    'The root is not the first rank of its node, so it hands all the blocks to that leader.',
  'between nodes': 'Each node’s leader gets the blocks of its whole node.',
  'on each node': 'A binomial tree spreads a node’s blocks from its leader.',
};

export function* twoLevelScatter(
  call: Call,
  parameters: Parameters,
  betweenEqualNodes: (call: Call, parameters: Parameters) => Program,
): Program {
  const { rank, size, root, ranksPerNode, input, output, scratch } = call;
  if (output.bytes === 0) return;
  if (size <= ranksPerNode) return yield* linearScatter.program(call, parameters);
  const { leader, node } = rootsNode(call);
  const all = byNode(
    call,
    rank === root ? input : scratch('node’s blocks', size * output.count),
  );
  const ours = all.block(Math.floor(rank / ranksPerNode));

  if (root !== leader) {
    yield phase('to the leader');
    if (rank === root) yield send(leader, all);
    if (rank === leader) yield recv(root, all);
  }

  yield phase('between nodes');
  const scatter = hasEqualNodes(call) ? betweenEqualNodes : nonblockingScatter;
  yield* within(
    leaderGroup(call),
    { ...call, root: node, input: all, output: ours },
    (part) => scatter(part, parameters),
  );

  yield phase('on each node');
  const group = nodeGroup(call);
  yield* within(
    group,
    { ...call, root: 0, input: ours.split(group.size) },
    nearestFirstScatter,
  );
}
