import { useMemo, type JSX } from 'react';
import type { Assignment } from '../../assignments/assignment.ts';
import { assignmentLink } from '../../assignments/handout.ts';
import { ScenarioError } from '../../text/errors.ts';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { useJobAnswer } from '../runs/use-job-answer.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { saveJson, wholeAddress } from './sharing.ts';

function useTrial(
  assignment: Assignment,
  source: string | undefined,
): ReturnType<typeof useJobAnswer<'mark'>> {
  // The words do not change the mark.
  const demands = JSON.stringify({ ...assignment, title: '', text: '', hint: '' });
  const question = useMemo(
    () => (source === undefined ? undefined : { assignment: JSON.parse(demands) as Assignment, source }),
    [demands, source],
  );
  return useJobAnswer('mark', question);
}

/** Holds the program on screen to the demands, so that a teacher sees whether they can be met. */
export function Trial({ assignment, source }: { assignment: Assignment; source: string }): JSX.Element {
  const starter = assignment.scenario.algorithms[0].source;
  const shown = useTrial(assignment, source);
  const typed = useTrial(assignment, assignment.output && starter);
  const fault = shown.error?.message ?? shown.answer?.shortfall?.message;
  const isGivenAway = (starter === source ? shown : typed).answer?.result === 'passed';
  return (
    <output
      aria-label="Trial"
      className={isGivenAway || (fault && starter !== source) ? 'doubtful' : 'muted small'}
    >
      {isGivenAway
        ? 'The starter code already passes, so it gives the answer away.'
        : fault
          ? `The program on screen would not pass. ${fault}`
          : shown.answer
            ? 'The program on screen passes. Students do not get it.'
            : 'Checking the program on screen…'}
    </output>
  );
}

export function Handout({ assignment }: { assignment: Assignment }): JSX.Element {
  const link = resultOrRefusal(() => assignmentLink(assignment));
  if (link instanceof ScenarioError)
    return (
      <p className="bad" role="alert">
        This is too long for a link. Shorten the words{assignment.output && ', the output'} or the starter
        code.
      </p>
    );
  return (
    <div className="buttons">
      <CopyButton label="Copy the link" className="button primary" text={() => wholeAddress(link)} />
      <button
        type="button"
        className="button"
        onClick={() => saveJson(assignment.title, 'assignment', assignment)}
      >
        Save the file
      </button>
      <a className="button" href={link} target="_blank" rel="noreferrer">
        Try it as a student
      </a>
    </div>
  );
}
