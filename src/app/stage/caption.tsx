import type { JSX } from 'react';
import { COLLECTIVES } from '../../collectives/index.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { shownWorkload, type FullScenario } from '../../scenario/scenario.ts';
import { numbersLegend } from '../../views/memory/numbers.ts';
import { rankWindow } from '../../views/model/window.ts';
import { exploredRun } from '../runs/runs.ts';
import { useStore, type State } from '../shell/store.ts';
import { showsBuffers } from './views.ts';
import './view-bar.css';

/** Such as "Bcast: every rank gets the root’s vector." */
export function defineCollective(scenario: FullScenario): string {
  const { title, summary } = COLLECTIVES[shownWorkload(scenario)];
  return `${title}: ${summary.charAt(0).toLowerCase()}${summary.slice(1)}`;
}

/** The scenario whose buffers are in the picture. */
function drawnScenario(state: State): FullScenario | undefined {
  const run = exploredRun(state);
  return run?.recording && showsBuffers(state.display.view) && !hasOwnArrays(run.scenario)
    ? run.scenario
    : undefined;
}

/** What the picture leaves out or makes up. */
function legendIn(state: State): string | undefined {
  const scenario = drawnScenario(state);
  const { zoom, numbers } = state.display;
  if (!scenario) return undefined;
  if (!rankWindow(scenario.ranks, zoom).isOverview) return numbers ? numbersLegend(scenario) : undefined;
  const heat = COLLECTIVES[scenario.collective].reduces
    ? 'The stronger the blue, the more contributions; slate holds all.'
    : 'Each block has its origin’s colour.';
  return `${heat} Messages are bundled.`;
}

/** In Explore, where the picture needs no legend: what the collective is for, and how to read its buffers. */
export function keyIn(state: State): string | undefined {
  const scenario = drawnScenario(state);
  if (!scenario || scenario.standalone || state.display.mode !== 'explore' || legendIn(state))
    return undefined;
  const { reduces, sized } = COLLECTIVES[scenario.collective];
  if (sized === 'none') return defineCollective(scenario);
  const marks = reduces
    ? 'a stripe is one rank’s contribution'
    : 'a colour is the rank that the data came from';
  return `${defineCollective(scenario)} A column is one rank’s memory, and ${marks}.`;
}

export function Caption({ withKey = false }: { withKey?: boolean }): JSX.Element | null {
  const text = useStore((state) => (withKey && keyIn(state)) || legendIn(state));
  return text ? <p className="caption">{text}</p> : null;
}
