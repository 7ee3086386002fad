import { onChannel } from '../../views/model/channels.ts';
import { clamp } from '../../views/model/clamp.ts';
import { selectionWithin } from '../../views/paint/focus.ts';
import type { Scene, Target } from '../../views/paint/scene.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { isPresenting } from '../shell/layout.ts';
import { seekStep } from '../playback/playback.ts';
import { visiblePanes, panePlayhead, slowestSeconds } from '../runs/runs.ts';
import { setHover, setDisplay, useStore, type ShownRun, type State } from '../shell/store.ts';
import { useTheme } from '../theme/theme.ts';
import type { clipToChanges } from './damage.ts';
import { firstPicture, notePicture } from './first-picture.ts';
import { Painter } from './painter.ts';
import { findSceneBuilder } from './views.ts';

/** A picture larger than this is magnified, so that its text grows on a big screen. */
const NATURAL = { width: 1000, height: 640 };
const MOST_ZOOM = 2;
/** The same for a projector, where it is read from the back of a room. */
const PROJECTED = { width: 760, paneWidth: 280, height: 400 };

/** Until it has loaded, or if it does not, playback repaints whole layers. */
let clip: typeof clipToChanges | undefined;
firstPicture.then(async () => (clip = (await import('./damage.ts')).clipToChanges)).catch(() => {});

function magnification(state: State, width: number, height: number): number {
  if (!isPresenting(state))
    return clamp(Math.min(width / NATURAL.width, height / NATURAL.height), 1, MOST_ZOOM);
  const natural = state.display.mode === 'compare' ? PROJECTED.paneWidth : PROJECTED.width;
  return Math.max(1, Math.min(width / natural, height / PROJECTED.height));
}

function select(target: Target | undefined, pane: number): void {
  if (target?.isOnCall) {
    setDisplay({ messages: true });
    return;
  }
  const { display, runs } = useStore.getState();
  const { trace } = runs[pane]?.recording ?? {};
  const { message, cell } = target ?? {};
  const step = message === undefined ? target?.step : trace?.messages.columns.step[message];
  const rank = target?.rank ?? (message === undefined ? undefined : trace?.sender(message));
  const moves = step !== undefined && step !== panePlayhead(useStore.getState(), pane).step;
  if (moves) seekStep(step, pane);
  if (moves && (rank === undefined || display.view === 'storyboard')) return;
  const again =
    !moves &&
    message === undefined &&
    rank === display.rank &&
    JSON.stringify(cell) === JSON.stringify(display.cell);
  setDisplay(again ? { rank: undefined, cell: undefined } : { rank, cell });
}

/** Keeps a canvas showing the current frame, outside React, and turns the pointer into hover and selection. */
export function hostPicture(
  scroller: HTMLElement,
  spacer: HTMLElement,
  canvas: HTMLCanvasElement,
  pane: number,
): () => void {
  const painter = new Painter(canvas);
  let scene: Scene | undefined;
  let zoom = 1;
  let request: number | undefined;
  let followed = '';
  /** What the canvas shows. A change to any other state needs no painting. */
  let shown: { run: ShownRun; key: string } | undefined;

  /** Scrolls the current step into view when its place changes, and otherwise leaves scrolling to the user. Says if it scrolled. */
  function follow(step: number): boolean {
    spacer.style.height = `${(scene?.scroll?.height ?? 0) * zoom}px`;
    scroller.tabIndex = scene?.scroll ? 0 : -1;
    const current = scene?.scroll?.current;
    const key = JSON.stringify([step, current, zoom, scroller.clientHeight]);
    const isNew = key !== followed;
    followed = key;
    if (!current || !isNew) return false;
    const { scrollTop } = scroller;
    scroller.scrollTop = clamp(
      scrollTop,
      (current.y + current.height + 12) * zoom - scroller.clientHeight,
      (current.y - 12) * zoom,
    );
    return scroller.scrollTop !== scrollTop;
  }

  function draw(mayScroll = true): void {
    request = undefined;
    const state = useStore.getState();
    const { display, hover } = state;
    const run = state.runs[pane];
    const { clientWidth: width, clientHeight: height } = scroller;
    const drawScene = findSceneBuilder(display.view);
    if (!drawScene || !run?.recording || width === 0 || height === 0) return;
    zoom = magnification(state, width, height);
    const [pixelsWide, pixelsHigh] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== pixelsWide || canvas.height !== pixelsHigh)
      Object.assign(canvas, { width: pixelsWide, height: pixelsHigh });
    Object.assign(canvas.style, {
      width: `${width}px`,
      height: `${height}px`,
      touchAction: display.zoom ? 'none' : 'pan-y',
    });

    const theme = THEMES[useTheme.getState().name];
    const playhead = panePlayhead(state, pane);
    const setting = {
      playhead,
      // While a new scenario runs, the picture is still that of the old one.
      display: selectionWithin(display, run.scenario.ranks),
      hover: hover?.pane === pane ? hover : hover && { rank: hover.rank, cell: hover.cell },
      span: visiblePanes(state).length > 1 ? slowestSeconds(state) : undefined,
      theme,
      width: width / zoom,
      height: height / zoom,
      scrollTop: scroller.scrollTop / zoom,
    };
    // Once a run has ended, only a timeline follows the clock that slower runs keep going.
    const hasEnded =
      (playhead.seconds ?? 0) > (run.recording.timing?.seconds ?? Infinity) && display.view !== 'timeline';
    const key = JSON.stringify([
      hasEnded ? { ...setting, playhead: 'ended' } : setting,
      zoom,
      devicePixelRatio,
    ]);
    if (scene && shown?.run === run && shown.key === key) return;
    const { op, network } = run.scenario;
    scene = drawScene({ recording: onChannel(run.recording, display.channel), op, network, ...setting });
    shown = undefined;
    // What was in view before the scroll is not worth a frame.
    if (mayScroll && follow(playhead.step)) return draw(false);
    // Painted just out of sight, so that their bitmaps are there in time.
    const ahead = (state.playing && scene.scroll?.ahead?.()) || [];
    painter.paint(
      [...scene.layers, ...ahead.map((layer) => ({ ...layer, at: { x: 0, y: height } }))],
      zoom * devicePixelRatio,
      theme.surface,
      playhead.progress === 1 && !hover,
      state.playing ? clip : undefined,
    );
    shown = { run, key };
    notePicture();
  }

  const invalidate = (): void => {
    request ??= requestAnimationFrame(() => draw());
  };
  const repaint = (): void => {
    shown = undefined;
    painter.forget();
    invalidate();
  };
  const pick = ({ offsetX, offsetY }: MouseEvent): Target | undefined =>
    scene?.pick({ x: offsetX / zoom, y: offsetY / zoom });
  const hoverOver = (target: Target | undefined): void => {
    const hover = target && { ...target, pane };
    canvas.style.cursor = hover ? 'pointer' : '';
    setHover(hover);
  };

  const listening = new AbortController();
  const { signal } = listening;
  // Should they not load, the zoom buttons and keys still work.
  firstPicture
    .then(() => import('./gestures.ts'))
    .then(
      ({ listenForGestures }) => signal.aborted || listenForGestures(canvas, signal),
      () => {},
    );
  canvas.addEventListener(
    'pointermove',
    (event) => hoverOver(event.pointerType === 'touch' ? undefined : pick(event)),
    { signal },
  );
  canvas.addEventListener('pointerleave', () => hoverOver(undefined), { signal });
  canvas.addEventListener('click', (event) => select(pick(event), pane), { signal });
  scroller.addEventListener('scroll', invalidate, { signal });
  document.fonts.addEventListener('loadingdone', repaint, { signal });
  canvas.addEventListener('contextrestored', repaint, { signal });
  const resizing = new ResizeObserver(invalidate);
  resizing.observe(scroller);
  const unsubscribe = useStore.subscribe((state, previous) => {
    // A scene of another run would pick messages that this one lacks.
    if (state.runs[pane]?.recording !== previous.runs[pane]?.recording) scene = undefined;
    // What stays on screen must not depend on how playback got there.
    if (previous.playing && !state.playing) repaint();
    else invalidate();
  });
  const unsubscribeTheme = useTheme.subscribe(invalidate);

  return () => {
    listening.abort();
    resizing.disconnect();
    unsubscribe();
    unsubscribeTheme();
    if (request !== undefined) cancelAnimationFrame(request);
  };
}
