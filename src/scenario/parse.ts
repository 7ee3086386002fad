import { followsSize } from '../algorithms/parameters.ts';
import { findOutline, outlinesFor } from '../algorithms/outlines.ts';
import { isMatrix, rowForRank } from '../collectives/blocks.ts';
import { PROGRAM, type PerRank, type Workload } from '../collectives/collective.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { LIMITS } from '../engine/index.ts';
import { timeModel, type Network } from '../network/network.ts';
import { nodeCount, type Arrival } from '../network/timing.ts';
import { describeTopology, fitted, nodeCapacity, topologyKind } from '../network/topologies/registry.ts';
import { ScenarioError } from '../text/errors.ts';
import { capitalized, counted, grouped, quoted } from '../text/phrases.ts';
import { checkParameters, CUSTOM, isCompiled, splitLibraryId, defaultDatatype } from './choice.ts';
import { RULES } from './rules.ts';
import {
  DEFAULT_EAGER_BYTES,
  VERSION,
  type Choice,
  type FullScenario,
  type Override,
  type Scenario,
} from './scenario.ts';
import { checkFields } from './schema.ts';
import { upgraded } from './upgrade.ts';

function completeChoice(collective: Workload, written: string | Choice): Choice {
  const choice = typeof written === 'string' ? { id: written } : withoutUndefined(written);
  if ([CUSTOM, RULES].includes(choice.id) !== (choice.source !== undefined))
    throw new ScenarioError(
      `An algorithm with the id "${CUSTOM}" or "${RULES}" needs a source, and no other takes one.`,
      'algorithms',
    );
  const stray = (['language', 'library', 'parameters', 'files', 'arguments', 'stdin'] as const).find(
    (name, place) =>
      choice[name] !== undefined && (choice.id !== CUSTOM || (place > 2 && !isCompiled(choice))),
  );
  if (stray)
    throw new ScenarioError(
      `Only ${choice.id === CUSTOM ? 'a C or C++ program' : `the algorithm "${CUSTOM}"`} takes ${stray}. Leave it out.`,
      stray,
    );
  if (collective === PROGRAM && choice.id !== CUSTOM)
    throw new ScenarioError(
      `${quoted(choice.id)} is an algorithm, but this scenario runs whole programs. Name its collective.`,
      'algorithms',
    );
  if (choice.id === CUSTOM || splitLibraryId(choice.id)) return choice;
  const algorithm = findOutline(collective, choice.id);
  if (!algorithm) {
    const ids = outlinesFor(collective).map(({ id }) => id);
    const fix =
      ids.length > 0 ? `Choose from ${ids.join(', ')}, or a library’s name` : 'Choose a library’s name';
    throw new ScenarioError(
      `${collective} has no algorithm ${quoted(choice.id)}. ${fix} as "collex list" shows them.`,
      'algorithms',
    );
  }
  checkParameters(choice, algorithm.parameters);
  const open = followsSize(choice.id) && { segmentBytes: undefined };
  return withoutUndefined(Object.assign({ id: choice.id }, algorithm.parameters, open, choice));
}

function checkLength(field: string, values: PerRank | undefined, ranks: number): void {
  if (!values) return;
  const fix = `but there ${ranks === 1 ? 'is' : 'are'} ${counted(ranks, 'rank')}. Give one for each rank.`;
  if (values.length !== ranks)
    throw new ScenarioError(
      `${field} has ${counted(values.length, isMatrix(values) ? 'row' : 'number')}, ${fix}`,
      field,
    );
  const row = isMatrix(values) ? values.findIndex(({ length }) => length !== ranks) : -1;
  if (row >= 0)
    throw new ScenarioError(
      `Row ${row} of ${field} has ${counted(rowForRank(values, row)?.length ?? 0, 'number')}, ${fix}`,
      field,
    );
}

function checkDisjoint(
  field: string,
  displacements: PerRank | undefined,
  countAt: (row: number, block: number) => number,
): void {
  if (!displacements) return;
  (isMatrix(displacements) ? displacements : [displacements]).forEach((starts, row) => {
    const used = [...starts.keys()]
      .filter((block) => countAt(row, block) > 0)
      .toSorted((a, b) => starts[a] - starts[b]);
    used.slice(1).forEach((block, index) => {
      const previous = used[index];
      const end = starts[previous] + countAt(row, previous);
      if (starts[block] >= end) return;
      const where = isMatrix(displacements) ? `Row ${row} of ${field}` : field;
      throw new ScenarioError(
        `${where} makes blocks ${previous} and ${block} overlap. Start block ${block} at ${end} or later.`,
        field,
      );
    });
  });
}

function checkSizes(scenario: FullScenario): void {
  const { collective, ranks, count = 0, counts, displacements, receiveDisplacements } = scenario;
  const { sized, displaced } = COLLECTIVES[collective];
  const refuse = (field: string, fix: string): never => {
    throw new ScenarioError(`${collective} takes no ${field}. ${fix}`, field);
  };
  if (counts && sized !== 'counts' && sized !== 'matrix') refuse('counts', 'Give one count instead.');
  if (displacements && !displaced)
    refuse('displacements', 'Only scatterv, gatherv, allgatherv and alltoallv do.');
  if (receiveDisplacements && sized !== 'matrix') refuse('receiveDisplacements', 'Only alltoallv does.');
  checkLength('counts', counts, ranks);
  checkLength('displacements', displacements, ranks);
  checkLength('receiveDisplacements', receiveDisplacements, ranks);

  const sent = (row: number, block: number): number => rowForRank(counts, row)?.[block] ?? count;
  checkDisjoint('displacements', displacements, sent);
  checkDisjoint('receiveDisplacements', receiveDisplacements, (row, block) => sent(block, row));

  if (!scenario.inPlace || !counts || !isMatrix(counts)) return;
  counts.forEach((row, from) => {
    const to = row.findIndex((value, other) => value !== counts[other][from]);
    if (to >= 0)
      throw new ScenarioError(
        `In place, two ranks must swap equal amounts, but rank ${from} sends ${row[to]} to rank ${to} and gets ${counts[to][from]} back. Make the counts symmetric.`,
        'counts',
      );
  });
}

function checkRank(name: string, rank: number, ranks: number, field = name): void {
  if (rank >= ranks)
    throw new ScenarioError(
      `${name} is ${rank}, but the last rank is ${ranks - 1}. Choose a rank from 0 to ${ranks - 1}.`,
      field,
    );
}

function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== undefined)) as T;
}

function inRankOrder<Item extends { rank: number }>(
  items: Item[],
  ranks: number,
  field: string,
  what: string,
): Item[] {
  const sorted = items.toSorted((a, b) => a.rank - b.rank);
  sorted.forEach(({ rank }, index) => {
    checkRank(what, rank, ranks, field);
    if (rank === sorted[index - 1]?.rank)
      throw new ScenarioError(`${field} gives rank ${rank} twice. Remove one of the two.`, field);
  });
  return sorted;
}

function completeOverrides(written: Override[], ranks: number): Override[] | undefined {
  const overrides = inRankOrder(written, ranks, 'overrides', 'An override’s rank')
    .map((override) => withoutUndefined({ ...override, absent: override.absent || undefined }))
    .filter((override) => Object.keys(override).length > 1);
  for (const { root = 0 } of overrides) checkRank('An override’s root', root, ranks, 'overrides');
  return overrides.length > 0 ? overrides : undefined;
}

function completeArrivals(written: Arrival[], ranks: number): Arrival[] | undefined {
  const late = inRankOrder(written, ranks, 'arrivals', 'A late rank').filter(({ seconds }) => seconds > 0);
  return late.length > 0 ? late : undefined;
}

function completeNetwork(written: Scenario['network'] = {}): Network {
  const topology = written.topology && withoutUndefined(written.topology);
  return { ...timeModel(written).defaults, ...withoutUndefined({ ...written, topology }) } as Network;
}

function checkRoom(scenario: FullScenario): void {
  const { network, ranks } = scenario;
  const nodes = nodeCount(scenario);
  const { topology } = network;
  if (!topology) return;
  topologyKind(topology).check?.(topology, scenario.ranksPerNode);
  if (nodeCapacity(topology) >= nodes) return;
  const fix = nodes <= LIMITS.ranks ? describeTopology(fitted(topology, nodes)) : 'fewer ranks';
  throw new ScenarioError(
    `${capitalized(describeTopology(topology))} has room for ${counted(nodeCapacity(topology), 'node')}, but ${counted(ranks, 'rank')} fill ${grouped(nodes)}. Use ${fix}, or put more ranks on a node.`,
    topologyKind(topology).room?.field,
  );
}

function countAt(
  { collective = PROGRAM, count, counts, algorithms }: Scenario,
  ranks: number,
): number | undefined {
  const { sized } = COLLECTIVES[collective];
  if (counts && count !== undefined)
    throw new ScenarioError('A scenario has both count and counts. Leave out one of them.', 'count');
  // A C program makes its own buffers.
  const hasOwnBuffers = collective === PROGRAM && algorithms.every((choice) => isCompiled(Object(choice)));
  if (counts || sized === 'none' || hasOwnBuffers) return undefined;
  return count ?? (sized === 'vector' ? ranks : 1);
}

/** Checks a scenario and fills in its defaults. What the collective ignores, such as a barrier's root, is reset. */
export function parseScenario(input: unknown): FullScenario {
  const written = checkFields(upgraded(input));
  const { collective = PROGRAM, root = 0, network } = written;
  const { rooted, reduces, allowsInPlace } = COLLECTIVES[collective];
  const ranks = written.ranks ?? written.counts?.length;
  if (!ranks) throw new ScenarioError('ranks is missing; it must be a whole number from 1 up.', 'ranks');
  checkRank('root', root, ranks);

  const algorithms = written.algorithms.map((choice) => completeChoice(collective, choice));
  const scenario: FullScenario = withoutUndefined({
    version: VERSION,
    collective,
    algorithms,
    ranks,
    ranksPerNode: written.ranksPerNode ?? 1,
    count: countAt(written, ranks),
    counts: written.counts,
    displacements: written.displacements,
    receiveDisplacements: written.receiveDisplacements,
    datatype: written.datatype ?? defaultDatatype(algorithms),
    op: (reduces && written.op) || 'sum',
    root: rooted ? root : 0,
    inPlace: allowsInPlace && (written.inPlace ?? false),
    eagerBytes: written.eagerBytes ?? DEFAULT_EAGER_BYTES,
    overrides: completeOverrides(written.overrides ?? [], ranks),
    standalone: written.standalone || collective === PROGRAM || undefined,
    inputs: written.inputs,
    arrivals: completeArrivals(written.arrivals ?? [], ranks),
    network: completeNetwork(network),
  });
  if (collective === PROGRAM && scenario.overrides)
    throw new ScenarioError('A whole program takes no overrides. Let it test its own rank.', 'overrides');
  checkSizes(scenario);
  checkRoom(scenario);
  return scenario;
}
