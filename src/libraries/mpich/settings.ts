import type { CollectiveName } from '../../collectives/collective.ts';
import type { Configured, Entry } from '../library.ts';

/** The control variable, less its collective, that holds each algorithm's radix. */
const RADIX: Record<string, string> = {
  k_brucks: 'BRUCKS_KVAL',
  k_dissemination: 'DISSEM_KVAL',
  k_reduce_scatter_allgather: 'RECEXCH_KVAL',
  recexch: 'RECEXCH_KVAL',
  recexch_doubling: 'RECEXCH_KVAL',
  recexch_halving: 'RECEXCH_KVAL',
  recursive_multiplying: 'RECURSIVE_MULTIPLYING_KVAL',
  tree: 'TREE_KVAL',
};
const COMPOSITIONS = ['composition_alpha', 'composition_beta'];

function variable(collective: CollectiveName, setting: string): string {
  return `MPIR_CVAR_${collective.toUpperCase()}_${setting}`;
}

/** The device splits a call by node before it looks at the algorithm, so forcing one takes that collective from it. */
export function mpiexecCommand(
  _asked: Configured,
  [{ entry, parameters }]: Configured[],
): string | undefined {
  const { collective, name } = entry;
  if (name === 'auto') return undefined;
  if (COMPOSITIONS.includes(name))
    return collective === 'scan'
      ? undefined
      : `${variable(collective, 'COMPOSITION')}=${COMPOSITIONS.indexOf(name) + 1} mpiexec`;
  return [
    `${variable(collective, 'DEVICE_COLLECTIVE')}=0`,
    `${variable(collective, 'INTRA_ALGORITHM')}=${name}`,
    ...(name in RADIX
      ? [`${variable(collective, RADIX[name])}=${parameters.radix}`]
      : []),
    'mpiexec',
  ].join(' ');
}

/** Has the selector say how to force another choice. */
export function withAlternatives(entry: Entry, _index: number, all: Entry[]): Entry {
  const { collective, name } = entry;
  const names = all
    .filter((other) => other.collective === collective)
    .map((other) => other.name)
    .filter((other) => other !== 'auto' && !COMPOSITIONS.includes(other));
  if (name !== 'auto' || names.length < 2) return entry;
  const advice = `To force another, set ${variable(collective, 'DEVICE_COLLECTIVE')} to 0, and ${variable(collective, 'INTRA_ALGORITHM')} to one of ${names.join(', ')}.`;
  return { ...entry, advice };
}
