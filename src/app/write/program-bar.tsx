import type { JSX } from 'react';
import { PROGRAM } from '../../collectives/collective.ts';
import { LANGUAGES, type Language } from '../../programs/languages.ts';
import { withCollective } from '../../scenario/edits.ts';
import { Tabs } from '../ui/tabs.tsx';
import { applyEdit } from '../controls/editing.ts';
import { useStore } from '../shell/store.ts';
import { shownName } from './drafts.ts';
import { chooseLanguage } from './intake.ts';
import { changeDrafts } from './use-drafts.ts';
import type { EditedProgram } from './use-program.ts';
import { TextInput } from '../ui/text-input.tsx';

const KINDS = ['algorithm', 'program'] as const;

/** What the program is called, and how it is judged. */
export function ProgramBar({ program }: { program: EditedProgram }): JSX.Element {
  const {
    draft,
    text,
    extras: { language },
    rename,
  } = program;
  const datatype = useStore((state) => state.scenario.datatype);
  const collective = useStore((state) => state.scenario.collective);
  const isStandalone = useStore((state) => state.scenario.standalone === true);
  function pick(kind: (typeof KINDS)[number]): void {
    const standalone = kind === 'program';
    // An algorithm needs a collective to be judged by.
    const judgedBy = collective === PROGRAM && !standalone ? 'allreduce' : collective;
    applyEdit((scenario) => ({ ...withCollective(scenario, judgedBy), standalone: standalone || undefined }));
    if (draft) changeDrafts((drafts) => drafts.describe(draft.id, { standalone, collective: judgedBy }));
  }
  return (
    <div className="program-bar">
      <select
        className="control"
        aria-label="Language"
        value={language ?? 'javascript'}
        onChange={({ target }) => chooseLanguage(program, target.value as Language)}
      >
        {Object.entries(LANGUAGES).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <TextInput
        aria-label="Name of the draft"
        title="Name of the draft"
        placeholder={draft ? shownName({ name: '', source: text }) : 'Not a draft yet'}
        value={draft?.name ?? ''}
        onType={rename}
      />
      {!language && (
        <Tabs
          label="Run it as"
          names={KINDS}
          current={isStandalone ? 'program' : 'algorithm'}
          onPick={pick}
        />
      )}
      {!(language && isStandalone) && (
        <p className="muted">
          {isStandalone
            ? 'Run as a whole MPI program: it must end, but its result is not checked.'
            : `Judged as an algorithm: it must give the result of ${collective}${language ? `, on the datatype ${datatype}` : ''}.`}
        </p>
      )}
    </div>
  );
}
