// What the recorder tells MPICH, and the probe, through the environment.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** The control variable, less its collective, that holds each algorithm's radix. */
const RADIX = {
  k_brucks: 'BRUCKS_KVAL',
  k_dissemination: 'DISSEM_KVAL',
  k_reduce_scatter_allgather: 'RECEXCH_KVAL',
  recexch: 'RECEXCH_KVAL',
  recexch_doubling: 'RECEXCH_KVAL',
  recexch_halving: 'RECEXCH_KVAL',
  recursive_multiplying: 'RECURSIVE_MULTIPLYING_KVAL',
  tree: 'TREE_KVAL',
};

/** Where the probe sets its breakpoints. */
function findSends() {
  const symbols = execFileSync('nm', [join(process.env.MPICH, 'lib/libmpi.so')], {
    encoding: 'utf8',
    maxBuffer: 1 << 29,
  });
  const find = (name) =>
    [...symbols.matchAll(new RegExp(`^(\\w+) . ${name}$`, 'gm'))].map(([, at]) => parseInt(at, 16));
  const [origin] = find('PMPI_Init');
  return find('MPID_Isend')
    .map((at) => at - origin)
    .join(' ');
}

/** MPICH makes mock nodes itself, as equal as they can be. */
function mockNodes({ ranks, ranksPerNode = 1 }) {
  if (ranksPerNode === 1) return { MPIR_CVAR_NOLOCAL: 1 };
  const nodes = Math.ceil(ranks / ranksPerNode);
  if (nodes > 1 && nodes * ranksPerNode - ranks > 1)
    throw new Error('MPICH’s last mock node can be only one rank short. Change ranks or ranksPerNode.');
  return { MPIR_CVAR_NUM_CLIQUES: nodes, MPIR_CVAR_CLIQUES_BY_BLOCK: 1 };
}

/** A forced algorithm that does not apply must abort, so that no other is recorded under its name. */
export function forcing(collective, name, radix) {
  const prefix = `MPIR_CVAR_${collective.toUpperCase()}`;
  return {
    [`${prefix}_DEVICE_COLLECTIVE`]: 0,
    MPIR_CVAR_COLLECTIVE_FALLBACK: 'error',
    [`${prefix}_INTRA_ALGORITHM`]: name,
    ...(radix && { [`${prefix}_${RADIX[name]}`]: radix }),
  };
}

let sendOffsets;

export function mpichEnvironment(scenario, { name, radix }) {
  return {
    SEND_OFFSETS: (sendOffsets ??= findSends()),
    ...mockNodes(scenario),
    MPIR_CVAR_CH4_NETMOD: 'ucx',
    UCX_TLS: 'self,posix',
    MPIEXEC_TIMEOUT: 40,
    ...(name !== 'auto' && forcing(scenario.collective, name, radix)),
  };
}
