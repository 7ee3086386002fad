import type { JSX } from 'react';
import type { CollectiveName, Workload } from '../../collectives/collective.ts';
import type { RulesFile } from '../../libraries/openmpi/rules/file.ts';
import { withCollective } from '../../scenario/edits.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { RULES } from '../../scenario/rules.ts';
import type { Choice } from '../../scenario/scenario.ts';
import { applyEdit } from '../controls/editing.ts';
import { useStore } from '../shell/store.ts';
import { Alert } from '../ui/alert.tsx';
import { LineNotes } from './line-notes.tsx';
import { useRefusal } from './use-refusal.ts';

/** Races a rules file against Open MPI's built-in choice, above the map of what the file picks. */
export function showRules(choice: Choice, collective: Workload): string | undefined {
  return applyEdit(
    (given) =>
      parseScenario({
        ...(given.collective === collective ? given : withCollective(given, collective)),
        algorithms: [choice, 'openmpi:auto'],
      }),
    useStore.getState().scenario,
    { mode: 'compare', chart: 'library', selector: undefined, pane: 0 },
  );
}

export function RulesPreview({
  source,
  file,
  close,
}: {
  source: string;
  file: RulesFile;
  close: () => void;
}): JSX.Element {
  const [problem, conclude] = useRefusal(close);
  function show(collective: CollectiveName): void {
    conclude(showRules({ id: RULES, source }, collective));
  }
  return (
    <>
      <h3>An Open MPI rules file, version {file.version}</h3>
      <LineNotes notes={file.warnings} />
      <Alert text={problem} />
      <div className="buttons">
        {[...new Set(file.collectives.flatMap(({ collective }) => collective ?? []))].map((collective) => (
          <button key={collective} type="button" className="button primary" onClick={() => show(collective)}>
            Run its {collective} rules
          </button>
        ))}
      </div>
    </>
  );
}
