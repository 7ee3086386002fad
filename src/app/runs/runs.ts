import { hasOwnArrays } from '../../scenario/choice.ts';
import { MOST_PANES, START } from '../../scenario/links/display.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import type { Playhead } from '../../views/model/playhead.ts';
import { buildTrack, type Track } from '../../views/model/track.ts';
import type { ShownRun, State } from '../shell/store.ts';

/* What follows from the state about the runs on screen. A pane is an index into the scenario's algorithms. */

const keys = new WeakMap<FullScenario, string[]>();

/** The scenario of one pane alone. */
export function paneScenario(scenario: FullScenario, pane: number): FullScenario {
  return { ...scenario, algorithms: [scenario.algorithms[pane]] };
}

/** Equal for two panes exactly if their runs are. */
export function runKey(scenario: FullScenario, pane: number): string {
  const known = keys.get(scenario) ?? [];
  keys.set(scenario, known);
  return (known[pane] ??= JSON.stringify(paneScenario(scenario, pane)));
}

export function visiblePanes({ scenario, display }: State): number[] {
  const showsAll = display.mode === 'compare' || display.mode === 'learn';
  return showsAll ? [...scenario.algorithms.keys()].slice(0, MOST_PANES) : [display.pane];
}

/** The run that Explore shows. It lags behind the scenario until the worker has something to show. */
export function exploredRun({ runs, display }: State): ShownRun | undefined {
  return runs[display.pane];
}

export function shownRuns(state: State): (ShownRun | undefined)[] {
  return visiblePanes(state).map((pane) => state.runs[pane]);
}

/** A pane's run, unless it is of an earlier scenario. */
export function currentRun({ runs, scenario }: State, pane: number): ShownRun | undefined {
  return pane < scenario.algorithms.length && runs[pane]?.key === runKey(scenario, pane)
    ? runs[pane]
    : undefined;
}

export function showsArrays({ scenario, display }: State, pane = display.pane): boolean {
  return hasOwnArrays(scenario, pane) && (display.view === 'buffers' || display.view === 'storyboard');
}

export function areRunsCurrent(state: State): boolean {
  return visiblePanes(state).every((pane) => currentRun(state, pane));
}

export function areRunsOver(state: State): boolean {
  return visiblePanes(state).every(
    (pane) => currentRun(state, pane)?.result ?? currentRun(state, pane)?.error,
  );
}

/** Whether Explore is a quiz. */
export function isPredicting({ display: { mode, predict } }: State): boolean {
  return mode === 'explore' && predict === true;
}

/** Whether a question waits for its answer, in Explore or in Learn. Until it has one, the run stands still. */
export function isAsking({ display: { mode, predict, answered } }: State): boolean {
  return (mode === 'explore' || mode === 'learn') && predict === true && !answered;
}

/** The clock of all runs on screen; there is none without a run to draw. In a quiz it ends with the answered step. */
export function trackIn(state: State): Track | undefined {
  return buildTrack(
    shownRuns(state).flatMap((run) => run?.recording ?? []),
    state.clock,
    state.display.answered?.step,
  );
}

export function panePlayhead(state: State, pane = state.display.pane): Playhead {
  const recording = state.runs[pane]?.recording;
  return (recording && trackIn(state)?.playhead(recording, state.position)) ?? { step: START, progress: 1 };
}

/** The rank that the side panels speak of: the one under the pointer, else the selected one, else the root. */
export function followedRank(state: State): number {
  const { ranks = 1, root = 0 } = exploredRun(state)?.scenario ?? {};
  return [state.hover?.rank, state.display.rank].find((some) => some !== undefined && some < ranks) ?? root;
}

/** The simulated time of the slowest run on screen. */
export function slowestSeconds(state: State): number | undefined {
  return trackIn({ ...state, clock: 'time' })?.last;
}
