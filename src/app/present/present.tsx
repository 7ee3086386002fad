import { Maximize, SlidersHorizontal, X } from 'lucide-react';
import { useLayoutEffect, useState, type JSX } from 'react';
import { headline } from '../../views/figures/runs.ts';
import { ChartCard } from '../compare/chart-card.tsx';
import { Controls } from '../controls/controls.tsx';
import { Toggle } from '../ui/toggle.tsx';
import Predict from '../predict/predict.tsx';
import { LinkNote } from '../shell/link-note.tsx';
import { BadLink } from '../shell/bad-link.tsx';
import { ViewTabs } from '../stage/view-bar.tsx';
import { isPredicting } from '../runs/runs.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { Transport } from '../playback/transport.tsx';
import { BarePanes } from './bare-panes.tsx';
import { followClicker } from './clicker.ts';
import { fillScreen, stopPresenting } from '../shell/layout.ts';
import { paneTitles } from '../export/shown-runs.ts';

function showChart(on: boolean): void {
  const { chart } = useStore.getState().display;
  setDisplay({ layout: on ? 'present-chart' : 'present', chart: on && chart === 'none' ? undefined : chart });
}

export default function Present(): JSX.Element {
  const title = useStore((state) => headline(state.scenario, paneTitles(state)));
  const compares = useStore(({ display }) => display.mode === 'compare');
  const showsChart = useStore(({ display }) => display.layout === 'present-chart') && compares;
  const predicts = useStore(isPredicting);
  const [edits, setEdits] = useState(false);
  // Before the first paint, so that no key is missed.
  useLayoutEffect(followClicker, []);
  const tool = (label: string, className: string, icon: JSX.Element, onClick: () => void): JSX.Element => (
    <button type="button" className={className} aria-label={label} title={label} onClick={onClick}>
      {icon}
    </button>
  );

  return (
    <div className="bare presenting">
      <header>
        <h1>{title}</h1>
        {!showsChart && !predicts && <ViewTabs />}
        {compares && <Toggle label="Chart" on={showsChart} onChange={showChart} />}
        {tool(edits ? 'Hide the controls' : 'Change the scenario', 'quiet', <SlidersHorizontal />, () =>
          setEdits(!edits),
        )}
        {document.fullscreenEnabled && tool('Full screen', 'quiet fill-screen', <Maximize />, fillScreen)}
        {tool('Stop presenting', 'quiet', <X />, stopPresenting)}
      </header>
      <BadLink />
      <LinkNote />
      {edits && <Controls />}
      {predicts ? <Predict /> : <main>{showsChart ? <ChartCard /> : <BarePanes />}</main>}
      {!showsChart && !predicts && <Transport />}
    </div>
  );
}
