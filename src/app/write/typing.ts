import { useEffectEvent, useLayoutEffect } from 'react';
import { create } from 'zustand';
import { PROGRAM } from '../../collectives/collective.ts';
import { hasMain } from '../../programs/languages.ts';
import { isCompiled } from '../../scenario/choice.ts';
import { withCollective } from '../../scenario/edits.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { inSameEntry } from '../shell/address.ts';
import { applyEdit } from '../controls/editing.ts';
import type { Edit } from '../controls/form/form.ts';
import { whileTyping } from '../runs/runner.ts';
import { setDraft, useStore, type State } from '../shell/store.ts';
import type { Extras } from './drafts.ts';

/*
 * Every key goes into the scenario at once, so nothing on screen can be about an earlier text. The history entry
 * names the draft that is being edited, which a link never does.
 */

/** Text that the scenario could not take, such as one too long for a link. */
const useRefused = create<{ draft?: State['draft']; text?: string; problem?: string }>(() => ({}));

/** The history entry's draft, unless another program has taken its place. */
export function draftInEntry({ draft, scenario, display }: State): State['draft'] {
  return draft?.source === scenario.algorithms[display.pane].source ? draft : undefined;
}

/** Puts a program in the shown pane. C that has gained a `main` is a whole program from then on. */
export function withText(source: string, extras?: Extras): Edit {
  const { pane } = useStore.getState().display;
  return (given) => {
    const choice = { ...given.algorithms[pane], ...extras, source };
    if (isCompiled(choice) && given.collective !== PROGRAM && hasMain(source))
      return withCollective({ ...given, algorithms: [choice] }, PROGRAM);
    return parseScenario({ ...given, algorithms: given.algorithms.with(pane, choice) });
  };
}

/** Makes `edit`, which puts a draft's text in the scenario, and notes that this history entry is on that draft. */
export function showDraft(id: string, text: string, edit: Edit): void {
  const problem = applyEdit(edit);
  const { scenario, display } = useStore.getState();
  const draft = { id, source: scenario.algorithms[display.pane].source ?? '' };
  useRefused.setState(problem === undefined ? {} : { draft, text, problem }, true);
  setDraft(draft);
}

/** The key that starts a draft starts a history entry too, so Back returns to the link or the starter. */
export function showTyped(id: string, text: string, edit: Edit): void {
  const show = (): void => whileTyping(() => showDraft(id, text, edit));
  if (id === useStore.getState().draft?.id) inSameEntry(show);
  else show();
}

/**
 * The editor's text for an entry that is on a draft, and why the scenario lacks it, if it does. An address may be
 * older than its draft, after Back or a quick reload, and then catches up with the `latest` text.
 */
export function useDraftText(
  draft: State['draft'],
  latest: () => string | undefined,
  editFor: (text: string) => Edit,
): { text?: string | undefined; problem?: string | undefined } {
  const refused = useRefused();
  const shown = draft && refused.draft === draft ? refused : { text: draft?.source };
  const catchUp = useEffectEvent((id: string) => {
    const text = latest();
    if (text !== undefined && text !== shown.text) inSameEntry(() => showDraft(id, text, editFor(text)));
  });
  useLayoutEffect(() => {
    if (draft) catchUp(draft.id);
  }, [draft]);
  return shown;
}
