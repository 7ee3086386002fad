import { mod } from '../../algorithms/shared/arithmetic.ts';
import { START, VIEWS } from '../../scenario/links/display.ts';
import { startPresenting } from './layout.ts';
import { changeSpeed, nudge, seek, stepBy, togglePlay } from '../playback/playback.ts';
import { isAsking, isPredicting } from '../runs/runs.ts';
import { setDisplay, useStore } from './store.ts';
import { findRank, panBy, zoomBy } from '../stage/zooming.ts';

const SCRUB_STEPS = 0.1;
const PAN = 0.25;

export const SHORTCUTS = [
  ['Space', 'Play or pause'],
  ['← →', 'Step back or forward'],
  ['Shift ← →', 'Scrub within a step'],
  ['Home, End', 'Go to the start or the end'],
  ['− +', 'Slower or faster'],
  ['[ ]', 'Select the previous or next rank'],
  ['1 to 6', 'Choose the view'],
  ['I, O, 0', 'Zoom in, out, or show all; also Ctrl and the wheel'],
  ['W A S D', 'Pan'],
  ['N', 'Numbers or symbols'],
  ['P', 'Present'],
  ['Esc', 'Clear the selection'],
];

function selectNextRank(direction: 1 | -1): void {
  const { display, scenario } = useStore.getState();
  const rank = mod((display.rank ?? Math.min(0, -direction)) + direction, scenario.ranks);
  if (display.zoom) findRank(rank);
  else setDisplay({ rank, cell: undefined });
}

const ACTIONS = new Map<string, (event: KeyboardEvent) => void>([
  [' ', togglePlay],
  ['ArrowRight', ({ shiftKey }) => (shiftKey ? nudge(SCRUB_STEPS) : stepBy(1))],
  ['ArrowLeft', ({ shiftKey }) => (shiftKey ? nudge(-SCRUB_STEPS) : stepBy(-1))],
  ['PageDown', () => stepBy(1)],
  ['PageUp', () => stepBy(-1)],
  ['Home', () => seek(START)],
  ['End', () => seek(Infinity)],
  ['+', () => changeSpeed(1)],
  ['=', () => changeSpeed(1)],
  ['-', () => changeSpeed(-1)],
  [']', () => selectNextRank(1)],
  ['[', () => selectNextRank(-1)],
  ['n', () => setDisplay({ numbers: !useStore.getState().display.numbers })],
  ['i', () => zoomBy(2)],
  ['o', () => zoomBy(1 / 2)],
  ['0', () => setDisplay({ zoom: undefined })],
  ['w', () => panBy({ x: 0, y: -PAN })],
  ['s', () => panBy({ x: 0, y: PAN })],
  ['a', () => panBy({ x: -PAN, y: 0 })],
  ['d', () => panBy({ x: PAN, y: 0 })],
  ['p', startPresenting],
  ['Escape', () => setDisplay({ rank: undefined, cell: undefined })],
]);
const VIEW_ACTIONS = new Map(VIEWS.map((view, index) => [`${index + 1}`, () => setDisplay({ view })]));

/** In Learn these keys scroll, by so many heights of the text. */
const SCROLLS = new Map([
  [' ', 0.85],
  ['PageDown', 0.85],
  ['PageUp', -0.85],
  ['End', 1000],
  ['Home', -1000],
]);

/** The text scrolls inside the page, so the browser would move it only while it holds the focus. */
function scrollAction(key: string): ((event: KeyboardEvent) => void) | undefined {
  const heights = SCROLLS.get(key);
  if (!heights || useStore.getState().display.mode !== 'learn') return undefined;
  const parts = [...document.querySelectorAll('main, main > *, main > * > *, :root')].filter(
    (part) =>
      part.scrollHeight > part.clientHeight + 1 &&
      (part === document.documentElement || getComputedStyle(part).overflowY === 'auto'),
  );
  const text = parts.findLast((part) => part.matches(':hover, :focus-within')) ?? parts.at(0);
  return text && (({ shiftKey }) => text.scrollBy(0, heights * text.clientHeight * (shiftKey ? -1 : 1)));
}

/** An open question can only be presented. Most views show every step, so a quiz keeps to the buffers. */
function actionFor(key: string): ((event: KeyboardEvent) => void) | undefined {
  const state = useStore.getState();
  if (isAsking(state) && key !== 'p') return undefined;
  return ACTIONS.get(key) ?? (isPredicting(state) ? undefined : VIEW_ACTIONS.get(key));
}

/** A key belongs to the control that has the focus, if that control uses it. The current tab has no use for Space. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (key === 'Escape' && document.querySelector('.popover')) return true;
  if (!(target instanceof Element)) return false;
  // What is typed while a popover loads is meant for it.
  if (target.matches('[aria-haspopup][aria-busy=true]')) return true;
  return (
    target.closest('input[type=text], input[type=search], select, textarea, [contenteditable], dialog') !==
      null ||
    (key === ' ' && target.matches('button:not(nav > [aria-pressed=true]), summary, input[type=checkbox]'))
  );
}

export function startKeyboard(): void {
  addEventListener('keydown', (event) => {
    if (useStore.getState().chapter !== undefined) return;
    const action =
      scrollAction(event.key) ?? actionFor(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const modified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
    if (!action || modified || event.defaultPrevented || isTaken(event)) return;
    event.preventDefault();
    action(event);
  });
}
