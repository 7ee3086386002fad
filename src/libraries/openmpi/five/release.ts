import type { Configured, Entry, Library } from '../../library.ts';
import { selectorNames } from '../../registry.ts';
import { forcingCommand, mpirunCommand, servedBy } from '../command.ts';
import { TUNED_ENTRIES } from '../tuned.ts';
import { HAN, HAN_ENTRIES, TUNED } from './han.ts';
import { LIBNBC_ENTRIES } from './libnbc.ts';
import { TUNED_5_ENTRIES } from './tuned.ts';

/** han has the highest priority, so it is asked first wherever it has the collective. */
function defaultChoice(tuned: Entry): Entry {
  const { collective } = tuned;
  const han = HAN_ENTRIES.find((entry) => entry.collective === collective);
  if (han)
    return {
      collective,
      name: 'auto',
      summary:
        'Runs han on two levels where several ranks share each of several nodes, and otherwise chooses as 4.1 does.',
      rules: [...(han.rules ?? []), { use: HAN, with: { ...han.parameters } }],
    };
  if (!TUNED_ENTRIES.some((entry) => entry.collective === collective && entry.number))
    return tuned;
  return {
    collective,
    name: 'auto',
    summary: tuned.summary,
    rules: [{ use: TUNED, note: `The han component has no ${collective}.` }],
  };
}

function command(asked: Configured, chosen: Configured[]): string | undefined {
  const [{ entry, parameters }] = chosen;
  if (HAN_ENTRIES.includes(entry))
    return mpirunCommand([
      ...servedBy('han', entry.collective),
      ...(entry.parameters
        ? [`coll_han_${entry.collective}_segsize ${parameters.segmentBytes}`]
        : []),
    ]);
  // This selector stands for a run without han, in the inner calls too.
  const takenFromHan = asked.entry.name === TUNED ? chosen : [];
  return forcingCommand(
    asked,
    chosen,
    takenFromHan.flatMap((call) => servedBy('tuned', call.entry.collective)),
  );
}

export const openmpi5: Library = {
  prefix: 'openmpi5',
  title: 'Open MPI 5.0.11',
  selectors: selectorNames('openmpi5'),
  entries: [
    ...TUNED_ENTRIES.filter(({ name }) => name === 'auto').map(defaultChoice),
    ...HAN_ENTRIES,
    ...TUNED_5_ENTRIES,
    ...LIBNBC_ENTRIES,
  ],
  command,
};
