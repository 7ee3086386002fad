import { least } from 'd3-array';
import type { Call, Parameters } from '../../algorithms/algorithm.ts';
import {
  PROTOCOL_TITLES,
  PROTOCOLS,
  type Protocol,
} from '../../algorithms/parameters.ts';
import type { CollectiveName } from '../../collectives/collective.ts';
import { counted, formatBytes } from '../../text/phrases.ts';
import { formatRate, formatSeconds } from '../../text/units.ts';
import type { Reason, Rule } from '../library.ts';
import { allBlocksBytes, vectorBytes } from '../quantities.ts';
import { describeCluster, type Cluster } from './cluster.ts';
import type { NcclAlgorithm } from './constants.ts';
import { defaultChannels } from './kernels.ts';
import { estimate, type Estimate, type TunerQuery } from './tuner.ts';

const MOST_CHANNELS = 64;

/** As NCCL_ALGO spells it. */
function algorithmTitle(
  algorithm: NcclAlgorithm,
  { nodes }: Pick<Cluster, 'nodes'>,
): string {
  return {
    ring: 'Ring',
    tree: 'Tree',
    pat: 'PAT',
    nvls: nodes > 1 ? 'NVLSTree' : 'NVLS',
  }[algorithm];
}

function protocolsFor(algorithm: NcclAlgorithm): readonly Protocol[] {
  return algorithm === 'ring' || algorithm === 'tree' ? PROTOCOLS : ['simple'];
}

/** Why NCCL cannot run an algorithm on this machine, and what would work. */
function obstacle(
  query: TunerQuery,
  algorithm: NcclAlgorithm,
): [cause: string, fix: string] | undefined {
  const { collective, nodes, gpus, switchReduces } = query;
  if (algorithm === 'pat' && gpus > 1)
    return ['needs one GPU a node', 'Set the ranks a node to 1'];
  if (algorithm !== 'nvls') return undefined;
  if (!switchReduces)
    return [
      'needs an NVSwitch that reduces, as H100s have',
      'Choose the H100 machine (preset gpu)',
    ];
  if (gpus <= 2) return ['needs more than two GPUs a node', 'Raise the ranks a node'];
  if (nodes > 1 && collective !== 'allreduce')
    return [`does ${collective} only inside one node`, 'Use one node'];
  return undefined;
}

function explainEstimate(
  query: TunerQuery,
  { algorithm, protocol, latency, bandwidth }: Estimate,
): string {
  const name = `${algorithmTitle(algorithm, query)} with ${PROTOCOL_TITLES[protocol]}`;
  return `${name}: ${formatSeconds(latency, 3)} of latency, and then ${formatRate(1 / bandwidth, 3)}`;
}

function explainChoice(
  query: TunerQuery,
  estimates: Estimate[],
  best: Estimate,
): Reason[] {
  const { bytes, nodes, gpus, generation } = query;
  const rows = [...new Set(estimates.map(({ algorithm }) => algorithm))].map(
    (algorithm): Reason => {
      const label = algorithmTitle(algorithm, query);
      const cells = PROTOCOLS.map((protocol) => {
        const found = estimates.find(
          (one) => one.algorithm === algorithm && one.protocol === protocol,
        );
        return {
          column: PROTOCOL_TITLES[protocol],
          text: found && formatSeconds(found.seconds, 3),
          isChosen: found === best,
        };
      });
      const times = cells.flatMap(({ column, text }) =>
        text ? `${column} ${text}` : [],
      );
      return {
        kind: 'estimate',
        text: `${label}: ${times.join(', ')}.`,
        row: { label, cells },
      };
    },
  );
  const others = estimates.filter((one) => one !== best);
  const rival =
    least(
      others.filter(({ algorithm }) => algorithm !== best.algorithm),
      ({ seconds }) => seconds,
    ) ?? least(others, ({ seconds }) => seconds);
  const machine = `${counted(nodes, 'node')} of ${counted(gpus, generation.title)}`;
  return [
    {
      kind: 'note',
      text: `The tuner estimates each way to move ${formatBytes(bytes)} on ${machine}, and takes the least.`,
    },
    ...rows,
    { kind: 'met', text: `${explainEstimate(query, best)}.` },
    ...(rival
      ? [{ kind: 'unmet', text: `${explainEstimate(query, rival)}.` } as const]
      : []),
  ];
}

function forcing(query: TunerQuery, { algorithm, protocol }: Estimate): Reason {
  return {
    kind: 'note',
    text: `To force it, set NCCL_ALGO=${algorithmTitle(algorithm, query)} NCCL_PROTO=${PROTOCOL_TITLES[protocol]}.`,
  };
}

function buildQuery(call: Call, collective: CollectiveName): TunerQuery {
  const size = ['allreduce', 'bcast', 'reduce'].includes(collective)
    ? vectorBytes
    : allBlocksBytes;
  return { ...describeCluster(call), collective, bytes: size.of(call, collective) };
}

function misfit(
  call: Call,
  collective: CollectiveName,
  { channels = 0 }: Partial<Parameters>,
): string | undefined {
  if (channels > MOST_CHANNELS)
    return `NCCL has at most ${MOST_CHANNELS} channels, not ${channels}. Ask for fewer.`;
  if (call.commutative || !collective.includes('reduce')) return undefined;
  return 'NCCL has only operations that commute. Use sum, prod, min or max, or an MPI library’s algorithm.';
}

/** Decides among the algorithms as NCCL does when NCCL_ALGO lists them. */
function tune(
  query: TunerQuery,
  algorithms: NcclAlgorithm[],
  { protocol = 'auto' }: Partial<Parameters>,
): [Estimate, Estimate[]] {
  const estimates = algorithms.flatMap((algorithm) =>
    protocolsFor(algorithm)
      .filter((own) => protocol === 'auto' || own === protocol)
      .map((own) => estimate(query, algorithm, own)),
  );
  return [least(estimates, ({ seconds }) => seconds) ?? estimates[0], estimates];
}

/** `nccl:auto`, among the algorithms that the collective has. */
export function chooseAlgorithm(
  call: Call,
  collective: CollectiveName,
  given: Partial<Parameters>,
  algorithms: NcclAlgorithm[],
): Rule {
  const refuse = misfit(call, collective, given);
  if (refuse) return { refuse };
  if (call.size === 1) return { use: 'ring', note: 'One GPU has nothing to send.' };
  const query = buildQuery(call, collective);
  const [best, estimates] = tune(
    query,
    algorithms.filter((one) => !obstacle(query, one)),
    given,
  );
  const missing = algorithms.flatMap((one): Reason[] => {
    const [cause] = obstacle(query, one) ?? [];
    return cause
      ? [{ kind: 'unmet', text: `${algorithmTitle(one, { nodes: 1 })} ${cause}.` }]
      : [];
  });
  return {
    use: best.algorithm,
    with: {
      protocol: best.protocol,
      channels: given.channels || defaultChannels(query, best.algorithm, best.protocol),
    },
    explain: () => [
      ...explainChoice(query, estimates, best),
      ...missing,
      forcing(query, best),
    ],
  };
}

/** One algorithm by name. What is not given is left to the tuner. */
export function chooseSettings(
  call: Call,
  collective: CollectiveName,
  given: Partial<Parameters>,
  algorithm: NcclAlgorithm,
): Rule {
  const query = buildQuery(call, collective);
  const { protocol = 'auto', channels } = given;
  const [cause, fix] = obstacle(query, algorithm) ?? [];
  if (cause) return { refuse: `nccl:${algorithm} ${cause}. ${fix}, or use nccl:ring.` };
  if (protocol !== 'auto' && !protocolsFor(algorithm).includes(protocol))
    return {
      refuse: `nccl:${algorithm} runs only with the Simple protocol, not ${PROTOCOL_TITLES[protocol]}. Set protocol to simple, or use nccl:ring.`,
    };
  const refuse = misfit(call, collective, given);
  if (refuse) return { refuse };
  if (protocol !== 'auto' && channels) return {};
  const [best, estimates] = tune(query, [algorithm], given);
  return {
    with: {
      protocol: best.protocol,
      channels: channels || defaultChannels(query, algorithm, best.protocol),
    },
    explain: () => [
      ...(estimates.length > 1 && call.size > 1
        ? explainChoice(query, estimates, best)
        : []),
      forcing(query, best),
    ],
  };
}
