import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { withAnswer } from '../../assignments/answer.ts';
import { lessonLink } from '../../scenario/links/display.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { inSameEntry } from '../shell/address.ts';
import { applyEdit } from '../controls/editing.ts';
import type { Edit } from '../controls/form/form.ts';
import { setDisplay, useStore, type State } from '../shell/store.ts';
import { pickExtras, type Writing } from '../write/drafts.ts';
import { setReceiver } from '../open/receiver.ts';
import { showDraft, showTyped, useDraftText } from '../write/typing.ts';
import { changeDrafts, drafts } from '../write/use-drafts.ts';
import { stage } from '../learn/staging.ts';
import { changeProgress, progress } from '../learn/use-progress.ts';
import type { Task } from './task.ts';

/** The program in an exercise's editor: the student's own, or one from a link, whose edits go to a draft. */
export interface Answer {
  /** A link's program has none until it is edited. */
  id: string | undefined;
  source: string;
  starter: string;
  isOwn: boolean;
  /** Why the text cannot be run. */
  problem: string | undefined;
  /** A saved answer has been replaced, and was made a draft. */
  hasDisplaced: boolean;
  /** Gives the id that took the edit. */
  type: (text: string, before: string) => string;
  /** Keeps the student's own text as a draft. */
  replace: (text: string) => void;
  openOwn: () => void;
  /** Makes a link's program the student's own. */
  adopt: () => void;
  resetPicture: () => void;
}

/** The program in a full link, such as one that was handed in. */
function linkedSource({ scenario, isBookmark }: State, { collective }: FullScenario): string | undefined {
  const [{ id, source }] = scenario.algorithms;
  return !isBookmark && scenario.collective === collective && id === CUSTOM ? source : undefined;
}

export function useAnswer({ assignment, sheet, bookmark, key }: Task): Answer {
  const own = assignment.scenario;
  const ownId = `answer.${key.join('.')}`;
  const starter = own.algorithms[0].source ?? '';
  const saved = (): string => progress.savedProgram(...key) ?? starter;
  const editFor =
    (text: string): Edit =>
    (shown) =>
      withAnswer(assignment, { source: text }, shown.collective === own.collective ? shown : own);
  const writing = (source: string, origin: string): Writing => ({
    collective: own.collective,
    standalone: own.standalone === true,
    source,
    ...pickExtras(withAnswer(assignment, { source }).algorithms[0]),
    name: `${assignment.title}, ${origin}`,
  });

  const entry = useStore((state) => (state.isBookmark ? undefined : state.draft));
  const linked = useStore((state) => linkedSource(state, own));
  const isMissing = !entry && linked === undefined;
  const isOwn = isMissing || entry?.id === ownId;
  const latest = (): string | undefined => (isOwn ? saved() : drafts.find(entry?.id)?.source);
  const { text: source = linked ?? saved(), problem } = useDraftText(entry, latest, editFor);
  const [hasDisplaced, setDisplaced] = useState(false);

  const showOwn = useEffectEvent(() => {
    stage(sheet, true, own);
    inSameEntry(() => showDraft(ownId, saved(), editFor(saved())));
  });
  useLayoutEffect(() => {
    if (isMissing) showOwn();
  }, [isMissing]);

  // Otherwise a second tab would check and hand in an old text.
  const followOtherTab = useEffectEvent(() => {
    const text = progress.savedProgram(...key) ?? source;
    if (isOwn && text !== source) inSameEntry(() => showDraft(ownId, text, editFor(text)));
  });
  useEffect(() => {
    const follow = (): void => followOtherTab();
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, []);

  /** Any saved answer but `known` would be lost unseen. */
  function save(text: string, known: string): void {
    const old = saved();
    if (![known, text, starter].includes(old)) {
      changeDrafts((all) => all.add(writing(old, 'an earlier answer')));
      setDisplaced(true);
    }
    changeProgress((kept) => kept.setProgram(...key, text));
  }

  function type(text: string, before: string): string {
    const from = useStore.getState().draft?.id;
    if (isOwn) save(text, before);
    const id = isOwn ? ownId : changeDrafts((all) => all.edit(from, before, writing(text, 'from a link')));
    showTyped(id, text, editFor(text));
    return id;
  }

  const replace = (text: string): void => void type(text, isOwn ? text : source);
  const receive = useEffectEvent(replace);
  useEffect(() => setReceiver((text) => receive(text)), []);

  return {
    id: isOwn ? ownId : entry?.id,
    source,
    starter,
    isOwn,
    problem,
    hasDisplaced,
    type,
    replace,
    openOwn: () => location.assign(lessonLink(bookmark)),
    adopt: () => {
      save(source, source);
      setDisplay({ student: undefined });
      showDraft(ownId, source, editFor(source));
    },
    resetPicture: () => {
      stage(sheet, true, own);
      inSameEntry(() => applyEdit(editFor(source)));
    },
  };
}
