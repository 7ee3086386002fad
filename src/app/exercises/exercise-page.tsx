import { useMemo, type JSX } from 'react';
import { exerciseAssignment } from '../../lessons/exercise.ts';
import type { Exercise, Sheet } from '../../lessons/lesson.ts';
import { PageFrame, type CoursePosition } from '../learn/page-frame.tsx';
import { Prose, Words } from '../learn/prose.tsx';
import { useWorked } from '../learn/use-worked.ts';
import { AnswerForm } from './answer-form.tsx';
import { TaskLayout } from './task-layout.tsx';
import type { Task } from './task.ts';
import { useAnswer } from './use-answer.ts';
import { useMarking } from './use-marking.ts';

/** A page of the course that ends in a program. */
export default function ExercisePage(props: {
  spot: CoursePosition;
  sheet: Sheet;
  exercise: Exercise;
}): JSX.Element {
  const { spot, sheet, exercise } = props;
  const { lesson, page } = spot;
  const task = useMemo(
    (): Task => ({
      assignment: exerciseAssignment(page.title, sheet, exercise),
      sheet,
      bookmark: { lesson: lesson.id, page: page.id },
      key: [lesson.id, page.id],
    }),
    [lesson, page, sheet, exercise],
  );
  const worked = useWorked(sheet);
  const answer = useAnswer(task);
  const marking = useMarking(task, answer);
  const isTold = marking.passed !== undefined;

  return (
    <TaskLayout task={task} answer={answer} isUnstarted={marking.isUnstarted}>
      <PageFrame spot={spot} isDone={isTold} hidesMark={!isTold}>
        {typeof worked === 'string' ? (
          <p className="muted">{worked}</p>
        ) : (
          <>
            <Prose paragraphs={worked.ask} />
            <AnswerForm
              task={task}
              answer={answer}
              marking={marking}
              prompt={
                <h3>
                  <Words text={worked.prompt} />
                </h3>
              }
              hint={<Prose paragraphs={[worked.hint]} />}
            />
            {isTold && <Prose paragraphs={worked.tell} />}
          </>
        )}
      </PageFrame>
    </TaskLayout>
  );
}
