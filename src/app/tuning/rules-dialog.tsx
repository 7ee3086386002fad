import { useState, type JSX } from 'react';
import { COLLECTIVES } from '../../collectives/index.ts';
import { RULES_FILE_NAME } from '../../formats/openmpi-rules.ts';
import { Alert } from '../ui/alert.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { useStore } from '../shell/store.ts';
import { showRules } from '../open/rules-preview.tsx';
import { useJobAnswer } from '../runs/use-job-answer.ts';
import { useRefusal } from '../open/use-refusal.ts';

/** Finds the fastest of Open MPI's own algorithms at each rank count and size, and hands them over as a rules file. */
export default function RulesDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [question, setQuestion] = useState(() => ({
    scenario: useStore.getState().scenario,
    reorder: false,
  }));
  const { collective, op } = question.scenario;
  const { answer, error, progress: share = 0 } = useJobAnswer('tune', question);
  const [problem, conclude] = useRefusal(onClose);
  return (
    <Dialog title="Rules for Open MPI" onClose={onClose}>
      {COLLECTIVES[collective].reduces && op !== 'noncommutative' && (
        <Toggle
          label="Every operation in my program commutes, as MPI’s own do. Allow faster rules."
          on={question.reorder}
          onChange={(reorder) => setQuestion({ ...question, reorder })}
        />
      )}
      {!answer && !error && (
        <>
          <p>
            Racing Open MPI’s own algorithms at each rank count and size, on this network. Close this window
            to cancel.
          </p>
          <progress aria-label="Racing" value={share} />
        </>
      )}
      <Alert text={error?.message ?? problem} />
      {answer && (
        <>
          <ul className="doubtful">
            {answer.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
          <textarea aria-label="Rules" rows={16} wrap="off" readOnly value={answer.text} />
          <code>{answer.command} …</code>
          <div className="buttons">
            <a
              className="button primary"
              download={RULES_FILE_NAME}
              href={`data:text/plain;charset=utf-8,${encodeURIComponent(answer.text)}`}
            >
              Download
            </a>
            <CopyButton label="Copy the mpirun line" className="button" text={() => answer.command} />
            <button
              type="button"
              className="button"
              onClick={() => conclude(showRules(answer.choice, collective))}
            >
              Try it here
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
