import { useState, type JSX } from 'react';
import { LONGEST_NOTE } from '../../scenario/links/display.ts';
import { isProgram } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { grouped } from '../../text/phrases.ts';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { currentLink, linkTo } from '../shell/address.ts';
import { isPredicting } from '../runs/runs.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { openMaker } from './maker-state.ts';
import './assignments.css';

function findProblem(note: string): string | undefined {
  if (note.length > LONGEST_NOTE)
    return `A link holds up to ${grouped(LONGEST_NOTE)} characters of yours, and these are ${grouped(note.length)}. Shorten them.`;
  const link = resultOrRefusal(() => linkTo({ note }));
  return link instanceof ScenarioError ? link.message : undefined;
}

/** The Export menu's part for teachers. */
export function TeachingForm({ close }: { close: () => void }): JSX.Element {
  const note = useStore(({ display }) => display.note ?? '');
  const predicts = useStore(isPredicting);
  const isWhole = useStore((state) => isProgram(state.scenario));
  const [refused, setRefused] = useState<{ text: string; problem: string }>();
  function type(text: string): void {
    const problem = findProblem(text);
    setRefused(problem ? { text, problem } : undefined);
    if (!problem) setDisplay({ note: text || undefined });
  }
  return (
    <>
      <section className="embed-form" aria-label="Link with your words">
        <span>
          Link
          <span className="muted small">With your own words above the picture</span>
        </span>
        {!refused && <CopyButton label="Copy with words" className="button" text={currentLink} />}
        <textarea
          className="words-field"
          aria-label="Your words"
          rows={2}
          placeholder="What should your students look for?"
          value={refused?.text ?? note}
          onChange={({ target }) => type(target.value)}
        />
        {refused && (
          <p className="small" role="alert">
            {refused.problem}
          </p>
        )}
      </section>
      {!predicts && (
        <section className="embed-form" aria-label="Assignment">
          <span>
            Assignment
            <span className="muted small">Students write this {isWhole ? 'program' : 'collective'}</span>
          </span>
          <button
            type="button"
            className="button"
            onClick={() => {
              close();
              openMaker();
            }}
          >
            Make an assignment
          </button>
        </section>
      )}
    </>
  );
}
