import { MOST_PANES } from '../../scenario/links/display.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { isPastLimit } from '../../simulation/page-limits.ts';
import { gatherFacts } from '../../views/model/facts.ts';
import { Recording } from '../../views/model/recording.ts';
import type { Batch } from '../../worker/protocol.ts';
import { setClock } from '../playback/playback.ts';
import { freeRun, isLarge, MOST_ROWS_BESIDE } from './memory.ts';
import { currentRun, runKey, visiblePanes, paneScenario } from './runs.ts';
import { useStore, type ShownRun, type State } from '../shell/store.ts';
import { crowdedMs } from './ended-workers.ts';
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
  // A run stays on screen until the next has something to show, unless the next may need its room.
  if (isLarge(useStore.getState().runs[pane]?.recording, MOST_ROWS_BESIDE / panes)) setRun(pane, undefined);
  const append = ({ batch, share }: Batch): void => {
    recording ??= new Recording(gatherFacts(scenario));
    const earlier = [...recording.listBuffers(), ...transferables(batch)];
    recording.append(batch, share);
    // The batch, and the arrays that the tables have outgrown.
    const kept = recording.listBuffers();
    discard(earlier.filter((buffer) => !kept.includes(buffer)));
  };
  // First, so that this pane's own worker counts among the ended ones.
  runner.cancel();
  runner.start(
    'run',
    { scenario, panes, crowdedMs: crowdedMs() },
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
        if (isLarge(recording) || isPastLimit(result)) runner.dispose();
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
  // The runs on screen share all the memory, so none is kept hidden, and no large one with more than its share.
  slots.forEach((slot, pane) => {
    if (shown.includes(pane) || !slot.key) return;
    slot.key = '';
    slot.runner.dispose();
    setRun(pane, undefined);
  });
  for (const pane of shown) {
    const { key, panes } = slots[pane];
    const { result, recording } = state.runs[pane] ?? {};
    const needsNewShare =
      shown.length < panes ? isPastLimit(result) : shown.length > panes && isLarge(recording);
    if (needsNewShare || key !== runKey(scenario, pane))
      run(pane, paneScenario(scenario, pane), runKey(scenario, pane));
  }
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
