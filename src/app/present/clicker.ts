import { stepBy } from '../playback/playback.ts';
import { fillScreen, stopPresenting } from '../shell/layout.ts';

/** Clickers send one of these pairs. Left and right step in every layout already. */
const STEPS: Record<string, 1 | -1> = { PageDown: 1, PageUp: -1, ArrowDown: 1, ArrowUp: -1 };
const SIDEWAYS: Record<string, 1 | -1> = { ArrowRight: 1, ArrowLeft: -1 };
const BLANK = ['b', 'B', '.'];

/** Listens for a clicker's keys, until the function that it returns is called. */
export function followClicker(): () => void {
  const { classList } = document.documentElement;
  function actionForKey({ key, target }: KeyboardEvent): (() => void) | undefined {
    if (classList.contains('blank')) return () => classList.remove('blank');
    // A clicker's "start the show" must not reload the page.
    if (key === 'F5') return fillScreen;
    // A menu of the transport keeps the focus after a choice, and must not keep the arrows.
    const isOnMenu = target instanceof Element && target.matches('.transport select');
    if (isOnMenu && key in SIDEWAYS) return () => stepBy(SIDEWAYS[key]);
    const isTaken =
      !isOnMenu && target instanceof Element && target.closest('input[type=text], select, .popover, .chart');
    if (key in STEPS && (key.startsWith('Page') || !isTaken)) return () => stepBy(STEPS[key]);
    if (isTaken) return undefined;
    if (BLANK.includes(key)) return () => classList.add('blank');
    return key === 'Escape' || key.toLowerCase() === 'p' ? stopPresenting : undefined;
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener(
    'keydown',
    (event) => {
      const action = event.ctrlKey || event.altKey || event.metaKey ? undefined : actionForKey(event);
      if (!action) return;
      event.preventDefault();
      action();
    },
    { signal, capture: true },
  );
  addEventListener('click', () => classList.remove('blank'), { signal });
  // In full screen the browser keeps Esc to itself.
  document.addEventListener('fullscreenchange', () => document.fullscreenElement ?? stopPresenting(), {
    signal,
  });
  return () => {
    listening.abort();
    classList.remove('blank');
  };
}
