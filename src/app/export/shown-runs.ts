import { choiceTitle } from '../../scenario/titles.ts';
import { programName } from '../../scenario/declarations.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import type { FigureSource } from '../../views/figures/runs.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { currentRun, visiblePanes } from '../runs/runs.ts';
import type { State } from '../shell/store.ts';
import { useTheme } from '../theme/theme.ts';

export function paneTitles(state: State): string[] {
  return visiblePanes(state).map((pane) => choiceTitle(state.scenario, state.scenario.algorithms[pane]));
}

/** The scenario with only the algorithms on screen. */
export function shownScenario(state: State): FullScenario {
  return {
    ...state.scenario,
    algorithms: visiblePanes(state).map((pane) => state.scenario.algorithms[pane]),
  };
}

/** What is on screen, less the panes that have no picture. */
export function runsOnScreen(state: State): FigureSource {
  const titles = paneTitles(state);
  const runs = visiblePanes(state).flatMap((pane, index) => {
    const { recording, log } = currentRun(state, pane) ?? {};
    return recording
      ? [{ title: titles[index], choice: state.scenario.algorithms[pane], recording, log }]
      : [];
  });
  if (runs.length === 0)
    throw new ScenarioError('There is no run to export. Choose an algorithm that applies.');
  const { scenario, display, clock } = state;
  return { scenario, runs, display, clock, theme: THEMES[useTheme.getState().name] };
}

/** Such as allgatherv-bruck-7-buffers.svg. */
export function fileName(state: State, ending: string): string {
  const { collective, algorithms, ranks } = shownScenario(state);
  const ids = algorithms.map((choice) =>
    (programName(choice) ?? choice.id).replaceAll(/[^\p{L}\p{N}_-]+/gu, '_'),
  );
  return `${[collective, ...ids].join('-').slice(0, 100)}-${ranks}${ending}`;
}
