import { Maximize, SlidersHorizontal, X } from 'lucide-react';
import { useLayoutEffect, useState, type JSX } from 'react';
import { headline } from '../../views/figures/runs.ts';
import { ChartCard } from '../compare/chart-card.tsx';
import { Controls } from '../controls/controls.tsx';
import { IconButton } from '../ui/icon-button.tsx';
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

  return (
    <div className="bare presenting">
      <header>
        <h1>{title}</h1>
        {!showsChart && !predicts && <ViewTabs />}
        {compares && <Toggle label="Chart" on={showsChart} onChange={showChart} />}
        <IconButton
          icon={SlidersHorizontal}
          label={edits ? 'Hide the controls' : 'Change the scenario'}
          onClick={() => setEdits(!edits)}
        />
        {document.fullscreenEnabled && (
          <IconButton
            icon={Maximize}
            label="Full screen"
            className="quiet fill-screen"
            onClick={fillScreen}
          />
        )}
        <IconButton icon={X} label="Stop presenting" onClick={stopPresenting} />
      </header>
      <BadLink />
      <LinkNote />
      {edits && <Controls />}
      {predicts ? <Predict /> : <main>{showsChart ? <ChartCard /> : <BarePanes />}</main>}
      {!showsChart && !predicts && <Transport />}
    </div>
  );
}
