import { ListChecks } from 'lucide-react';
import { useState, type JSX } from 'react';
import { Diagnostics } from '../program/diagnostics.tsx';
import { fileText, MAIN_FILE } from '../../views/program/files.ts';
import { LaunchBar } from '../program/launch-bar.tsx';
import { useProgramMarks, type FileRemark } from '../program/use-marks.ts';
import { currentRun } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { Alert } from '../ui/alert.tsx';
import { CheckPanel } from './check-panel.tsx';
import { startCheck } from './checking.ts';
import { Editor } from './editor.tsx';
import { takePaste, useIntake } from './intake.ts';
import { Menus } from './menus.tsx';
import { Printed } from '../program/printed.tsx';
import { ProgramBar } from './program-bar.tsx';
import { takeUndoKey } from './replacing.ts';
import { useRunMarks } from '../program/use-run-marks.ts';
import { useDrafts } from './use-drafts.ts';
import type { EditedProgram } from './use-program.ts';
import '../program/source.css';

const UNSAVED =
  'Drafts last only until this page is closed: the browser’s storage is full or blocked. The address still holds your code, so copy the link to keep it.';

interface Props {
  program: EditedProgram;
  pane: number;
}

/** C and C++ may have several files, one of which is in the editor. It keeps the focus when the language changes. */
function Code({ program, pane }: Props): JSX.Element {
  const { draft, text, extras, problem, type, change } = program;
  const isWhole = useStore((state) => state.scenario.standalone === true);
  const [picked, setPicked] = useState(MAIN_FILE);
  const [jump, setJump] = useState<FileRemark>();
  const file = extras.files && Object.hasOwn(extras.files, picked) ? picked : MAIN_FILE;
  const { language } = extras;
  const [scriptMarks, cMarks] = [useRunMarks(pane), useProgramMarks(pane, file)];
  const hasFailed = useStore((state) => {
    const run = currentRun(state, pane);
    return run?.recording !== undefined && run.result?.verdict === 'failed';
  });
  const lacksArguments = language && hasFailed && !extras.arguments && /\bargv\s*\[\s*[^0\]\s]/.test(text);
  const code = { ...extras, source: text };
  const fileId = (id: string): string => (file === MAIN_FILE ? id : `${id}/${file}`);
  return (
    <>
      {language && (
        <LaunchBar program={code} file={file} isWhole={isWhole} onPick={setPicked} change={change} />
      )}
      {lacksArguments && (
        <p className="doubtful">This program reads arguments, and has none. Type them above.</p>
      )}
      <Editor
        label="Code"
        id={draft && fileId(draft.id)}
        language={language}
        value={fileText(code, file)}
        jump={jump}
        onChange={(typed, before) =>
          fileId(
            file === MAIN_FILE ? type(typed, before) : change({ files: { ...extras.files, [file]: typed } }),
          )
        }
        onPaste={(pasted, rest) => file === MAIN_FILE && takePaste(pasted, rest)}
        onSpareKey={takeUndoKey}
        {...(!problem && (language ? cMarks : scriptMarks))}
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
      <Code program={program} pane={pane} />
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
      <Alert text={!isSaved && UNSAVED} />
      {!problem && <Printed pane={pane} />}
      {!problem && <CheckPanel />}
    </section>
  );
}
