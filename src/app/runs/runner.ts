import { MOST_PANES } from '../../scenario/links/display.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { gatherFacts } from '../../views/model/facts.ts';
import { Recording } from '../../views/model/recording.ts';
import type { Batch } from '../../worker/protocol.ts';
import { setClock } from '../playback/playback.ts';
import { freeRun, isLarge } from './memory.ts';
import { currentRun, runKey, visiblePanes, paneScenario } from './runs.ts';
import { useStore, type ShownRun, type State } from '../shell/store.ts';
import { JobRunner } from './workers.ts';
import { discard, transferables } from '../../engine/index.ts';

const TYPING_PAUSE_MS = 350;

let isTyping = false;
let pause: number | undefined;

/** For each pane: its worker, the run that it was last asked for, and how many runs then shared the page's memory. */
const slots = Array.from({ length: MOST_PANES }, () => ({
  runner: new JobRunner(),
  key: '',
  panes: 1,
}));

function setRun(pane: number, run: ShownRun | undefined): void {
  const left = useStore.getState().runs[pane]?.recording;
  if (left && left !== run?.recording && isLarge(left)) freeRun(left);
  useStore.setState(({ runs, hover }) => ({
    runs: runs.with(pane, run),
    hover: runs[pane]?.key === run?.key ? hover : undefined,
  }));
}

/** Ends a pane's run without a result. What has streamed can still be watched, in steps, since it was never timed. */
function cutShort(pane: number, error: string, isCancelled = false): void {
  const state = useStore.getState();
  const { recording, about } = currentRun(state, pane) ?? {};
  // A fresh worker also forgets the imports that failed.
  slots[pane].runner.dispose();
  recording?.end();
  if (recording && state.clock === 'time') setClock('steps');
  setRun(pane, {
    scenario: paneScenario(state.scenario, pane),
    key: slots[pane].key,
    recording,
    about,
    error,
    isCancelled,
  });
}

function run(pane: number, scenario: FullScenario, key: string): void {
  let recording: Recording | undefined;
  const { runner } = slots[pane];
  const show = (shown: Omit<ShownRun, 'scenario' | 'key'>): void => setRun(pane, { scenario, key, ...shown });
  slots[pane].key = key;
  const panes = (slots[pane].panes = visiblePanes(useStore.getState()).length);
  const append = ({ batch, share }: Batch): void => {
    recording ??= new Recording(gatherFacts(scenario));
    const earlier = [...recording.listBuffers(), ...transferables(batch)];
    recording.append(batch, share);
    // The batch, and the arrays that the tables have outgrown.
    const kept = recording.listBuffers();
    discard(earlier.filter((buffer) => !kept.includes(buffer)));
  };
  runner.start(
    'run',
    { scenario, panes },
    {
      onError: ({ message }) => cutShort(pane, message),
      onProgress(batch) {
        append(batch);
        show({ recording, about: batch.about, share: batch.share });
      },
      onDone({ last, result, timing, path, about, worksOnRanks, log }) {
        if (last) append(last);
        recording?.finish(result, timing, path);
        // An idle worker collects no garbage, so it would hold on to a large run's memory.
        if (isLarge(recording) || result.problems[0]?.kind === 'limit') runner.dispose();
        show({
          result,
          about,
          worksOnRanks,
          log,
          recording: result.verdict === 'refused' ? undefined : recording,
        });
      },
    },
  );
}

export function cancelRun(pane: number): void {
  cutShort(pane, 'The run was cancelled.', true);
}

export function runAgain(pane: number): void {
  setRun(pane, undefined);
  run(pane, paneScenario(useStore.getState().scenario, pane), slots[pane].key);
}

function update(state: State): void {
  if (state.chapter !== undefined) return;
  const { scenario } = state;
  const shown = visiblePanes(state);
  slots.forEach((slot, pane) => {
    const key = pane < scenario.algorithms.length ? runKey(scenario, pane) : '';
    const hasMoreRoom =
      shown.includes(pane) &&
      shown.length < slot.panes &&
      state.runs[pane]?.result?.problems[0]?.kind === 'limit';
    // The runs on screen share all the memory, so a large one is neither kept hidden nor left with a larger share.
    const takesTooMuch =
      isLarge(state.runs[pane]?.recording) && (!shown.includes(pane) || shown.length > slot.panes);
    if (key === slot.key && !hasMoreRoom && !takesTooMuch) return;
    if (shown.includes(pane)) run(pane, paneScenario(scenario, pane), key);
    else if (slot.key) {
      slot.key = '';
      slot.runner.cancel();
      setRun(pane, undefined);
    }
  });
}

/** Makes a change whose run waits until typing pauses. Until then the earlier run is no longer current. */
export function whileTyping(change: () => void): void {
  isTyping = true;
  try {
    change();
  } finally {
    isTyping = false;
  }
  clearTimeout(pause);
  pause = window.setTimeout(() => update(useStore.getState()), TYPING_PAUSE_MS);
}

/** Keeps the shown runs in step with the scenario. */
export function startRunner(): void {
  update(useStore.getState());
  useStore.subscribe((state, previous) => {
    if (isTyping) return;
    if ((['scenario', 'display', 'chapter'] as const).some((key) => state[key] !== previous[key]))
      update(state);
  });
}
