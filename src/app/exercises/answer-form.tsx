import { useState, type JSX, type ReactNode } from 'react';
import { answerLanguage } from '../../assignments/answer.ts';
import { PROGRAM } from '../../collectives/collective.ts';
import { emptyAlgorithm } from '../../programs/c/starters.ts';
import { counted } from '../../text/phrases.ts';
import { Fault, Outcome } from '../predict/answers.tsx';
import { MAIN_FILE } from '../../views/program/files.ts';
import { Diagnostics } from '../program/diagnostics.tsx';
import { useProgramMarks } from '../program/use-marks.ts';
import { useStore } from '../shell/store.ts';
import { Editor, type Remark } from '../write/editor.tsx';
import { Printed } from '../program/printed.tsx';
import { useRunMarks } from '../program/use-run-marks.ts';
import { HandIn } from './hand-in.tsx';
import type { Task } from './task.ts';
import type { Answer } from './use-answer.ts';
import type { ShownMarking } from './use-marking.ts';
import '../program/source.css';

function LinkNote({ answer: { id, openOwn, adopt } }: { answer: Answer }): JSX.Element {
  const student = useStore(({ display }) => display.student?.slice(0, 100));
  return (
    <section className="feedback shown" aria-label="From a link">
      <span>
        This program came from a link
        {student && (
          <>
            , handed in by <strong>{student}</strong>
          </>
        )}
        . Your own answer stays as it is, and your edits {id ? 'are' : 'will be'} kept under Drafts in Write.
      </span>
      <span className="buttons">
        <button type="button" className="button" onClick={openOwn}>
          Back to my answer
        </button>
        <button type="button" className="button" onClick={adopt}>
          Make this my answer
        </button>
      </span>
    </section>
  );
}

interface Props {
  task: Task;
  answer: Answer;
  marking: ShownMarking;
  prompt: ReactNode;
  hint: ReactNode;
}

/** The editor, and what the check says of its program. */
export function AnswerForm({ task, answer, marking, prompt, hint }: Props): JSX.Element {
  const { assignment } = task;
  const { id, source, starter, isOwn, problem } = answer;
  const { running, passed, fault, isAsked, isUnstarted, check } = marking;
  const [isHinted, setHinted] = useState(false);
  const language = answerLanguage(assignment, source);
  const [scriptMarks, cMarks] = [useRunMarks(0), useProgramMarks(0, MAIN_FILE)];
  const { collective, standalone } = assignment.scenario;
  const program = useStore((state) => state.scenario.algorithms[0]);
  const [jump, setJump] = useState<Pick<Remark, 'line' | 'column'>>();
  const isRun = !problem && !isUnstarted;
  /** The pressed button goes away, so the focus moves to where Undo works. */
  const startFrom = (text: string): void => {
    answer.replace(text);
    setJump({ line: 1 });
  };
  return (
    <section className="question" aria-label="Question">
      {prompt}
      {!isOwn && <LinkNote answer={answer} />}
      <Editor
        label="Program"
        id={id}
        value={source}
        language={language}
        onChange={answer.type}
        jump={jump}
        {...(isRun && (language ? cMarks : scriptMarks))}
      />
      <div className="buttons">
        <button type="button" className="button primary" onClick={check}>
          Check
        </button>
        {hint && (
          <button
            type="button"
            className="button"
            aria-expanded={isHinted}
            onClick={() => setHinted(!isHinted)}
          >
            Hint
          </button>
        )}
        <button
          type="button"
          className="button"
          disabled={!isOwn || source === starter}
          onClick={() => startFrom(starter)}
        >
          Start over
        </button>
        {!language && isOwn && !standalone && collective !== PROGRAM && (
          <button type="button" className="button" onClick={() => startFrom(emptyAlgorithm(collective))}>
            Answer in C
          </button>
        )}
        {isOwn && <HandIn task={task} source={source} isPassed={passed !== undefined} />}
      </div>
      {isHinted && hint}
      <Fault fault={problem ?? fault} />
      {isAsked && running && <progress aria-label="Checking" value={running.done} max={running.cases} />}
      {passed && (
        <Outcome mark="right" isNew={isAsked}>
          It {assignment.goals.steps || assignment.goals.bytes ? 'meets the goal in' : 'passes'}{' '}
          {passed.cases === 1 ? 'its one case' : `all ${passed.cases} cases`}, on up to{' '}
          {counted(Math.max(...assignment.rankCounts), 'rank')}.
        </Outcome>
      )}
      {answer.hasDisplaced && (
        <output className="feedback shown small">
          The answer that was saved before is now under Drafts in Write.
        </output>
      )}
      {isRun && language && <Diagnostics program={program} onPick={(remark) => setJump({ ...remark })} />}
      {isRun && <Printed pane={0} />}
    </section>
  );
}
