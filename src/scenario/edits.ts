import { PARAMETER_NAMES, type Parameters } from '../algorithms/parameters.ts';
import { findOutline, outlinesFor } from '../algorithms/outlines.ts';
import { upTo } from '../algorithms/shared/arithmetic.ts';
import { isMatrix } from '../collectives/blocks.ts';
import { PROGRAM, type PerRank, type Workload } from '../collectives/collective.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { LIMITS } from '../engine/index.ts';
import { nodeCount } from '../network/timing.ts';
import { ScenarioError } from '../text/errors.ts';
import { grouped } from '../text/phrases.ts';
import { asRateText, parseAmount } from '../text/units.ts';
import { SELECTORS } from '../libraries/registry.ts';
import { readFields, type FieldName } from './links/fields.ts';
import { clearedNetworkField, mergedNetwork, NETWORK_FIELDS } from './links/network-fields.ts';
import { resizedNetwork } from './network-edits.ts';
import { CUSTOM } from './choice.ts';
import { parseScenario } from './parse.ts';
import { RULES } from './rules.ts';
import type { Choice, FullScenario } from './scenario.ts';

/* Changes to one field that carry the others along, so that the scenario still makes sense. */

const MOST_MATRIX_RANKS = 256;

export const COUNT_PATTERNS = {
  equal: () => 2,
  rising: (block: number) => block + 1,
  'one large': (block: number, ranks: number) => (block === Math.floor(ranks / 2) ? Math.max(4, ranks) : 1),
  'some zero': (block: number) => [2, 0, 1, 3, 0][block % 5],
} satisfies Record<string, (block: number, ranks: number) => number>;
export type CountPattern = keyof typeof COUNT_PATTERNS;

export const PACKED = { displacements: undefined, receiveDisplacements: undefined };

function requireSmallMatrix(ranks: number): void {
  if (ranks > MOST_MATRIX_RANKS)
    throw new ScenarioError(
      `A matrix of counts can be edited for up to ${MOST_MATRIX_RANKS} ranks. Give one count for all blocks first.`,
    );
}

function requireListable(ranks: number): void {
  if (ranks > LIMITS.ranks)
    throw new ScenarioError(
      `Counts can be listed for up to ${grouped(LIMITS.ranks)} ranks. Lower the number of ranks.`,
      'ranks',
    );
}

/** The counts cut short, or repeated to the new length. */
export function resizedCounts(counts: PerRank, ranks: number): PerRank {
  const cycled = <T>(items: T[]): T[] => upTo(ranks).map((index) => items[index % items.length]);
  requireListable(ranks);
  if (!isMatrix(counts)) return cycled(counts);
  requireSmallMatrix(ranks);
  return cycled(counts).map(cycled);
}

/** The ranks that disagree or are late, as far as they are among the first `ranks`. */
export function withinRanks(
  { overrides, arrivals }: FullScenario,
  ranks: number,
): Pick<FullScenario, 'overrides' | 'arrivals'> {
  return {
    overrides: overrides?.filter(({ rank, root = 0 }) => Math.max(rank, root) < ranks),
    arrivals: arrivals?.filter(({ rank }) => rank < ranks),
  };
}

export function withRanks(scenario: FullScenario, ranks: number): FullScenario {
  const { counts, root } = scenario;
  if (ranks === scenario.ranks) return scenario;
  return parseScenario({
    ...scenario,
    ...PACKED,
    ...withinRanks(scenario, ranks),
    ranks,
    root: root < ranks ? root : 0,
    counts: counts && resizedCounts(counts, ranks),
    network: resizedNetwork(scenario, ranks, scenario.ranksPerNode),
  });
}

function withRanksText(scenario: FullScenario, text: string): FullScenario {
  const ranks = parseAmount(text, 'ranks');
  if (ranks < 1 || ranks > LIMITS.ranks)
    throw new ScenarioError(`There can be 1 to ${grouped(LIMITS.ranks)} ranks, not ${grouped(ranks)}.`);
  return withRanks(scenario, ranks);
}

/** Puts an algorithm at a place in the list, which may be just past its end. One that is there keeps its settings. */
export function withAlgorithm(scenario: FullScenario, id: string, place = 0): FullScenario {
  if (scenario.algorithms[place]?.id === id) return scenario;
  return parseScenario({ ...scenario, algorithms: scenario.algorithms.toSpliced(place, 1, { id }) });
}

/** The parameters of a choice that are not at their defaults. */
export function ownParameters(collective: Workload, choice: Choice): Partial<Parameters> {
  const defaults = findOutline(collective, choice.id)?.parameters ?? {};
  const names = PARAMETER_NAMES.filter(
    (name) => choice[name] !== undefined && choice[name] !== defaults[name],
  );
  return Object.fromEntries(names.map((name) => [name, choice[name]]));
}

/** The algorithm that a collective is best known by, where it has it. */
const FIRST_CHOICES = ['binomial', 'ring', 'dissemination', 'pairwise', 'recursive-doubling', 'linear'];

/** Selectors and rules files serve every collective. A user's program and a library's variant serve only their own. */
function carriedChoice(choice: Choice, from: Workload, to: Workload): Choice | undefined {
  if ([RULES, ...SELECTORS].includes(choice.id)) return choice;
  const algorithm = findOutline(to, choice.id);
  const own = Object.entries(ownParameters(from, choice)).filter(
    ([name]) => name in (algorithm?.parameters ?? {}),
  );
  return algorithm && { id: choice.id, ...Object.fromEntries(own) };
}

/** A scenario's algorithms for another collective. If the first is not among them, a well-known one takes its place. */
export function carriedAlgorithms({ collective: from, algorithms }: FullScenario, to: Workload): Choice[] {
  if (from === to) return algorithms;
  if (to === PROGRAM) return [algorithms.find(({ id }) => id === CUSTOM) ?? { id: CUSTOM, source: '' }];
  const carried = algorithms.map((choice) => carriedChoice(choice, from, to));
  const free = outlinesFor(to)
    .map(({ id }) => id)
    .filter((id) => carried.every((choice) => choice?.id !== id));
  const id = FIRST_CHOICES.find((some) => free.includes(some)) ?? free.at(0);
  if (id) carried[0] ??= { id };
  return carried.filter((choice) => choice !== undefined);
}

export function withCollective(scenario: FullScenario, collective: Workload): FullScenario {
  if (collective === scenario.collective) return scenario;
  const [before, after] = [scenario.collective, collective].map((name) => COLLECTIVES[name].sized);
  const keepsCount = before !== 'none' && (before === 'vector') === (after === 'vector');
  const sizes = {
    count: keepsCount ? scenario.count : undefined,
    counts: before === after ? scenario.counts : undefined,
  };
  const algorithms = carriedAlgorithms(scenario, collective);
  const ofProgram = [scenario.collective, collective].includes(PROGRAM) && {
    standalone: undefined,
    overrides: undefined,
  };
  return parseScenario({ ...scenario, ...PACKED, ...sizes, ...ofProgram, collective, algorithms });
}

/** Algorithms that differ in kind, and so are worth seeing side by side. */
const FIRST_RIVALS = [
  'recursive-doubling',
  'rabenseifner',
  'ring',
  'binomial',
  'scatter-ring',
  'bruck',
  'pairwise',
];
const FIRST_FIELD = 3;
/** Who runs NCCL can choose among these, and not among the textbook's. */
const NCCL_ALLREDUCES = ['nccl:auto', 'nccl:ring', 'nccl:tree'];

/** The algorithms that would run on a scenario and are not in it, the most telling first. */
function listRivals({ collective, algorithms, ranks, ranksPerNode }: FullScenario): string[] {
  const [{ id: own }] = algorithms;
  if (collective === 'allreduce' && own.startsWith('nccl:'))
    return NCCL_ALLREDUCES.filter((id) => id !== own);
  const ids = outlinesFor(collective)
    .filter(({ requires = [] }) => requires.every(({ holds }) => holds(ranks, ranksPerNode)))
    .map(({ id }) => id)
    .filter((id) => algorithms.every((choice) => choice.id !== id));
  return [...new Set([...FIRST_RIVALS.filter((id) => ids.includes(id)), ...ids])];
}

/** Gives a lone algorithm some others to be compared with. */
export function withRivals(scenario: FullScenario): FullScenario {
  if (scenario.algorithms.length > 1) return scenario;
  return listRivals(scenario)
    .slice(0, FIRST_FIELD - 1)
    .reduce((given, id) => withAlgorithm(given, id, given.algorithms.length), scenario);
}

export function withCountPattern(scenario: FullScenario, pattern: CountPattern): FullScenario {
  const { ranks, collective } = scenario;
  const blockCount = (block: number): number => COUNT_PATTERNS[pattern](block % ranks, ranks);
  requireListable(ranks);
  if (collective === 'alltoallv') requireSmallMatrix(ranks);
  const counts =
    collective === 'alltoallv'
      ? upTo(ranks).map((from) => upTo(ranks).map((to) => blockCount(from + to)))
      : upTo(ranks).map(blockCount);
  if (counts.join() === scenario.counts?.join()) return scenario;
  return parseScenario({ ...scenario, ...PACKED, count: undefined, counts });
}

/** The value of one field from its text, read in the scenario's terms. */
export function readField(scenario: FullScenario, name: FieldName, text: string): Record<string, unknown> {
  const { collective, datatype, ranks } = scenario;
  return readFields({ collective, datatype, ranks: `${ranks}`, [name]: text });
}

/** What no text in an optional field means. */
function clearedField(name: FieldName): Record<string, unknown> | undefined {
  if (name in PACKED) return { [name]: undefined };
  return clearedNetworkField(name);
}

/** Sets one field from its text. A single number in `counts` means equal counts, and no text in an optional field clears it. */
export function withField(scenario: FullScenario, name: FieldName, text: string): FullScenario {
  if (name === 'ranks') return withRanksText(scenario, text);
  const cleared = text.trim() === '' && clearedField(name);
  // The page shows these as rates, so a bare number is one.
  const isRate = NETWORK_FIELDS[name]?.quantity === 'timePerByte';
  const read = cleared || readField(scenario, name, isRate ? asRateText(text, name) : text);
  const ranksPerNode = Number(read.ranksPerNode ?? scenario.ranksPerNode);
  let network = mergedNetwork(resizedNetwork(scenario, scenario.ranks, ranksPerNode), read.network);
  const { topology } = scenario.network;
  if (name === 'nodesPerLeaf' && topology?.kind === 'fat-tree') {
    const needed = Math.ceil(nodeCount(scenario) / Math.max(1, parseAmount(text, name)));
    network = mergedNetwork(network, { topology: { leaves: Math.max(topology.leaves, needed) } });
  }
  const changed = { ...scenario, ...read, network };
  if (name === 'count') return parseScenario({ ...changed, counts: undefined });
  if (name !== 'counts') return parseScenario(changed);
  const all = [read.counts].flat(2);
  return parseScenario(
    all.length === 1 ? { ...changed, count: all[0], counts: undefined } : { ...changed, count: undefined },
  );
}
