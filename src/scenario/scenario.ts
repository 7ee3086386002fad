import type { Parameters } from '../algorithms/parameters.ts';
import {
  PROGRAM,
  type Arguments,
  type CollectiveName,
  type Machine,
  type PerRank,
  type Workload,
} from '../collectives/collective.ts';
import { ELEMENT_BYTES, type Datatype, type Op } from '../collectives/datatypes.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { Plan } from '../collectives/plan.ts';
import { gpuMachine } from '../network/gpu-machine.ts';
import { pairParameters } from '../network/models/time-model.ts';
import { asAlphaBeta, type Network, type WrittenNetwork } from '../network/network.ts';
import type { Arrival } from '../network/timing.ts';
import { gridDims } from '../network/topologies/registry.ts';

export const VERSION = 2;

export { DATATYPES, ELEMENT_BYTES, OPERATIONS, type Datatype, type Op } from '../collectives/datatypes.ts';

export const DEFAULT_EAGER_BYTES = 65_536;

export interface Choice extends Partial<Parameters> {
  id: string;
  /** The program, when `id` is `custom`. */
  source?: string;
  /** JavaScript if left out. */
  language?: 'javascript' | 'c' | 'c++';
  /** Whose algorithms the program's collectives run. Open MPI's if left out. */
  library?: string;
  /** The values of a program's own parameters, by the names that it declares. */
  parameters?: Record<string, number>;
  /** Of C and C++: more sources, headers and data by name; what follows the program's name; and rank 0's input. */
  files?: Record<string, string>;
  arguments?: string[];
  stdin?: string;
}

export interface Override {
  rank: number;
  collective?: CollectiveName;
  count?: number;
  root?: number;
  op?: Op;
  datatype?: Datatype;
  absent?: boolean;
}

/**
 * A scenario with every default filled in, except those that follow other fields: a segment size, and the parameters
 * inside a node. It has `count` or `counts`, except for a barrier.
 */
export interface FullScenario {
  version: typeof VERSION;
  collective: Workload;
  algorithms: Choice[];
  ranks: number;
  ranksPerNode: number;
  count?: number;
  counts?: PerRank;
  displacements?: PerRank;
  receiveDisplacements?: PerRank;
  datatype: Datatype;
  op: Op;
  root: number;
  inPlace: boolean;
  eagerBytes: number;
  /** The ranks that call differently, in rank order. */
  overrides?: Override[];
  /** A custom program is a whole one, whose result is not verified. A collective, if given, lends it its buffers. */
  standalone?: boolean;
  /** A number or a row of numbers for each rank. Both the list and a row repeat where they are short. */
  inputs?: PerRank;
  /** The ranks that are late, in rank order. */
  arrivals?: Arrival[];
  network: Network;
}

/** A scenario as people write it. */
export interface Scenario extends Partial<Omit<FullScenario, 'version' | 'algorithms' | 'network'>> {
  /** 1 if left out. */
  version?: 1 | typeof VERSION;
  algorithms: (string | Choice)[];
  network?: WrittenNetwork;
}

/** Whether the first choice is a whole program. */
export function isProgram({ standalone, algorithms }: FullScenario): boolean {
  return standalone === true && algorithms[0].id === 'custom';
}

/** What the scenario is about, for titles. */
export function shownWorkload(scenario: FullScenario): Workload {
  return isProgram(scenario) ? PROGRAM : scenario.collective;
}

/** A network without GPU nodes counts as one with a single card a node. */
function describeMachine({ network, ranksPerNode }: FullScenario): Machine {
  const parameters = asAlphaBeta(network);
  const [cardBandwidth, nvlinkBandwidth] = [false, true].map(
    (inside) => 1 / pairParameters(parameters, inside)[1],
  );
  return gpuMachine(network, ranksPerNode) ?? { nics: 1, cardBandwidth, nvlinkBandwidth };
}

function callArguments(scenario: FullScenario): Arguments {
  const { ranks, ranksPerNode, root, inPlace, count, counts, displacements, receiveDisplacements } = scenario;
  const { op, datatype, inputs, network } = scenario;
  return {
    ranks,
    ranksPerNode,
    dims: gridDims(network.topology, scenario),
    latencyBytes: network.model === 'flow' ? network.linkLatency * network.linkBandwidth : undefined,
    machine: describeMachine(scenario),
    root,
    inPlace,
    count,
    counts,
    displacements,
    receiveDisplacements,
    commutative: op !== 'noncommutative',
    elementBytes: ELEMENT_BYTES[datatype],
    op,
    datatype,
    inputs,
  };
}

/** The scenario as one rank calls it. Another count, or another collective, has equal blocks with no gaps. */
function asCalledBy(
  scenario: FullScenario,
  { rank: _rank, absent: _absent, ...changes }: Override,
): FullScenario {
  const own = { ...scenario, ...changes };
  const { rooted, allowsInPlace } = COLLECTIVES[own.collective];
  const keepsBlocks = own.collective === scenario.collective && own.count === scenario.count;
  return {
    ...own,
    ...(!keepsBlocks && {
      count: own.count ?? 1,
      counts: undefined,
      displacements: undefined,
      receiveDisplacements: undefined,
    }),
    root: rooted ? own.root : 0,
    inPlace: allowsInPlace && own.inPlace,
  };
}

export function buildPlan(scenario: FullScenario): Plan {
  const overridden = (scenario.overrides ?? []).flatMap((override) => {
    const own = asCalledBy(scenario, override);
    const differs = (['collective', 'count', 'root', 'op', 'datatype'] as const).some(
      (name) => own[name] !== scenario[name],
    );
    return differs ? [[override.rank, new Plan(own.collective, callArguments(own))] as const] : [];
  });
  return new Plan(scenario.collective, callArguments(scenario), new Map(overridden));
}
