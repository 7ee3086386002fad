import { useEffect, useMemo, type JSX } from 'react';
import type { Assignment } from '../../assignments/assignment.ts';
import { assignmentNames, readLinkedAssignment } from '../../assignments/handout.ts';
import { lessonLink } from '../../scenario/links/display.ts';
import { ScenarioError } from '../../text/errors.ts';
import { adopt } from '../controls/editing.ts';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { AnswerForm } from '../exercises/answer-form.tsx';
import { TaskLayout } from '../exercises/task-layout.tsx';
import type { Task } from '../exercises/task.ts';
import { useAnswer } from '../exercises/use-answer.ts';
import { useMarking } from '../exercises/use-marking.ts';
import { PageHeading } from '../learn/page-heading.tsx';
import { StorageNote } from '../learn/storage-note.tsx';
import { progress } from '../learn/use-progress.ts';
import { setDraft } from '../shell/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Demands } from './demands.tsx';
import { EarlierAnswers } from './earlier-answers.tsx';
import { fieldsOf, readFields, setFields, wouldLose } from './maker-fields.ts';
import { openMaker } from './maker-state.ts';
import { OwnWords } from './own-words.tsx';
import { wholeAddress } from './sharing.ts';

function asTask(assignment: Assignment, packed: string): Task {
  const { scenario, goals } = assignment;
  return {
    assignment,
    sheet: { scenario, ask: [], tell: [], question: { kind: 'exercise', prompt: '', hint: '', goals } },
    bookmark: { assignment: packed },
    key: ['assignment', progress.findAssignmentPage(assignmentNames(assignment))],
  };
}

function editCopy(assignment: Assignment): void {
  const fields = fieldsOf(assignment);
  if (wouldLose(readFields(progress), fields) && !confirm('Replace the assignment that you were making?'))
    return;
  setFields(fields);
  adopt(assignment.scenario, { mode: 'write', pane: 0, assignment: undefined, student: undefined });
  setDraft(undefined);
  openMaker();
}

function Work({ task }: { task: Task }): JSX.Element {
  const { assignment, bookmark } = task;
  const { title, text, hint } = assignment;
  const answer = useAnswer(task);
  const marking = useMarking(task, answer);
  useEffect(() => progress.nameAssignmentPage(task.key[1], assignmentNames(task.assignment)), [task]);
  return (
    <TaskLayout task={task} answer={answer} isUnstarted={marking.isUnstarted}>
      <article className="card lesson assignment" aria-label="Assignment">
        <div className="lesson-text">
          <PageHeading text={title} />
          {text.trim() && <OwnWords text={text} />}
          <AnswerForm
            task={task}
            answer={answer}
            marking={marking}
            prompt={
              <>
                <Demands assignment={assignment} />
                <EarlierAnswers task={task} answer={answer} />
              </>
            }
            hint={hint.trim() && <OwnWords text={hint} />}
          />
          <StorageNote />
        </div>
        <footer>
          <CopyButton
            label="Link to this assignment"
            className="link small"
            text={() => wholeAddress(lessonLink(bookmark))}
          />
          <button type="button" className="link small" onClick={() => editCopy(assignment)}>
            Make an assignment from it
          </button>
        </footer>
      </article>
    </TaskLayout>
  );
}

export default function AssignmentPage({ packed }: { packed: string }): JSX.Element {
  const task = useMemo(() => resultOrRefusal(() => asTask(readLinkedAssignment(packed), packed)), [packed]);
  if (!(task instanceof ScenarioError)) return <Work task={task} />;
  return (
    <main className="workspace learn">
      <section className="card lesson assignment" aria-label="Assignment">
        <div className="lesson-text">
          <h2>This assignment could not be opened</h2>
          <p className="feedback bad" role="alert">
            {task.message}
          </p>
          <p>Work that you have saved is still here, and opens with a whole link.</p>
        </div>
      </section>
    </main>
  );
}
