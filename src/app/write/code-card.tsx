import { ListChecks } from 'lucide-react';
import { useState, type JSX } from 'react';
import { Diagnostics } from '../program/diagnostics.tsx';
import { fileText, MAIN_FILE } from '../../views/program/files.ts';
import { LaunchBar } from '../program/launch-bar.tsx';
import { useProgramMarks, type FileRemark } from '../program/use-marks.ts';
import { currentRun } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { CheckPanel } from './check-grid.tsx';
import { startCheck } from './checking.ts';
import { Editor } from './editor.tsx';
import { takePaste, useIntake } from './languages.ts';
import { Menus } from './menus.tsx';
import { Printed } from '../program/printed.tsx';
import { ProgramBar } from './program-bar.tsx';
import { useRunMarks } from './run-marks.ts';
import { useDrafts } from './use-drafts.ts';
import type { EditedProgram } from './use-program.ts';
import '../program/source.css';

const UNSAVED =
  'Drafts last only until this page is closed: the browser’s storage is full or blocked. The address still holds your code, so copy the link to keep it.';

interface Props {
  program: EditedProgram;
  pane: number;
}

/** C and C++ may have several files, one of which is in the editor. */
function Files({ program, pane }: Props): JSX.Element {
  const { draft, text, extras, problem, type, change } = program;
  const isWhole = useStore((state) => state.scenario.standalone === true);
  const [picked, setPicked] = useState(MAIN_FILE);
  const [jump, setJump] = useState<FileRemark>();
  const file = extras.files && Object.hasOwn(extras.files, picked) ? picked : MAIN_FILE;
  const marks = useProgramMarks(pane, file);
  const hasFailed = useStore((state) => {
    const run = currentRun(state, pane);
    return run?.recording !== undefined && run.result?.verdict === 'failed';
  });
  const lacksArguments = hasFailed && !extras.arguments && /\bargv\s*\[\s*[^0\]\s]/.test(text);
  const code = { ...extras, source: text };
  const fileId = (id: string): string => (file === MAIN_FILE ? id : `${id}/${file}`);
  return (
    <>
      <LaunchBar program={code} file={file} isWhole={isWhole} onPick={setPicked} change={change} />
      {lacksArguments && (
        <p className="doubtful">This program reads arguments, and has none. Type them above.</p>
      )}
      <Editor
        label="Code"
        id={draft && fileId(draft.id)}
        language={extras.language}
        value={fileText(code, file)}
        jump={jump}
        onChange={(typed, before) =>
          fileId(
            file === MAIN_FILE ? type(typed, before) : change({ files: { ...extras.files, [file]: typed } }),
          )
        }
        onPaste={(pasted, rest) => file === MAIN_FILE && takePaste(pasted, rest)}
        {...(!problem && marks)}
      />
      <Diagnostics
        program={code}
        onPick={(remark) => {
          setPicked(remark.file);
          setJump({ ...remark });
        }}
      />
    </>
  );
}

function Script({ program: { draft, text, problem, type }, pane }: Props): JSX.Element {
  const marks = useRunMarks(pane);
  return (
    <Editor
      label="Code"
      id={draft?.id}
      value={text}
      onChange={type}
      onPaste={takePaste}
      {...(!problem && marks)}
    />
  );
}

export function CodeCard({ program, pane }: Props): JSX.Element {
  const {
    draft,
    problem,
    isCopy,
    extras: { language },
  } = program;
  const { note } = useIntake();
  const { isSaved } = useDrafts();

  return (
    <section className="card code-card" aria-label="Your program">
      <header>
        <Menus current={draft?.id} language={language} />
        <button
          type="button"
          className="button primary"
          title="Run it on many rank counts, roots and counts"
          disabled={problem !== undefined}
          onClick={startCheck}
        >
          <ListChecks /> Check
        </button>
      </header>
      <ProgramBar program={program} />
      {language ? <Files program={program} pane={pane} /> : <Script program={program} pane={pane} />}
      {note && (
        <p className="doubtful" role="alert">
          {note}
        </p>
      )}
      {isCopy && (
        <p className="doubtful" role="alert">
          Another tab has changed this draft, so you are now editing a copy. Both are under Drafts.
        </p>
      )}
      {!isSaved && (
        <p className="bad" role="alert">
          {UNSAVED}
        </p>
      )}
      {!problem && <Printed pane={pane} />}
      {!problem && <CheckPanel />}
    </section>
  );
}
