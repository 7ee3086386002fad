import { X } from 'lucide-react';
import type { JSX } from 'react';
import { C_GALLERY } from '../../lessons/c-bugs.ts';
import { GALLERY, type Bug } from '../../lessons/gallery.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { parseScenario } from '../../scenario/parse.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { adopt } from '../controls/editing.ts';
import { seek } from '../playback/playback.ts';
import { setDraft, setDisplay, useStore } from '../shell/store.ts';
import { replaceProgram } from '../write/replacing.ts';
import './findings.css';

/** Shows how a classic bug, or its fix, ends. */
export function openBug(bug: Bug, isFixed: boolean): void {
  const scenario = parseScenario(isFixed ? bug.fixed : bug.scenario);
  const mode = scenario.algorithms[0].id === CUSTOM ? 'write' : 'explore';
  const numbers = scenario.op === 'noncommutative' || scenario.inputs !== undefined;
  replaceProgram(() => {
    adopt(scenario, { mode, pane: 0, bug: bug.id, numbers });
    setDraft(undefined);
  });
  seek(Infinity);
}

/** What tells a bug from its fix, whatever the sizes are. */
function codeKey(scenario: Scenario): string {
  const { algorithms, overrides } = parseScenario(scenario);
  return JSON.stringify([algorithms[0], overrides]);
}

export default function BugNote({ id }: { id: string }): JSX.Element | null {
  const scenario = useStore((state) => state.scenario);
  const bug = [...GALLERY, ...C_GALLERY].find((some) => some.id === id);
  if (!bug) return null;
  const isFixed = codeKey(scenario) === codeKey(bug.fixed);
  const isEdited = !isFixed && codeKey(scenario) !== codeKey(bug.scenario);
  return (
    <section className="bug-note" aria-label="Classic bug">
      <p>
        <strong>{bug.title}.</strong>{' '}
        {isEdited ? 'You have changed this example.' : isFixed ? bug.remedy : bug.sentence}
      </p>
      <button type="button" className="button" onClick={() => openBug(bug, !isFixed)}>
        {isEdited ? 'Show its fix' : isFixed ? 'Back to the bug' : 'Fix it'}
      </button>
      <button
        type="button"
        className="quiet"
        aria-label="Close the note"
        onClick={() => setDisplay({ bug: undefined })}
      >
        <X />
      </button>
    </section>
  );
}
