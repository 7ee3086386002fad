import { parseScenario } from '../../scenario/parse.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { applyEdit } from '../controls/editing.ts';
import { sourceKey } from '../runs/compiling.ts';
import { findInTab, leaveInTab } from '../shell/reload.ts';
import { currentForm, useStore, type State } from '../shell/store.ts';
import { shownName } from './drafts.ts';
import { draftInEntry } from './typing.ts';
import { drafts } from './use-drafts.ts';

/*
 * Undo and Redo for what puts another program in the editor, such as Start from. They move between the programs,
 * and change the text of neither.
 */

const MOST_STEPS = 20;
const NAME_IN_TAB = 'replacements';

interface Shown extends Pick<State, 'scenario' | 'draft'> {
  display: Pick<State['display'], 'mode' | 'pane' | 'view' | 'bug'>;
}

/** It can be taken while the editor has the code `from`. */
interface Step {
  from: string;
  to: Shown;
}

type Steps = Record<'undo' | 'redo', Step[]>;

let steps = (findInTab(NAME_IN_TAB) as Steps | undefined) ?? { undo: [], redo: [] };
addEventListener('pagehide', () => leaveInTab(NAME_IN_TAB, steps));

/** As the last replacement, or the last step, left it. */
let latest: FullScenario | undefined;

const codeIn = ({ scenario, display }: State): string => sourceKey(scenario.algorithms[display.pane]);

function shownIn({ scenario, draft, display: { mode, pane, view, bug } }: State): Shown {
  return { scenario, draft, display: { mode, pane, view, bug } };
}

function stepBackTo(before: State): Step {
  const after = useStore.getState();
  latest = after.scenario;
  return { from: codeIn(after), to: shownIn(before) };
}

/** Runs `open`, which puts another program in the editor, so that Undo brings back the one that is there. */
export function replaceProgram(open: () => void): void {
  const before = useStore.getState();
  open();
  const after = useStore.getState();
  if (before.display.mode !== 'write' || codeIn(before) === codeIn(after)) return;
  steps = { undo: [...steps.undo, stepBackTo(before)].slice(-MOST_STEPS), redo: [] };
  const draft = drafts.find(draftInEntry(before)?.id);
  if (!draft) return;
  const text = `${after.notice?.text ?? ''} “${shownName(draft)}” is kept under Drafts.`.trim();
  const { display } = shownIn(before);
  useStore.setState({
    notice: { text, before: { form: currentForm(before), draft: before.draft, display } },
  });
}

/** For a draft that is picked by its name: Undo then stays within it. */
export function forgetReplacements(): void {
  steps = { undo: [], redo: [] };
}

function takeStep(direction: keyof Steps): boolean {
  const before = useStore.getState();
  const code = codeIn(before);
  // Back may have led past the later ones.
  const place = steps[direction].findLastIndex(({ from }) => from === code);
  if (place < 0) return false;
  const { scenario, draft, display } = steps[direction][place].to;
  if (applyEdit(parseScenario, scenario, { bug: undefined, ...display })) return false;
  useStore.setState({ draft, notice: undefined });
  steps[direction].length = place;
  steps[direction === 'undo' ? 'redo' : 'undo'].push(stepBackTo(before));
  return true;
}

/** Tells whether a key has undone or redone a replacement. One that is held down stops at the program's start. */
export function takeUndoKey({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }: KeyboardEvent): boolean {
  if (!(ctrlKey || metaKey) || altKey || repeat) return false;
  if (key.toLowerCase() === 'z') return takeStep(shiftKey ? 'redo' : 'undo');
  return ctrlKey && key.toLowerCase() === 'y' && takeStep('redo');
}

/** A menu leaves the focus outside the editor. There the keys work until anything else is changed. */
export function listenForUndo(): () => void {
  const listen = (event: KeyboardEvent): void => {
    const isFree = event.target instanceof Element && !event.target.closest(':read-write, dialog');
    if (isFree && useStore.getState().scenario === latest && takeUndoKey(event)) event.preventDefault();
  };
  addEventListener('keydown', listen);
  return () => removeEventListener('keydown', listen);
}
