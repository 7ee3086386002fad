import type { JSX } from 'react';
import { shownWorkload } from '../../scenario/scenario.ts';
import type { Task } from '../exercises/task.ts';
import type { Answer } from '../exercises/use-answer.ts';
import { useProgress } from '../learn/use-progress.ts';

/** A corrected link may differ so much that it looks like a new assignment. The work on the old one is a click away. */
export function EarlierAnswers({ task, answer }: { task: Task; answer: Answer }): JSX.Element | null {
  const { source, starter, isOwn } = answer;
  const prefix = `${shownWorkload(task.assignment.scenario)}.`;
  const others = useProgress()
    .listPrograms('assignment')
    .filter(([page, text]) => page.startsWith(prefix) && text !== starter);
  if (!isOwn || source !== starter || others.length === 0) return null;
  return (
    <p className="earlier-answers small">
      <span className="muted">Go on with your answer to</span>
      {others.map(([page, text]) => (
        <button key={page} type="button" className="link" onClick={() => answer.replace(text)}>
          {page.slice(prefix.length)}
        </button>
      ))}
    </p>
  );
}
