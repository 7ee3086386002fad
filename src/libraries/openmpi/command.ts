import { PARAMETER_NAMES, type ParameterName } from '../../algorithms/parameters.ts';
import type { CollectiveName } from '../../collectives/collective.ts';
import type { Configured } from '../library.ts';
import { HAN_ENTRIES } from './five/han.ts';

const SETTINGS: Partial<Record<ParameterName, string>> = {
  segmentBytes: 'segmentsize',
  fanout: 'chain_fanout',
  radix: 'knomial_radix',
  maxRequests: 'max_requests',
};

/** The numbers by which han knows the components. */
const MODULES = { tuned: 3, han: 6 };

export function mpirunCommand(settings: string[]): string {
  return ['mpirun', ...new Set(settings)].join(' --mca ');
}

/** Across nodes Open MPI 5 asks han first. This says who serves one collective, and leaves the others as they are. */
export function servedBy(
  component: keyof typeof MODULES,
  collective: CollectiveName,
): string[] {
  return HAN_ENTRIES.some((entry) => entry.collective === collective)
    ? [`coll_han_${collective}_dynamic_global_communicator_module ${MODULES[component]}`]
    : [];
}

/**
 * Forces an algorithm of the tuned component, which obeys only with its dynamic rules on. The collectives that it calls
 * inside are left to the library, since a setting for them would also hold for the program's own calls.
 */
export function forcingCommand(
  asked: Configured,
  [ran]: Configured[],
  further: string[] = [],
): string | undefined {
  const { entry, parameters } = asked.entry.number === undefined ? ran : asked;
  const { collective, number, parameters: settable = {} } = entry;
  if (number === undefined) return undefined;
  const prefix = `coll_tuned_${collective}_algorithm`;
  return mpirunCommand([
    ...servedBy('tuned', collective),
    ...further,
    'coll_tuned_use_dynamic_rules 1',
    `${prefix} ${number}`,
    ...PARAMETER_NAMES.filter((name) => name in settable).map(
      (name) => `${prefix}_${SETTINGS[name]} ${parameters[name]}`,
    ),
  ]);
}
