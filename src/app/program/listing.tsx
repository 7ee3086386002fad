import { useState, type JSX } from 'react';
import { setMode } from '../controls/editing.ts';
import { activeLayout } from '../shell/layout.ts';
import { useStore } from '../shell/store.ts';
import { Editor } from '../write/editor.tsx';
import { FileTabs } from './file-tabs.tsx';
import { fileText, MAIN_FILE } from '../../views/program/files.ts';
import { useProgramMarks } from './use-marks.ts';
import './source.css';

/** A C program's source with its ranks at their lines, where it cannot be edited. */
export default function Listing({ pane }: { pane: number }): JSX.Element {
  const program = useStore((state) => state.scenario.algorithms[pane]);
  const canEdit = useStore((state) => !activeLayout(state));
  const [picked, setPicked] = useState(MAIN_FILE);
  const file = program.files?.[picked] === undefined ? MAIN_FILE : picked;
  const marks = useProgramMarks(pane, file);
  return (
    <section className="card listing" aria-label="Source">
      <header>
        <FileTabs program={program} current={file} onPick={setPicked} />
        {canEdit && (
          <button type="button" className="link" onClick={() => setMode('write')}>
            Edit
          </button>
        )}
      </header>
      <Editor
        label="Code"
        id={undefined}
        language={program.language}
        value={fileText(program, file)}
        {...marks}
      />
    </section>
  );
}
