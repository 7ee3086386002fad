import { useState, type JSX } from 'react';
import { LONGEST_NOTE } from '../../scenario/links/display.ts';
import { isProgram } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { currentLink, linkTo } from '../shell/address.ts';
import { isPredicting } from '../runs/runs.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { openMaker } from './maker-state.ts';
import './assignments.css';

/** The Export menu's part for teachers. */
export function TeachingForm({ close }: { close: () => void }): JSX.Element {
  const note = useStore(({ display }) => display.note ?? '');
  const predicts = useStore(isPredicting);
  const isWhole = useStore((state) => isProgram(state.scenario));
  const [problem, setProblem] = useState<string>();
  function type(text: string): void {
    const link = resultOrRefusal(() => linkTo({ note: text }));
    setProblem(link instanceof ScenarioError ? link.message : undefined);
    if (typeof link === 'string') setDisplay({ note: text || undefined });
  }
  return (
    <>
      <section className="embed-form" aria-label="Link with your words">
        <span>
          Link
          <span className="muted small">With your own words above the picture</span>
        </span>
        <CopyButton label="Copy with words" className="button" text={currentLink} />
        <textarea
          className="words-field"
          aria-label="Your words"
          rows={2}
          maxLength={LONGEST_NOTE}
          placeholder="What should your students look for?"
          value={note}
          onChange={({ target }) => type(target.value)}
        />
        {problem && (
          <p className="small" role="alert">
            {problem}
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
