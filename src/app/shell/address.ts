import { shallow } from 'zustand/shallow';
import { DISPLAY_KEYS, lessonLink, START } from '../../scenario/links/display.ts';
import { decodeLink, encodeLink, linkPairs, type Link } from '../../scenario/links/link.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { linkedForm, newForm, type Form } from '../controls/form/form.ts';
import { prefersStillness } from '../playback/playback.ts';
import { areRunsCurrent, trackIn } from '../runs/runs.ts';
import { chapterLink, isFirstVisit, linkedChapter, noteVisit } from '../story/entrance.ts';
import { leaveEntry, restoreEntry, type Entry } from './reload.ts';
import { setDraft, useStore, WELCOME, WELCOME_FORM, type State } from './store.ts';

/** Browsers refuse more than about three history writes a second. */
const WRITE_INTERVAL_MS = 350;
const WELCOME_RANK = 3;
/** A change to one of these is a step that Back undoes. */
const PAGE_KEYS = [
  'mode',
  'view',
  'pane',
  'chart',
  'layout',
  'predict',
  'measured',
  'selector',
  'variants',
] as const;

let lastWrite = -Infinity;
let timer: number | undefined;
/** The fragment as last read or written. Any other is of a link that was just followed, and is yet to be read. */
let known = '';
/** The form that the present history entry holds. */
let knownForm: Form | undefined;
/** The address is being read, so the changes that follow must not be written back as new entries. */
let restoring = false;
/** Set while a field is being typed in: its changes share one history entry. */
let continuesEntry = false;

function encodeState(state: State): string {
  if (state.display.mode === 'learn' && state.isBookmark) return lessonLink(state.display);
  const track = areRunsCurrent(state) ? trackIn(state) : undefined;
  let position = state.destination ?? state.position;
  if (track?.complete) position = Math.min(position, track.last);
  if (track && position <= track.first) position = START;
  return encodeLink(state.scenario, {
    ...state.display,
    [state.clock === 'time' ? 'time' : 'step']: position,
  });
}

/** The link to what is on screen, shown in another way. */
export function linkTo(change: Partial<State['display']>): string {
  const state = useStore.getState();
  return location.href.split('#')[0] + encodeState({ ...state, display: { ...state.display, ...change } });
}

export function currentLink(): string {
  return linkTo({});
}

/** What the history is to hold for a state. There is none where the address must stay as it is. */
function entryFor(state: State): (Entry & { data: { form: Form | undefined } }) | undefined {
  // An embed keeps its author's address, and stays out of its host page's history.
  if (state.badLink || state.chapter !== undefined || state.display.layout === 'embed') return undefined;
  if (location.hash !== known) return undefined;
  const form = state.form.scenario === state.scenario ? state.form : undefined;
  const data = { draft: state.draft, form };
  return { fragment: encodeState(state), data };
}

function write(state: State, method: 'pushState' | 'replaceState'): void {
  clearTimeout(timer);
  timer = undefined;
  const entry = entryFor(state);
  if (!entry) return;
  const { fragment, data } = entry;
  const { form } = data;
  const isSame = fragment === location.hash && form === knownForm;
  if (isSame && shallow(history.state?.draft, state.draft)) return;
  lastWrite = performance.now();
  try {
    history[isSame ? 'replaceState' : method](data, '', fragment);
    knownForm = form;
    known = location.hash;
  } catch {
    // Too many writes in a row: the next one catches up.
    writeSoon();
  }
}

function writeSoon(): void {
  timer ??= window.setTimeout(
    () => write(useStore.getState(), 'replaceState'),
    Math.max(0, lastWrite + WRITE_INTERVAL_MS - performance.now()),
  );
}

function onChange(state: State, previous: State): void {
  if (restoring) return;
  const isNewPage = previous.badLink
    ? !state.badLink
    : state.scenario !== previous.scenario ||
      state.form !== previous.form ||
      PAGE_KEYS.some((key) => state.display[key] !== previous.display[key]);
  if (isNewPage && !continuesEntry) {
    if (timer !== undefined) write(previous, 'replaceState');
    write(state, 'pushState');
  } else if (
    state.form !== previous.form ||
    state.draft?.id !== previous.draft?.id ||
    state.display.measured !== previous.display.measured
  ) {
    // At once, or Back and then Forward would find a half-typed value. A browser may skip it, so another follows.
    write(state, 'replaceState');
    writeSoon();
  } else if (
    (['scenario', 'display', 'clock', 'position', 'destination', 'draft'] as const).some(
      (key) => state[key] !== previous[key],
    )
  )
    writeSoon();
}

/** Makes the changes of `change` part of the present history entry. */
export function inSameEntry(change: () => void): void {
  continuesEntry = true;
  try {
    change();
  } finally {
    continuesEntry = false;
  }
}

export function isInSameEntry(): boolean {
  return continuesEntry;
}

export function openLink(
  { scenario: given, display: { step, time, pane = 0, ...display } }: Link,
  isBookmark = false,
  makeForm = newForm,
): void {
  const shown = useStore.getState().scenario;
  const scenario = JSON.stringify(given) === JSON.stringify(shown) ? shown : given;
  useStore.setState({
    scenario,
    form: makeForm(scenario),
    notice: undefined,
    display: { ...display, pane },
    clock: time === undefined ? 'steps' : 'time',
    position: time ?? step,
    destination: undefined,
    playing: display.loop !== undefined && !prefersStillness(),
    isBookmark,
    draft: undefined,
    chapter: undefined,
    badLink: undefined,
  });
}

/** The form that the history entry has kept through Back or a reload, else that of a link from elsewhere. */
function entryForm(scenario: FullScenario, countText: string | undefined): Form {
  const kept: Form | undefined = history.state?.form;
  return kept ? { ...kept, scenario } : linkedForm(scenario, countText);
}

function openFragment(fragment: string): void {
  const pairs = linkPairs(fragment);
  const { collective, mode, lesson, count }: Partial<Record<string, string>> = Object.fromEntries(pairs);
  const isLesson = mode === 'learn' || lesson !== undefined;
  // A link that says only how to show, such as #mode=write, shows the scenario that is there.
  if (!isLesson && pairs.length > 0 && pairs.every(([key]) => DISPLAY_KEYS.some((some) => some === key)))
    return openLink(decodeLink(`${encodeLink(useStore.getState().scenario)}&${fragment.slice(1)}`));
  if (collective !== undefined || !isLesson)
    return openLink(decodeLink(fragment), false, (scenario) => entryForm(scenario, count));
  const { display } = decodeLink(`${encodeLink(WELCOME)}&mode=learn&${fragment.slice(1)}`);
  openLink({ scenario: useStore.getState().scenario, display }, true);
}

/** What is left of a link without the fields that are wrong, and their names. */
export function salvage(link: string): { link: Link; dropped: string[] } | undefined {
  let pairs: [string, string][] = [];
  const dropped: string[] = [];
  for (;;)
    try {
      if (dropped.length === 0) pairs = linkPairs(link);
      return {
        link: decodeLink(pairs.map((pair) => pair.map(encodeURIComponent).join('=')).join('&')),
        dropped,
      };
    } catch (error) {
      const field = error instanceof ScenarioError ? error.field : undefined;
      if (field === undefined || !pairs.some(([key]) => key === field)) return undefined;
      pairs = pairs.filter(([key]) => key !== field);
      dropped.push(field);
    }
}

function readAddress(): void {
  clearTimeout(timer);
  timer = undefined;
  restoring = true;
  known = location.hash;
  try {
    const chapter = linkedChapter(location.hash);
    if (chapter !== undefined) return useStore.setState({ chapter, playing: false });
    if (location.hash.length > 1) openFragment(location.hash);
    else
      useStore.setState(({ display }) => ({
        scenario: WELCOME,
        form: WELCOME_FORM,
        notice: undefined,
        display: {
          ...display,
          mode: 'explore',
          layout: undefined,
          loop: undefined,
          predict: undefined,
          note: undefined,
          pane: 0,
          rank: WELCOME_RANK,
          cell: undefined,
        },
        position: START,
        playing: !prefersStillness(),
        chapter: undefined,
        badLink: undefined,
      }));
    setDraft(history.state?.draft);
    writeSoon();
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    useStore.setState({
      badLink: { link: location.hash, message: error.message },
      chapter: undefined,
      playing: false,
    });
  } finally {
    restoring = false;
  }
}

/** Opens the address, and from then on keeps it and the state equal. */
export function startAddress(): void {
  restoreEntry();
  if (location.hash === '' && isFirstVisit()) history.replaceState(null, '', chapterLink());
  readAddress();
  if (useStore.getState().display.layout !== 'embed') noteVisit();
  useStore.subscribe(onChange);
  addEventListener('hashchange', readAddress);
  // Two entries that differ only in a refused text have one address.
  addEventListener('popstate', () => location.hash === known && readAddress());
  addEventListener('beforeunload', () => write(useStore.getState(), 'replaceState'));
  addEventListener('pagehide', () => leaveEntry(entryFor(useStore.getState())));
}
