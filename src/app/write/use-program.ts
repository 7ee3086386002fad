import { useEffectEvent, useLayoutEffect, useState } from 'react';
import { PROGRAM } from '../../collectives/collective.ts';
import { hasMain } from '../../programs/languages.ts';
import type { Choice } from '../../scenario/scenario.ts';
import { inSameEntry } from '../shell/address.ts';
import { useStore } from '../shell/store.ts';
import { pickExtras, type Draft, type Extras, type Writing } from './drafts.ts';
import { draftInEntry, showDraft, showTyped, useDraftText, withText } from './typing.ts';
import { changeDrafts, drafts, useDrafts } from './use-drafts.ts';

export interface EditedProgram {
  /** There is none for a link's code, a starter or a classic bug, until it is edited or named. */
  draft: Draft | undefined;
  text: string;
  extras: Extras;
  /** Why the text cannot be run. */
  problem: string | undefined;
  /** Another tab had changed the draft, so typing went on in this copy. */
  isCopy: boolean;
  /** Gives the id of the draft that took the edit. */
  type: (text: string, before: string) => string;
  /** Gives the id of the draft that took the change. */
  change: (extras: Extras) => string;
  rename: (name: string) => void;
}

function writing(source: string, extras: Extras, name = ''): Writing {
  const { collective, standalone = false } = useStore.getState().scenario;
  if (extras.language && hasMain(source))
    return { collective: PROGRAM, standalone: true, source, name, ...extras };
  return { collective, standalone, source, name, ...extras };
}

const extrasKey = (extras: Partial<Choice>): string => JSON.stringify(pickExtras(extras));

/** The program in Write's editor, where `source` is the shown pane's. */
export function useProgram(source: string): EditedProgram {
  const entry = useStore(draftInEntry);
  const draft = useDrafts().find(entry?.id);
  const choice = useStore(({ scenario, display }) => scenario.algorithms[display.pane]);
  const extras = pickExtras(draft ?? choice);
  const { text = source, problem } = useDraftText(
    entry,
    () => draft?.source,
    (latest) => withText(latest, extras),
  );
  const [copy, setCopy] = useState<string>();

  // After Back, or an edit in another tab, the draft may be newer than the scenario in more than the text.
  const latestExtras = extrasKey(extras);
  const catchUp = useEffectEvent(() => {
    if (draft && !problem && extrasKey(choice) !== latestExtras)
      inSameEntry(() => showDraft(draft.id, draft.source, withText(draft.source, extras)));
  });
  useLayoutEffect(() => catchUp(), [entry, latestExtras]);

  function type(typed: string, before: string, changed?: Extras): string {
    const from = draftInEntry(useStore.getState())?.id;
    // Keys may come faster than renders, and another tab may have changed the draft's other files.
    const latest = { ...pickExtras(drafts.find(from) ?? choice), ...changed };
    const id = changeDrafts((own) => own.edit(from, before, writing(typed, latest)));
    if (draft && id !== from) setCopy(id);
    showTyped(id, typed, withText(typed, latest));
    return id;
  }

  function rename(name: string): void {
    if (draft) return changeDrafts((own) => own.describe(draft.id, { name }));
    const id = changeDrafts((own) => own.add(writing(text, extras, name)));
    return showDraft(id, text, withText(text));
  }

  const change = (changed: Extras): string => type(text, text, changed);
  const isCopy = draft !== undefined && draft.id === copy;
  return { draft, text, extras, problem, isCopy, type, change, rename };
}
